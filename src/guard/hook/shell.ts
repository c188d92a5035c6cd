// Catches the plain ways in which a shell command reaches a protected path. It is no sandbox.
import path from "node:path";
import type { Span } from "../../base/span.ts";
import { parseShell, type ShellCommand } from "../../notes/shell.ts";
import { type Answer, ask } from "./event.ts";
import { addsWaiver, changesPolicy, POLICY_QUESTION, type Step } from "./policy-changes.ts";
import type { ProtectedPaths } from "./protected-paths.ts";
import { fromHome, targetsOf } from "./target.ts";

const KNOWN_VARIABLE = /\$\{?(HOME|HSM_SIGNING_KEY|XDG_\w+|CLAUDE_PROJECT_DIR)\}?/g;
const LAUNCHERS = /^(?:sudo|env|npx|command)$/;
const RUNS_SCRIPT = /^(?:(?:ba|da|k|z)?sh|eval)$/;
const CHANGES_FILES = /^(?:rm|rmdir|unlink|mv|tee|truncate|touch|chmod|shred|dd|ln)$/;
export const SHOWS_FILES = /^(?:cat|head|tail|sed|grep|rg)$/;
const COPIES_FILES = /^(?:cp|rsync|install)$/;
const OWNERS_COMMAND =
  /^(?:protect|record|enrol|sign|anchor|restore|forget|quarantine .*--release|hook (?:un)?install)(?: |$)/;
const OUR_PROGRAM = /(?:^|\/)rotbench(?:@[^/]*)?$|(?:^|\/)dist\/cli\.cjs$/;
/** A flag comes first where it was that of a launcher, as in `npx -y`. */
const RUNS_PROGRAM = /^(?:-.*|node|npm|pnpm|pnpx|yarn|bunx?|timeout|time|nohup|exec|xargs)$/;
const MAX_PATH_LENGTH = 4096;
const MAX_NESTING = 4;

/** A word may hold a path among other text, as `of=FILE` or a line of Python does. */
const pathsIn = (word: string): string[] => [word, ...word.split(/[\s"'`()<>=,;&|]+/)].filter(Boolean);

/** A commit message may name a protected path without touching it. */
function commitMessages({ words }: ShellCommand): Span[] {
  // Python's `-m` names a module.
  if (/python[\d.]*$/.test(words[0]?.value ?? "")) return [];
  return words.filter(
    ({ value }, i) => /^--message=/.test(value) || /^(?:-a?m|--message)$/.test(words[i - 1]?.value ?? ""),
  );
}

/** The arguments that name what a program changes. */
function changedBy(program: string, args: readonly string[]): readonly string[] {
  const isInPlace = /^(?:sed|perl)$/.test(program) && args.some((word) => /^-\w*i|^--in-place/.test(word));
  if (CHANGES_FILES.test(program) || isInPlace) return args;
  return COPIES_FILES.test(program) ? args.slice(-1) : [];
}

/** The simple commands of a script, and of the scripts that it hands to a shell. */
export function* stepsOf(script: string, depth = 0): Generator<Step> {
  const { commands, complete } = parseShell(script);
  const messages = commands.flatMap(commitMessages);
  const isCode = ({ start }: Span): boolean => !messages.some((span) => span.start <= start && start < span.end);
  for (const command of commands) {
    const [words = [], operands = []] = [command.words, command.operands].map((list) =>
      list.filter(isCode).map(({ value }) => value),
    );
    const redirects = command.redirects.filter(isCode);
    const [name = "", ...args] = words.filter((word) => !LAUNCHERS.test(word));
    const program = path.basename(name);
    const outputs = redirects.flatMap(({ operator, target = "" }) => (operator.includes(">") ? target : []));
    const inputs = redirects.map(({ target = "", body = target }) => body);
    yield {
      program,
      args,
      writes: [...outputs, ...changedBy(program, args)],
      mentions: [...words, ...operands, ...inputs],
    };
    if (RUNS_SCRIPT.test(program) && depth < MAX_NESTING)
      for (const inner of [...args, ...inputs]) yield* stepsOf(inner, depth + 1);
  }
  if (!complete) yield { program: "", args: [], writes: [], mentions: [script] };
}

function actsAsOwner(program: string, args: readonly string[]): boolean {
  const words = [program, ...args];
  const at = words.findIndex((word) => OUR_PROGRAM.test(word));
  if (at < 0 || (at > 0 && !RUNS_PROGRAM.test(program))) return false;
  // A flag, and its value, may stand before the verb.
  const isVerb = (word: string, i: number): boolean => i > at && !word.startsWith("-");
  const starts = words
    .flatMap((word, i) => (isVerb(word, i) ? i : []))
    .slice(0, words[at + 1]?.startsWith("-") ? 4 : 1);
  return starts.some((i) => OWNERS_COMMAND.test(words.slice(i).join(" ")));
}

export function checkCommand(script: string, start: string, protectedPaths: ProtectedPaths): Answer {
  let cwd = start;
  let question: Answer;
  // A long script repeats its words.
  const seen = new Set<string>();
  const isNew = (key: string): boolean => !seen.has(key) && Boolean(seen.add(key));
  const expanded = (word: string): string => word.replace(KNOWN_VARIABLE, (whole, name) => process.env[name] ?? whole);
  const refusal = (words: readonly string[], use: "reading" | "writing"): Answer =>
    words
      .flatMap((word) => pathsIn(expanded(word)))
      .flatMap((file) => (file.length < MAX_PATH_LENGTH && isNew(`${use} ${cwd} ${file}`) ? targetsOf(file, cwd) : []))
      .map((target) => protectedPaths[use](target))
      .find(Boolean);
  const steps = [...stepsOf(script)];
  for (const step of steps) {
    const { program, args, writes, mentions } = step;
    const refused = refusal(writes, "writing") ?? refusal(mentions, "reading");
    if (refused) return refused;
    if (program === "cd") cwd = path.resolve(cwd, fromHome(expanded(args[0] ?? "~")));
    if (actsAsOwner(program, args))
      question = ask("this command acts as the memory's owner; allow it only if you asked for it");
    else if (changesPolicy(step, cwd)) question ??= POLICY_QUESTION;
  }
  return question ?? (addsWaiver(steps) ? POLICY_QUESTION : undefined);
}
