// Runs the commands of docs/guides/gate-pull-requests.md and docs/reference/ci.md as they are written.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { commitAll, commitFiles, git } from "../support/project.ts";
import { CLI } from "../support/run.ts";
import { makeVault, note, tempFolder, writeFiles } from "../support/vault.ts";
import { recipe, runProgram } from "./support/ci.ts";

const ROTTEN = "# Project\n\nFollow @docs/gone.md first.\n";

const bin = tempFolder();
fs.writeFileSync(path.join(bin, "rotbench"), `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`, { mode: 0o755 });

function sh(script, cwd, variables = {}) {
  return runProgram("/bin/sh", ["-c", script], cwd, { PATH: bin + path.delimiter + process.env.PATH, ...variables });
}

test("an audit of everything ends in a gate that only something new closes", async () => {
  const project = makeVault({ "CLAUDE.md": ROTTEN });
  commitAll(project);
  const lines = recipe("Audit everything").trim().split("\n");
  const runs = [];
  for (const line of lines) runs.push(await sh(line, project));
  expect(runs.filter(({ code }) => code > 1)).toEqual([]);
  expect([runs[0].code, runs.at(-1).code]).toEqual([1, 0]);
  expect(git(project, "status", "--porcelain")).toBe("A  .rotbench/baseline.json\n?? report.html");

  writeFiles(project, { "CLAUDE.md": `${ROTTEN}\nThen follow @docs/lost.md too.\n` });
  expect(await sh(lines.at(-1), project)).toMatchObject({ code: 1, stdout: expect.stringContaining("lost.md") });
});

/** A clone of a project with older rot, on a branch that renames a file which memory names. */
function branchWithRename() {
  const [project, origin, clone] = [makeVault(), tempFolder(), tempFolder()];
  git(project, "init", "--initial-branch=main");
  commitFiles(project, {
    "CLAUDE.md": `${ROTTEN}\nSessions are checked in \`src/auth.ts\`.\n`,
    "src/auth.ts": "auth();\n",
  });
  git(origin, "clone", "--bare", project, ".");
  git(clone, "clone", origin, ".");
  git(clone, "switch", "--create", "topic");
  commitFiles(clone, { "src/auth.ts": null, "src/session.ts": "auth();\n" });
  return clone;
}

test("the comment step gives gh the Markdown report", async () => {
  const [{ run, env }] = parse(recipe("Comment on the pull request"));
  expect(env.REPORT).toContain("outputs.markdown-file");
  const { stdout } = await sh(`gh() { printf '%s\\n' "$@"; }; ${run}`, tempFolder(), {
    PULL_REQUEST: "7",
    REPORT: "a b.md",
  });
  expect(stdout.split("\n").slice(0, 5)).toEqual(["pr", "comment", "7", "--body-file", "a b.md"]);
});

test.for(["CI_MERGE_REQUEST_DIFF_BASE_SHA", "CI_MERGE_REQUEST_TARGET_BRANCH_SHA"])(
  "on a merge request, the GitLab job reports what is new since %s",
  async (variable) => {
    const { script, artifacts } = parse(recipe("GitLab")).rotbench;
    const clone = branchWithRename();
    const base = { CI_MERGE_REQUEST_DIFF_BASE_SHA: "HEAD", [variable]: git(clone, "rev-parse", "origin/main") };
    expect((await sh(["set -e", ...script].join("\n"), clone, base)).code).toBe(1);
    const issues = JSON.parse(fs.readFileSync(path.join(clone, artifacts.reports.codequality), "utf8"));
    expect(issues).toMatchObject([{ check_name: "dead_code_reference" }]);
  },
);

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
