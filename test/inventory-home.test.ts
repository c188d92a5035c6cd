import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { BANK, byPath, inventory, POISON, runInventory } from "./support/inventory.ts";
import { makeVault, tempFolder, writeFiles } from "./support/vault.ts";

const TEXT = "The kiln is electric.\n";
const texts = (...files) => Object.fromEntries(files.map((file) => [file, TEXT]));
const homeWith = (files) => writeFiles(tempFolder(), files);
const ofHome = (HOME, env = {}, options = {}) => inventory(HOME, ["--home"], { env: { HOME, ...env }, ...options });

const STORES = [
  [".claude/CLAUDE.md", "", "claude-code"],
  [".claude/projects/-src-kiln/memory", "/MEMORY.md", "claude-code"],
  [".claude/agent-memory/reviewer", "/MEMORY.md", "claude-code"],
  ["CLAUDE.md", "", "claude-code"],
  [".codex/AGENTS.md", "", "agents-md"],
  [".codex/memories", "/MEMORY.md", "plain"],
  [".gemini/GEMINI.md", "", "agents-md"],
  [".gemini/tmp/kiln/memory", "/MEMORY.md", "claude-code"],
  [".codeium/windsurf/memories/global_rules.md", "", "agents-md"],
  [".openclaw/workspace", "/SOUL.md", "openclaw"],
  [".openclaw/workspace-work", "/MEMORY.md", "openclaw"],
  [".hermes/memories", "/USER.md", "hermes"],
  [".hermes/profiles/work/memories", "/MEMORY.md", "hermes"],
  [".letta/agents/a1/memory", "/system/persona.md", "letta"],
  [".serena/memories", "/global/style.md", "serena"],
  ["basic-memory", "/kiln.md", "basic-memory"],
];

test("every host's place is found, and nothing else under the home folder", async () => {
  const decoys = [".claude/plugins/x/CLAUDE.md", ".claude/projects/-src-kiln/log.md", "src/kiln/CLAUDE.md", "notes.md"];
  const home = homeWith({
    ...texts(...STORES.map(([store, file]) => store + file)),
    ...Object.fromEntries(decoys.map((file) => [file, POISON])),
  });
  fs.mkdirSync(path.join(home, ".claude/projects/-src-empty/memory"), { recursive: true });
  const report = await ofHome(home);
  expect(byPath(report, ({ layout, size }) => [layout, size.notes])).toEqual(
    Object.fromEntries(STORES.map(([store, , layout]) => [`~/${store}`, [layout, 1]])),
  );
  expect(report.searched.folder).toBe(null);
  expect(await inventory(home, [], { env: { HOME: home } })).toEqual(report);
});

test("a moved Claude Code folder is read with its rules and what they import", async () => {
  const moved = homeWith({ "CLAUDE.md": "Follow @style/a/b.md\n", "style/a/b.md": POISON, ...texts("rules/x/y.md") });
  writeFiles(moved, texts("projects/-p/memory/MEMORY.md"));
  const report = await ofHome(tempFolder(), { CLAUDE_CONFIG_DIR: moved });
  expect(byPath(report, ({ size, audit }) => [size.notes, audit.fails])).toEqual({
    [`${moved}/CLAUDE.md`]: [3, 1],
    [`${moved}/projects/-p/memory`]: [1, 0],
  });
});

test("the folders that a host's own settings list are found", async () => {
  const home = homeWith(
    texts("vault/a.md", "vault/.obsidian/app.json", "old/a.md", "new/a.md", "auto/a.md", "claw/SOUL.md"),
  );
  const vaults = { a: { path: `${home}/vault` }, gone: { path: `${home}/gone` }, whole: { path: home } };
  writeFiles(home, {
    ".config/obsidian/obsidian.json": JSON.stringify({ vaults }),
    ".basic-memory/config.json": JSON.stringify({ projects: { old: `${home}/old`, new: { path: "~/new" } } }),
    ".claude/settings.json": '\ufeff{"autoMemoryDirectory": "~/auto"}',
    ".openclaw/openclaw.json": "{ agents: { defaults: { workspace: '~/claw' } } }",
    "Library/Application Support/obsidian/obsidian.json": "{",
  });
  const report = await ofHome(home);
  expect(byPath(report, ({ layout }) => layout)).toEqual({
    "~/auto": "claude-code",
    "~/claw": "openclaw",
    "~/old": "basic-memory",
    "~/new": "basic-memory",
    "~/vault": "obsidian",
  });
  expect(report.unsearched.map(({ why }) => why)).toEqual([
    "it is not valid JSON",
    "the whole home folder is never walked",
  ]);
});

test("--home adds to the project, and lists no store twice", async () => {
  const env = {
    HOME: homeWith({ ".hermes/memories/USER.md": "x".repeat(550), ".hermes/config.yaml": "user_char_limit: 1000" }),
  };
  const scopes = async (cwd, args) => byPath(await inventory(cwd, args, { env }), ({ scope }) => scope);
  expect(await scopes(makeVault(BANK), [])).toEqual({ "memory-bank": "project" });
  expect(await scopes(makeVault(BANK), ["--home"])).toEqual({ "memory-bank": "project", "~/.hermes/memories": "home" });
  expect(await scopes(path.join(env.HOME, ".hermes"), ["--home"])).toEqual({ "~/.hermes/memories": "home" });
  expect((await runInventory(["--home"], { env })).stdout).toMatch(/^~\/.hermes\/memories +hermes +1 +550 B +55% /m);
});
