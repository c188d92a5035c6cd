import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { beforeAll, expect, test } from "vitest";
import { findings, finished, rotbench, verify } from "../support/run.ts";
import { validated } from "../support/schema.ts";
import { makeVault, note, PROJECT, tempFolder, writeFiles } from "../support/vault.ts";

const ROTTEN = { "distilled/a.md": note("- port: 80"), "b.md": note("[[x]] and `[[y]]`") };
let consumer = "";
let installed = "";

/** Runs a program that must succeed, as from a plain shell and not from inside `npm test`. */
async function succeed(program, args, cwd) {
  const fromNpm = /^npm_(package_|lifecycle_|config_local_prefix$)/;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !fromNpm.test(name)));
  const { code, stdout, stderr } = await finished(spawn(program, args, { cwd, env }));
  expect(code, stdout + stderr).toBe(0);
  return stdout;
}

beforeAll(async () => {
  // Packing rebuilds dist/, which other tests are running, so it happens in a copy.
  const copy = tempFolder();
  const leftOut = new Set(
    [".git", "dist", "node_modules", "test/slow/node_modules"].map((name) => path.join(PROJECT, name)),
  );
  fs.cpSync(PROJECT, copy, { recursive: true, filter: (source) => !leftOut.has(source) });
  fs.symlinkSync(path.join(PROJECT, "node_modules"), path.join(copy, "node_modules"));
  const packed = tempFolder();
  await succeed("npm", ["pack", "--silent", "--pack-destination", packed], copy);

  consumer = writeFiles(tempFolder(), { "package.json": '{ "private": true, "type": "module" }' });
  const tarball = path.join(packed, fs.readdirSync(packed)[0]);
  await succeed("npm", ["install", "--prefer-offline", "--no-audit", "--no-fund", tarball], consumer);
  installed = path.join(consumer, "node_modules/rotbench");
});

test("the installed command runs the demo", async () => {
  const stdout = await succeed(path.join(consumer, "node_modules/.bin/rotbench"), ["demo"], consumer);
  expect(stdout).toMatch(/MEMORY INTACT.*ROT DETECTED/s);
});

test("the installed command verifies a vault, with either parser", async () => {
  const cli = path.join(consumer, "node_modules/.bin/rotbench");
  for (const env of [{}, { ROTBENCH_PARSER: "remark" }]) {
    const { code, report } = await rotbench(["verify", "--deep", "--json", makeVault(ROTTEN)], { cli, env });
    expect(findings(report)).toEqual(["warn broken_link b.md", "fail uncited_claim distilled/a.md"]);
    expect(code).toBe(1);
  }
});

test("the installed library gives the same report", async () => {
  const dir = makeVault(ROTTEN);
  writeFiles(consumer, {
    "use.js": 'import { verify } from "rotbench"; console.log(JSON.stringify(await verify(process.argv[2])));',
  });
  const stdout = await succeed(process.execPath, ["use.js", dir], consumer);
  expect(validated("report", JSON.parse(stdout))).toEqual(await verify(dir));
});

test("the schemas resolve by name", async () => {
  const script = 'require("rotbench/schema/report.schema.json").title';
  expect(await succeed(process.execPath, ["--print", script], consumer)).toBe("RotBench report\n");
});

test("the package holds every conformance case, hidden files included, and no sources", () => {
  const list = (root) => fs.readdirSync(path.join(root, "fixtures"), { recursive: true }).sort();
  expect(list(installed)).toEqual(list(PROJECT));
  expect(fs.readdirSync(installed).filter((name) => ["src", "test"].includes(name))).toEqual([]);
});

test("the package is a marketplace with the whole plugin", () => {
  const list = (root) =>
    [".claude-plugin", "plugin"].map((name) => fs.readdirSync(path.join(root, name), { recursive: true }).sort());
  expect(list(installed)).toEqual(list(PROJECT));
});

test("the types resolve under strict settings, without Node's", async () => {
  const compilerOptions = { strict: true, module: "nodenext", skipLibCheck: false, types: [], lib: ["es2022"] };
  writeFiles(consumer, {
    "tsconfig.json": JSON.stringify({ compilerOptions, files: ["typed.ts"] }),
    "typed.ts": `
      import { type Finding, type Report, RotbenchError, type VerifyOptions, verify } from "rotbench";
      const options: VerifyOptions = { deep: true, signer: "key", today: "2026-06-01" };
      const report: Report = await verify(".", options);
      export const levels: ("fail" | "warn")[] = report.findings.map((finding: Finding) => finding.level);
      export const error: Error = new RotbenchError("x");
      // @ts-expect-error: this would compile if the types had fallen back to any.
      export const score: string = (await verify(".")).score;
    `,
  });
  const tsc = path.join(PROJECT, "node_modules/typescript/bin/tsc");
  expect(await succeed(process.execPath, [tsc, "--noEmit"], consumer)).toBe("");
});

test("the install takes at most 30 MB of disk", () => {
  const modules = path.join(consumer, "node_modules");
  const blocks = fs
    .readdirSync(modules, { recursive: true })
    .map((name) => fs.lstatSync(path.join(modules, name)).blocks);
  expect(blocks.reduce((sum, each) => sum + each) * 512).toBeLessThanOrEqual(30e6);
});

test("every bundled package loads with nothing installed beside it, and has its licence", async () => {
  const script = `for (const file of fs.readdirSync(".")) {
    for (const [name, load] of Object.entries(require("./" + file))) if (load()) console.log(name);
  }`;
  const names = await succeed(process.execPath, ["--eval", script], path.join(installed, "dist/packages"));
  expect(names.split("\n")).toEqual(expect.arrayContaining(["yaml", "stdnum", "zod"]));
  const notices = fs.readFileSync(path.join(installed, "dist/THIRD-PARTY-LICENSES.txt"), "utf8").split("\n");
  expect(notices).toEqual(expect.arrayContaining(names.match(/^(?:@[^/]+\/)?[^/\n]+/gm)));
});

test("an install from git compiles nothing, and no lockfile names a registry", () => {
  const entries = (file) => Object.entries(JSON.parse(fs.readFileSync(path.join(PROJECT, file), "utf8")).packages);
  const [own, slow] = [entries("package-lock.json"), entries("test/slow/package-lock.json")];
  // esbuild's script only checks its prebuilt binary.
  expect(own.filter(([, entry]) => entry.hasInstallScript).map(([name]) => name)).toEqual(["node_modules/esbuild"]);
  expect([...own, ...slow].filter(([, entry]) => entry.resolved)).toEqual([]);
});
