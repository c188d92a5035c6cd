import { joinPath } from "../../../base/paths.ts";
import { anyOf, matcher } from "../../../base/patterns.ts";
import type { Span } from "../../../base/span.ts";
import { codeContent, codeSpansIn } from "../../../notes/markdown/outline.ts";
import type { SummaryField } from "../../../notes/note.ts";
import { summaryField } from "../../../notes/note.ts";
import { parseShell, type ShellWord } from "../../../notes/shell.ts";
import type { TaskCall } from "../../../repo/ecosystem.ts";
import { RUNNERS } from "../../../repo/packages.ts";
import { NOT_HERE_NOW, type Passage, passages, wordsAround } from "../../support/passages.ts";

/** A script, target or recipe that a note tells its reader to run. */
export interface CommandMention extends TaskCall, Span {}

const RUNNER = new RegExp(`\\b(?:${[...RUNNERS.keys()].join("|")}) `);
const IN_PROSE = [...new Set(RUNNERS.values())].flatMap(({ inProse }) => inProse ?? []);
const PROMPT = /^\s*[$>](?=\s)/;
/** A shell would read it as two redirections, and take the next word for a file. */
const PLACEHOLDER = /<\w[^<>]{0,80}>/g;
const PREFIX_WORD = /^(?:\w+=|sudo$|time$)/;
const REJECTS = anyOf`no, not, never, instead of, rather than, old, was, add, create, (?:not|n't|never) (?:use|run|have)`;
const REJECTED_BEFORE = matcher(
  String.raw`\b${REJECTS}(?: an?| the)?[\s§,]{0,12}(?:or )?$`,
  /\b(?:e\.g|for example)\b/,
  /\b(?:renamed|replaces|replaced)(?: from)?\s*$/,
);
const REJECTED_AFTER = /^\s{0,3}(?:was|is now|became|has been|→|->)/;

/** A line as a shell would get it, with no offset moved. A code span may be wrapped, and in a table its pipes are escaped. */
function asShellSource(line: string): string {
  return line
    .replace(PROMPT, (prompt) => " ".repeat(prompt.length))
    .replace(PLACEHOLDER, (placeholder) => "…".repeat(placeholder.length))
    .replace(/\n|\\(?=\|)/g, " ");
}

/** Each command's words, from its program up to any redirection. */
function simpleCommands(line: string): ShellWord[][] {
  return parseShell(asShellSource(line)).commands.map(({ words, redirects }) => {
    const start = words.find(({ value }) => !PREFIX_WORD.test(value))?.start ?? 0;
    const end = redirects.find((redirect) => redirect.start > start)?.start ?? Number.POSITIVE_INFINITY;
    return words.filter((word) => word.start >= start && word.end < end);
  });
}

/** The commands of one line, which starts at `base`. `shell.folder` follows each `cd`. */
function* commandsIn(line: string, base: number, shell: { folder?: string }): Iterable<CommandMention> {
  if (!RUNNER.test(line) && !/\bcd\b/.test(line)) return;
  const enter = (folder: string): string => (/^[~/$-]/.test(folder) ? "../.." : joinPath(shell.folder ?? "", folder));
  const outside = shell.folder;
  for (const words of simpleCommands(line)) {
    const [{ value: program = "", start = 0 } = {}, argument] = words;
    if (program === "cd") shell.folder = enter(argument?.value ?? "~");
    const {
      tasks = [],
      workspace,
      folder: chosen,
    } = RUNNERS.get(program)?.parse(words.map(({ value }) => value)) ?? {};
    const folder = chosen === undefined ? shell.folder : enter(chosen);
    for (const { value: name, end } of tasks.flatMap((i) => words[i] ?? []))
      yield { program, name, folder, workspace, start: base + start, end: base + end };
  }
  if (line.trimStart().startsWith("(")) shell.folder = outside ?? "";
}

function isNotRecommended(passage: Passage, start: number, end: number): boolean {
  const { before, after } = wordsAround(passage, start - passage.start, end - passage.start);
  return NOT_HERE_NOW.test(`${before}§${after}`) || REJECTED_BEFORE.test(before) || REJECTED_AFTER.test(after);
}

export const commandMentions: SummaryField<readonly CommandMention[]> = summaryField(
  "commandMentions",
  (note) => {
    if (!RUNNER.test(note.text)) return [];
    const found: CommandMention[] = [];
    let shell: { block?: Passage["block"]; folder?: string } = {};
    for (const passage of passages(note)) {
      const { text, start, block } = passage;
      if (shell.block !== block) shell = { block };
      if (passage.shell) found.push(...commandsIn(text, start, shell));
      if (passage.shell || !RUNNER.test(text) || text.startsWith("[ ]")) continue;
      const spans = codeSpansIn(note, passage);
      for (const span of spans) {
        const content = codeContent(note, span);
        const commands = [...commandsIn(text.slice(content.start - start, content.end - start), content.start, shell)];
        if (commands.length > 0 && !isNotRecommended(passage, span.start, span.end)) found.push(...commands);
      }
      for (const match of IN_PROSE.flatMap((pattern) => [...text.matchAll(pattern)])) {
        const [from, to] = [start + match.index, start + match.index + match[0].length];
        if (spans.some((span) => span.start < from && from < span.end) || isNotRecommended(passage, from, to)) continue;
        found.push(...commandsIn(match[0], from, {}));
      }
    }
    return found;
  },
  [],
);
