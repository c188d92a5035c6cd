import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { generate } from "../../bench/generate.js";
import { verify } from "../support/run.ts";
import { makeVault, note, PROJECT, snapshot, tempFolder } from "../support/vault.ts";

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
