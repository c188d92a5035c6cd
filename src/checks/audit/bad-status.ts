import { statusField } from "../../notes/frontmatter/fields.ts";
import type { Memory } from "../../vault/memory.ts";
import { foldCase } from "../../base/compare.ts";
import { quote, shorten } from "../../notes/masking/quote.ts";
import type { Note } from "../../notes/note.ts";
import { auditCheck } from "../define.ts";
import standard from "../standard/bad-status.ts";

function allowed(note: Note, memory: Memory): readonly string[] | undefined {
  return memory.config.statuses ?? memory.layout(note).statuses;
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
  notApplicable: (memory) =>
    memory.config.statuses || [...memory.stores.keys()].some(({ layout }) => layout.statuses)
      ? "no note has a status"
      : "neither the layout nor the configuration lists the allowed statuses",
  appliesTo: (note, memory) => allowed(note, memory) !== undefined && statusField(note) !== undefined,
  *checkNote(note, memory) {
    const [status, statuses = []] = [statusField(note), allowed(note, memory)];
    if (!status || statuses.some((known) => foldCase(known) === foldCase(status.text))) return;
    yield {
      detail: `${quote(status.text)} is not an allowed status`,
      at: status.at,
      help: `use one of: ${shorten(statuses.join(", "), 200)}`,
    };
  },
});
