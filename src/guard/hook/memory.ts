// The events that may concern memory. This is a bundle of its own, whose checks load only once a file proves to be a note.
import type { Change } from "./call.ts";
import type { Answer, HookEvent, HookOptions } from "./event.ts";
import { memoryFileOf } from "./memory-file.ts";
import type { Target } from "./target.ts";
import { Vaults } from "./vaults.ts";

export async function atFile(event: HookEvent, options: HookOptions, target: Target, change?: Change): Promise<Answer> {
  const note = memoryFileOf(target, new Vaults(event, options));
  if (!note) return undefined;
  if (!change) return (await import("./read.ts")).beforeRead(note);
  const { afterWrite, beforeWrite } = await import("./write.ts");
  return event.name === "PreToolUse" ? beforeWrite(note, event, change) : afterWrite(note, event, change, options.key);
}

export async function atPrompt(event: HookEvent, options: HookOptions): Promise<Answer> {
  return (await import("./always-loaded.ts")).beforePrompt(new Vaults(event, options), event.prompt);
}

export async function atCall(event: HookEvent, options: HookOptions): Promise<Answer> {
  return (await import("./called.ts")).beforeCall(new Vaults(event, options), event);
}

export async function atStart(event: HookEvent, options: HookOptions): Promise<Answer> {
  return (await import("./start.ts")).startUpReport(new Vaults(event, options));
}
