// Calls that may accept a finding, or change what is checked, other than by a plain write to a protected path.
import path from "node:path";
import { decode } from "../../base/fs/decode.ts";
import { readPieces } from "../../base/fs/read.ts";
import { stringsIn } from "./call.ts";
import { type Answer, ask, type HookEvent } from "./event.ts";
import { type Target, targetsOf } from "./target.ts";

/** One simple command of a script. */
export interface Step {
  readonly program: string;
  readonly args: readonly string[];
  readonly writes: readonly string[];
  readonly mentions: readonly string[];
}

export const POLICY_QUESTION: Answer = ask(
  "this may accept findings, or change what rotbench checks; allow it only if you asked for it",
  "if it is not allowed, mend the findings or tell the user, and do not try another way",
);

const UPDATES_BASELINE = /--update-?baseline(?![\w-]|=false)/i;
const OUR_NAME = /rotbench|dist\/cli\.cjs/;
/** These may run rotbench under a name of the project's choosing. */
const TASK_RUNNER = /^(?:npm|pnpm|yarn|bun|make|just|task|mise|\$.*)$/;
const POLICY_FILE = /\.rotbench[\\/](?:baseline\.json|config\.ya?ml)|\.(?:hsm|fbt)ignore(?![\w.])/i;
const BASELINE_FORMAT = /"format":\s*"rotbench-baseline"/;
const WAIVER = /<!--\s*rotbench-disable/;
const ONLY_READS = /^(?:cat|head|tail|less|grep|rg|ls|wc|stat|file|diff|cmp|jq|test|\[|echo|printf|sha\d+sum)$/;
const GIT_READS = /^(?:add|blame|check-ignore|commit|diff|grep|log|ls-files|show|status)$/;
const READING_TOOL = /(?:^|__|_)(?:read|get|list|search|view|find|grep)(?:_|$)/i;
const PLACE_FIELD = /path|file|target|dest|source|uri/i;
const COMMAND_FIELD = /command|cmd|script|code|args|argv/i;

/** `--baseline` may name any file, so a baseline is known by its first lines. */
function isBaseline({ real }: Target): boolean {
  let start = "";
  try {
    readPieces(real, (piece) => {
      start = decode(piece.subarray(0, 400));
      return false;
    });
  } catch {
    // What we cannot read, `audit` cannot either.
  }
  return start.trimStart().startsWith("{") && BASELINE_FORMAT.test(start);
}

/** Whether a step leaves the files that it names as they are. Where it sends its output is another matter. */
function onlyReads({ program, args }: Step): boolean {
  if (program === "git")
    return GIT_READS.test(args.find((word, i) => /^\w/.test(word) && !/^-[Cc]$/.test(args[i - 1] ?? "")) ?? "");
  if (program === "sed") return !args.some((word) => /^-\w*i|^--in-place/.test(word));
  return ONLY_READS.test(program);
}

export function changesPolicy(step: Step, cwd: string): boolean {
  const { program, args, writes, mentions } = step;
  if (writes.some((file) => file.endsWith(".json") && targetsOf(file, cwd).some(isBaseline))) return true;
  if (onlyReads(step)) return false;
  const isOurs = mentions.some((word) => OUR_NAME.test(word));
  if ((isOurs || TASK_RUNNER.test(program)) && mentions.some((word) => UPDATES_BASELINE.test(word))) return true;
  if (program === "git" && args.some((word) => path.basename(word) === ".rotbench")) return true;
  const isOnlyRead = (word: string, i: number): boolean =>
    isOurs && /^--(?:baseline|config)(?:=|$)/.test(word.startsWith("-") ? word : (mentions[i - 1] ?? ""));
  const inPlace = (word: string): string => (path.basename(cwd) === ".rotbench" ? path.join(cwd, word) : word);
  return mentions.some((word, i) => POLICY_FILE.test(inPlace(word)) && !isOnlyRead(word, i));
}

/** Whether a script may write a comment that waives a finding into a note. */
export function addsWaiver(steps: readonly Step[]): boolean {
  const hasWaiver = steps.some(
    ({ program, mentions }) => !/^(?:grep|rg|git)$/.test(program) && mentions.some((word) => WAIVER.test(word)),
  );
  return hasWaiver && steps.some((step) => step.writes.length > 0 || !onlyReads(step));
}

/** For a write to `targets`, or for a tool that we do not know, such as one of an MCP server. */
export function policyQuestion({ tool, input }: HookEvent, targets: readonly Target[]): Answer {
  if (targets.length > 0) {
    const isData = targets.filter(({ real }) => real.endsWith(".json"));
    const writesOne = isData.length > 0 && stringsIn(input).some(({ text }) => BASELINE_FORMAT.test(text));
    return writesOne || isData.some(isBaseline) ? POLICY_QUESTION : undefined;
  }
  if (READING_TOOL.test(tool)) return undefined;
  const strings = stringsIn(input);
  const inFields = (name: RegExp): string =>
    strings.flatMap(({ field, text }) => (name.test(field) ? text : [])).join(" ");
  const [places, command] = [inFields(PLACE_FIELD), inFields(COMMAND_FIELD)];
  const updatesBaseline = OUR_NAME.test(command) && UPDATES_BASELINE.test(command);
  const writesWaiver = /\.md(?: |$)/i.test(places) && strings.some(({ text }) => WAIVER.test(text));
  return updatesBaseline || writesWaiver || POLICY_FILE.test(`${places} ${command}`) ? POLICY_QUESTION : undefined;
}
