// What a report says of a change, and of the repairs. `name` sets off a name in the format at hand.
import { printable } from "../base/escape.ts";
import { groupBy } from "../base/group.ts";
import { count, number } from "../base/numbers.ts";
import type { AuditOutcome, ChangeSummary } from "../engine/audit-outcome.ts";
import { maskSecrets } from "../notes/masking/mask-secrets.ts";

export const shortCommit = (id: string): string => id.slice(0, 7);

function baseName({ base, label }: ChangeSummary, name: typeof printable): string {
  if (base === null) return "an empty repository";
  return base.startsWith(label) ? shortCommit(base) : `${name(maskSecrets(label))} (${shortCommit(base)})`;
}

/** Says what a report leaves out on request. */
export function filterLines({ change, only }: AuditOutcome, name = printable): string[] {
  return [
    ...(change ? [`Compared with ${baseName(change, name)}: only what the change broke or brought in is shown.`] : []),
    ...(only ? [`Filtered to the findings of ${only.map(name).join(", ")}.`] : []),
  ];
}

/** Undefined unless some agent now loads more or less at the start of a session. */
export function tokensLine({ startUpTokens }: ChangeSummary): string | undefined {
  const changed = groupBy(
    startUpTokens.filter(({ before, after }) => before !== after),
    ({ before, after }) =>
      `${number(before)} → ${number(after)} (${after > before ? "+" : "-"}${number(Math.abs(after - before))})`,
  );
  const parts = [...changed].map(([figures, group]) => `${figures} for ${group.map(({ agent }) => agent).join(", ")}`);
  return parts.length > 0 ? `Start-up tokens: ${parts.join("; ")}.` : undefined;
}

/** `fix` leaves the notes under the home folder alone. */
export function repairLine({ findings, change }: AuditOutcome, dir: string, name = printable): string | undefined {
  const { length } = findings.filter(({ fix, note, waived }) => fix?.proven && !waived && !/^~?\//.test(note));
  const where = dir === "." ? "" : `, run in ${name(maskSecrets(dir))},`;
  // Some findings show only in a change.
  const since = change?.base ? ` --since ${shortCommit(change.base)}` : "";
  return length > 0 ? `\`rotbench fix --apply${since}\`${where} would mend ${count(length, "finding")}.` : undefined;
}
