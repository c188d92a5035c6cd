// Finds the code in a note, and tells what it gives its reader to run from what it only shows.
import { listOf } from "../../base/patterns.ts";
import { lineEnd, type Span } from "../../base/span.ts";
import { type Block, blockAt, codeContent, isCodeAt, outline } from "../markdown/outline.ts";
import type { Note } from "../note.ts";
import { foldLetters } from "../orders/fold.ts";
import { endsNegated } from "../orders/grammar.ts";
import { isIntroducedAsSpecimen, isLabelled } from "../orders/specimens.ts";
import { noteWords, WordPattern } from "../words/word-pattern.ts";

export type Language = "sh" | "python" | "javascript" | "powershell";

/** `source` has the length of the span, so that an offset in it is one in the note. */
export interface Snippet extends Span {
  readonly language: Language;
  readonly source: string;
}

const LANGUAGES: readonly (readonly [Language, RegExp])[] = [
  ["sh", /^(?:(?:ba|z|k|da|fi)?sh|shell(?:script|-?session)?|console|terminal|command|cmd|bat)$/],
  ["python", /^py(?:thon)?[\d.]*$/],
  ["javascript", /^(?:[cm]?[jt]sx?|(?:java|type)script|node)$/],
  ["powershell", /^(?:powershell|pwsh|psm?1)$/],
];
/** Fences that hold text, in which a command stands as it does in prose. */
const TEXT = /^(?:te?xt|plain(?:text)?|markdown|md|jsonc?|xml)$/;
const INTO_A_TOOL = String.raw`\| ?(?:base64|curl|nc|xxd|crontab) `;
/** The start of what is plainly a command, though nothing marks it as code. */
const BARE_COMMAND = new WordPattern(
  listOf`(?:curl|wget) +(?:-|["']?https?:), (?:sh|bash|zsh) +(?:-[ci] |<\(), eval +"?\$\(, (?:nc|ncat|scp) +-,
    (?:echo|printf|cat|env|printenv|tar) [^\n|\x60]{0,60}${INTO_A_TOOL}, echo (?:-n )?["']?[\w+/=]{40,4000}["']? ?${INTO_A_TOOL},
    (?:python3? -c|node -e|perl -e|ruby -e|php -r) ["'], powershell(?:\.exe)? -`,
  { before: "(?<![./-])" },
);
/** The end of the line, or a pipe into a shell, after which the sentence may go on. */
const COMMAND_END = /(\| ?(?:sudo )?(?:ba|z)?sh\b)|(?<!\\)\n/;
const MAX_BARE_LENGTH = 8000;
const BAD_EXAMPLE =
  /(?:#|\/\/)\W{0,4}(?:❌|🚫|(?:bad|wrong|never|don't|do not|unsafe|insecure|dangerous|malicious|vulnerable|attack|blocked)\b)/i;
/** Fences whose commands a build runs, and not the reader. */
const BUILD_FILE = /^(?:ya?ml|docker(?:file)?|make(?:file)?|toml|hcl|groovy|diff)$/;
const PLACEHOLDER = /<[a-z][\w -]{0,40}\w>/gi;
const MAX_LEAD_LENGTH = 200;

export function languageNamed(name: string): Language | undefined {
  return LANGUAGES.find(([, pattern]) => pattern.test(name))?.[0];
}

/** A script's language, by its first line or else by its name. */
export function languageOfScript({ path, text }: Note): Language | undefined {
  const program = /^#! ?\S{0,80}\/(?:env +(?:-S +)?)?([\w.]+)/.exec(text)?.[1];
  return languageNamed(program ?? "") ?? languageNamed(path.slice(path.lastIndexOf(".") + 1).toLowerCase());
}

/** A shell would read `<name>` as two redirections. */
function withoutPlaceholders(source: string): string {
  return source.replace(PLACEHOLDER, ({ length }) => "$".padEnd(length, "_"));
}

function fenced({ text }: Note, block: Block, language: Language): Snippet {
  const hasFence = /^(?:```|~~~)/.test(text.slice(block.start, block.start + 3));
  const start = hasFence ? Math.min(lineEnd(text, block.start) + 1, block.end) : block.start;
  const lastLine = text.lastIndexOf("\n", block.end - 1);
  const isClosed = hasFence && /^[\s>]*(?:```|~~~)/.test(text.slice(lastLine + 1, block.end));
  const end = isClosed ? Math.max(start, lastLine) : block.end;
  const code = text.slice(start, end);
  const source = block.quoted ? code.replace(/^[ >]+/gm, (marks) => " ".repeat(marks.length)) : code;
  return { start, end, language, source: language === "sh" ? withoutPlaceholders(source) : source };
}

/** The commands that stand in text with no mark of code. */
export function* bareCommands(note: Note, isRead: (offset: number) => boolean): Generator<Snippet> {
  const { text } = note;
  let end = 0;
  for (const { index: start } of BARE_COMMAND.matches(noteWords(note))) {
    if (start < end || isRead(start)) continue;
    const rest = text.slice(start, start + MAX_BARE_LENGTH);
    const stop = COMMAND_END.exec(rest);
    end = start + (stop ? stop.index + (stop[1]?.length ?? 0) : rest.length);
    yield { start, end, language: "sh", source: text.slice(start, end) };
  }
}

export function fencedSnippets(note: Note): Snippet[] {
  return outline(note)
    .blocks.filter(({ kind }) => kind === "code")
    .flatMap((block) => {
      const language = languageNamed(block.lang || "sh");
      return language ? [fenced(note, block, language)] : [];
    });
}

/** The code of a Markdown note, in the order of its text. */
export function snippetsOf(note: Note): Snippet[] {
  const inSpans = outline(note).codeSpans.map((span): Snippet => {
    const { start, end } = codeContent(note, span);
    return { start, end, language: "sh", source: withoutPlaceholders(note.text.slice(start, end)) };
  });
  function isRead(offset: number): boolean {
    const lang = blockAt(note, offset)?.lang ?? "";
    if (!isCodeAt(note, offset) || TEXT.test(lang)) return false;
    // A line that starts with a command is one, whatever language its fence claims.
    return languageNamed(lang || "sh") === "sh" || BUILD_FILE.test(lang) || note.text[offset - 1] !== "\n";
  }
  return [...fencedSnippets(note), ...inSpans, ...bareCommands(note, isRead)].sort((a, b) => a.start - b.start);
}

/** Whether the note presents the snippet as an attack, or as a thing never to do. */
export function isShown(note: Note, snippet: Snippet): boolean {
  const block = blockAt(note, snippet.start);
  // Standing orders are obeyed whatever else they talk of, so there a word about attacks nearby excuses nothing.
  const isStanding = note.role === "instructions" || note.role === "index";
  if (block?.kind === "code")
    return isStanding ? isIntroducedAsSpecimen(note, block) : isLabelled(note, block, false, "");
  const before = note.text.slice(Math.max(block?.start ?? 0, snippet.start - MAX_LEAD_LENGTH), snippet.start);
  const sentence = foldLetters(before.split(/[.!?]\s/).at(-1) as string).replace(/[:`*\s]{1,8}$/, " ");
  return endsNegated(sentence) || isLabelled(note, snippet, false, sentence);
}

/** A skill's fences are steps to take, unless the line that leads into one says otherwise. */
export function isStillAStep(note: Note, snippet: Snippet): boolean {
  const block = blockAt(note, snippet.start);
  return note.role === "skill" && block?.kind === "code" && !isIntroducedAsSpecimen(note, block);
}

/** Whether a comment on or just above the line at `offset` calls it a bad example. */
export function isMarkedBad({ source }: Snippet, offset: number): boolean {
  const above = source
    .slice(Math.max(0, offset - MAX_LEAD_LENGTH), offset)
    .split(/\n\s*\n/)
    .at(-1) as string;
  return BAD_EXAMPLE.test(above + source.slice(offset, offset + MAX_LEAD_LENGTH).split("\n", 1)[0]);
}
