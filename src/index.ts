import type {
  AuditOptions,
  AuditReport,
  Guard,
  GuardOptions,
  OpenHistory,
  Report,
  StoreGuardOptions,
  VerifyOptions,
} from "./api.ts";
import { auditMemory } from "./engine/audit.ts";
import { verifyVault } from "./engine/verify.ts";
import { VaultGuard } from "./guard/guard.ts";
import { wrapStore } from "./guard/wrap/wrap.ts";
import { ownerWriter, record } from "./history/record.ts";
import { auditReport, standardReport } from "./report/formats/json.ts";

export type {
  AuditFinding,
  AuditOptions,
  AuditReport,
  Edit,
  Finding,
  Guard,
  GuardOptions,
  OpenHistory,
  Passed,
  Recorded,
  RecordOptions,
  Report,
  Scope,
  SpecVersion,
  Stamp,
  StoreGuardOptions,
  VerifyOptions,
  Withheld,
} from "./api.ts";
export { RotbenchError } from "./base/errors.ts";

/**
 * Scores the vault in `dir` by the RotBench standard, and returns what `rotbench verify --json` prints.
 * Rejects with a `RotbenchError` where the command would exit 2.
 */
export async function verify(dir: string, options: VerifyOptions = {}): Promise<Report> {
  return standardReport(verifyVault(dir, { ...options, brief: true }));
}

/**
 * Finds the agent memory in `dir`, runs every check that applies, and returns what `rotbench audit --json` prints.
 * Rejects with a `RotbenchError` where the command would exit 2.
 */
export async function audit(dir: string, options: AuditOptions = {}): Promise<AuditReport> {
  return auditReport(auditMemory(dir, { ...options, withFixes: true }));
}

/**
 * Opens the history of `dir` with the owner's key file, to append as `rotbench record` does.
 * The first `record` verifies the whole log; later ones only what is new.
 */
export async function openHistory(
  dir: string,
  { key }: { readonly key?: string | undefined } = {},
): Promise<OpenHistory> {
  const writer = ownerWriter(dir, key);
  return { record: async (options = {}) => record(writer, options) };
}

/** Opens `dir` for an agent, so that no altered, poisoned, expired or foreign note reaches it. */
export async function openGuard(dir: string, options: GuardOptions = {}): Promise<Guard> {
  return new VaultGuard(dir, options);
}

/**
 * Wraps a Mem0 `Memory` or a LangGraph store, so that its writes are screened and recorded, and its reads checked.
 * Throws a `RotbenchError` if the history cannot be trusted.
 */
export function guardStore<Store extends object>(store: Store, options: StoreGuardOptions): Store {
  return wrapStore(store, options);
}
