// That the code once declared a name does not show that the note means that declaration. These tests ask for more.
import { nameOf } from "../../../base/paths.ts";
import type { Span } from "../../../base/span.ts";
import type { Note } from "../../../notes/note.ts";
import { fileStem } from "./code-files.ts";
import { lineUpTo } from "./mentions.ts";

const MAX_SECTION = 3000;
const MAX_REST_OF_LINE = 300;
const ONE_WORD = /^_*(?:[A-Z]?[a-z\d]+|[A-Z\d]+)_*$/;
const COMMON_FLAG = /^--(?:[a-z\d]+|no-[a-z]+|dry-run|log-level|(?:out|output|config|env)-(?:dir|file|format))$/;
const ANY_PROGRAM =
  /^(?:src|lib|bin|cmd|cli|app|main|index|scripts?|tools?|internal|pkg|packages|commands?|run|tests?|build)$/;
const SAMPLE_FOLDER = /(?:^|\/)((?:samples?|examples?|demos?|templates?|playground)\/[^/]+)/i;
/** A pattern for names, as in `{Command}Handler` or `use<Name>`. */
const NAME_PATTERN = /`\w{0,40}(?:\{[A-Z]\w{0,30}\}|<[A-Z]\w{0,30}>(?=\w))\w{1,40}(?:\(\))?`/;
const ARROW = /→|⇒| [-=]> /;
const EXAMPLE_MARK = /(?:例|たとえば|예|如|ex|p\. ?ex)[:：.)]? ?`$/i;

const wordsIn = (text: string): Set<string> => new Set(text.toLowerCase().split(/[^\w-]+/));
const restOfLine = (text: string, at: number): string => text.slice(at, at + MAX_REST_OF_LINE).split("\n", 1)[0] ?? "";

function sectionAround({ text }: Note, { start, end }: Span): string {
  const before = text.slice(Math.max(0, start - MAX_SECTION), start);
  return before.slice(Math.max(0, before.lastIndexOf("\n## "))) + text.slice(start, end) + restOfLine(text, end);
}

/** Whether a name only shows how names are made, or how one is turned into another. */
export function isIllustration({ text }: Note, { start, end }: Span): boolean {
  const [before, name] = [lineUpTo(text, start), text.slice(start, end)];
  const line = before + name + restOfLine(text, end);
  const isMapped = line.split(ARROW).filter((side) => side.includes(name)).length > 1;
  return isMapped || NAME_PATTERN.test(line) || EXAMPLE_MARK.test(before);
}

/** Whether the note means the declaration in `path`. A plain word, or a name from a sample project, could be anyone's. */
export function isNameTied(note: Note, mention: Span, path: string): boolean {
  const sample = SAMPLE_FOLDER.exec(path)?.[1];
  if (sample !== undefined && !note.text.includes(sample) && !note.path.includes(sample)) return false;
  if (!ONE_WORD.test(note.text.slice(mention.start, mention.end))) return true;
  return wordsIn(sectionAround(note, mention)).has(fileStem(path).toLowerCase());
}

/**
 * How surely a flag is that of the program in `path`, which goes by its file, its folders or one of `packages`.
 * A flag in a command belongs to that command, and a flag by itself to what its section names.
 */
export function flagTie(
  note: Note,
  mention: Span,
  path: string,
  packages: readonly string[],
): "sure" | "likely" | undefined {
  const names = [fileStem(path), ...path.split("/").slice(0, -1), ...packages.map(nameOf)]
    .map((name) => name.toLowerCase())
    .filter((name) => !ANY_PROGRAM.test(name));
  const command =
    lineUpTo(note.text, mention.start)
      .split(/[`|;&]/)
      .at(-1) ?? "";
  const isInCommand = /^\s*[\w$./]/.test(command);
  const context = isInCommand ? command : sectionAround(note, mention);
  const words = wordsIn(context);
  if (context.includes(nameOf(path)) || names.some((name) => words.has(name))) return "sure";
  return isInCommand || COMMON_FLAG.test(note.text.slice(mention.start, mention.end)) ? undefined : "likely";
}
