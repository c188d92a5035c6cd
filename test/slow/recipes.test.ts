// Runs the commands of docs/ci.md as they are written.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { commitAll, git } from "../support/project.ts";
import { CLI } from "../support/run.ts";
import { makeVault, note, tempFolder, writeFiles } from "../support/vault.ts";
import { recipe, runProgram } from "./support/ci.ts";

const ROTTEN = "# Project\n\nFollow @docs/gone.md first.\n";

const bin = tempFolder();
fs.writeFileSync(path.join(bin, "rotbench"), `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`, { mode: 0o755 });

function sh(script, cwd, variables = {}) {
  return runProgram("/bin/sh", ["-c", script], cwd, { PATH: bin + path.delimiter + process.env.PATH, ...variables });
}

test("the first five minutes end in a gate that only something new closes", async () => {
  const project = makeVault({ "CLAUDE.md": ROTTEN });
  commitAll(project);
  const lines = recipe("The first five minutes").trim().split("\n");
  const runs = [];
  for (const line of lines) runs.push(await sh(line, project));
  expect(runs.filter(({ code }) => code > 1)).toEqual([]);
  expect([runs[0].code, runs.at(-1).code]).toEqual([1, 0]);
  expect(git(project, "status", "--porcelain")).toBe("A  .rotbench/baseline.json\n?? report.html");

  writeFiles(project, { "CLAUDE.md": `${ROTTEN}\nThen follow @docs/lost.md too.\n` });
  expect(await sh(lines.at(-1), project)).toMatchObject({ code: 1, stdout: expect.stringContaining("lost.md") });
});

test.for([
  ["passes sound memory", { "CLAUDE.md": "# Project\n\nTag each release.\n" }, 0, []],
  ["fails on rot, and leaves its report", { "CLAUDE.md": ROTTEN }, 1, [{ check_name: "dead_import" }]],
  ["fails when there is nothing to audit", { "main.c": "" }, 2, undefined],
])("the GitLab job %s", async ([, files, code, issues]) => {
  const { script, artifacts } = parse(recipe("GitLab")).rotbench;
  const project = makeVault(files);
  commitAll(project);
  expect((await sh(["set -e", ...script].join("\n"), project)).code).toBe(code);
  const report = path.join(project, artifacts.reports.codequality);
  if (issues) expect(JSON.parse(fs.readFileSync(report, "utf8"))).toMatchObject(issues);
  else expect(fs.existsSync(report)).toBe(false);
});

test("the cron job is silent until there is something new, or it cannot run", async () => {
  const [, command] = /^(?:[\d*]+ ){5}(.*)$/m.exec(recipe("cron"));
  expect(command, "cron reads % as a line break").not.toContain("%");
  const HOME = makeVault({ "notes/a.md": note("See [[gone]].") });
  const mail = async () => {
    const { stdout, stderr } = await sh(command, HOME, { HOME });
    return stdout + stderr;
  };

  await sh("rotbench audit --update-baseline ~/notes", HOME, { HOME });
  expect(await mail()).toBe("");

  writeFiles(HOME, { "notes/b.md": note("See [[lost]].", "name: other") });
  const news = await mail();
  expect(news).toContain("[[lost]]");
  expect(news).not.toContain("[[gone]]");

  fs.rmSync(path.join(HOME, "notes"), { recursive: true });
  expect(await mail()).toContain("no such folder");
});
