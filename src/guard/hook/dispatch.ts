// Routes an event, and answers those that concern no note. To stay quick, it imports no check and no layout.
import path from "node:path";
import { changeOf, filesOf, stringsIn } from "./call.ts";
import { type Answer, CALLING_TOOLS, type HookEvent, type HookOptions } from "./event.ts";
import { isLeftToInstalledHook } from "./installed.ts";
import type * as memory from "./memory.ts";
import { policyQuestion } from "./policy-changes.ts";
import { ProtectedPaths } from "./protected-paths.ts";
import { checkCommand } from "./shell.ts";
import { couldBeMemory, fromHome, type Target, targetsOf } from "./target.ts";

const SHELL_TOOLS = ["Bash", "Monitor", "PowerShell"];

export type LoadChecks = () => Promise<typeof memory>;

/** The places that a search starts from, and those that its pattern names. */
function searched({ tool, input, cwd }: HookEvent): { starts: Target[]; named: Target[] } {
  const typed = stringsIn([input.path, input.paths]).map(({ text }) => text);
  const places = (typed.length > 0 ? typed : ["."]).map((place) => path.resolve(cwd, fromHome(place)));
  const pattern = input[tool === "Glob" ? "pattern" : "glob"];
  const names = typeof pattern === "string" && !pattern.startsWith("!") ? [pattern.replace(/(?:\/\*+)+$/, "")] : [];
  return {
    starts: places.flatMap((place) => targetsOf(place, cwd)),
    named: places.flatMap((place) => names.flatMap((name) => targetsOf(name, place))),
  };
}

function mayHaveRead({ tool, input }: HookEvent): boolean {
  return tool === "WebFetch" || (tool === "Bash" && /\b(?:curl|wget)\b|\.md\b/.test(String(input.command)));
}

export async function dispatch(event: HookEvent, options: HookOptions, loadChecks: LoadChecks): Promise<Answer> {
  const { name, tool, input, cwd } = event;
  if (isLeftToInstalledHook(event)) return undefined;
  if (name === "SessionStart") return (await loadChecks()).atStart(event, options);
  if (name === "UserPromptSubmit") return (await loadChecks()).atPrompt(event, options);
  if (name === "Stop") return (await loadChecks()).atStop(event, options);
  if (name === "PostToolUse" && mayHaveRead(event)) return (await loadChecks()).afterRead(event, options);
  const change = changeOf(event);
  if (name !== "PreToolUse" && !(name === "PostToolUse" && change)) return undefined;

  if (CALLING_TOOLS.includes(tool)) return (await loadChecks()).atCall(event, options);

  const protectedPaths = new ProtectedPaths(options);
  if (SHELL_TOOLS.includes(tool)) {
    const scripts = stringsIn(input.command ?? input).map(({ text }) => text);
    return checkCommand(scripts.join("\n"), cwd, protectedPaths);
  }
  const search = tool === "Grep" || tool === "Glob" ? searched(event) : undefined;
  const isWrite = change !== undefined || tool === "NotebookEdit";
  if (!search && !isWrite && tool !== "Read" && tool !== "Edit") return policyQuestion(event, []);

  const targets = search?.starts ?? [...new Set(filesOf(event, change))].flatMap((file) => targetsOf(file, cwd));
  const refusal = (target: Target): Answer =>
    isWrite
      ? protectedPaths.writing(target)
      : search
        ? protectedPaths.searching(target, event.project)
        : protectedPaths.reading(target);
  const refused = [...targets, ...(search?.named ?? [])].map(refusal).find(Boolean);
  if (refused) return name === "PreToolUse" ? refused : undefined;
  // A Grep of one file shows its lines, as a Read does.
  if (tool === "Glob" || tool === "NotebookEdit") return undefined;
  let answers = isWrite && name === "PreToolUse" ? policyQuestion(event, targets) : undefined;
  for (const target of targets.filter(couldBeMemory)) {
    const answer = await (await loadChecks()).atFile(event, options, target, change);
    if (answer?.kind === "block" && name === "PreToolUse") return answer;
    if (answer) answers = { kind: answer.kind, lines: [...new Set([...(answers?.lines ?? []), ...answer.lines])] };
  }
  return answers;
}
