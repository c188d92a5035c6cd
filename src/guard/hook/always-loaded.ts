// No hook can stop a host from loading these files. It can only stop the prompt that would be sent with them.

import path from "node:path";
import { causeOf } from "../../base/errors.ts";
import { reasonText } from "../marker.ts";
import { noteFrom } from "../note-text.ts";
import { BrokenHistory } from "../vault-state.ts";
import { calledAtPrompt } from "./called.ts";
import { type Answer, block } from "./event.ts";
import { hostFiles, locationOf } from "./host-files.ts";
import { cure, mainObjections, type NoteLocation, readNote, shownName } from "./read.ts";
import type { Vaults } from "./vaults.ts";

export function alwaysLoaded(vaults: Vaults): NoteLocation[] {
  const files = hostFiles(vaults).flatMap((file) => (file.when === "start" ? file.path : []));
  // The user may have told the host of this folder in a way that we cannot see, such as a flag.
  if (vaults.host === "claude-code" && vaults.named !== undefined && vaults.named !== vaults.project)
    files.push(path.join(vaults.named, "MEMORY.md"));
  const locations = files.flatMap((file) => locationOf(file, vaults) ?? []);
  return [...new Map(locations.map((location) => [location.real, location])).values()];
}

/** Only poison stops a prompt, or a history that cannot be trusted, for which this throws. */
export function beforePrompt(vaults: Vaults, prompt: string): Answer {
  const [blocks, notices] = [new Set<string>(), new Set<string>()];
  const check = (location: NoteLocation, how: string, text?: string): void => {
    try {
      const note = { ...readNote(location), ...(text !== undefined && { note: noteFrom(location.path, text) }) };
      for (const objection of mainObjections("hook prompt", note)) {
        const { action, reason } = objection;
        const lines = action === "block" ? blocks : notices;
        lines.add(`${reason}: ${shownName(note)} ${how}: ${reasonText(reason)}`).add(cure(note, objection));
      }
    } catch (error) {
      if (error instanceof BrokenHistory) throw error;
      notices.add(`${shownName(location)} was not checked: ${causeOf(error)}`);
    }
  };
  for (const location of alwaysLoaded(vaults)) check(location, "is always loaded");
  // Of a skill or a subagent, only the description is in every prompt. The rest is checked when it is called.
  for (const { path: file, when, sent } of hostFiles(vaults)) {
    const location = when === "listed" ? locationOf(file, vaults) : undefined;
    if (location) check(location, "is described in every prompt", sent);
  }
  for (const location of calledAtPrompt(vaults, prompt)) check(location, "is called by this prompt");
  if (blocks.size > 0) return block(...blocks, "the prompt was not sent; once that is mended, start a new session");
  return notices.size > 0 ? { kind: "tell", lines: [...notices] } : undefined;
}
