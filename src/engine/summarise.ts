// The one step that reads, parses and splits a note. It alone runs on workers, and it alone is cached.

import { LimitError } from "../base/limits.ts";
import type { Check, Evidence } from "../checks/define.ts";
import { Note, type Role, SUMMARY_FIELDS, type Summary } from "../notes/note.ts";
import { AUDIT_RULES } from "./audit-rules.ts";
import { privateFields } from "./cacheable.ts";
import { checkText, type OwnFindings } from "./own-evidence.ts";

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
  /** The keys of the summary that may not be cached. Undefined if none of it may be. */
  readonly withheld?: readonly string[] | undefined;
}

const RULES = new Map(AUDIT_RULES.map((rule) => [rule.id, rule]));

/** Checks often pass a whole match for its span, and name the note itself as a related one. Neither is stored. */
function storable<T extends Pick<Evidence, "at" | "related">>({ at, related, ...rest }: T): T {
  const places = related?.map(({ note: _, ...place }) => storable(place));
  return { ...rest, ...(at && { at: { start: at.start, end: at.end } }), ...(places && { related: places }) } as T;
}

/** Summarises one note, and pauses before each field and each check. */
function* stepsOf({ path, bytes, plan }: SummaryJob): Generator<void, SummaryResult> {
  const note = Note.of(path, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), plan.role);
  const summary: Summary & OwnFindings = {};
  try {
    for (const key of plan.fields) {
      yield;
      const value = SUMMARY_FIELDS.get(key)?.stored(note);
      if (value !== undefined) summary[key] = value;
    }
    for (const id of plan.checks) {
      yield;
      const check = RULES.get(id) as Check;
      const found = checkText(check, note);
      if (!found || (found.length === 0 && !check.appliesTo)) continue;
      summary.findings = { ...summary.findings, [id]: found.map(storable) };
      if (RULES.get(id)?.final) break;
    }
    yield;
    const json = JSON.stringify(summary);
    return { json, withheld: plan.forCache ? privateFields(note, summary, json) : undefined };
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    // A note may be past the limit on time only while the machine is busy.
    return { json: JSON.stringify({ ...summary, pastLimit: error.message }) };
  }
}

/**
 * The notes take each step in turn. The code of all the steps is far larger than the processor's caches, and this way
 * each part of it is fetched once for the whole batch.
 */
export function summarise(jobs: readonly SummaryJob[]): SummaryResult[] {
  const results: SummaryResult[] = [];
  const unfinished = new Map(jobs.map((job, i) => [i, stepsOf(job)]));
  while (unfinished.size > 0) {
    unfinished.forEach((steps, i) => {
      const step = steps.next();
      if (!step.done) return;
      results[i] = step.value;
      unfinished.delete(i);
    });
  }
  return results;
}
