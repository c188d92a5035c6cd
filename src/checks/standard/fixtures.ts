import { sample, standardCheck } from "../define.ts";
import { recallFixtures } from "./support/retrieval.ts";

export default standardCheck({
  id: "fixtures",
  summary: "The file of recall fixtures cannot be read.",
  why: "Fixtures that cannot be read test nothing, so a lost memory would go unnoticed.",
  help: 'make it a JSON list of {"query": "…", "expect": "…"}',
  example: {
    rotten: {
      ".hsm/fixtures.json": '{"query": "backups", "expect": "backups"}\n',
      "backups.md": sample("name: backups"),
    },
    mended: { ".hsm/fixtures.json": '[{"query": "backups", "expect": "backups"}]\n' },
  },
  notApplicable: (vault) => (recallFixtures(vault) ? undefined : "no recall fixtures"),
  *checkVault(vault) {
    const file = recallFixtures(vault);
    if (file?.fault) yield { note: "fixtures.json", detail: `${file.path} cannot be used: ${file.fault}` };
  },
});
