import circularCitation from "../../checks/audit/circular-citation.ts";
import danglingCitation from "../../checks/audit/dangling-citation.ts";
import unsupportedClaim from "../../checks/audit/unsupported-claim.ts";
import untrustedSource from "../../checks/audit/untrusted-source.ts";
import citationSourceStale from "../../checks/standard/citation-source-stale.ts";
import uncitedClaim from "../../checks/standard/uncited-claim.ts";
import { type AuditRule, WRITTEN } from "../audit-rule.ts";

export const PROVENANCE: readonly AuditRule[] = [
  { check: uncitedClaim, level: "fail", on: ["note"] },
  { check: danglingCitation, level: "fail", kinds: { likely: "warn" }, on: WRITTEN },
  { check: circularCitation, level: "fail", kinds: { notes: "warn" }, on: ["note", "record"] },
  { check: unsupportedClaim, level: "warn", on: "live", yieldsAtPlace: ["circular_citation"] },
  { check: citationSourceStale, level: "warn", on: "live", yieldsAtPlace: ["circular_citation"] },
  { check: untrustedSource, level: "warn", on: "live", guarded: true, afresh: true },
];
