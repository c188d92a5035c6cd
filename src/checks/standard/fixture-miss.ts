import { quote } from "../../notes/masking/quote.ts";
import { sample, standardCheck } from "../define.ts";
import { directScan, recallFixtures, TOP_RESULTS } from "./support/retrieval.ts";

export default standardCheck({
  id: "fixture_miss",
  summary: "A question that the vault must answer no longer finds its note.",
  why: "`.hsm/fixtures.json` lists searches and the note that each must find. A miss means that the agent has lost that memory.",
  help: "restore the note or its wording, or update the fixture",
  example: {
    rotten: {
      ".hsm/fixtures.json": '[{"query": "nightly snapshot", "expect": "backups"}]\n',
      "backups.md": sample("name: backups", "To be written."),
    },
    mended: { "backups.md": sample("name: backups", "The nightly snapshot runs at 02:00.") },
  },
  notApplicable: (vault) => (recallFixtures(vault)?.entries.length ? undefined : "no recall fixtures"),
  *checkVault(vault) {
    const entries = recallFixtures(vault)?.entries ?? [];
    const results = directScan(
      vault.notes,
      entries.map(({ query }) => query),
    );
    for (const [i, { query, expect }] of entries.entries()) {
      // A stem is a substring of its path too.
      if (results[i]?.some((path) => path.normalize("NFC").includes(expect.normalize("NFC")))) continue;
      yield {
        note: expect,
        detail: `a search for ${quote(query)} does not have ${quote(expect)} in its top ${TOP_RESULTS}`,
      };
    }
  },
});
