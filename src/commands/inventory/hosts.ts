// Where each host keeps memory for an account. docs/inventory.md lists the same places.

import { isRecord } from "../../base/fs/data-file.ts";
import { codex, gemini, windsurf } from "../../hosts/agents-md.ts";
import { basicMemory } from "../../hosts/basic-memory.ts";
import { claudeHomeMemory, claudeInstructions } from "../../hosts/claude-code.ts";
import type { Layout } from "../../hosts/define.ts";
import { hermes } from "../../hosts/hermes.ts";
import { lettaSystem } from "../../hosts/letta.ts";
import { obsidian } from "../../hosts/obsidian.ts";
import { openclaw } from "../../hosts/openclaw.ts";
import { plain } from "../../hosts/plain.ts";
import { serena } from "../../hosts/serena.ts";

/** How a place is read. */
export interface Reading {
  readonly layout: Layout;
  /** The layout is only the likeliest, and the folder's content decides. */
  readonly recognise?: boolean;
  /** Set where the folder also holds transcripts and credentials: the only subfolders to enter. */
  readonly only?: readonly string[];
}

/** A path starts at `~`, or at a variable and then counts only if that is set. A `*` ends a name. */
export interface Location extends Reading {
  readonly folders?: readonly string[];
  /** The host's own list of folders. */
  readonly registry?: { readonly files: readonly string[]; folders(text: string): readonly unknown[] };
}

const under = (bases: readonly string[], ...paths: string[]): string[] =>
  bases.flatMap((base) => paths.map((path) => `${base}/${path}`));

/** Instructions for every project, so about none. */
function instructions(layout: Layout, files: RegExp, only: readonly string[]): Reading {
  const role: Layout["role"] = (path) => (files.test(path) ? "instructions" : undefined);
  return { layout: { ...layout, role, aboutRepository: false }, only };
}

function valueAt(text: string, key: string): unknown {
  const settings: unknown = JSON.parse(text);
  return isRecord(settings) ? settings[key] : undefined;
}

/** The paths in a JSON table whose entries are each a path, or have one. */
const pathsIn =
  (key: string) =>
  (text: string): unknown[] =>
    Object.values(valueAt(text, key) ?? {}).map((entry) => (isRecord(entry) ? entry.path : entry));

const OURS = [".hsm", ".rotbench"];
const CLAUDE = ["~/.claude", "$CLAUDE_CONFIG_DIR"];
const CODEX = ["~/.codex", "$CODEX_HOME"];
const OPENCLAW = ["~/.openclaw", "~/.openclaw-*", "$OPENCLAW_STATE_DIR"];
const APP_SETTINGS = [
  "~/.config",
  "$XDG_CONFIG_HOME",
  "~/.var/app/md.obsidian.Obsidian/config",
  "~/Library/Application Support",
  "$APPDATA",
];

export const LOCATIONS: readonly Location[] = [
  { folders: CLAUDE, ...instructions(claudeInstructions, /^(?:CLAUDE|rules\/.+)\.md$/, ["rules", ...OURS]) },
  {
    folders: under(CLAUDE, "projects/*/memory", "agent-memory/*", "memory"),
    registry: { files: under(CLAUDE, "settings.json"), folders: (text) => [valueAt(text, "autoMemoryDirectory")] },
    layout: claudeHomeMemory,
  },
  // Claude Code loads these in every project under the home folder. A signature there would cover the whole of it.
  { folders: ["~"], ...instructions(claudeInstructions, /^CLAUDE(?:\.local)?\.md$/, []) },
  { folders: ["~"], ...instructions(codex, /^AGENTS\.md$/, []) },
  { folders: CODEX, ...instructions(codex, /^AGENTS(?:\.override)?\.md$/, OURS) },
  { folders: under(CODEX, "memories"), layout: plain },
  { folders: ["~/.gemini"], ...instructions(gemini, /^GEMINI\.md$/, OURS) },
  { folders: ["~/.gemini/memory", "~/.gemini/tmp/*/memory"], layout: claudeHomeMemory },
  { folders: ["~/.codeium/windsurf/memories"], ...instructions(windsurf, /^global_rules\.md$/, OURS) },
  {
    folders: under(OPENCLAW, "workspace*"),
    registry: {
      files: under(OPENCLAW, "openclaw.json"),
      // The file is JSON5.
      folders: (text) => [...text.matchAll(/\bworkspace["']?\s*:\s*["']([^"'\n]+)/g)].map(([, folder]) => folder),
    },
    layout: openclaw,
    only: ["memory", ...OURS],
  },
  { folders: under(["~/.hermes", "$HERMES_HOME"], "memories", "profiles/*/memories"), layout: hermes },
  { folders: ["~/.letta/agents/*/memory"], layout: lettaSystem, recognise: true },
  { folders: ["~/.serena/memories"], layout: { ...serena, aboutRepository: false } },
  {
    folders: ["~/basic-memory", "$BASIC_MEMORY_HOME"],
    registry: {
      files: under(["~/.basic-memory", "$XDG_CONFIG_HOME/basic-memory", "$BASIC_MEMORY_CONFIG_DIR"], "config.json"),
      folders: pathsIn("projects"),
    },
    layout: basicMemory,
  },
  {
    registry: { files: under(APP_SETTINGS, "obsidian/obsidian.json"), folders: pathsIn("vaults") },
    layout: obsidian,
    recognise: true,
  },
];
