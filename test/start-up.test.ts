import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { rotbench } from "./support/run.ts";
import { makeVault, PROJECT, tempFolder } from "./support/vault.ts";

const ROTTEN = { "CLAUDE.md": "Follow @docs/gone.md\n" };

/** A copy of the build, with `change` made to each file whose name ends in `ending`. */
function changedBuild(ending, change) {
  const copy = tempFolder();
  for (const name of ["node_modules", "schema", "package.json"])
    fs.symlinkSync(path.join(PROJECT, name), path.join(copy, name));
  const dist = path.join(copy, "dist");
  fs.cpSync(path.join(PROJECT, "dist"), dist, { recursive: true });
  const files = fs.readdirSync(dist).filter((name) => name.endsWith(ending));
  expect(files).not.toEqual([]);
  for (const name of files) change(path.join(dist, name));
  return path.join(dist, "cli.cjs");
}

test.for([
  ["missing", (file) => fs.rmSync(file)],
  ["not V8's", (file) => fs.writeFileSync(file, "x".repeat(5000))],
])("the report is the same when the bytecode is %s", async ([, change]) => {
  const call = ["audit", "--json", makeVault(ROTTEN)];
  const usual = await rotbench(call);
  expect(usual.report.findings).not.toEqual([]);
  expect(await rotbench(call, { cli: changedBuild(".v8", change) })).toEqual(usual);
});

test("a broken install exits 2, never 1", async () => {
  const { code, stderr } = await rotbench(["verify", makeVault(ROTTEN)], { cli: changedBuild("main.cjs", fs.rmSync) });
  expect(stderr).toMatch(/^rotbench: internal error: .*main\.cjs/);
  expect(code).toBe(2);
});
