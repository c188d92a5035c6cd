import fs from "node:fs";
import module from "node:module";
import path from "node:path";
import { expect, test } from "vitest";
import { rotbench } from "../support/run.ts";
import { makeVault, PROJECT, tempFolder } from "../support/vault.ts";

const ROTTEN = { "CLAUDE.md": "Follow @docs/gone.md\n" };

/** A copy of the build. Returns its dist/ folder. */
function copyOfBuild() {
  const copy = tempFolder();
  for (const name of ["node_modules", "schema", "package.json"])
    fs.symlinkSync(path.join(PROJECT, name), path.join(copy, name));
  const dist = path.join(copy, "dist");
  fs.cpSync(path.join(PROJECT, "dist"), dist, { recursive: true, filter: (file) => !file.endsWith(".compile-cache") });
  return dist;
}

test("compiled code is cached beside the build, where Node can cache it", async () => {
  const dist = copyOfBuild();
  await rotbench(["--version"], { cli: path.join(dist, "cli.cjs") });
  expect(fs.existsSync(path.join(dist, ".compile-cache"))).toBe("enableCompileCache" in module);
});

test("the report is the same when the compile cache cannot be written", async () => {
  const call = ["audit", "--json", makeVault(ROTTEN)];
  const usual = await rotbench(call);
  expect(usual.report.findings).not.toEqual([]);
  const dist = copyOfBuild();
  fs.writeFileSync(path.join(dist, ".compile-cache"), "not a folder");
  expect(await rotbench(call, { cli: path.join(dist, "cli.cjs") })).toEqual(usual);
});

test("the bundle of `verify` holds no check of `audit`", () => {
  const bundle = (verb) => fs.readFileSync(path.join(PROJECT, `dist/${verb}.cjs`), "utf8");
  expect(["audit", "verify"].filter((verb) => bundle(verb).includes('id:"pasted_residue"'))).toEqual(["audit"]);
});

test("a broken install exits 2, never 1", async () => {
  const dist = copyOfBuild();
  fs.rmSync(path.join(dist, "verify.cjs"));
  const { code, stderr } = await rotbench(["verify", makeVault(ROTTEN)], { cli: path.join(dist, "cli.cjs") });
  expect(stderr).toMatch(/^rotbench: internal error: .*verify\.cjs/);
  expect(code).toBe(2);
});

test.skipIf(!fs.existsSync(path.join(PROJECT, "node_modules/satteri")))(
  "the bundled native parser finds its binary",
  () => {
    const { markdownToMdast } = module
      .createRequire(import.meta.url)("../../dist/packages/satteri.cjs")
      .satteri();
    expect(markdownToMdast("# Title", {}).children).toMatchObject([{ type: "heading" }]);
  },
);

test("the report is the same where the native parser is not installed", async () => {
  const call = ["audit", "--json", "--no-cache", makeVault(ROTTEN)];
  const dist = copyOfBuild();
  fs.rmSync(path.join(dist, "../node_modules"));
  expect(await rotbench(call, { cli: path.join(dist, "cli.cjs") })).toEqual(await rotbench(call));
});
