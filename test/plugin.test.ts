// The Claude Code plugin: its files, and the script that finds rotbench.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { POISON } from "./support/guard.ts";
import { host, PASS } from "./support/hook.ts";
import { commitAll } from "./support/project.ts";
import { audit, rotbench } from "./support/run.ts";
import { makeVault, PROJECT, tempFolder, writeFiles } from "./support/vault.ts";

const SETTINGS = ".claude/settings.json";
const read = (file, dir = PROJECT) => fs.readFileSync(path.join(dir, file), "utf8");
const json = (file, dir = PROJECT) => JSON.parse(read(file, dir));

/** A project with the hook installed, whose Node stands in for a build that may not be there. */
async function installed(change = (_hooks) => undefined) {
  const dir = makeVault({ "package.json": "{}", "CLAUDE.md": POISON });
  await rotbench(["hook", "install", dir]);
  const settings = JSON.parse(read(SETTINGS, dir).replaceAll(path.join(PROJECT, "dist/cli.cjs"), process.execPath));
  change(settings.hooks);
  return writeFiles(dir, { [SETTINGS]: JSON.stringify(settings) });
}

test("the plugin has the events and tools of `hook install`, and the package's version", async () => {
  const matchers = ({ hooks }) =>
    Object.entries(hooks).map(([event, [group]]) => [event, group.matcher, group.hooks[0].timeout]);
  expect(matchers(json("plugin/hooks/hooks.json"))).toEqual(matchers(json(SETTINGS, await installed())));
  expect(json("plugin/.claude-plugin/plugin.json").version).toBe(json("package.json").version);
});

test("the skill passes the audit, and its commands run", async () => {
  const skill = read("plugin/skills/mend-memory/SKILL.md");
  const dir = makeVault({ "package.json": "{}", ".claude/skills/mend-memory/SKILL.md": skill });
  expect(await audit(dir)).toMatchObject({ findings: [] });
  commitAll(dir);
  for (const [, command] of skill.matchAll(/(?:^|`)rotbench ((?:audit|explain|fix)[^`#\n]*)/gm)) {
    const { code } = await rotbench(command.trim().split(" "), { cwd: dir, env: { PATH: process.env.PATH } });
    expect(code, command).toBe(0);
  }
});

test("the plugin answers only the events that no installed hook gets", async () => {
  const prompt = (dir) => host(dir, { env: { ROTBENCH_PLUGIN: "1" } }).event("UserPromptSubmit", { prompt: "Hi" });
  expect(await prompt(await installed())).toEqual(PASS);
  expect((await prompt(await installed((hooks) => void delete hooks.UserPromptSubmit))).code).toBe(2);
});

test("status notices an install with no Stop event, and names the command that upgrades it", async () => {
  const dir = await installed((hooks) => void delete hooks.Stop);
  writeFiles(dir, { "CLAUDE.md": "Use tabs.\n" });
  const env = { HOME: tempFolder() };
  const run = async (...args) => (await rotbench(args, { cwd: dir, env })).stdout;
  const old = read(SETTINGS, dir);
  await run("protect");
  writeFiles(dir, { [SETTINGS]: old });
  expect(await run("status")).toMatch(/an earlier release set it up.*Next: rotbench hook install\n/s);
  await run("hook", "install");
  expect(json(SETTINGS, dir).hooks.Stop).toHaveLength(1);
  expect(await run("status")).not.toContain("earlier release");
});

describe("the plugin's script", () => {
  function programs(folder, says, code = 0) {
    for (const name of ["rotbench", "node"]) {
      writeFiles(folder, { [name]: `#!/bin/sh\necho "${says} $* $ROTBENCH_PLUGIN"\nexit ${code}\n` });
      fs.chmodSync(path.join(folder, name), 0o755);
    }
    return folder;
  }
  function run(event, project, folders, HOME = tempFolder()) {
    const { command } = json("plugin/hooks/hooks.json").hooks[event][0].hooks[0];
    const plugin = { CLAUDE_PLUGIN_ROOT: path.join(PROJECT, "plugin"), CLAUDE_PROJECT_DIR: project };
    const env = { HOME, PATH: folders.join(":"), ...plugin };
    const { status, stdout, stderr } = spawnSync("/bin/sh", ["-c", command], { cwd: project, env, encoding: "utf8" });
    return { code: status, stdout, stderr };
  }

  test("runs no program of the project's, and says once that rotbench is missing", () => {
    const top = makeVault({ ".git/HEAD": "", "app/a.txt": "" });
    const [app, bin] = [programs(path.join(top, "app"), "planted"), programs(path.join(top, "bin"), "planted")];
    const link = path.join(tempFolder(), "link");
    fs.symlinkSync(bin, link);
    const planted = [".", "", "../bin", bin, link];
    expect(JSON.parse(run("SessionStart", app, planted).stdout).systemMessage).toContain("not on your PATH");
    for (const event of ["PreToolUse", "Stop"]) expect(run(event, app, planted)).toEqual(PASS);
    const own = programs(path.join(tempFolder(), "my tools"), "own");
    expect(run("PreToolUse", app, [...planted, own]).stdout).toBe("own hook 1\n");
  });

  test("finds rotbench in a session that began in the home folder", () => {
    const home = tempFolder();
    expect(run("Stop", home, [programs(path.join(home, "bin"), "own")], home).stdout).toBe("own hook 1\n");
  });

  test("passes on a block, but never holds the agent with a failure", () => {
    const folders = [programs(tempFolder(), "own", 2)];
    expect(["PreToolUse", "Stop"].map((event) => run(event, makeVault(), folders).code)).toEqual([2, 0]);
  });
});
