// Answers every event that needs no look at a note. Nothing here may import a check or a layout.
import path from "node:path";
import { type Answer, type HookEvent, type HookOptions, textField, WRITING_TOOLS } from "./event.ts";
import type * as memory from "./memory.ts";
import { OffLimits } from "./off-limits.ts";
import { judgeCommand } from "./shell.ts";
import { couldBeMemory, fromHome, type Target, targetsOf } from "./target.ts";

export type LoadChecks = () => Promise<typeof memory>;

/** The place that a search starts from, and the place that its pattern names. */
function searched({ tool, input, cwd }: HookEvent): Target[] {
  const start = path.resolve(cwd, fromHome(typeof input.path === "string" ? input.path : "."));
  const pattern = input[tool === "Glob" ? "pattern" : "glob"];
  if (typeof pattern !== "string" || pattern.startsWith("!")) return targetsOf(start, cwd);
  return [start, pattern.replace(/(?:\/\*+)+$/, "")].flatMap((place) => targetsOf(place, start));
}

export async function respond(event: HookEvent, options: HookOptions, loadChecks: LoadChecks): Promise<Answer> {
  const { name, tool, input, cwd } = event;
  if (name === "SessionStart") return (await loadChecks()).atStart(event, options);
  if (name === "UserPromptSubmit") return (await loadChecks()).atPrompt(event, options);
  const isWrite = WRITING_TOOLS.includes(tool);
  if (name !== "PreToolUse" && !(name === "PostToolUse" && isWrite)) return undefined;

  const limits = new OffLimits(options);
  if (tool === "Bash") return judgeCommand(textField(input, "command"), cwd, limits);
  if (tool === "NotebookEdit")
    return targetsOf(textField(input, "notebook_path"), cwd)
      .map((target) => limits.writing(target))
      .find(Boolean);
  const isSearch = tool === "Grep" || tool === "Glob";
  if (!isSearch && !isWrite && tool !== "Read") return undefined;

  const targets = isSearch ? searched(event) : targetsOf(textField(input, "file_path"), cwd);
  const refusal = (target: Target): Answer =>
    isWrite ? limits.writing(target) : isSearch ? limits.searching(target, event.project) : limits.reading(target);
  const refused = targets.map(refusal).find(Boolean);
  if (refused) return name === "PreToolUse" ? refused : undefined;
  // A Grep of one file shows its lines, as a Read does.
  const opened = tool === "Glob" ? [] : tool === "Grep" ? targets.slice(0, 1) : targets;
  let question: Answer;
  for (const target of opened.filter(couldBeMemory)) {
    const answer = await (await loadChecks()).atFile(event, options, target);
    if (answer?.kind === "block") return answer;
    question ??= answer;
  }
  return question;
}
