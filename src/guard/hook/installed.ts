// Finds the hook in Claude Code's settings.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { decode } from "../../base/fs/decode.ts";
import { readBytes } from "../../base/fs/read.ts";
import { plannedRealPath, realPath } from "../../base/fs/real-path.ts";
import { LIMITS } from "../../base/limits.ts";
import { parseShell } from "../../notes/shell.ts";
import type { HookEvent } from "./event.ts";
import { type HookEntries, hookIn } from "./settings.ts";

export function claudeFolder(): string {
  return plannedRealPath(process.env.CLAUDE_CONFIG_DIR || path.join(os.homedir(), ".claude"));
}

export const settingsName = (local: boolean | undefined): string => `.claude/settings${local ? ".local" : ""}.json`;
export const userSettings = (): string => path.join(claudeFolder(), "settings.json");

function hooksFor(dir: string): (HookEntries & { file: string; starts: boolean })[] {
  const files = [...[true, false].map((local) => path.join(dir, settingsName(local))), userSettings()];
  return files.flatMap((file) => {
    const read = fs.existsSync(file) ? readBytes(realPath(file), LIMITS.noteBytes) : undefined;
    const hook = read?.kind === "bytes" ? hookIn(decode(read.bytes)) : undefined;
    if (!hook) return [];
    const words = parseShell(hook.command).commands.at(-1)?.words ?? [];
    return { ...hook, file, starts: words.length > 2 && words.slice(0, 2).every(({ value }) => fs.existsSync(value)) };
  });
}

/** The settings that have the hook for a project, and whether this machine has what it runs. */
export function installedHook(dir: string): { file: string; starts: boolean; current: boolean } | undefined {
  const found = hooksFor(dir);
  const hook = found.find(({ starts }) => starts) ?? found[0];
  return hook && { file: hook.file, starts: hook.starts, current: hook.current };
}

/** The plugin would otherwise say everything a second time, and without the flags that the installed hook has. */
export function isLeftToInstalledHook({ name, project }: HookEvent): boolean {
  if (!process.env.ROTBENCH_PLUGIN) return false;
  return hooksFor(project).some(({ starts, events }) => starts && events.includes(name));
}
