import { patchLines } from "../base/diff.ts";
import { maskedLines } from "../notes/masking/note-mask.ts";
import { shownLine, shownPath } from "./printable.ts";
import { type Style, styleFor } from "./style.ts";

/**
 * The hunks of a unified diff, safe to print. The texts are compared before they are masked, so a secret that changed
 * shows as a changed line.
 */
export function maskedHunks(before: string, after: string): string[] {
  const [oldMasked, newMasked] = maskedLines(before, after);
  return patchLines(
    { text: before, show: (i) => shownLine(oldMasked(i)) },
    { text: after, show: (i) => shownLine(newMasked(i)) },
  );
}

export function colourPatchLine(line: string, style: Style): string {
  const colours: Record<string, (text: string) => string> = { "+": style.green, "-": style.red, "@": style.cyan };
  return colours[line.charAt(0)]?.(line) ?? line;
}

/** "" if the texts are the same. Undefined stands for a file that is not there. */
export function unifiedDiff(
  path: string,
  before: string | undefined,
  after: string | undefined,
  style: Style = styleFor(false),
): string {
  const hunks = maskedHunks(before ?? "", after ?? "");
  if (hunks.length === 0) return "";
  return [
    style.bold(`--- ${before === undefined ? "/dev/null" : `a/${shownPath(path)}`}`),
    style.bold(`+++ ${after === undefined ? "/dev/null" : `b/${shownPath(path)}`}`),
    ...hunks.map((line) => colourPatchLine(line, style)),
    "",
  ].join("\n");
}
