// `--only`: every check still runs, since repairs and waivers depend on all findings, and the outcome is then filtered.
import { RotbenchError } from "../base/errors.ts";
import unreadableNote from "../checks/audit/unreadable-note.ts";
import { unknownName } from "../vault/config/read.ts";
import type { AuditOutcome } from "./audit-outcome.ts";
import { CHECK_IDS } from "./audit-rules.ts";
import { LEFT_OUT } from "./outcome.ts";

interface Selection {
  readonly only?: readonly string[] | undefined;
  readonly updateBaseline?: boolean | undefined;
}

export function requireValidOnly({ only, updateBaseline }: Selection): void {
  if (only === undefined) return;
  if (!Array.isArray(only) || only.length === 0) throw new RotbenchError("only must be a list of one check or more");
  const stray = only.findIndex((name) => !CHECK_IDS.includes(name));
  if (stray >= 0) throw new RotbenchError(unknownName("check", String(only[stray]), CHECK_IDS));
  if (updateBaseline) throw new RotbenchError("--update-baseline with --only would drop the other checks' entries");
}

/** What the named checks found. A note that could not be read is listed as unchecked, since they did not see it. */
export function filtered(outcome: AuditOutcome, only: readonly string[] | undefined): AuditOutcome {
  if (only === undefined) return outcome;
  const isShown = ({ check }: { readonly check: string }): boolean => only.includes(check);
  const unread = outcome.findings.filter((finding) => finding.check === unreadableNote.id && !isShown(finding));
  return {
    ...outcome,
    only: [...new Set(only)],
    findings: outcome.findings.filter(isShown),
    info: outcome.info.filter(isShown),
    coverage: outcome.coverage.map((entry) =>
      isShown(entry)
        ? entry
        : { check: entry.check, status: "skipped", reason: LEFT_OUT, cure: "audit without that flag" },
    ),
    skipped: [...outcome.skipped, ...unread.map(({ note, detail }) => ({ path: note, why: detail }))],
  };
}
