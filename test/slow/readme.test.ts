import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { blocksOf, readPage, testExamples } from "../support/doc-examples.ts";
import { commitFiles } from "../support/project.ts";
import { PROJECT, writeFiles } from "../support/vault.ts";
import { runProgram } from "./support/ci.ts";

testExamples("README.md", async ({ home, cwd, sh, run, code }) => {
  commitFiles(cwd, {
    "CLAUDE.md": "Sessions are checked in `src/auth.ts`.\n",
    "src/auth.ts": "auth();\n",
    "memory/backups.md": "---\nname: backups\n---\nBackups run nightly.\n",
  });
  commitFiles(cwd, { "src/auth.ts": null, "src/login.ts": "auth();\n" });
  await run();

  fs.mkdirSync(path.join(home, "node_modules"));
  fs.symlinkSync(PROJECT, path.join(home, "node_modules/rotbench"));
  writeFiles(home, { "use.mjs": `${code("js")}console.log(JSON.stringify({ findings, ok, score }));\n` });
  expect(JSON.parse(await sh("node ../use.mjs"))).toMatchObject({
    findings: expect.arrayContaining([expect.objectContaining({ check: "dead_code_reference" })]),
    ok: true,
    score: 100,
  });
});

// `npm ci` would replace the packages under the running tests, and `npm test` is a step of CI already.
test("after the README's install, the demo runs, and the tests are those of CI", async () => {
  const { value } = blocksOf("README.md").find(({ meta }) => meta === "test=slow/readme");
  const [demo, ...others] = value.split("\n").map((line) => /^npm ci && (.*?) *(?:#.*)?$/.exec(line)[1]);
  expect(await runProgram("/bin/sh", ["-c", demo], PROJECT)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/MEMORY INTACT.*ROT DETECTED/s),
  });
  expect(readPage(".ci/run").split("\n")).toEqual(expect.arrayContaining(["npm ci", ...others]));
});
