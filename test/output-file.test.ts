// What --output and --register may replace.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { expectRefusal, rotbench } from "./support/run.ts";
import { makeVault, note, snapshot } from "./support/vault.ts";

const VAULT = { "rotten/a.md": note("See [[gone]]."), "sound/a.md": note(), "empty/x": "" };
const FORMATS = ["text", "json", "sarif", "github", "gitlab", "junit", "markdown", "badge", "html"];

test.for([
  ...FORMATS.map((format) => `audit rotten --format ${format}`),
  ...["text", "json", "badge", "html"].map((format) => `verify rotten --format ${format}`),
  ...["text", "github", "gitlab"].map((format) => `audit sound --format ${format}`),
  "verify sound",
  "audit rotten --update-baseline --format markdown",
  "audit rotten sound --min-score 99 --format markdown",
  "audit rotten sound --min-score 99",
  "audit rotten --update-baseline",
  "audit rotten --min-score 99",
  "audit rotten sound",
  "audit rotten sound --json",
  "inventory sound",
  "inventory empty",
  "inventory sound --json",
  "inventory sound --register",
  "inventory sound --register --json",
])("the report of `%s` is replaced", async (command) => {
  const cwd = makeVault(VAULT);
  const file = path.join(cwd, "out");
  fs.writeFileSync(file, (await rotbench(command.replace("--json", "--json=true").split(" "), { cwd })).stdout);
  expect(fs.statSync(file).size).toBeGreaterThan(0);
  expect(await rotbench(["audit", "sound", "--format", "markdown", "--output", "out"], { cwd })).toMatchObject({
    code: 0,
  });
  expect(fs.readFileSync(file, "utf8")).toMatch(/^<!-- rotbench report -->/);
});

test.for([
  ["package.json", '{"name":"rotbench","version":"1.0.0"}'],
  ["mem.json", '[{"id":"1","text":"Prefers aisle seats."}]'],
  ["empty.json", "[]\n"],
  ["empty.jsonl", "[]\n[]\n"],
  ["mem.jsonl", '{"rotbench_version":"v1.1","findings":[]}\n{"id":"1","text":"Aisle."}\n'],
  ["other.sarif", '{"version":"2.1.0","runs":[{"tool":{"driver":{"name":"eslint"}}}]}'],
  ["tests.xml", '<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="vitest" />\n'],
  ["index.html", "<!doctype html>\n<title>rotbench audit</title>\n"],
  ["config.yaml", "version: 1\n"],
  ["diary.txt", "It said:\n\nMEMORY INTACT\nAudit 100/100 (0 fail / 0 warn, n=1, audit-1)\n"],
  ["key", Buffer.alloc(32, 200)],
] as const)("%s is not, by any of its names", async ([name, content]) => {
  const cwd = makeVault({ ...VAULT, [name]: content });
  fs.linkSync(path.join(cwd, name), path.join(cwd, "hard"));
  fs.symlinkSync(name, path.join(cwd, "soft"));
  const before = snapshot(cwd);
  expectRefusal(await rotbench(["audit", "sound", "--output", name], { cwd }), /is not a report/);
  expectRefusal(await rotbench(["inventory", "--register", "hard"], { cwd }), /is not a report/);
  expectRefusal(await rotbench(["verify", "sound", "--output", `/dev/..${cwd}/soft`], { cwd }), /is a symlink/);
  expect(snapshot(cwd)).toEqual(before);
});

test.for([
  ...FORMATS.map((format) => `audit rotten --format ${format}`),
  "audit sound --format gitlab",
  "inventory sound",
  "inventory sound --register",
])("the report of `%s` is written again, but not once the user has added to it", async (command) => {
  const cwd = makeVault(VAULT);
  const file = path.join(cwd, "out");
  const run = () => rotbench([...command.split(" "), "--output", "out"], { cwd });
  const { code } = await run();
  expect(code).toBeLessThan(2);
  expect((await run()).code).toBe(code);
  const report = fs.readFileSync(file, "utf8");
  for (const edited of [`${report}My own notes\n`, `${report}# Mine\n`, `${report}My own notes\n${report}`]) {
    fs.writeFileSync(file, edited);
    expectRefusal(await run(), /is not a report/);
    expect(fs.readFileSync(file, "utf8")).toBe(edited);
  }
});

test("a Markdown report with a note among its findings is kept", async () => {
  const cwd = makeVault(VAULT);
  const { stdout } = await rotbench(["audit", "rotten", "--format", "markdown"], { cwd });
  fs.writeFileSync(path.join(cwd, "r.md"), stdout.replace("\n  - ", "\n  - Ask Ines about this one.\n  - "));
  expectRefusal(await rotbench(["audit", "rotten", "--output", "r.md"], { cwd }), /is not a report/);
});

test("the store that is audited is never replaced, even if it reads as a report", async () => {
  const cwd = makeVault({ "mem.json": "[]\n" });
  expectRefusal(
    await rotbench(["audit", "mem.json", "--output", "./mem.json"], { cwd }),
    /the store that is being read/,
  );
});

test("nor is the baseline that the same run wrote", async () => {
  const cwd = makeVault(VAULT);
  const { code } = await rotbench(["audit", "rotten", "--update-baseline", "--baseline=b.json", "--output=b.json"], {
    cwd,
  });
  expect([code, JSON.parse(fs.readFileSync(path.join(cwd, "b.json"), "utf8")).format]).toEqual([
    2,
    "rotbench-baseline",
  ]);
});

test("--update-baseline replaces no file that only quotes a baseline", async () => {
  const cwd = makeVault({ ...VAULT, "a.md": 'Ours is `{ "format": "rotbench-baseline", "version": 1 }`.\n' });
  expectRefusal(await rotbench(["audit", "sound", "--update-baseline", "--baseline=a.md"], { cwd }), /not overwritten/);
});
