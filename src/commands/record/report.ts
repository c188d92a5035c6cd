import type { Recorded } from "../../api.ts";
import { count, number } from "../../base/numbers.ts";
import { shownPath } from "../../report/printable.ts";
import type { Style } from "../../report/style.ts";
import { POLICY_FILES } from "../../vault/covered.ts";

const MAX_LISTED = 20;

/** What `record` signed. A file that can switch checks off is always listed, and marked. */
export function recordReport({ changes, entries, signer }: Recorded, style: Style): string {
  const isPolicy = (note: string | null): boolean => POLICY_FILES.includes(note ?? "");
  const shown = changes.filter(({ note }, i) => i < MAX_LISTED || isPolicy(note));
  const lines = shown.map(({ entry, change, note }) => {
    const warning = isPolicy(note) && change !== "removed" ? style.yellow("  (now trusted to waive any check)") : "";
    const name = note === null ? "a file that was recorded elsewhere" : shownPath(note);
    return `${style.dim(String(entry).padStart(String(entries).length))} ${change.padEnd(7)} ${name}${warning}`;
  });
  const rest = changes.length - shown.length;
  return [
    ...lines,
    ...(rest > 0 ? [style.dim(`… and ${number(rest)} more`)] : []),
    `${changes.length === 0 ? "Nothing has changed" : `Recorded ${count(changes.length, "change")}`}. The history has ${count(entries, "entry", "entries")}, signed by ${signer}`,
    "",
  ].join("\n");
}
