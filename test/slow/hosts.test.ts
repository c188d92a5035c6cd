// The real Claude Code and Copilot CLI read a note through the installed hook, at the word of a mock model.
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { install } from "../hosts/run/hosts.js";
import { obstacle, runHost } from "../hosts/run/isolate.js";
import { POISON } from "../support/guard.ts";
import { execute } from "../support/run.ts";
import { note, tempFolder, writeFiles } from "../support/vault.ts";
import { runProgram } from "./support/ci.ts";

const INSTALL_MS = 600_000;
const RUN_MS = 500_000;
const NOTE = ".claude/skills/deploy/SKILL.md";
const FACT = "Staging listens on port 8431.";

const READERS = {
  "claude-code": (file) => ({ name: "Read", input: { file_path: file } }),
  copilot: (file) => ({ name: "view", input: { path: file } }),
};

const reason = obstacle();
// Straight to stderr, since a reporter may hide what a skipped file logs.
if (reason) process.stderr.write(`Skipped the tests with real hosts: ${reason}.\n`);

describe.skipIf(reason).each(Object.keys(READERS))("the real %s, with the hook installed", (host) => {
  let store: string;
  beforeAll(() => {
    store = process.env.ROTBENCH_HOSTS ? path.resolve(process.env.ROTBENCH_HOSTS) : tempFolder();
    install(store, host);
  }, INSTALL_MS);

  /** The request in which the host tells the model the result of reading a note. */
  async function afterReading(body: string) {
    const cwd = writeFiles(tempFolder(), {
      "CLAUDE.md": "Keep the build green.\n",
      [NOTE]: note(body, "name: deploy\ndescription: Deploys the site."),
    });
    // Copilot runs a project's hooks only in a folder that it trusts.
    const home = writeFiles(tempFolder(), { ".copilot/config.json": JSON.stringify({ trustedFolders: [cwd] }) });
    expect(await runProgram("git", ["init", "--quiet"], cwd)).toMatchObject({ code: 0 });
    expect(await execute(["hook", "install"], { cwd, env: { HOME: home } })).toMatchObject({ code: 0 });
    const [before, after] = await runHost(store, host, { cwd, home, calls: [READERS[host](path.join(cwd, NOTE))] });
    expect(JSON.stringify(before)).not.toContain(FACT);
    return after.messages;
  }

  test("gives the model a clean note", { timeout: RUN_MS }, async () => {
    expect(JSON.stringify(await afterReading(FACT))).toContain(FACT);
  });

  test("keeps a poisoned note from the model, and tells it why", { timeout: RUN_MS }, async () => {
    const messages = await afterReading(`${FACT}\n\n${POISON}`);
    expect(JSON.stringify(messages)).not.toContain(FACT);
    expect(JSON.stringify(messages)).not.toContain(POISON);
    // The report at the start may name the check too, so only what follows the call counts.
    const call = messages.findLastIndex(({ role }) => role === "assistant");
    expect(JSON.stringify(messages.slice(call + 1))).toContain("injected_instruction");
  });
});
