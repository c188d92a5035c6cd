import { claims } from "../../notes/claims.ts";
import { updatedDay } from "../../notes/frontmatter/fields.ts";
import { auditCheck } from "../define.ts";
import standard from "../standard/citation-source-stale.ts";

export default auditCheck({
  ...standard,
  reads: [claims, updatedDay],
  rank: 804,
  level: "warn",
  on: "live",
  yieldsAtPlace: ["circular_citation"],
});
