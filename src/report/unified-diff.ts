import { type Replacement, replacements } from "../base/line-changes.ts";
import { type MaskedLines, maskedLines } from "../notes/masking/note-mask.ts";
import { shownLine, shownPath } from "./printable.ts";
import { type Style, styleFor } from "./style.ts";

const CONTEXT = 3;

/** Each line with its line feed, so that a last line that lacks one differs from one that has it. */
const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

function range(start: number, end: number): string {
  return end - start === 1 ? `${end}` : `${end === start ? start : start + 1},${end - start}`;
}

/** Replacements whose context would touch share a hunk. */
function hunksOf(changes: readonly Replacement[]): Replacement[][] {
  const hunks: Replacement[][] = [];
  for (const change of changes) {
    const previous = hunks.at(-1)?.at(-1);
    if (previous && change.before.start - previous.before.end <= 2 * CONTEXT) hunks.at(-1)?.push(change);
    else hunks.push([change]);
  }
  return hunks;
}

/**
 * A unified diff that is safe to print, or "" if the texts are the same. Undefined stands for a file that is not there.
 * The texts are compared before they are masked, so a secret that changed shows as a changed line.
 */
export function unifiedDiff(
  path: string,
  before: string | undefined,
  after: string | undefined,
  style: Style = styleFor(false),
): string {
  const [oldLines, newLines] = [linesOf(before ?? ""), linesOf(after ?? "")];
  const hunks = hunksOf(replacements(oldLines, newLines));
  if (hunks.length === 0) return "";
  const [oldMasked, newMasked] = maskedLines(before ?? "", after ?? "");
  const out = [
    style.bold(`--- ${before === undefined ? "/dev/null" : `a/${shownPath(path)}`}`),
    style.bold(`+++ ${after === undefined ? "/dev/null" : `b/${shownPath(path)}`}`),
  ];
  const writer =
    (sign: string, lines: readonly string[], masked: MaskedLines, paint: (text: string) => string) =>
    (start: number, end: number): void => {
      for (let i = start; i < end; i++) {
        out.push(paint(sign + shownLine(masked(i))));
        if (!lines[i]?.endsWith("\n")) out.push("\\ No newline at end of file");
      }
    };
  const kept = writer(" ", oldLines, oldMasked, String);
  const removed = writer("-", oldLines, oldMasked, style.red);
  const added = writer("+", newLines, newMasked, style.green);
  for (const hunk of hunks) {
    const [first, last] = [hunk[0], hunk.at(-1)] as [Replacement, Replacement];
    const [lead, trail] = [Math.min(CONTEXT, first.before.start), Math.min(CONTEXT, oldLines.length - last.before.end)];
    const [from, to] = (["before", "after"] as const).map((side) =>
      range(first[side].start - lead, last[side].end + trail),
    );
    out.push(style.cyan(`@@ -${from} +${to} @@`));
    let at = first.before.start - lead;
    for (const change of hunk) {
      kept(at, change.before.start);
      removed(change.before.start, change.before.end);
      added(change.after.start, change.after.end);
      at = change.before.end;
    }
    kept(at, at + trail);
  }
  return `${out.join("\n")}\n`;
}
