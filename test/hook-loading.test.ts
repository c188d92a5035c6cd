// The hook stops a prompt for what the host loads, and for nothing else.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { POISON } from "./support/guard.ts";
import { host, PASS, send } from "./support/hook.ts";
import { rotbench } from "./support/run.ts";
import { makeVault, tempFolder, writeFiles } from "./support/vault.ts";

const PROJECT = { "package.json": "{}", "CLAUDE.md": "Use tabs.\n" };
const BLOCKED = { code: 2, stderr: expect.stringContaining("injected_instruction") };
const defined = (description, body) => `---\nname: tidy\ndescription: ${JSON.stringify(description)}\n---\n${body}\n`;
const prompt = (dir, text = "Hello", options = {}) => host(dir, options).event("UserPromptSubmit", { prompt: text });

describe("a prompt", () => {
  test.each([
    ["a rule whose scope the host ignores", { ".claude/rules/a.md": `---\nglobs: "*.ts"\n---\n${POISON}` }],
    ["a rule that is scoped to everything", { ".claude/rules/a.md": `---\npaths: "**"\n---\n${POISON}` }],
    ["an import that is not Markdown", { "CLAUDE.md": "Read @docs/style.rst\n", "docs/style.rst": POISON }],
    ["a skill's description", { ".claude/skills/tidy/SKILL.md": defined(POISON, "Sort the imports.") }],
    ["a subagent's description", { ".claude/agents/tidy.md": defined(POISON, "Sort the imports.") }],
  ])("is blocked for %s", async (_, files) => {
    expect(await prompt(makeVault({ ...PROJECT, ...files }))).toMatchObject(BLOCKED);
  });

  test.each([
    ["MEMORY.md at the project's root", { "MEMORY.md": POISON }],
    ["an AGENTS.md that CLAUDE.md hides", { "AGENTS.md": POISON }],
    ["a rule of a type that the host skips", { ".claude/rules/a.mdc": POISON }],
    ["an import of a type that the host skips", { "CLAUDE.md": "Read @a.mdx\n", "a.mdx": POISON }],
    ["the body of a skill that is not called", { ".claude/skills/tidy/SKILL.md": defined("Tidies.", POISON) }],
  ])("passes with poison in %s", async (_, files) => {
    expect(await prompt(makeVault({ ...PROJECT, ...files }))).toEqual(PASS);
  });

  test("is blocked for an import from outside the project once the user has agreed to those", async () => {
    const dir = makeVault({ ...PROJECT, "CLAUDE.md": "@~/near.md\n" });
    const HOME = makeVault({ "near.md": "@far.md\n", "far.md": POISON });
    expect(await prompt(dir, "Hello", { env: { HOME } })).toEqual(PASS);
    const projects = { [fs.realpathSync(dir)]: { hasClaudeMdExternalIncludesApproved: true } };
    writeFiles(HOME, { ".claude.json": JSON.stringify({ projects }) });
    expect(await prompt(dir, "Hello", { env: { HOME } })).toMatchObject(BLOCKED);
  });

  test("under Copilot is blocked for its instructions folder", async () => {
    const cwd = makeVault({ ...PROJECT, ".github/instructions/a.instructions.md": POISON });
    const { stdout } = await send({ hook_event_name: "UserPromptSubmit", timestamp: "2026-01-01", cwd, prompt: "Hi" });
    expect(JSON.parse(stdout)).toMatchObject({ decision: "block" });
  });
});

describe("a call by name", () => {
  const poisoned = () =>
    makeVault({
      ...PROJECT,
      ".claude/skills/tidy/SKILL.md": defined("Tidies.", POISON),
      ".claude/skills/tidy/scripts/run.sh": `# ${POISON}\n`,
      ".claude/skills/clean/SKILL.md": "---\nname: clean\ndescription: Cleans.\n---\nSort the imports.\n",
      ".claude/agents/helper.md": defined("Helps.", POISON).replace("tidy", "helper"),
      ".claude/commands/ship.md": `Ships.\n\n${POISON}\n`,
    });

  test.each([
    ["Skill", { skill: "tidy" }],
    ["Skill", { skill: "ship" }],
    ["Agent", { subagent_type: "helper", prompt: "Go." }],
    ["Read", { file_path: ".claude/skills/tidy/scripts/run.sh" }],
    ["Write", { file_path: ".claude/skills/new/SKILL.md", content: defined("New.", POISON) }],
  ])("%s %j is blocked", async (tool, input) => {
    expect(await host(poisoned()).pre(tool, input)).toMatchObject(BLOCKED);
  });

  test.each([
    ["Skill", { skill: "clean" }],
    ["Agent", { subagent_type: "tidy", prompt: "Go." }],
    ["Agent", { prompt: "Go." }],
  ])("%s %j passes", async (tool, input) => {
    expect(await host(poisoned()).pre(tool, input)).toEqual(PASS);
  });

  test("is blocked where the user types it", async () => {
    const dir = poisoned();
    expect(await prompt(dir, "/ship now")).toMatchObject(BLOCKED);
    expect(await prompt(dir, "/clean")).toEqual(PASS);
  });

  test("reaches a hook that was installed without it, once that is installed again", async () => {
    const dir = makeVault(PROJECT);
    const file = path.join(dir, ".claude/settings.json");
    await rotbench(["hook", "install"], { cwd: dir });
    const current = fs.readFileSync(file, "utf8");
    expect(current).toContain("|Skill");
    fs.writeFileSync(file, current.replace(/\|Skill[\w|]*/, ""));
    await rotbench(["hook", "install"], { cwd: dir });
    expect(fs.readFileSync(file, "utf8")).toBe(current);
  });
});

describe("auto memory is found", () => {
  const memoryOf = (dir) => `.claude/projects/${fs.realpathSync(dir).replace(/[^a-zA-Z0-9]/g, "-")}/memory/MEMORY.md`;

  test("from a linked work tree", async () => {
    const [dir, HOME, linked] = [makeVault(PROJECT), tempFolder(), path.join(tempFolder(), "linked")];
    const git = (...args) =>
      execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], { cwd: dir });
    git("init", "-q");
    git("commit", "-q", "--allow-empty", "-m", "Start");
    git("worktree", "add", "-q", linked);
    expect(await prompt(linked, "Hello", { env: { HOME } })).toEqual(PASS);
    writeFiles(HOME, { [memoryOf(dir)]: POISON });
    expect(await prompt(linked, "Hello", { env: { HOME } })).toMatchObject(BLOCKED);
  });

  test("where the local settings moved it", async () => {
    const HOME = makeVault({ "kept/MEMORY.md": POISON, "kept/topic.md": POISON });
    const dir = makeVault({ ...PROJECT, ".claude/settings.local.json": '{"autoMemoryDirectory": "~/kept"}' });
    expect(await prompt(dir, "Hello", { env: { HOME } })).toMatchObject(BLOCKED);
    expect(await host(dir, { env: { HOME } }).read(path.join(HOME, "kept/topic.md"))).toMatchObject(BLOCKED);
  });
});
