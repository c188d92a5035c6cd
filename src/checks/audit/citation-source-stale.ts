import { claims } from "../../facts/claims.ts";
import { updatedDay } from "../../facts/frontmatter.ts";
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
