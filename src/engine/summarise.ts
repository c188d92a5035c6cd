// The one step that reads, parses and splits a note. It alone runs on workers, and it alone is cached.

import { LIMITS, LimitError, pastLimit } from "../base/limits.ts";
import type { Check, Evidence } from "../checks/define.ts";
import { Note, type Role, SUMMARY_FIELDS, type Summary } from "../notes/note.ts";
import { AUDIT_RULES } from "./audit-rules.ts";
import { isCacheable } from "./cacheable.ts";

/** What to derive from a note: the keys of summary fields, and the ids of checks that have a `checkText`. */
export interface Plan {
  readonly role: Role;
  readonly fields: readonly string[];
  readonly checks: readonly string[];
  /** Whether to find out if the summary may be cached, which takes another scan. */
  readonly forCache: boolean;
}

export interface SummaryJob {
  readonly path: string;
  readonly bytes: Uint8Array;
  readonly plan: Plan;
}

export interface SummaryResult {
  readonly json: string;
  readonly cacheable: boolean;
}

/** The keys that a summary has besides its fields. */
interface OwnFindings {
  /** By check. An empty list is stored only to say that the check's `appliesTo` held. */
  findings?: Record<string, readonly Evidence[]>;
  /** Why the summary is unfinished. */
  pastLimit?: string;
}

const NONE: readonly Evidence[] = [];
const RULES = new Map(AUDIT_RULES.map((rule) => [rule.id, rule]));

function checkText(check: Check, note: Note): Evidence[] | undefined {
  if (check.appliesTo?.(note, undefined as never) === false) return undefined;
  const found: Evidence[] = [];
  for (const evidence of check.checkText?.(note) ?? []) {
    // Cutting the list short would let a flood of warnings push a fail off its end.
    if (found.push(evidence) > LIMITS.findings) throw new LimitError(pastLimit(LIMITS.findings, "findings"));
  }
  return found;
}

/** What a check's `checkText` finds, from the summary if there is one. Undefined where the check does not apply. */
export function ownEvidence(check: Check, note: Note): readonly Evidence[] | undefined {
  if (note.summarised.size === 0) return checkText(check, note);
  const { findings, pastLimit } = note.summary as OwnFindings;
  if (pastLimit) throw new LimitError(pastLimit);
  return findings?.[check.id] ?? (check.appliesTo ? undefined : NONE);
}

/** Checks often pass a whole match for its span, and name the note itself as a related one. Neither is stored. */
function storable<T extends Pick<Evidence, "at" | "related">>({ at, related, ...rest }: T): T {
  const places = related?.map(({ note: _, ...place }) => storable(place));
  return { ...rest, ...(at && { at: { start: at.start, end: at.end } }), ...(places && { related: places }) } as T;
}

export function summarise({ path, bytes, plan }: SummaryJob): SummaryResult {
  const note = Note.of(path, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), plan.role);
  const summary: Summary & OwnFindings = {};
  try {
    for (const key of plan.fields) {
      const value = SUMMARY_FIELDS.get(key)?.stored(note);
      if (value !== undefined) summary[key] = value;
    }
    for (const id of plan.checks) {
      const check = RULES.get(id) as Check;
      const found = checkText(check, note);
      if (!found || (found.length === 0 && !check.appliesTo)) continue;
      summary.findings = { ...summary.findings, [id]: found.map(storable) };
      if (RULES.get(id)?.final) break;
    }
    const json = JSON.stringify(summary);
    return { json, cacheable: plan.forCache && isCacheable(note, json) };
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    // A note may be past the limit on time only while the machine is busy.
    return { json: JSON.stringify({ ...summary, pastLimit: error.message }), cacheable: false };
  }
}
