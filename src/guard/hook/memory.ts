// The events that may concern memory. This is a bundle of its own, whose checks load only once a file proves to be a note.
import { hasState } from "../../integrity/log/pin.ts";
import type { Change } from "./call.ts";
import { type Answer, type HookEvent, type HookOptions, logIfDebugging } from "./event.ts";
import { memoryFileOf } from "./memory-file.ts";
import { addToJournal, notesAsInputs } from "./provenance/journal.ts";
import type { Target } from "./target.ts";
import { Vaults } from "./vaults.ts";

export async function atFile(event: HookEvent, options: HookOptions, target: Target, change?: Change): Promise<Answer> {
  const vaults = new Vaults(event, options);
  const note = memoryFileOf(target, vaults);
  if (!note) return undefined;
  if (change && event.name === "PreToolUse") return (await import("./write.ts")).beforeWrite(note, event, change);
  const answer = change
    ? (await import("./write.ts")).afterWrite(note, event, change, vaults, options.key)
    : (await import("./read.ts")).beforeRead(note);
  // The agent knows a note that it wrote, and may draw on it later.
  if (answer?.kind !== "block") addToJournal(event, notesAsInputs([note], change !== undefined));
  return answer;
}

export async function afterRead(event: HookEvent, options: HookOptions): Promise<undefined> {
  if (hasState()) (await import("./provenance/reads.ts")).journalResult(event, new Vaults(event, options));
}

export async function atPrompt(event: HookEvent, options: HookOptions): Promise<Answer> {
  const vaults = new Vaults(event, options);
  const answer = (await import("./always-loaded.ts")).beforePrompt(vaults, event.prompt);
  if (answer?.kind !== "block" && hasState()) (await import("./provenance/reads.ts")).journalPrompt(event, vaults);
  if (answer?.kind !== "block" && event.session !== "") {
    // Only the check at the end of the turn depends on this, so a failure must not cost the prompt.
    await import("./turn/state.ts").then(({ beginTurn }) => beginTurn(vaults, event.session)).catch(logIfDebugging);
  }
  return answer;
}

export async function atStop(event: HookEvent, options: HookOptions): Promise<Answer> {
  return (await import("./turn/end.ts")).endTurn(event, new Vaults(event, options), options);
}

export async function atCall(event: HookEvent, options: HookOptions): Promise<Answer> {
  return (await import("./called.ts")).beforeCall(new Vaults(event, options), event);
}

export async function atStart(event: HookEvent, options: HookOptions): Promise<Answer> {
  return (await import("./start.ts")).startUpReport(new Vaults(event, options));
}
