import erasedReappeared from "../../checks/audit/erased-reappeared.ts";
import historyIntegrity from "../../checks/audit/history-integrity.ts";
import provenanceIntegrity from "../../checks/audit/provenance-integrity.ts";
import unrecordedChange from "../../checks/audit/unrecorded-change.ts";
import writeBurst from "../../checks/audit/write-burst.ts";
import type { AuditRule } from "../audit-rule.ts";

export const TAMPER: readonly AuditRule[] = [
  { check: provenanceIntegrity, level: "fail", kinds: { unpinned: "warn" }, guarded: true },
  { check: historyIntegrity, level: "fail", guarded: true },
  { check: erasedReappeared, level: "fail", guarded: true, afresh: true },
  { check: unrecordedChange, level: "fail", guarded: true },
  { check: writeBurst, level: "warn", guarded: true },
];
