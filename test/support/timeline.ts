import fs from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { execute } from "./run.ts";
import { validated } from "./schema.ts";
import { tempFolder } from "./vault.ts";

/** What `log` or `diff` prints with `--json` in a recorded vault, validated. */
export async function reportOf({ dir, env }, [command, ...args]) {
  const { code, stdout, stderr } = await execute([command, "--json", ...args], { cwd: dir, env });
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  return validated(command, JSON.parse(stdout));
}

/** A copy of a recorded vault that lacks the payloads, as a git clone does. */
export function cloneOf(vault) {
  const dir = path.join(tempFolder(), "clone");
  fs.cpSync(vault.dir, dir, { recursive: true, filter: (file) => !file.endsWith("/.rotbench/payloads") });
  return { dir, env: vault.env, run: (args) => vault.run(args, { cwd: dir }) };
}
