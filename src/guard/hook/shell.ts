// Catches the plain ways in which a shell command reaches what is off limits. It is no parser, and no sandbox.
import path from "node:path";
import { type Answer, ask } from "./event.ts";
import type { OffLimits } from "./off-limits.ts";
import { fromHome, targetsOf } from "./target.ts";

const COMMIT_MESSAGE = /\s(?:-a?m|--message)[ =](?:"[^"]*"|'[^']*')/g;
const REDIRECTION = />\|?\s*("[^"]*"|'[^']*'|[^\s;&|<>()]+)/g;
const CHANGES_FILES = /^(?:rm|rmdir|unlink|mv|tee|truncate|touch|chmod|shred|dd|ln)$/;
const OWNERS_COMMAND = /^(?:record|enrol|sign|anchor|restore|forget|quarantine .*--release|hook (?:un)?install)(?: |$)/;

function wordsOf(command: string): string[] {
  const quoted = [...command.matchAll(/"([^"]*)"|'([^']*)'/g)].map(([, double, single]) => double ?? single ?? "");
  return [...command.split(/[\s"'`()<>=,]+/), ...quoted].filter((word) => word !== "");
}

/** The words of one simple command that name what it changes. */
function changed(command: string, [program = "", ...rest]: readonly string[]): string[] {
  const name = path.basename(program);
  const isInPlace = /^(?:sed|perl)$/.test(name) && rest.some((word) => /^-\w*i|^--in-place/.test(word));
  const last = wordsOf(command.trim().split(/\s+/).at(-1) ?? "");
  return [
    ...[...command.matchAll(REDIRECTION)].flatMap(([, file = ""]) => wordsOf(file)),
    ...(CHANGES_FILES.test(name) || isInPlace ? rest : /^(?:cp|rsync|install)$/.test(name) ? last : []),
  ];
}

export function judgeCommand(script: string, start: string, limits: OffLimits): Answer {
  const expanded = script
    .replace(COMMIT_MESSAGE, "")
    .replace(/\$\{?(HOME|HSM_SIGNING_KEY|XDG_\w+|CLAUDE_PROJECT_DIR)\}?/g, (whole, name) => process.env[name] ?? whole);
  let cwd = start;
  const seen = new Set<string>();
  let question: Answer;
  const isNew = (key: string): boolean => !seen.has(key) && Boolean(seen.add(key));
  // A long script repeats its words, and no path is longer than PATH_MAX.
  const refusal = (words: readonly string[], use: "reading" | "writing"): Answer =>
    words
      .flatMap((word) => (word.length < 4096 && isNew(`${use} ${cwd} ${word}`) ? targetsOf(word, cwd) : []))
      .map((target) => limits[use](target))
      .find(Boolean);
  for (const command of expanded.split(/[;&\n]|(?<!>)\|/)) {
    const words = wordsOf(command).filter((word) => !/^(?:sudo|env|npx|command)$/.test(word));
    const [program = "", ...rest] = words;
    const refused = refusal(changed(command, words), "writing") ?? refusal(words, "reading");
    if (refused) return refused;
    if (program === "cd") cwd = path.resolve(cwd, fromHome(rest[0] ?? "~"));
    if (path.basename(program) === "rotbench" && OWNERS_COMMAND.test(rest.join(" ")))
      question = ask("this command acts as the memory's owner; allow it only if you asked for it");
  }
  return question;
}
