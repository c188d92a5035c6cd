import { groupBy } from "../../../base/group.ts";
import { count } from "../../../base/numbers.ts";
import { folderOf, joinPath, stemOf } from "../../../base/paths.ts";
import { barePaths, bareStems } from "../../../notes/bare-paths.ts";
import { links } from "../../../notes/links.ts";
import { isCommitted, wasRemoved } from "../../../vault/project.ts";
import { relativePath } from "../../../vault/surroundings.ts";
import { auditCheck, MAX_RELATED } from "../../define.ts";
import { isSpecimenStore } from "../../support/hosts.ts";
import { outOfScope, topIndexes, unnamedByInstructions, unreached } from "./reach.ts";

const MIN_LEFT_OUT = 5;
const MAX_WARNINGS = 20;
/** A log that was set aside when it grew long, such as `log-2026.md`. */
const ROTATED_LOG = /^(?:change)?log[-_.](?:\d|archive|old\b)/i;

export default auditCheck({
  id: "unindexed_note",
  summary: "The index does not lead to a live note.",
  why: "The host loads only the index, and the agent opens what that names, so a note left out is never recalled. If more than 20 notes are left out, there is one warning, and the rest are listed as info.",
  leftAlone: [
    "A note that is linked, named or matched by a glob in the index or in a note that it leads to.",
    "A note that the project's instructions, a skill or another index name.",
    "A committed index that is clearly a selection: it omits most notes, or a whole top folder of five or more.",
    "A rotated log.",
  ],
  help: "add a line for the note to the index, or retire the note",
  example: {
    rotten: {
      "MEMORY.md": "- [Deploys](deploys.md) — how we ship\n",
      "deploys.md": "Ship from main.\n",
      "billing.md": "Finance pays for staging.\n",
    },
    mended: { "MEMORY.md": "- [Deploys](deploys.md) — how we ship\n- [Billing](billing.md) — who pays\n" },
  },
  reads: ({ needsIndexEntry }) => (needsIndexEntry ? [links, barePaths, bareStems] : []),
  rank: 603,
  level: "warn",
  kinds: { selective: "info", further: "info" },
  on: "unretired",
  yieldsInNote: ["empty_note", "sync_conflict", "superseded_live"],
  notApplicable: "the host does not recall through an index",
  appliesTo(note, vault) {
    const { role, path, store } = vault.member(note);
    if (isSpecimenStore(store) || ROTATED_LOG.test(stemOf(path))) return false;
    return role === "note" && !!store.layout.needsIndexEntry?.(path) && !store.root.startsWith("..");
  },
  *checkVault(vault, notes) {
    for (const [store, all] of groupBy(notes, (note) => vault.member(note).store)) {
      const indexes = topIndexes(vault.stores.get(store) ?? [], vault);
      const wanted = unnamedByInstructions(unreached(all, indexes, store, vault), store, vault);
      const [index] = indexes;
      if (!index) {
        const [note, ...others] = wanted;
        const related = others.slice(0, MAX_RELATED).map((other) => ({ note: other, label: "nor this" }));
        const detail = `there is no index, so nothing leads to ${others.length > 0 ? `this or ${count(others.length, "other note")}` : "this note"}`;
        // A project's folder of notes that never had an index is read in some other way.
        const isOtherwiseRead =
          store.layout.aboutRepository && wasRemoved(joinPath(store.root, "MEMORY.md"), vault) === false;
        if (note && !isOtherwiseRead) yield { note, detail, related, help: "write an index with a line for each note" };
        continue;
      }
      // An index that leaves out most of many notes is not meant as a full list.
      const isSelective = wanted.length >= MIN_LEFT_OUT && wanted.length * 2 > all.length;
      // So many omissions have one cause: the index is not kept up.
      const isBehind = wanted.length > MAX_WARNINGS && isCommitted(vault);
      const isBeside = wanted.length > 0 ? outOfScope(store, vault) : undefined;
      const first = wanted.find((note) => !isBeside?.(note));
      for (const note of wanted) {
        const entry = `- [${stemOf(note.path)}](${relativePath(folderOf(index.path), note.path).replaceAll(" ", "%20")})`;
        yield {
          note,
          ...(isBehind && note !== first && { kind: "further" }),
          ...((isSelective || isBeside?.(note)) && isCommitted(vault) && { kind: "selective" }),
          detail: `${index.path} does not lead to this note, so it is never recalled`,
          help:
            isBehind && note === first
              ? `bring the index up to date: it leaves out ${count(wanted.length, "note")}`
              : `add "${entry}" to the index, or retire the note`,
          related: [{ note: index, label: "the index" }],
        };
      }
    }
  },
});
