// What a host sends a hook, and what it takes for an answer.
import path from "node:path";
import { RotbenchError } from "../../base/errors.ts";
import { isRecord } from "../../base/fs/data-file.ts";
import { tryParseJson } from "../../base/json.ts";

type Fields = Readonly<Record<string, unknown>>;

export interface HookOptions {
  /** A folder that is memory, whatever it looks like. */
  readonly dir?: string | undefined;
  readonly signer?: string | undefined;
  /** The writer's key file. */
  readonly key?: string | undefined;
  readonly config?: string | undefined;
  readonly today?: string | undefined;
}

export interface HookEvent {
  /** Copilot CLI also runs the hooks in Claude Code's settings. */
  readonly host: "claude-code" | "copilot";
  readonly name: string;
  readonly session: string;
  readonly cwd: string;
  /** Where the session began. The agent may have moved `cwd` since. */
  readonly project: string;
  readonly prompt: string;
  readonly tool: string;
  readonly input: Fields;
  readonly response: Fields;
  /** At `Stop`: a hook has already kept the agent going in this turn. */
  readonly wasHeld: boolean;
}

/** `block` stops a call, a prompt or the end of a turn, `ask` leaves a call to the user, and `tell` informs both. */
export type Answer = { readonly kind: "block" | "ask" | "tell"; readonly lines: readonly string[] } | undefined;

export const block = (...lines: string[]): Answer => ({ kind: "block", lines });
export const ask = (...lines: string[]): Answer => ({ kind: "ask", lines });

export function logIfDebugging(error: unknown): undefined {
  if (process.env.ROTBENCH_DEBUG) console.error(error);
}

export const WRITING_TOOLS: readonly string[] = ["Write", "Edit", "MultiEdit"];
/** These load a skill, a command or a subagent. Copilot passes its own name for the first. */
export const CALLING_TOOLS: readonly string[] = ["Skill", "skill", "Agent", "Task"];
/** The other tools that the hook checks. */
export const OTHER_TOOLS: readonly string[] = [
  "Read",
  "NotebookEdit",
  "Grep",
  "Glob",
  "Bash",
  "WebFetch",
  ...CALLING_TOOLS,
];

/** Copilot's own hooks use its names for the tools. Those in Claude Code's settings are given Claude Code's. */
const COPILOT_TOOLS = new Map([
  ["view", "Read"],
  ["create", "Write"],
  ["edit", "Edit"],
  ["str_replace_editor", "Edit"],
  ["apply_patch", "Edit"],
  ["grep", "Grep"],
  ["rg", "Grep"],
  ["glob", "Glob"],
  ["bash", "Bash"],
  ["web_fetch", "WebFetch"],
  ["skill", "Skill"],
  ["task", "Task"],
]);
/** The fields that are about the session, and name no file that a tool opens. */
const SESSION_FIELD = /^(?:cwd|transcript_?path|(?:initial_?)?prompt)$/i;

const text = (value: unknown): string => (typeof value === "string" ? value : "");

/** Copilot's own hooks name no event. A call that has no result yet is still to be made. */
function eventName(data: Fields): string {
  const name = text(data.hook_event_name);
  if (name !== "") return /^(?:pre|before)_?tool/i.test(name) ? "PreToolUse" : name;
  if (data.toolResult) return "PostToolUse";
  return data.tool_response || data.tool_result ? "" : "PreToolUse";
}

function toolInput(data: Fields): Fields {
  const input = data.tool_input ?? tryParseJson(text(data.toolArgs)) ?? data.toolArgs;
  // Copilot sends a patch as a bare string.
  if (input !== undefined) return isRecord(input) ? input : { input };
  // In a shape that we do not know, the file may be named anywhere.
  return Object.fromEntries(Object.entries(data).filter(([field]) => !SESSION_FIELD.test(field)));
}

export function parseEvent(json: string): HookEvent {
  const data = tryParseJson(json.trim());
  if (!isRecord(data))
    throw new RotbenchError("stdin must hold a hook event as JSON; `rotbench hook install` sets that up");
  const cwd = path.resolve(text(data.cwd) || process.env.CLAUDE_PROJECT_DIR || ".");
  return {
    host: "timestamp" in data && (!("transcript_path" in data) || "stop_reason" in data) ? "copilot" : "claude-code",
    name: eventName(data),
    session: text(data.session_id ?? data.sessionId),
    cwd,
    project: path.resolve(process.env.CLAUDE_PROJECT_DIR || cwd),
    prompt: text(data.prompt),
    tool: text(data.tool_name) || (COPILOT_TOOLS.get(text(data.toolName)) ?? ""),
    input: toolInput(data),
    response: [data.tool_response, data.tool_result, data.toolResult].find(isRecord) ?? {},
    wasHeld: Boolean(data.stop_hook_active),
  };
}
