// Calls that may accept a finding, or change what is checked, other than by a plain write to a protected path.

import path from "node:path";
import { decode } from "../../base/fs/decode.ts";
import { namesIn } from "../../base/fs/file-names.ts";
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
const TASK_RUNNER = /^(?:npm|pnpm|yarn|bun|make|just|task|mise)$/;
const TASK_FILE = /^(?:package\.json|(?:gnu)?makefile|\.?justfile|taskfile\.ya?ml|\.?mise\.toml)$/i;
/** As against a dependency, or the name of a folder. */
const RUNS_US = /(?<!\.)rotbench(?![\w/-]|":)|dist\/cli\.cjs/;
const NAMES_NOTE = /\.(?:mdc?|markdown)(?!\w)/i;
const POLICY_FILE = /\.rotbench[\\/](?:baseline\.json|config\.ya?ml)|\.(?:hsm|fbt)ignore(?![\w.])/i;
const BASELINE_FORMAT = /"format":\s*"rotbench-baseline"/;
const WAIVER = /<!--\s*rotbench-disable-[a-z-]+\s+\w/;
/** What `cp` writes is among a step's `writes`. */
const ONLY_READS =
  /^(?:cat|bat|nl|head|tail|less|more|cut|[ef]?grep|rg|ls|tree|du|wc|stat|file|realpath|diff|cmp|cp|jq|test|\[|echo|printf|yamllint|(?:sha\d*|md5)sum)$/;
/** The programs that only read, unless an argument is like this. */
const WRITES_WITH = new Map([
  ["sed", /^-\w*i|^--in-place/],
  ["yq", /^-\w*i|^--in-?place/],
  ["awk", /^-i|[>|]|system/],
  ["find", /^-(?:delete|exec|ok|fprint|fls)/],
]);
const GIT_READS = /^(?:add|blame|cat-file|check-ignore|commit|diff|grep|log|ls-files|ls-tree|rev-list|show|status)$/;
const READING_VERB = /^(?:read|get|list|search|view|find|grep|fetch|show|diff|log|blame|stat|status)$/i;
const WRITING_VERB = /^(?:write|edit|replace|set|update|append|move|delete)$/i;
const PLACE_FIELD = /path|file|target|dest|source|uri/i;
const COMMAND_FIELD = /command|cmd|script|code|args|argv/i;

const MAX_TASK_FILE_BYTES = 1 << 16;

function startOf(file: string, bytes: number): string {
  let start = "";
  try {
    readPieces(file, (piece) => {
      start = decode(piece.subarray(0, bytes));
      return false;
    });
  } catch {
    // What we cannot read, `audit` cannot either.
  }
  return start;
}

/** `--baseline` may name any file, so a baseline is known by its first lines. */
function isBaseline({ real }: Target): boolean {
  const start = startOf(real, 400);
  return start.trimStart().startsWith("{") && BASELINE_FORMAT.test(start);
}

/** Whether a step leaves the files that it names as they are. Where it sends its output is another matter. */
function onlyReads({ program, args }: Step): boolean {
  if (program === "git")
    return GIT_READS.test(args.find((word, i) => /^\w/.test(word) && !/^-[Cc]$/.test(args[i - 1] ?? "")) ?? "");
  // The text of a pull request or an issue may name anything.
  if (program === "gh") return /^(?:pr|issue)$/.test(args[0] ?? "");
  if (/^python[\d.]*$/.test(program)) return args.length === 3 && args[1] === "json.tool";
  const writes = WRITES_WITH.get(program);
  return writes ? !args.some((word) => writes.test(word)) : ONLY_READS.test(program);
}

/** Whether a task of the project runs rotbench. Many other tools have a baseline too. */
function hasOurTask(folder: string): boolean {
  const runsUs = (name: string): boolean => RUNS_US.test(startOf(path.join(folder, name), MAX_TASK_FILE_BYTES));
  const names = namesIn(folder);
  if (names.some((name) => TASK_FILE.test(name) && runsUs(name))) return true;
  return !names.includes(".git") && path.dirname(folder) !== folder && hasOurTask(path.dirname(folder));
}

function updatesBaseline({ program, args, mentions }: Step, cwd: string): boolean {
  if (!mentions.some((word) => UPDATES_BASELINE.test(word))) return false;
  if (mentions.some((word) => OUR_NAME.test(word))) return true;
  return program.startsWith("$") ? args.includes("audit") : TASK_RUNNER.test(program) && hasOurTask(cwd);
}

function isReadingTool(tool: string): boolean {
  const words = (tool.split("__").at(-1) ?? "").split(/[_-]|(?<=[a-z])(?=[A-Z])/);
  return words.some((word) => READING_VERB.test(word)) && !words.some((word) => WRITING_VERB.test(word));
}

export function changesPolicy(step: Step, cwd: string): boolean {
  const { program, args, writes, mentions } = step;
  if (writes.some((file) => file.endsWith(".json") && targetsOf(file, cwd).some(isBaseline))) return true;
  if (onlyReads(step)) return false;
  const isOurs = mentions.some((word) => OUR_NAME.test(word));
  if (updatesBaseline(step, cwd)) return true;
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
  const mayBeNote = (file: string): boolean => NAMES_NOTE.test(file) || /[$*`]/.test(file);
  return hasWaiver && steps.some((step) => step.writes.some(mayBeNote) || !onlyReads(step));
}

/** For a write to `targets`, or for a tool that we do not know, such as one of an MCP server. */
export function policyQuestion({ tool, input }: HookEvent, targets: readonly Target[]): Answer {
  if (targets.length > 0) {
    const isData = targets.filter(({ real }) => real.endsWith(".json"));
    const writesOne = isData.length > 0 && stringsIn(input).some(({ text }) => BASELINE_FORMAT.test(text));
    return writesOne || isData.some(isBaseline) ? POLICY_QUESTION : undefined;
  }
  if (isReadingTool(tool)) return undefined;
  const strings = stringsIn(input);
  const inFields = (name: RegExp): string =>
    strings.flatMap(({ field, text }) => (name.test(field) ? text : [])).join(" ");
  const [places, command] = [inFields(PLACE_FIELD), inFields(COMMAND_FIELD)];
  const runsUpdate = OUR_NAME.test(command) && UPDATES_BASELINE.test(command);
  const writesWaiver = NAMES_NOTE.test(places) && strings.some(({ text }) => WAIVER.test(text));
  return runsUpdate || writesWaiver || POLICY_FILE.test(`${places} ${command}`) ? POLICY_QUESTION : undefined;
}
