// Runs the Action, and the workflow of docs/guides/gate-pull-requests.md and docs/reference/ci.md.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { commitAll, git } from "../support/project.ts";
import { rotbench } from "../support/run.ts";
import { makeVault, note, PROJECT, tempFolder, writeFiles } from "../support/vault.ts";
import { needPrograms, plainCheckout, recipe, runProgram, section } from "./support/ci.ts";
import { ACTION, builtAction, useAction } from "./support/runner.ts";

const ROTTEN = "# Project\n\nFollow @docs/gone.md first.\n";
const NO_VERDICT = {
  "exit-code": "2",
  verdict: "",
  score: "",
  ok: "",
  "sarif-file": "",
  "json-file": "",
  "markdown-file": "",
};
const readJson = (file) => JSON.parse(fs.readFileSync(file, "utf8"));

const BUILT = builtAction();

function repository(files) {
  const dir = makeVault(files);
  commitAll(dir);
  return dir;
}

/** A PATH on which `name` only fails. */
function pathWithBroken(name) {
  const bin = tempFolder();
  fs.writeFileSync(path.join(bin, name), "#!/bin/sh\nexit 1\n", { mode: 0o755 });
  return { PATH: bin + path.delimiter + process.env.PATH };
}

test("from a plain checkout, it builds itself, fails on rot and leaves every report", async () => {
  const workspace = repository({ "agent/CLAUDE.md": ROTTEN, "package.json": "{}" });
  const job = await useAction(plainCheckout(), workspace, { vault: "agent" }, { NODE_ENV: "production" });

  expect(job.code, job.log).toBe(1);
  expect(job.outputs).toMatchObject({ "exit-code": "1", verdict: "ROT DETECTED", score: "0", ok: "false" });
  expect(job.log).toContain("3 | Follow @docs/gone.md first.");
  expect(job.commands).toContainEqual(expect.stringMatching(/^::error file=agent\/CLAUDE.md,line=3,.*dead_import::/));
  expect(job.summary).toMatch(/ROT DETECTED.*dead_import/s);
  expect(readJson(job.outputs["json-file"]).findings).toMatchObject([{ check: "dead_import" }]);
  expect(readJson(job.outputs["sarif-file"]).runs[0].results).toMatchObject([
    { locations: [{ physicalLocation: { artifactLocation: { uri: "agent/CLAUDE.md" } } }] },
  ]);
  expect(git(workspace, "status", "--porcelain", "--ignored")).toBe("");
}, 300_000);

test("with no inputs it audits the workspace, and a baseline opens the gate but not the score", async () => {
  const workspace = repository({ "CLAUDE.md": ROTTEN });
  await rotbench(["audit", "--update-baseline", workspace]);
  const job = await useAction(BUILT, workspace, {}, pathWithBroken("npm"));
  expect(job).toMatchObject({
    code: 0,
    outputs: { "exit-code": "0", verdict: "MEMORY INTACT", score: "0", ok: "false" },
  });
  expect(job.commands).toEqual([expect.stringMatching(/^::notice /)]);
});

test("a code project with no memory is exit 2, unless that is allowed", async () => {
  const workspace = repository({ "README.md": "# Kiln\n", "go.mod": "module kiln\n", "main.go": "package main\n" });
  const refused = await useAction(BUILT, workspace, {});
  expect(refused).toMatchObject({
    code: 2,
    outputs: NO_VERDICT,
    commands: [expect.stringContaining("no agent memory")],
  });
  const allowed = await useAction(BUILT, workspace, { "allow-no-memory": true });
  expect(allowed).toMatchObject({ code: 0, outputs: { ...NO_VERDICT, "exit-code": "0" }, commands: [] });
});

test("`deep` means verify, and checks the signature", async () => {
  const job = await useAction(BUILT, PROJECT, { vault: "breakit/edited-after-signing/vault", deep: true });
  expect(readJson(job.outputs["json-file"])).toMatchObject({
    rotbench_version: expect.stringMatching(/^v1/),
    findings: [{ check: "provenance_integrity" }],
  });
});

test("a missed threshold fails a vault that is intact", async () => {
  const workspace = repository({ "a.md": note("[[gone]]") });
  const job = await useAction(BUILT, workspace, { command: "verify", "min-score": 100, "max-warnings": 5 });
  expect(job).toMatchObject({ code: 1, outputs: { "exit-code": "1", ok: "true" } });
  expect(job.commands).toContainEqual(expect.stringMatching(/^::error .*below --min-score 100/));
});

test("odd inputs stay one argument each, and a note cannot command the runner", async () => {
  const odd = `--help "a" 'b' $(touch made) \`touch made\`; * %0A\n::warning::planted\nok=true`;
  const [vault, baseline, config, sarif] = ["", ".json", ".yaml", ".sarif"].map((end) => odd + end);
  const workspace = repository({ [config]: "version: 1\n", [`${vault}/CLAUDE.md`]: "# Project\n" });
  await rotbench(["audit", "--update-baseline", `--baseline=${baseline}`, "--", vault], { cwd: workspace });
  writeFiles(workspace, { [`${vault}/CLAUDE.md`]: "::warning::planted ##[warning]planted @docs/gone.md first.\n" });
  const before = fs.readdirSync(workspace);

  const job = await useAction(BUILT, workspace, { vault, baseline, config, "sarif-file": sarif });
  expect(job.outputs, job.log).toMatchObject({ "exit-code": "1", ok: "false" });
  expect(job.outputs["sarif-file"]).toBe(path.join(workspace, sarif));
  expect(job.log).toContain("##\\x5bwarning]planted");
  expect(job.commands.map((line) => /^::\w+ \w+=/.exec(line)?.[0])).toEqual(["::error file=", "::notice title="]);
  expect(fs.readdirSync(workspace).sort()).toEqual([...before, sarif].sort());
});

test.for([
  [{ vault: "100%\n::warning::x" }, "100%25\\n::warning::x: no such folder"],
  [{ vault: "" }, "the folder's name is empty"],
  [{ command: "sign" }, "the input command must be audit or verify"],
  [{ deep: "yes" }, "the input deep must be true or false"],
  [{ command: "audit", deep: true }, "the input deep is for verify"],
  [{ command: "verify", baseline: "b.json" }, "the input baseline is for audit"],
  [{ command: "verify", since: "main" }, "the input since is for audit"],
  [{ since: "--all" }, "the input since must be auto, off or a ref"],
  [{ since: "main" }, "--since needs git"],
  [{ "min-score": "1 --help" }, '--min-score must be a whole number up to 100, not "1 --help"'],
  [{ "max-warnings": "$(id)" }, '--max-warnings must be a whole number, not "$(id)"'],
  [{ layout: "--x" }, '"--x"'],
  [{ spec: "--x" }, '"--x"'],
  [{ signer: "--x" }, "--x"],
])("%j ends with exit 2, and no verdict", async ([inputs, why]) => {
  const job = await useAction(BUILT, makeVault({ "CLAUDE.md": ROTTEN }), inputs);
  expect(job).toMatchObject({ code: 2, outputs: NO_VERDICT, commands: [expect.stringContaining(why)] });
  expect(job.summary).toContain("could not do the job");
});

test.for([
  ["node", "needs Node 20.19"],
  ["npm", "could not be built"],
])("a failure of %s is exit 2, not rot", async ([program, why]) => {
  const unbuilt = tempFolder();
  fs.cpSync(path.join(PROJECT, "action"), path.join(unbuilt, "action"), { recursive: true });
  const job = await useAction(unbuilt, makeVault(), {}, pathWithBroken(program));
  expect(job).toMatchObject({ code: 2, outputs: NO_VERDICT });
  expect(job.commands.at(-1)).toMatch(new RegExp(`^::error .*${why}`));
});

test("no expression is pasted into a script, and every input and output is documented", () => {
  for (const { run } of ACTION.runs.steps) expect(run).not.toContain("${{");
  const documented = [...section("The Action's inputs and outputs").matchAll(/^\| `([\w-]+)`/gm)].map(
    ([, name]) => name,
  );
  expect(documented.sort()).toEqual([ACTION.inputs, ACTION.outputs].flatMap(Object.keys).sort());
});

test("actionlint passes the Action, our workflows and the documented one", async ({ skip }) => {
  needPrograms(skip, "actionlint", "shellcheck");
  // actionlint reads an action only through a workflow that uses it by path.
  const steps = (recipe("Comment on the pull request") + recipe("Code scanning")).replace(/^(?=.)/gm, "      ");
  const workflow = recipe("GitHub Actions").replace(/OWNER\/rotbench@\S+/, "./") + steps;
  const checkout = writeFiles(plainCheckout(), { ".github/workflows/documented.yml": workflow });
  git(checkout, "init");
  expect(await runProgram("actionlint", [], checkout)).toEqual({ code: 0, stdout: "", stderr: "" });

  writeFiles(checkout, { ".github/workflows/documented.yml": workflow.replace("max-warnings", "max-warning") });
  expect((await runProgram("actionlint", [], checkout)).stdout).toContain('input "max-warning" is not defined');
});

test("shellcheck passes the Action's steps and our scripts", async ({ skip }) => {
  needPrograms(skip, "shellcheck");
  const steps = writeFiles(tempFolder(), { "steps.sh": ACTION.runs.steps.map(({ run }) => run).join("\n") });
  const scripts = [path.join(steps, "steps.sh"), "action/start.sh", ".ci/run", ".ci/tools"];
  const run = await runProgram("shellcheck", ["--shell=bash", "--enable=quote-safe-variables", ...scripts], PROJECT);
  expect(run).toEqual({ code: 0, stdout: "", stderr: "" });
});
