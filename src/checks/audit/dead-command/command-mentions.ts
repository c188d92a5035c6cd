import { joinPath } from "../../../base/paths.ts";
import type { Span } from "../../../base/span.ts";
import { type Block, codeContent, codeSpansIn } from "../../../notes/markdown/outline.ts";
import { type Note, type SummaryField, summaryField } from "../../../notes/note.ts";
import { parseShell, type ShellWord } from "../../../notes/shell.ts";
import { RUNNERS } from "../../../repo/packages.ts";
import type { TaskCall } from "../../../repo/runner.ts";
import { type Passage, passages, standingOf, wordsAround } from "../../support/passages.ts";

interface Command extends TaskCall, Span {
  /** With `program`, it tells the runner. */
  readonly noun: string;
  /** Where the last `cd` leads if the ones before it are forgotten, as when the lines of a block are alternatives. */
  readonly freshFolder?: string | undefined;
  /** Its `folder` comes from an earlier line, which may have nothing to do with this one. */
  readonly isCarried?: boolean;
}

/** A task that a note tells its reader to run. */
export interface CommandMention extends Command {
  readonly hedged?: boolean;
}

/** What the `cd`s of a block have done so far. */
interface Shell {
  folder?: string | undefined;
  freshFolder?: string | undefined;
}

const MAX_WRAPPERS = 3;
/** Further up than any note lies deep. */
const OUTSIDE = joinPath("", "../".repeat(16));
const PROGRAM = new RegExp(`\\b(?:${[...RUNNERS.keys()].join("|")}) `);
const PROGRAM_OR_CD = new RegExp(`${PROGRAM.source}|\\bcd\\b`);
const IN_PROSE = [...new Set([...RUNNERS.values()].flat())].flatMap(({ inProse }) => inProse ?? []);
const PROMPT = /^\s*[$>](?=\s)/;
/** A shell would read it as two redirections, and take the next word for a file. */
const PLACEHOLDER = /<\w[^<>]{0,80}>/g;
const PREFIX_WORD = /^(?:\w+=|sudo$|time$)/;
/** A line of a block that starts with a program only by chance, as "make changes to the schema" does. */
const SENTENCE = /^\s*(?:make|just|task|pnpm|yarn|bun) (?!run |exec )(?:[a-z]+ ){2}[a-z]/;
/** What stands between two commands of one program, as in `make build / make test`. */
const SEPARATOR = /^(?:[/+·•→⇒]|or)$/;
const ONE_OF_MANY = /^[\s§,/(]{0,20}(?:etc\b|or (?:the |its )?(?:equivalent|similar|whatever))/i;

/** A line as a shell would get it, with no offset moved. A code span may be wrapped, and in a table its pipes are escaped. */
function asShellSource(line: string): string {
  return line
    .replace(PROMPT, (prompt) => " ".repeat(prompt.length))
    .replace(PLACEHOLDER, (placeholder) => "…".repeat(placeholder.length))
    .replace(/\n|\\(?=\|)/g, " ");
}

function alternatives(words: readonly ShellWord[]): ShellWord[][] {
  const commands: ShellWord[][] = [[]];
  for (const [i, word] of words.entries()) {
    if (SEPARATOR.test(word.value) && words[i + 1]?.value === words[0]?.value) commands.push([]);
    else commands.at(-1)?.push(word);
  }
  return commands;
}

/** Each command's words, from its program up to any redirection. */
function simpleCommands(line: string): ShellWord[][] {
  return parseShell(asShellSource(line)).commands.flatMap(({ words, redirects }) => {
    const start = words.find(({ value }) => !PREFIX_WORD.test(value))?.start ?? 0;
    const end = redirects.find((redirect) => redirect.start > start)?.start ?? Number.POSITIVE_INFINITY;
    const own = words.filter((word) => word.start >= start && word.end < end);
    // What stands in a column of its own describes the command.
    const gap = own.findIndex(
      (word, i) => i > 1 && word.start - (own[i - 1]?.end ?? 0) > 1 && /^[^-]|^-$/.test(word.value),
    );
    return alternatives(gap < 0 || /^(?:run|-.*)$/.test(own[gap - 1]?.value ?? "") ? own : own.slice(0, gap));
  });
}

const enter = (from: string | undefined, folder: string): string =>
  /^[~/$-]/.test(folder) ? OUTSIDE : joinPath(from ?? "", folder);

function moved(shell: Shell, folder: string): Shell {
  return { folder: enter(shell.folder, folder), freshFolder: enter("", folder) };
}

/** The tasks of one command, and of the commands that it wraps. */
function tasksOf(words: readonly ShellWord[], shell: Shell & Pick<Command, "isCarried">, depth = 0): Command[] {
  const values = words.map(({ value }) => value);
  const [program, start] = [values[0]?.replace(/^\.[/\\]/, "") ?? "", words[0]?.start ?? 0];
  return (RUNNERS.get(program) ?? []).flatMap(({ noun, parse }) => {
    const { tasks = [], wraps, folder, ...place } = parse([program, ...values.slice(1)]) ?? {};
    const where = folder === undefined ? shell : moved(shell, folder);
    const own = tasks.map(({ name, word }) => {
      return { noun, program, name, ...place, ...where, start, end: words[word]?.end ?? start };
    });
    const inner = wraps && depth < MAX_WRAPPERS ? tasksOf(words.slice(wraps), where, depth + 1) : [];
    return [...own, ...inner.filter((task) => !own.some(({ end }) => end === task.end))];
  });
}

/** The commands of one line, which starts at `base`. `shell` follows each `cd`. */
function* commandsIn(line: string, base: number, shell: Shell): Iterable<Command> {
  if (!PROGRAM_OR_CD.test(line)) return;
  const outside = { folder: shell.folder, freshFolder: shell.freshFolder };
  let isCarried = shell.folder !== undefined;
  for (const words of simpleCommands(line)) {
    if (words[0]?.value === "cd") {
      Object.assign(shell, moved(shell, words[1]?.value ?? "~"));
      isCarried = false;
    }
    for (const task of tasksOf(words, { ...shell, ...(isCarried && { isCarried }) }))
      yield { ...task, start: base + task.start, end: base + task.end };
  }
  if (line.trimStart().startsWith("(")) Object.assign(shell, outside);
}

function* mentionsInProse(note: Note, passage: Passage): Iterable<CommandMention> {
  const { text, start } = passage;
  const spans = codeSpansIn(note, passage);
  const bare = IN_PROSE.flatMap((pattern) => [...text.matchAll(pattern)])
    .map((match) => ({ start: start + match.index, end: start + match.index + match[0].length }))
    .filter((match) => !spans.some((span) => span.start < match.start && match.start < span.end));
  const shell: Shell = {};
  for (const span of [...spans.map((each) => codeContent(note, each)), ...bare]) {
    const [from, to] = [span.start - start, span.end - start];
    const commands = [...commandsIn(text.slice(from, to), span.start, bare.includes(span) ? {} : shell)];
    const standing = commands.length > 0 ? standingOf(passage, from, to) : "not-current";
    if (standing === "not-current") continue;
    const hedged = standing === "hedged" || ONE_OF_MANY.test(wordsAround(passage, from, to).after);
    for (const command of commands) yield hedged ? { ...command, hedged: true } : command;
  }
}

export const commandMentions: SummaryField<readonly CommandMention[]> = summaryField(
  "commandMentions",
  (note) => {
    if (!PROGRAM.test(note.text)) return [];
    const found: CommandMention[] = [];
    let block: Block | undefined;
    let shell: Shell = {};
    for (const passage of passages(note, PROGRAM)) {
      if (block !== passage.block) [block, shell] = [passage.block, {}];
      if (!passage.shell) found.push(...mentionsInProse(note, passage));
      else
        for (const command of commandsIn(passage.text, passage.start, shell))
          found.push(passage.hedged || SENTENCE.test(passage.text) ? { ...command, hedged: true } : command);
    }
    return found;
  },
  [],
);
