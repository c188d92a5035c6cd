import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { rotbench, TODAY } from "./support/run.ts";
import { validated } from "./support/schema.ts";
import { makeVault, PROJECT, writeFiles } from "./support/vault.ts";

const run = (cwd, ...flags) => rotbench(["audit", "--today", TODAY, ...flags], { cwd });

async function accepted(files) {
  const dir = makeVault(files);
  await run(dir, "--update-baseline");
  return dir;
}

test.for([
  ["a baseline", true, ["--max-warnings", "0"]],
  ["a baseline", true, ["--min-score", "100"]],
  ["no baseline", false, ["--max-warnings", "0"]],
])("with %s, every report says that the gate failed when the exit code does", async ([, hasBaseline, flags]) => {
  const dir = await (hasBaseline ? accepted : makeVault)({ "a.md": "[x](gone.md)\n" });
  writeFiles(dir, { "b.md": "[y](lost.md)\n" });
  const shown = async (format) => {
    const { code, stdout } = await run(dir, "--format", format, ...flags);
    expect(code).toBe(1);
    return stdout;
  };
  for (const format of ["text", "markdown", "html", "github", "badge"])
    expect((await shown(format)).match(/gate (?:passed|failed)/i)?.[0].toLowerCase(), format).toBe("gate failed");
  expect(JSON.parse(await shown("json")).gate).toMatchObject({ ok: false, why: expect.stringContaining(flags[0]) });
  expect(JSON.parse(await shown("sarif")).runs[0].properties.scores[0].gate.ok).toBe(false);
});

const port = (number) => `The billing service listens on\nport ${number}.\n`;
const TAGGED = "Releases are tagged by hand after the smoke tests pass.\n";
const cards = (second) => `Visa card 4929 1735 0482 6616.\n\nVisa card ${second}.\n`;

test.for([
  ["the other note of a conflict", { "a.md": port(8080), "b.md": port(9090) }, { "b.md": null, "c.md": port(9090) }],
  ["the other value of a conflict", { "a.md": port(8080), "b.md": port(9090) }, { "b.md": port(6666) }],
  ["the first value of a conflict", { "a.md": port(8080), "b.md": port(9090) }, { "a.md": port(6666) }],
  ["the copy of a duplicate", { "a.md": TAGGED, "b.md": TAGGED }, { "b.md": null, "c.md": TAGGED }],
  ["a second card", { "a.md": cards("4539 1488 0343 6467") }, { "a.md": cards("4556 7375 8689 9855") }],
])("a baseline does not accept a swap of %s", async ([, files, swapped]) => {
  const dir = await accepted(files);
  validated("baseline", JSON.parse(fs.readFileSync(path.join(dir, ".rotbench/baseline.json"), "utf8")));
  writeFiles(dir, Object.fromEntries(Object.entries(files).map(([file, text]) => [file, `\n\n${text}`])));
  expect((await run(dir, "--max-warnings", "0")).code).toBe(0);
  for (const [file, text] of Object.entries(swapped))
    text === null ? fs.rmSync(path.join(dir, file)) : writeFiles(dir, { [file]: text });
  expect((await run(dir, "--max-warnings", "0")).code).toBe(1);
});

test("the frozen baseline of version 2 accepts its vault, and so does version 1, which has no sides", async () => {
  const dir = makeVault();
  fs.cpSync(path.join(PROJECT, "test/samples/baseline-v2"), dir, { recursive: true });
  const passed = { code: 0, report: { gate: { baseline: { accepted: 2 } } } };
  expect(await run(dir, "--json", "--max-warnings", "0")).toMatchObject(passed);
  const file = path.join(dir, ".rotbench/baseline.json");
  const { format, findings } = JSON.parse(fs.readFileSync(file, "utf8"));
  fs.writeFileSync(file, JSON.stringify({ format, version: 1, findings: findings.map(({ sides, ...rest }) => rest) }));
  expect(await run(dir, "--json", "--max-warnings", "0")).toMatchObject(passed);
});

test("an update does not overwrite a note that quotes a baseline", async () => {
  const dir = makeVault({ "a.md": 'It starts with `{"format": "rotbench-baseline", "version": 1`.\n' });
  expect((await run(dir, "--update-baseline", "--baseline", "a.md")).code).toBe(2);
});
