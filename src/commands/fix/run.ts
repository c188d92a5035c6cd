import type { AuditOptions } from "../../api.ts";
import { sortByCodePoint } from "../../base/compare.ts";
import { ioError, RotbenchError } from "../../base/errors.ts";
import { isDecodable, UNDECODABLE_REASON } from "../../base/fs/decode.ts";
import { DraftFolder } from "../../base/fs/draft-folder.ts";
import { realFolder } from "../../base/fs/real-path.ts";
import { obstacleToReplacing, replaceFile } from "../../base/fs/replace-file.ts";
import { isUnfilledIndex } from "../../checks/audit/unindexed-note/repair.ts";
import type { Finding } from "../../checks/finding.ts";
import { auditMemory } from "../../engine/audit.ts";
import { runAudit } from "../../engine/audit-outcome.ts";
import { CHECK_IDS } from "../../engine/audit-rules.ts";
import { SummaryCache } from "../../engine/cache.ts";
import { openChange } from "../../engine/change/open.ts";
import { requireValidOnly } from "../../engine/only.ts";
import type { Audited } from "../../engine/repairs.ts";
import { SIGNATURE_PATH } from "../../integrity/signature.ts";
import type { Change } from "../../repo/change.ts";
import { diskAround } from "../../repo/checkout.ts";
import { isWorthEntering } from "../../repo/tree.ts";
import { noNotes, openVault, readContext } from "../../vault/open.ts";
import type { Vault } from "../../vault/vault.ts";
import { patchOf } from "./patch.ts";
import { type AppliedRepair, Planner } from "./plan.ts";

export interface FixOptions extends Pick<AuditOptions, "layout" | "repo" | "config" | "today" | "only" | "since"> {
  readonly apply?: boolean | undefined;
}

export interface FixResult {
  /** A unified diff of the files that were written, or would be. */
  readonly patch: string;
  readonly repairs: readonly AppliedRepair[];
  /** How many of the findings that are not waived remain. */
  readonly left: number;
  /** Those of them that have a likely repair, but no proof of it. */
  readonly suggestions: readonly Finding[];
  /** One for each file that has a repair and cannot be written. */
  readonly failures: readonly RotbenchError[];
  /** What the repairs make out of date, so that the user must renew it. */
  readonly outdates: "signature" | "history" | undefined;
}

const keyOf = ({ check, note, identity }: Finding): string => [check, note, identity].join("\0");

/** Which findings the user asked to have repaired: those of some checks, or those that a change broke or brought in. */
function wantedIn(dir: string, options: FixOptions): (finding: Finding) => boolean {
  const ofChange = options.since === undefined ? undefined : auditMemory(dir, { ...options, cache: false }).findings;
  const keys = ofChange && new Set(ofChange.map(keyOf));
  return (finding) => (options.only?.includes(finding.check) ?? true) && (keys?.has(keyOf(finding)) ?? true);
}

function auditorOf(draft: DraftFolder, options: FixOptions, change: Change | undefined): () => Audited {
  const view = change && { disk: draft.disk, base: change.bases[0], changed: change.paths };
  // A signature or a history is checked against the bytes first read, so a repair is never taken for tampering.
  const context = readContext(draft, { ...options, view, checks: CHECK_IDS });
  // Each audit after the first summarises only the notes that changed.
  const cache = new SummaryCache();
  return () => {
    const vault = openVault(draft, options, context);
    if (vault.stores.size === 0) throw noNotes(vault);
    // An audit reports an unfilled index once and hides the notes that it lacks, but each of those needs a repair.
    const { findings } = runAudit(vault, {
      cache,
      only: options.only,
      mayHide: (finding) => !isUnfilledIndex(finding, vault),
    });
    return { vault, findings: findings.filter(({ waived }) => waived === undefined) };
  };
}

function outdatedProof({ integrity, folder }: Vault): FixResult["outdates"] {
  if (integrity.applies) return "history";
  return folder.locate(SIGNATURE_PATH).kind === "file" ? "signature" : undefined;
}

/** Works out every repair in memory, and only then writes, so that a dry run and a real one cannot differ. */
export function fixMemory(dir: string, options: FixOptions): FixResult {
  requireValidOnly(options);
  const isWanted = wantedIn(dir, options);
  const draft = new DraftFolder(dir, isWorthEntering, { disk: diskAround(realFolder(dir)) });
  const audit = auditorOf(draft, options, openChange(dir, options));
  const failures = new Map<string, RotbenchError>();
  const mayWrite = (file: string): boolean => {
    // What a sparse checkout leaves out is read from git, and its finding is left for whoever has the file.
    if (!draft.stats(file) && draft.version(file)) return false;
    const obstacle = isDecodable(draft.bytes(file) ?? Buffer.of())
      ? obstacleToReplacing(draft, file)
      : UNDECODABLE_REASON;
    if (obstacle) failures.set(file, ioError("write", draft.display(file), obstacle));
    return !failures.has(file);
  };
  const planner = new Planner({ draft, audit, mayWrite, isWanted });
  planner.run();
  const suggestions = planner.suggestions();

  const planned = draft.changes;
  const written = new Map<string, Buffer>();
  let patch = "";
  for (const file of sortByCodePoint([...planned.keys()])) {
    const [before, after] = [draft.originals.get(file), planned.get(file)] as [Buffer, Buffer];
    const ownPatch = patchOf(file, before, after);
    try {
      if (options.apply) replaceFile(draft, file, before, after);
      written.set(file, after);
      patch += ownPatch;
    } catch (error) {
      if (!(error instanceof RotbenchError)) throw error;
      failures.set(file, error);
    }
  }
  draft.changes = written;
  return {
    patch,
    repairs: planner.made.filter(({ file }) => written.has(file)),
    left: (written.size === planned.size ? planner.state : audit()).findings.filter(isWanted).length,
    suggestions,
    failures: [...failures.values()],
    outdates: written.size > 0 ? outdatedProof(planner.state.vault) : undefined,
  };
}
