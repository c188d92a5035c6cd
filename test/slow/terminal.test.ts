import { spawn, spawnSync } from "node:child_process";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import { describe, expect, test } from "vitest";
import { CLI, finished, rotbench, which } from "../support/run.ts";
import { makeVault, note, tempFolder } from "../support/vault.ts";

const ESC = "\x1b";
const MIXED = { "a.md": note("See [[nowhere]] now."), "b.md": "Bare.\n", "c.md": note(), "d.md": note() };

async function shown(files, ...flags) {
  return (await rotbench(["verify", "vault", ...flags], { cwd: path.dirname(makeVault(files)) })).stdout;
}

describe("colour", () => {
  const script = which("script");
  const hasScript = script && /util-linux/.test(spawnSync(script, ["--version"], { encoding: "utf8" }).stdout);

  async function onTerminal(env) {
    const home = tempFolder();
    // On a slow machine, stderr would show a progress bar.
    const child = spawn(script, ["-qec", '"$NODE" "$CLI" verify vault 2>/dev/null', "/dev/null"], {
      cwd: path.dirname(makeVault(MIXED)),
      env: { HOME: home, PATH: home, SHELL: "/bin/sh", TERM: "xterm", NODE: process.execPath, CLI, ...env },
      stdio: ["ignore", "pipe", "pipe"],
    });
    return (await finished(child)).stdout.replaceAll("\r\n", "\n");
  }

  test("is off in a pipe, in CI too", async () => {
    const { stdout } = await rotbench(["verify", makeVault(MIXED)], { env: { TERM: "xterm", CI: "true" } });
    expect(stdout).toContain("ROT DETECTED");
    expect(stdout).not.toContain(ESC);
  });

  test.skipIf(!hasScript)("is on for a terminal, and changes no word", async () => {
    const stdout = await onTerminal({});
    expect(stdout).toContain(`${ESC}[31mROT DETECTED`);
    expect(stripVTControlCharacters(stdout)).toBe(await shown(MIXED));
  });

  test.skipIf(!hasScript).for([{ NO_COLOR: "1" }, { TERM: "dumb" }])("is off for a terminal with %j", async (env) => {
    expect(await onTerminal(env)).toBe(await shown(MIXED));
  });
});
