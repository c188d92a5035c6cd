import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { expect, test } from "vitest";
import { POISON } from "../support/guard.ts";
import { recordedVault } from "../support/history.ts";
import { audit, findings } from "../support/run.ts";
import { tempFolder, writeFiles } from "../support/vault.ts";

const SETTINGS = ".claude/settings.json";

const settingsIn = (dir, file = SETTINGS) => JSON.parse(fs.readFileSync(`${dir}/${file}`, "utf8").trim());

function runInstalled(dir, event, env) {
  const { command } = settingsIn(dir).hooks[event.hook_event_name].at(-1).hooks[0];
  return spawnSync("/bin/sh", ["-c", command], {
    input: JSON.stringify({ cwd: dir, ...event }),
    env,
    encoding: "utf8",
  });
}

test("the installed command runs with no PATH, blocks, and records with the key that install enrolled", async () => {
  const vault = await recordedVault({ files: { "a.md": "Port 80.\n" } });
  const env = { ...vault.env, HOME: tempFolder() };
  const keyless = await vault.run(["hook", "install"], { env: { HSM_SIGNING_KEY: "" } });
  expect(keyless.stderr).toContain("rotbench enrol");
  await vault.run(["hook", "install", "--writer", `${env.HOME}/it's a $key`, "--signer", vault.signer], { env });
  const write = (hook_event_name, content) =>
    runInstalled(vault.dir, { hook_event_name, tool_name: "Write", tool_input: { file_path: "a.md", content } }, env);
  expect(write("PreToolUse", POISON)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("injected_instruction"),
  });
  writeFiles(vault.dir, { "a.md": "Port 81.\n" });
  expect(write("PostToolUse", "Port 81.\n")).toMatchObject({ status: 0, stdout: "" });
  expect(findings(await audit(vault.dir))).toEqual([]);
});
