// Tells the findings that a change brought from those that it found there.
import { collapseSpace } from "../../base/compare.ts";
import { groupBy } from "../../base/group.ts";
import type { AuditRule } from "../../checks/define.ts";
import type { Finding } from "../../checks/finding.ts";

interface Comparison {
  ruleOf(check: string): AuditRule | undefined;
  /** Whether the change removed or renamed this note. */
  isGone(note: string): boolean;
}

function hasGrown(now: Finding, old: Finding, { isGone }: Comparison): boolean {
  // A proof makes us surer of a false line, and does not make the line worse.
  if (old.level === "warn" && now.level === "fail" && !now.proof) return true;
  if (now.related.length > old.related.length) return true;
  // A side is known by its note's name, so those of a note that moved cannot be compared.
  const hasMoved = now.note !== old.note || old.related.some(({ note }) => isGone(note));
  return !hasMoved && (now.sides ?? []).some((side) => !old.sides?.includes(side));
}

const markedWords = (finding: Finding): string =>
  JSON.stringify([finding.check, [finding, ...finding.related].map(({ place }) => place?.excerpt.marked).sort()]);

/** Each old finding accounts for one of today's: in the same note, or else in the note to which its text moved. */
export function newFindings<F extends Finding>(
  after: readonly F[],
  before: readonly Finding[],
  comparison: Comparison,
): F[] {
  const { ruleOf, isGone } = comparison;
  const subject = ({ check, identity }: Finding): string =>
    ruleOf(check)?.newBy === "count" ? check : `${check}\0${collapseSpace(identity)}`;
  const unmatched = new Set(before);

  function without(
    findings: readonly F[],
    keyOf: (finding: Finding) => string,
    mayMatch: (old: Finding) => boolean,
  ): F[] {
    const candidates = groupBy([...unmatched].filter(mayMatch), keyOf);
    return findings.filter((now) => {
      const olds = candidates.get(keyOf(now)) ?? [];
      const index = olds.findIndex((old) => !hasGrown(now, old, comparison));
      return index < 0 || !unmatched.delete(olds.splice(index, 1)[0] as Finding);
    });
  }

  // Poison that is moved to another note may reach the agent for the first time.
  const mayMove = ({ check, note, identity }: Finding): boolean =>
    isGone(note) || (identity !== "" && !ruleOf(check)?.guarded && ruleOf(check)?.newBy !== "count");
  const inOtherNotes = without(
    after,
    (finding) => `${finding.note}\0${subject(finding)}`,
    () => true,
  );
  // A note that moves reaches a file by another number of `../`.
  const elsewhere = without(inOtherNotes, (finding) => subject(finding).replaceAll("../", ""), mayMove);
  // A finding about two notes is named after them, and put in the one that sorts first.
  return without(elsewhere, markedWords, ({ note, related }) => {
    const others = related.filter((other) => other.note !== note);
    return others.length > 0 && (isGone(note) || others.some((other) => isGone(other.note)));
  });
}
