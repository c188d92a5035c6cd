// What a host sends a hook, and what it takes for an answer.
import path from "node:path";
import { RotbenchError } from "../../base/errors.ts";
import { isRecord } from "../../base/fs/data-file.ts";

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
  readonly tool: string;
  readonly input: Readonly<Record<string, unknown>>;
  readonly response: Readonly<Record<string, unknown>>;
}

/** `block` stops a call or a prompt, `ask` leaves a call to the user, and `tell` informs both user and model. */
export type Answer = { readonly kind: "block" | "ask" | "tell"; readonly lines: readonly string[] } | undefined;

export const block = (...lines: string[]): Answer => ({ kind: "block", lines });
export const ask = (...lines: string[]): Answer => ({ kind: "ask", lines });

export const WRITING_TOOLS: readonly string[] = ["Write", "Edit", "MultiEdit"];

function parsed(json: string): unknown {
  try {
    return JSON.parse(json.trim());
  } catch {
    // The parser's message would quote the text.
    return undefined;
  }
}

export function parseEvent(json: string): HookEvent {
  const data = parsed(json);
  if (!isRecord(data))
    throw new RotbenchError("stdin must hold a hook event as JSON; `rotbench hook install` sets that up");
  const text = (value: unknown): string => (typeof value === "string" ? value : "");
  const cwd = path.resolve(text(data.cwd) || process.env.CLAUDE_PROJECT_DIR || ".");
  return {
    host: "timestamp" in data && !("transcript_path" in data) ? "copilot" : "claude-code",
    // A call that names no event and has no result is still to be made.
    name: text(data.hook_event_name) || (data.tool_response || data.tool_result ? "" : "PreToolUse"),
    session: text(data.session_id),
    cwd,
    project: path.resolve(process.env.CLAUDE_PROJECT_DIR || cwd),
    tool: text(data.tool_name),
    // Copilot sends a patch as a bare string.
    input: isRecord(data.tool_input) ? data.tool_input : { input: data.tool_input },
    response: isRecord(data.tool_response) ? data.tool_response : {},
  };
}
