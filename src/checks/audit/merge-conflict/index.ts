import { count } from "../../../base/numbers.ts";
import { alsoAt, auditCheck } from "../../define.ts";
import { conflictMarkers } from "./conflict-markers.ts";

export default auditCheck({
  id: "merge_conflict",
  summary: "A note holds the markers of an unfinished merge.",
  why: "The agent reads both sides as true. Markers that are shown in code are left alone.",
  help: "keep the side that is true, and delete the other and the markers",
  example: {
    rotten: { "backups.md": "<<<<<<< HEAD\nBackups run at 02:00.\n=======\nBackups run at 04:00.\n>>>>>>> nightly\n" },
    mended: { "backups.md": "Backups run at 04:00.\n" },
  },
  rank: 500,
  level: "fail",
  newBy: "count",
  notApplicable: "no notes",
  *checkText(note) {
    const markers = conflictMarkers(note);
    const [first] = markers;
    if (!first) return;
    yield {
      detail: `a merge left conflict markers in ${markers.length > 1 ? count(markers.length, "place") : "the note"}`,
      at: first,
      related: alsoAt(markers.slice(1), "another conflict"),
    };
  },
});
