import { decode } from "../../base/fs/decode.ts";
import { count } from "../../base/numbers.ts";
import type { Move, Skipped } from "../../history/lineage/plan.ts";
import { textOf } from "../../history/lineage/revision.ts";
import type { Version } from "../../integrity/log/content.ts";
import { shownPath } from "../../report/printable.ts";
import type { Style } from "../../report/style.ts";
import { colourPatchLine, maskedHunks } from "../../report/unified-diff.ts";
import { POLICY_FILES } from "../../vault/covered.ts";

/** schema/restore.schema.json describes each key. */
export interface RestoreReport {
  readonly version: 1;
  readonly applied: boolean;
  readonly to: number | null;
  readonly source: string | null;
  readonly changes: readonly {
    readonly note: string;
    readonly change: "added" | "changed" | "removed";
    readonly from: number | null;
    readonly entry: number | null;
    readonly unrecorded: boolean;
    readonly diff: string;
  }[];
  readonly left: readonly { readonly note: string | null; readonly reason: Skipped["reason"]; readonly why: string }[];
  readonly blocked: readonly string[];
  readonly untouched: readonly string[];
  readonly undo: number | null;
  readonly remarks: readonly string[];
}

const MAX_NAMED = 10;

export function namesText(paths: readonly string[]): string {
  const rest = paths.length - MAX_NAMED;
  return paths.slice(0, MAX_NAMED).map(shownPath).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

function sideOf(path: string, version: Version | undefined): string {
  if (version?.kind === "link") return `(a symlink to ${version.bytes})\n`;
  const text = textOf({ path, kind: "file", text: () => (version ? version.bytes && decode(version.bytes) : "") });
  return text ?? `(not text; SHA-256 ${version?.digest.slice(0, 12)})\n`;
}

/** The hunks of a unified diff, with secrets masked. */
export function diffOf({ path, before, after }: Move): string {
  return maskedHunks(sideOf(path, before), sideOf(path, after)).join("\n");
}

function summary({ applied, changes, left, blocked, undo }: RestoreReport): string {
  const files = count(changes.length, "file");
  const rest = left.length > 0 ? ` ${count(left.length, "file")} cannot be restored.` : "";
  if (changes.length === 0) return left.length > 0 ? `Nothing was changed.${rest}` : "Nothing to restore.";
  if (applied) return `Restored ${files}.${rest} To undo that: rotbench restore --to ${undo}`;
  const way =
    blocked.length > 0
      ? "record the unrecorded changes first, or add --keep-unrecorded to --apply"
      : "--apply restores";
  return `Dry run: ${files} would change.${rest} Nothing was written; ${way}.`;
}

export function restoreText(report: RestoreReport, style: Style): string {
  const verbs = { added: "bring back", changed: "change", removed: "delete" };
  const changes = report.changes.flatMap(({ note, change, from, unrecorded, diff }) => {
    const asides = [
      change !== "removed" && (from === null ? "keeping its other edits" : `as entry ${from} left it`),
      POLICY_FILES.includes(note) && "it decides what is checked",
      unrecorded &&
        (report.blocked.includes(note)
          ? "BLOCKED: it has unrecorded changes"
          : "its unrecorded changes are recorded first"),
    ].filter(Boolean);
    const rows = diff === "" ? [] : diff.split("\n");
    return [
      `${style.bold(`${verbs[change]} ${shownPath(note)}`)}${asides.length > 0 ? ` (${asides.join("; ")})` : ""}`,
      ...rows.map((row) => `  ${colourPatchLine(row, style)}`),
      "",
    ];
  });
  const left = report.left.map(
    ({ note, reason, why }) => `${style.yellow(`left ${shownPath(note ?? "a file")} (${reason})`)}: ${shownPath(why)}`,
  );
  const untouched =
    report.untouched.length > 0 ? [`unrecorded, and left as it is: ${namesText(report.untouched)}`] : [];
  const remarks = [...untouched, ...report.remarks].map((remark) => style.dim(`note: ${remark}`));
  return [...changes, ...left, ...remarks, summary(report), ""].join("\n");
}
