// What a check finds in a note's text alone. This is apart from `summarise` so that `verify` loads no check of `audit`.

import { LIMITS, LimitError, pastLimit } from "../base/limits.ts";
import type { Check, Evidence } from "../checks/define.ts";
import type { Note } from "../notes/note.ts";

/** The keys that a summary has besides its fields. */
export interface OwnFindings {
  /** By check. An empty list is stored only to say that the check's `appliesTo` held. */
  findings?: Record<string, readonly Evidence[]>;
  /** Why the summary is unfinished. */
  pastLimit?: string;
}

interface TextCheck {
  readonly id: string;
  readonly appliesTo?: Check["appliesTo"];
  readonly checkText?: Check["checkText"];
}

const NONE: readonly Evidence[] = [];

export function checkText(check: TextCheck, note: Note): Evidence[] | undefined {
  if (check.appliesTo?.(note, undefined as never) === false) return undefined;
  const found: Evidence[] = [];
  for (const evidence of check.checkText?.(note) ?? []) {
    // Cutting the list short would let a flood of warnings push a fail off its end.
    if (found.push(evidence) > LIMITS.findings) throw new LimitError(pastLimit(LIMITS.findings, "findings"));
  }
  return found;
}

/** What a check's `checkText` finds, from the summary if there is one. Undefined where the check does not apply. */
export function ownEvidence(check: TextCheck, note: Note): readonly Evidence[] | undefined {
  if (note.summarised.size === 0) return checkText(check, note);
  const { findings, pastLimit } = note.summary as OwnFindings;
  if (pastLimit) throw new LimitError(pastLimit);
  return findings?.[check.id] ?? (check.appliesTo ? undefined : NONE);
}
