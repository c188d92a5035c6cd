import fs from "node:fs";
import path from "node:path";
import { execute } from "./run.ts";

export const PASS = { code: 0, stdout: "", stderr: "" };

export function send(event, { args = [], env } = {}) {
  const input = typeof event === "string" ? event : JSON.stringify({ session_id: "s-1", ...event });
  return execute(["hook", ...args], { env, input });
}

/** Plays Claude Code in the folder `cwd`. */
export function host(cwd, options = {}) {
  const event = (hook_event_name, more = {}) => send({ cwd, hook_event_name, ...more }, options);
  const pre = (tool_name, tool_input) => event("PreToolUse", { tool_name, tool_input });
  const at = (file) => path.resolve(cwd, file);
  return {
    event,
    pre,
    post: (tool_name, tool_input) => event("PostToolUse", { tool_name, tool_input }),
    read: (file) => pre("Read", { file_path: at(file) }),
    write: (file, content) => pre("Write", { file_path: at(file), content }),
    edit: (file, old_string, new_string, more) => pre("Edit", { file_path: at(file), old_string, new_string, ...more }),
    put: (file, text) => fs.writeFileSync(at(file), text),
  };
}
