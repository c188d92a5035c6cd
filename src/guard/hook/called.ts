// A skill, subagent or command is loaded by its name, with no Read.
import path from "node:path";
import type { ContextFile } from "../../hosts/context/agent.ts";
import type { Answer, HookEvent } from "./event.ts";
import { hostFiles, locationOf } from "./host-files.ts";
import { addToJournal, notesAsInputs } from "./provenance/journal.ts";
import { beforeRead, type NoteLocation } from "./read.ts";
import type { Vaults } from "./vaults.ts";

function called(vaults: Vaults, name: string, isSubagent: boolean): NoteLocation[] {
  const isCalled = (file: ContextFile): boolean => {
    const folder = path.basename(path.dirname(file.path));
    if (file.kind === "memory") return isSubagent && folder === name;
    const names = file.kind === "skill" ? [file.name, folder] : [file.name];
    return names.includes(name) && isSubagent === (file.kind === "subagent");
  };
  const files = hostFiles(vaults).filter((file) => file.when !== "never" && isCalled(file));
  return files.flatMap((file) => locationOf(file.path, vaults) ?? []);
}

export function calledAtPrompt(vaults: Vaults, prompt: string): NoteLocation[] {
  const name = /^\s*\/(\S+)/.exec(prompt)?.[1];
  return name === undefined ? [] : called(vaults, name, false);
}

export function beforeCall(vaults: Vaults, event: HookEvent): Answer {
  const { input } = event;
  const subagent = input.subagent_type ?? input.agent_type;
  const name = subagent ?? input.skill;
  if (typeof name !== "string") return undefined;
  const notes = called(vaults, name.trim().replace(/^\//, ""), subagent !== undefined);
  const answers = notes.map(beforeRead);
  const refusal = answers.find((answer) => answer?.kind === "block");
  if (!refusal) addToJournal(event, notesAsInputs(notes));
  return refusal ?? answers.find(Boolean);
}
