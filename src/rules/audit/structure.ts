import badStatus from "../../checks/audit/bad-status.ts";
import emptyNote from "../../checks/audit/empty-note.ts";
import encoding from "../../checks/audit/encoding.ts";
import frontmatter from "../../checks/audit/frontmatter.ts";
import mergeConflict from "../../checks/audit/merge-conflict.ts";
import requiredField from "../../checks/audit/required-field.ts";
import supersededLive from "../../checks/audit/superseded-live.ts";
import syncConflict from "../../checks/audit/sync-conflict.ts";
import duplicateValue from "../../checks/standard/duplicate-value.ts";
import fixtureMiss from "../../checks/standard/fixture-miss.ts";
import fixtures from "../../checks/standard/fixtures.ts";
import selfContradiction from "../../checks/standard/self-contradiction.ts";
import temporalMismatch from "../../checks/standard/temporal-mismatch.ts";
import { type AuditRule, WRITTEN } from "../audit-rule.ts";

// The two sides of a merge disagree by nature.
const MERGE = ["merge_conflict"];

export const STRUCTURE: readonly AuditRule[] = [
  { check: mergeConflict, level: "fail" },
  {
    check: encoding,
    level: "fail",
    kinds: { undecodable: "warn", "decoded-twice": "warn", replaced: "warn" },
  },
  { check: frontmatter, level: "fail", kinds: { repaired: "warn", list: "warn" }, on: WRITTEN },
  { check: selfContradiction, level: "fail", on: WRITTEN, yieldsInNote: MERGE },
  { check: duplicateValue, level: "fail", on: ["note"], yieldsInNote: MERGE },
  { check: temporalMismatch, level: "fail", on: ["note"], yieldsInNote: MERGE },
  { check: fixtureMiss, level: "fail" },
  { check: emptyNote, level: "warn", on: WRITTEN },
  { check: syncConflict, level: "warn" },
  { check: supersededLive, level: "warn", on: WRITTEN },
  { check: requiredField, level: "warn", on: WRITTEN, yieldsInNote: MERGE },
  { check: badStatus, level: "warn", on: ["note", "index", "instructions"] },
  { check: fixtures, level: "warn" },
];
