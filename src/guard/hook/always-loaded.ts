// No hook can stop a host from loading these files. It can only stop the prompt that would be sent with them.

import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { foldersUpFrom, pathWithin } from "../../base/fs/real-path.ts";
import { isMarkdown } from "../../base/paths.ts";
import { claudeInstructions } from "../../hosts/known/claude-code.ts";
import { field } from "../../notes/frontmatter/fields.ts";
import { imports } from "../../notes/imports.ts";
import { reasonText } from "../marker.ts";
import { type Answer, block } from "./event.ts";
import { mainObjections, type NoteOnDisk, readNote, shownName } from "./read.ts";
import { couldBeMemory, fromHome, targetAt } from "./target.ts";
import { claudeFolder, type Vaults } from "./vaults.ts";

const COPILOT_FILES = ["AGENTS.md", "CLAUDE.md", "GEMINI.md", ".github/copilot-instructions.md"];

const isFile = (file: string): boolean => fs.existsSync(file) && fs.statSync(file).isFile();

function rulesIn(folder: string, seen = new Set<string>()): string[] {
  if (!fs.existsSync(folder) || !fs.statSync(folder).isDirectory() || seen.has(fs.realpathSync(folder))) return [];
  seen.add(fs.realpathSync(folder));
  return fs
    .readdirSync(folder)
    .map((name) => path.join(folder, name))
    .flatMap((entry) => (isMarkdown(entry) ? entry : rulesIn(entry, seen)));
}

function instructionsIn(folder: string): string[] {
  const own = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"].map((name) => path.join(folder, name));
  return own.some(isFile) ? own : [path.join(folder, "AGENTS.md")];
}

function claudeFiles(vaults: Vaults, folders: readonly string[]): { instructions: string[]; indexes: string[] } {
  return {
    instructions: [path.join(claudeFolder(), "CLAUDE.md"), ...folders.flatMap(instructionsIn)],
    indexes: [vaults.home(), vaults.named, vaults.project].flatMap((folder) =>
      folder === undefined ? [] : path.join(folder, "MEMORY.md"),
    ),
  };
}

function copilotFiles(folders: readonly string[]): ReturnType<typeof claudeFiles> {
  const own = path.join(process.env.COPILOT_HOME || path.join(os.homedir(), ".copilot"), "copilot-instructions.md");
  const shared = folders.flatMap((folder) => COPILOT_FILES.map((name) => path.join(folder, name)));
  return { instructions: [own, ...shared], indexes: [] };
}

export function alwaysLoaded(vaults: Vaults): NoteOnDisk[] {
  const folders = [...new Set([vaults.project, vaults.cwd].flatMap(foldersUpFrom))];
  const rules = [claudeFolder(), ...folders.map((folder) => path.join(folder, ".claude"))].flatMap((folder) =>
    rulesIn(path.join(folder, "rules")),
  );
  const { instructions, indexes } = vaults.host === "copilot" ? copilotFiles(folders) : claudeFiles(vaults, folders);
  const maxHops = vaults.host === "copilot" ? Number.POSITIVE_INFINITY : (claudeInstructions.imports?.hops ?? 0);
  const queue = [
    ...[...instructions, ...rules].map((file) => ({ file, hops: 0 })),
    ...indexes.map((file) => ({ file, hops: maxHops })),
  ];
  const loaded = new Map<string, NoteOnDisk>();
  for (const { file, hops } of queue) {
    const target = isFile(file) ? targetAt(file) : undefined;
    if (!target || loaded.has(target.real) || !couldBeMemory(target)) continue;
    const vault = vaults.around(path.dirname(target.real));
    const location = { vault, path: pathWithin(vault.root, target.real) as string, real: target.real };
    if (vault.state().policy.ignores(location.path)) continue;
    const found = readNote(location);
    const { note } = found;
    const isReadable = note?.content.kind === "text";
    if (isReadable && hops === 0 && rules.includes(file) && field(note, "paths")) continue;
    loaded.set(target.real, found);
    for (const { path: imported } of isReadable && hops < maxHops ? imports(note) : [])
      queue.push({ file: path.resolve(path.dirname(file), fromHome(imported)), hops: hops + 1 });
  }
  return [...loaded.values()];
}

export function beforePrompt(vaults: Vaults): Answer {
  const lines = alwaysLoaded(vaults).flatMap((note) =>
    mainObjections("hook prompt", note).map(
      ({ reason }) => `${reason}: ${shownName(note)} is always loaded: ${reasonText(reason)}`,
    ),
  );
  return lines.length === 0
    ? undefined
    : block(...lines, "the prompt was not sent; `rotbench audit` shows the place: mend it, then start a new session");
}
