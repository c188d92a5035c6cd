import fs from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { expect, test } from "vitest";
import { expectRefusal, finished, rotbench, start, verify } from "../support/run.ts";
import { parseReports } from "../support/schema.ts";
import { makeVault, manyNotes, note } from "../support/vault.ts";

/** Its report is several times what a pipe holds. */
const NOISY = manyNotes(10, note("[[nowhere]]\n".repeat(600)));

test.for([
  [0, NOISY],
  [1, { ...NOISY, "bare.md": "Bare.\n" }],
])("a reader that leaves early causes no complaint, and the exit code stays %i", async ([expected, files]) => {
  const child = start(["verify", "--all", makeVault(files)]);
  await new Promise((resolve) => child.stdout.once("data", resolve).once("end", resolve));
  child.stdout.destroy();
  expect(await finished(child)).toMatchObject({ code: expected, stderr: "" });
});

test.for([["--help"], ["explain"], ["demo"]])("%s is quiet when nobody reads it", async (args) => {
  const child = start(args);
  child.stdout.destroy();
  expect(await finished(child)).toMatchObject({ code: 0, stderr: "" });
});

test("a large report arrives whole through a slow pipe", async () => {
  const dir = makeVault(NOISY);
  const chunks = [];
  for await (const chunk of start(["verify", "--json", dir]).stdout) {
    await pause(chunks.length === 0 ? 500 : 10);
    chunks.push(chunk);
  }
  const [report] = parseReports(Buffer.concat(chunks).toString());
  expect(report.findings).toHaveLength(6000);
  expect(report).toEqual(await verify(dir));
});

test.skipIf(!fs.existsSync("/dev/full"))("a report that cannot be written is no pass", async () => {
  const full = fs.openSync("/dev/full", "w");
  const run = await rotbench(["verify", makeVault({ "a.md": note() })], { stdio: ["ignore", full, "pipe"] });
  fs.closeSync(full);
  expectRefusal(run, /cannot write the report: no space/);
});
