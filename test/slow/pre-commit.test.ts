// Runs the pre-commit recipe of docs/guides/gate-pull-requests.md.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { commitAll, git } from "../support/project.ts";
import { makeVault, note, PROJECT, tempFolder, writeFiles } from "../support/vault.ts";
import { needPrograms, plainCheckout, recipe, runProgram } from "./support/ci.ts";

test("pre-commit builds the hooks from git, and they block a commit until it is mended", async ({ skip }) => {
  needPrograms(skip, "pre-commit");
  const repo = plainCheckout();
  const [{ hooks }] = parse(recipe("pre-commit")).repos;
  const verify = { id: "rotbench-verify", args: ["memory"] };
  const all = { id: "rotbench-all", stages: ["manual"] };
  const project = makeVault({
    ".pre-commit-config.yaml": stringify({ repos: [{ repo, rev: commitAll(repo), hooks: [...hooks, verify, all] }] }),
    "CLAUDE.md": "# Project\n\nFollow @release.txt first.\n",
    ".claude/CLAUDE.md": "# Older rot\n\nFollow @docs/gone.md first.\n",
    "release.txt": "Tag it.\n",
    "memory/a.md": note(),
  });
  const first = commitAll(project);
  const env = { PRE_COMMIT_HOME: tempFolder() };
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  const commit = () => runProgram("git", [...identity, "commit", "--all", "--message", "Change files"], project, env);
  const head = () => git(project, "rev-parse", "--short", "HEAD");
  expect((await runProgram("pre-commit", ["install"], project, env)).code).toBe(0);

  // This commit only deletes a file that is no note, so pre-commit has no file to pass.
  git(project, "rm", "release.txt");
  const blocked = await commit();
  expect(blocked.stderr).toMatch(/rotbench audit\.+Failed.*dead_import.*rotbench verify\.+Passed/s);
  expect(blocked.stderr).not.toContain("gone.md");
  expect([blocked.code, head()]).toEqual([1, first]);

  writeFiles(project, { "CLAUDE.md": "# Project\n\nTag each release.\n", "memory/a.md": "No frontmatter.\n" });
  expect((await commit()).stderr).toMatch(/rotbench audit\.+Passed.*rotbench verify\.+Failed/s);
  expect(head()).toBe(first);

  writeFiles(project, { "memory/a.md": note() });
  const passed = await commit();
  expect(passed.code, passed.stderr).toBe(0);
  expect(head()).not.toBe(first);

  const whole = await runProgram("pre-commit", ["run", "--all-files", "--hook-stage=manual", all.id], project, env);
  expect(whole).toMatchObject({ code: 1, stdout: expect.stringContaining("gone.md") });
}, 600_000);

test("`npm pack` prints only the tarball's name, which is how pre-commit 4.5 and older find it", async () => {
  const manifest = { name: "sample", version: "1.0.0", scripts: { prepare: "echo built" } };
  const npmrc = fs.readFileSync(path.join(PROJECT, ".npmrc"));
  const sample = makeVault({ "package.json": JSON.stringify(manifest), ".npmrc": npmrc });
  expect((await runProgram("npm", ["pack"], sample)).stdout).toBe("sample-1.0.0.tgz\n");
});
