import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { generate } from "../../bench/generate.js";
import { blocksOf } from "../support/doc-examples.ts";
import { CLI, verify } from "../support/run.ts";
import { makeVault, note, PROJECT, snapshot, tempFolder, writeFiles } from "../support/vault.ts";
import { needPrograms, runProgram } from "./support/ci.ts";

function generated(count, options = {}) {
  const dir = tempFolder();
  return { dir, ...generate(dir, count, options) };
}

const contents = ({ dir }) => snapshot(dir).map(({ name, bytes }) => [name, bytes]);

test("the same seed gives the same bytes, and another seed other bytes", () => {
  const first = contents(generated(40, { seed: 7 }));
  expect(contents(generated(40, { seed: 7 }))).toEqual(first);
  expect(contents(generated(40, { seed: 8 }))).not.toEqual(first);
});

test.each([
  { small: false, least: 4000, most: 6500 },
  { small: true, least: 250, most: 400 },
])("a generated vault is mostly sound (small: $small)", async ({ small, least, most }) => {
  const { dir, bytes } = generated(400, { small });
  expect(bytes / 400).toBeGreaterThan(least);
  expect(bytes / 400).toBeLessThan(most);
  const report = await verify(dir);
  expect(report.notes).toBe(400);
  expect(report.score).toBeGreaterThanOrEqual(95);
});

test("the generator refuses a folder that holds anything", () => {
  expect(() => generate(makeVault({ "a.md": note() }), 5)).toThrow(/not empty/);
});

test("the benchmark leaves a real vault alone, cleans up, and gives a failed run no time", () => {
  const [dir, scratch] = [makeVault({ "a.md": note() }), tempFolder()];
  const before = snapshot(dir);
  const { status, stdout } = spawnSync(
    process.execPath,
    [path.join(PROJECT, "bench/run.js"), "--json", "--runs", "1", "--vault", dir, "--against", "true"],
    { encoding: "utf8", env: { ...process.env, TMPDIR: scratch } },
  );
  const { rows } = JSON.parse(stdout);
  expect(rows[0]).toMatchObject({ job: "verify", seconds: expect.any(Number), peakBytes: expect.any(Number) });
  expect(rows).toContainEqual({ job: "other scorer", error: "exit 0 with no report" });
  expect(status).toBe(2);
  expect(snapshot(dir)).toEqual(before);
  expect(fs.readdirSync(scratch)).toEqual([]);
});

test("the benchmark of the editor gives a ratio for each job", () => {
  const args = [path.join(PROJECT, "bench/run.js"), "--lsp", "--json", "--runs", "1", "--notes", "20"];
  const { rows } = JSON.parse(spawnSync(process.execPath, args, { encoding: "utf8" }).stdout);
  expect(rows).toMatchObject([{ ratio: expect.any(Number) }, { ratio: expect.any(Number) }]);
});

const DOCUMENTED = blocksOf("docs/reference/performance.md").flatMap(({ lang, value }) =>
  lang === "sh" ? value.split("\n") : [],
);
const isFleet = (line) => line.startsWith("parallel ");

// Most of these take minutes at any size. --help stops the script once it has checked its options.
test.for(DOCUMENTED.filter((line) => !isFleet(line)))("the benchmark takes the options of: %s", async (line) => {
  const cwd = makeVault({ "DIR/a.md": note() });
  const command = line.replace(/^npm run bench(?: --)?/, 'node "$SCRIPT" --help');
  const run = await runProgram("/bin/sh", ["-c", command], cwd, {
    SCRIPT: path.join(PROJECT, "bench/run.js"),
    INIT_CWD: cwd,
  });
  expect(run).toMatchObject({ code: 0, stderr: "" });
});

test("the manual's line for a fleet gives each vault's report and exit code", async ({ skip }) => {
  needPrograms(skip, "parallel", "jq");
  const cwd = writeFiles(tempFolder(), {
    "sound/CLAUDE.md": "Tag each release.\n",
    "rotten one/CLAUDE.md": "Follow @docs/gone.md first.\n",
    "vaults.txt": "sound\nrotten one\n",
  });
  fs.writeFileSync(path.join(cwd, "rotbench"), `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`, {
    mode: 0o755,
  });
  const variables = { PATH: cwd + path.delimiter + process.env.PATH, HOME: tempFolder() };
  await runProgram("bash", ["-c", `${DOCUMENTED.find(isFleet)}; exit`], cwd, variables);
  const rows = (name) =>
    fs
      .readFileSync(path.join(cwd, name), "utf8")
      .trim()
      .split("\n")
      .sort()
      .map((row) => row.split("\t"));
  expect(rows("fleet.tsv").map(([vault, report]) => [vault, JSON.parse(report).ok])).toEqual([
    ["rotten one", false],
    ["sound", true],
  ]);
  expect(rows("fleet.log").map((cells) => cells[6])).toEqual(["0", "1", "Exitval"]);
});
