// Moves findings along with an edit, so that they stay on their words until their checks run again.
import { commonEnds } from "../../base/common-ends.ts";
import type { Finding, Place } from "../../checks/finding.ts";
import { lineAt, lineStarts } from "../../notes/lines.ts";
import { Note } from "../../notes/note.ts";

type Position = Pick<Place, "line" | "column">;

/** Gives where a place of `before` lies in `after`, or undefined if its text changed. */
function mover(before: Note, after: Note): (place: Place) => Place | undefined {
  const [head] = commonEnds(before.text, after.text);
  // Where the edit repeats the text beside it, the two ends overlap, and a place in either is whole.
  const tailStart = before.text.length - sharedEnd(before.text, after.text);
  const shift = after.text.length - before.text.length;
  const offsetOf = ({ line, column }: Position): number => (lineStarts(before)[line - 1] ?? 0) + column - 1;

  function positionAt(offset: number): Position {
    const line = lineAt(after, offset);
    return { line, column: offset - (lineStarts(after)[line - 1] ?? 0) + 1 };
  }

  return (place) => {
    const [start, end] = [offsetOf(place), offsetOf(place.end ?? place)];
    if (end <= head) return place;
    return start < tailStart ? undefined : { ...place, ...positionAt(start + shift), end: positionAt(end + shift) };
  };
}

function sharedEnd(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a.at(-1 - length) === b.at(-1 - length)) length++;
  return length;
}

/** The findings that outlive a change to `file`, whose texts are decoded. None keeps its fix, which may no longer fit. */
export function carried(findings: readonly Finding[], file: string, before: string, after: string): Finding[] {
  if (findings.length === 0) return [];
  const move = mover(Note.ofText(file, before), Note.ofText(file, after));

  function moved<T extends Pick<Finding, "note" | "place">>(item: T): T[] {
    if (item.note !== file || !item.place) return [item];
    const place = move(item.place);
    return place ? [{ ...item, place }] : [];
  }

  return findings.flatMap(({ fix: _, ...finding }) => moved({ ...finding, related: finding.related.flatMap(moved) }));
}
