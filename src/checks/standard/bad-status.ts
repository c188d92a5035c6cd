import { field, STANDARD_STATUSES } from "../../notes/frontmatter/fields.ts";
import { quote } from "../../notes/masking/quote.ts";
import { sample, standardCheck } from "../define.ts";

export default standardCheck({
  id: "bad_status",
  summary: "A note's `status` is not one that the standard knows.",
  why: "Tools that pick notes by status will neither load this one nor retire it.",
  help: `use one of: ${STANDARD_STATUSES.join(", ")}`,
  example: {
    rotten: { "launch.md": sample("name: launch\nstatus: shipped") },
    mended: { "launch.md": sample("name: launch\nstatus: done") },
  },
  notApplicable: "no note has a status",
  appliesTo: (note) => field(note, "status") !== undefined,
  *checkText(note) {
    const status = field(note, "status");
    if (status && !STANDARD_STATUSES.includes(status.text.toLowerCase())) {
      yield { detail: `${quote(status.text)} is not a known status`, at: status.at };
    }
  },
});
