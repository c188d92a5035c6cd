import { sample, standardCheck } from "../define.ts";
import { collectionList, qmdCollection, withoutQmd } from "./support/qmd.ts";
import { RETRIEVAL_LABEL } from "./support/retrieval.ts";

export default standardCheck({
  id: "not_indexed",
  summary: "qmd is installed, but has no index of this vault.",
  why: "Recall then falls back on a plain scan, which finds only exact words.",
  help: "index the vault with the tool that writes it, or take qmd off the PATH",
  example: {
    qmd: true,
    rotten: { "backups.md": sample("name: backups") },
    mended: {},
  },
  notApplicable: withoutQmd,
  *checkVault(vault) {
    const [list, name] = [collectionList(vault), qmdCollection(vault.folder.root)];
    if (list === undefined) yield { note: RETRIEVAL_LABEL, detail: "`qmd collection list` gave no answer" };
    else if (!list.includes(name)) yield { note: RETRIEVAL_LABEL, detail: `qmd has no collection ${name}` };
  },
});
