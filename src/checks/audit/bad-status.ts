import { foldCase } from "../../base/compare.ts";
import { statusField } from "../../notes/frontmatter/fields.ts";
import { quote, shorten } from "../../notes/masking/quote.ts";
import type { Note } from "../../notes/note.ts";
import type { Vault } from "../../vault/vault.ts";
import { auditCheck } from "../define.ts";
import standard from "../standard/bad-status.ts";

function allowed(note: Note, vault: Vault): readonly string[] | undefined {
  return vault.config.statuses ?? vault.layout(note).statuses;
}

export default auditCheck({
  id: standard.id,
  summary: "A note's `status` is not one that its layout or the configuration allows.",
  why: standard.why,
  help: "use an allowed status, or add this one to `statuses` in the configuration",
  example: { ...standard.example, layout: "rotbench" },
  reads: [statusField],
  rank: 511,
  level: "warn",
  on: ["note", "index", "instructions"],
  notApplicable: (vault) =>
    vault.config.statuses || [...vault.stores.keys()].some(({ layout }) => layout.statuses)
      ? "no note has a status"
      : "neither the layout nor the configuration lists the allowed statuses",
  appliesTo: (note, vault) => allowed(note, vault) !== undefined && statusField(note) !== undefined,
  *checkNote(note, vault) {
    const [status, statuses = []] = [statusField(note), allowed(note, vault)];
    if (!status || statuses.some((known) => foldCase(known) === foldCase(status.text))) return;
    yield {
      detail: `${quote(status.text)} is not an allowed status`,
      at: status.at,
      help: `use one of: ${shorten(statuses.join(", "), 200)}`,
    };
  },
});
