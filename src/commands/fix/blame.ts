// Compares the audits before and after a batch of repairs, to find the repairs that did harm.

import { groupBy } from "../../base/group.ts";
import type { Span } from "../../base/span.ts";
import type { Finding } from "../../checks/finding.ts";
import { offsetOf, type Repair } from "../../checks/support/repair.ts";
import type { Audited } from "../../engine/repairs.ts";

const keyOf = ({ check, note }: Finding): string => `${check} ${note}`;
const failures = (findings: readonly Finding[]): number => findings.filter(({ level }) => level === "fail").length;

/** The findings of a check that a note has more of, or worse, than it had. */
function newFindings(before: readonly Finding[], after: readonly Finding[]): Finding[] {
  const earlier = groupBy(before, keyOf);
  return [...groupBy(after, keyOf)].flatMap(([key, group]) => {
    const old = earlier.get(key) ?? [];
    if (group.length <= old.length && failures(group) <= failures(old)) return [];
    const known = new Set(old.map(({ identity }) => identity));
    const unseen = group.filter(({ identity }) => !known.has(identity));
    return unseen.length > 0 ? unseen : group;
  });
}

/** Those of one note's repairs whose new text touches a span of the edited text. */
function touching(span: Span, repairs: readonly Repair[]): Repair[] {
  const edits = repairs.flatMap((repair) => repair.edits.map((edit) => ({ ...edit, repair })));
  let shift = 0;
  return edits
    .sort((a, b) => a.start - b.start)
    .flatMap(({ start, end, text, repair }) => {
      const from = start + shift;
      shift += text.length - (end - start);
      return from < span.end && span.start < from + text.length ? [repair] : [];
    });
}

/** The repairs that could have caused a finding, as narrowly as can be told. */
function suspectsOf(finding: Finding, batch: readonly Repair[], { vault }: Audited): readonly Repair[] {
  const places = [finding, ...finding.related];
  const involved = new Set(places.map(({ note }) => note));
  const marked = places.flatMap(({ note: path, place }) => {
    const own = batch.filter(({ note }) => note.path === path);
    if (!place || own.length === 0) return [];
    const start = offsetOf({ ...finding, place }, vault.note(path));
    return touching({ start, end: start + place.excerpt.marked.length }, own);
  });
  const leadsThere = ({ target }: Repair): boolean => target !== undefined && involved.has(target);
  const inNote = batch.filter(({ note }) => involved.has(note.path));
  return [marked, batch.filter(leadsThere), inNote].find((some) => some.length > 0) ?? batch;
}

/** The repairs that brought a new finding, and the index entries that did not bring their note within reach. */
export function blame(batch: readonly Repair[], before: Audited, after: Audited): Set<Repair> {
  const left = new Set(after.findings.map(keyOf));
  const ineffective = batch.filter(({ finding, note }) => finding.note !== note.path && left.has(keyOf(finding)));
  const harmful = newFindings(before.findings, after.findings).flatMap((finding) => suspectsOf(finding, batch, after));
  return new Set([...ineffective, ...harmful]);
}
