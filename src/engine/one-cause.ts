import type { Folder } from "../base/fs/folder.ts";
import { groupBy } from "../base/group.ts";
import type { AuditRule } from "../checks/define.ts";
import type { Finding, Place } from "../checks/finding.ts";

function overlap(a: Place | undefined, b: Place | undefined): boolean {
  if (!a || !b || a.line !== b.line) return false;
  return a.column < b.column + b.excerpt.marked.length && b.column < a.column + a.excerpt.marked.length;
}

/**
 * Drops each finding whose cause another tells better, as the rules say. `mayHide` limits which speak for a note.
 * A check in `only` yields to no check outside it, whose finding would not be shown.
 */
export function oneFindingACause(
  findings: readonly Finding[],
  rules: readonly AuditRule[],
  mayHide: (finding: Finding) => boolean = () => true,
  only: readonly string[] = [],
): Finding[] {
  const heeded = (id: string, others: readonly string[] = []): readonly string[] =>
    only.includes(id) ? others.filter((other) => only.includes(other)) : others;
  const ruleOf = new Map(
    rules.map(({ id, yieldsAtPlace, yieldsInNote }) => [
      id,
      { yieldsAtPlace: heeded(id, yieldsAtPlace), yieldsInNote: heeded(id, yieldsInNote) },
    ]),
  );
  const rivals = new Set(
    rules.flatMap(({ yieldsAtPlace = [], yieldsInNote = [] }) => [...yieldsAtPlace, ...yieldsInNote]),
  );
  const telling = findings.filter(({ check }) => rivals.has(check));
  const inNote = new Set(telling.filter(mayHide).map(({ check, note }) => `${check} ${note}`));
  const places = telling.flatMap((finding) =>
    [finding, ...finding.related].map(({ note, place }) => ({ check: finding.check, note, place })),
  );
  const onLine = groupBy(places, ({ check, note, place }) => `${check} ${place?.line} ${note}`);
  return findings.filter(({ check, note, place, related }) => {
    const { yieldsAtPlace = [], yieldsInNote = [] } = ruleOf.get(check) ?? {};
    const notes = [note, ...related.map((other) => other.note)];
    if (yieldsInNote.some((other) => notes.some((path) => inNote.has(`${other} ${path}`)))) return false;
    return !yieldsAtPlace.some((other) =>
      onLine.get(`${other} ${place?.line} ${note}`)?.some((rival) => overlap(place, rival.place)),
    );
  });
}

/** A note that is a symlink shares its faults with the file that it leads to. They are told once, by preference there. */
export function onceAFile(findings: readonly Finding[], folder: Folder): readonly Finding[] {
  if (folder.listing.symlinks.length === 0) return findings;
  const real = (note: string): string => {
    const target = folder.locate(note);
    return target.kind === "file" ? target.path : note;
  };
  const keyOf = ({ check, level, note, place, identity }: Finding): string =>
    [check, level, real(note), place?.line, place?.column, identity].join("\0");
  const tellers = new Map<string, string>();
  for (const finding of findings)
    if (!tellers.has(keyOf(finding)) || real(finding.note) === finding.note) tellers.set(keyOf(finding), finding.note);
  return findings.filter((finding) => tellers.get(keyOf(finding)) === finding.note);
}
