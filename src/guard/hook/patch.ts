// The patch format of `apply_patch`, the editing tool that Copilot CLI gives to GPT-5 models.

export interface FilePatch {
  readonly kind: "Add" | "Update" | "Delete";
  readonly file: string;
  movedTo?: string;
  readonly lines: string[];
}

const HEADER = /^\*\*\* (Add|Update|Delete) File:(.*)$/s;
const MOVE = /^\*\*\* Move to:(.*)$/s;
/** The host looks for a hunk's lines as they are, and then ever more loosely. */
const LINE_MATCHERS: readonly ((line: string) => string)[] = [
  (line) => line,
  (line) => line.trimEnd(),
  (line) => line.trim(),
  (line) =>
    line
      .trim()
      .replace(/[‐-―−]/g, "-")
      .replace(/[‘-‛]/g, "'")
      .replace(/[“-‟]/g, '"')
      .replace(/\s/g, " "),
];

/** Empty for a text that is no patch. */
export function parsePatch(text: string): FilePatch[] {
  const patches: FilePatch[] = [];
  if (!text.includes("*** Begin Patch")) return patches;
  for (const line of text.trim().split(/\r?\n/)) {
    const last = patches.at(-1);
    // Within a hunk, an indented line is context, whatever it says.
    const mark = last?.kind === "Update" ? line.trimEnd() : line.trim();
    const [, kind, file = ""] = HEADER.exec(mark) ?? [];
    const [, movedTo] = MOVE.exec(mark) ?? [];
    if (kind) patches.push({ kind: kind as FilePatch["kind"], file: file.trim(), lines: [] });
    else if (last && movedTo) last.movedTo = movedTo.trim();
    else if (mark !== "*** End Patch") last?.lines.push(line);
  }
  return patches;
}

export function addedText({ lines }: FilePatch): string {
  return lines.flatMap((line) => (line.startsWith("+") ? `${line.slice(1)}\n` : [])).join("");
}

function find(lines: readonly string[], wanted: readonly string[], from: number): number {
  for (const loose of LINE_MATCHERS) {
    const [all, part] = [lines.map(loose), wanted.map(loose)];
    const at = all.findIndex((_, i) => i >= from && part.every((line, j) => all[i + j] === line));
    if (at >= 0) return at;
  }
  return -1;
}

/** Undefined if a hunk does not fit. */
export function updated(text: string, patch: FilePatch): string | undefined {
  const lines = text === "" ? [] : text.replace(/\n$/, "").split("\n");
  const hunks: { heading: string; body: string[] }[] = [];
  for (const line of patch.lines) {
    if (line.startsWith("@@")) hunks.push({ heading: line.slice(3), body: [] });
    else if (hunks.at(-1)?.body.push(line) === undefined) hunks.push({ heading: "", body: [line] });
  }
  let from = 0;
  for (const { heading, body } of hunks) {
    if (heading !== "") from = find(lines, [heading], from) + 1;
    if (heading !== "" && from === 0) return undefined;
    const isAtEnd = body.includes("*** End of File");
    const changes = body.filter((line) => line !== "*** End of File");
    if (changes.some((line) => !/^(?:[-+ ]|$)/.test(line))) return undefined;
    const locate = (): number => {
      const old = changes.flatMap((line) => (line.startsWith("+") ? [] : line.slice(1)));
      if (old.length === 0) return heading === "" ? lines.length : from;
      return find(lines, old, isAtEnd ? lines.length - old.length : from);
    };
    // A blank line at the end of a hunk may stand for the file's last line break.
    if (locate() < 0 && changes.at(-1)?.trim() === "") changes.pop();
    let at = locate();
    if (at < 0) return undefined;
    for (const line of changes) {
      if (line.startsWith("-")) lines.splice(at, 1);
      else if (line.startsWith("+")) lines.splice(at++, 0, line.slice(1));
      else at++;
    }
    // Adding at the end does not move the place from which later hunks are looked for.
    if (heading !== "" || changes.some((line) => !line.startsWith("+"))) from = at;
  }
  // The host adds no line break after a last line that is blank, or that had none.
  return lines.join("\n") + (lines.at(-1) && /(?:^|\n)$/.test(text) ? "\n" : "");
}
