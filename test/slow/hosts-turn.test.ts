// The real hosts end a turn that broke memory, with the hook installed in each way, at the word of a mock model.
import fs from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { install } from "../hosts/run/hosts.js";
import { obstacle, runHost, runHostCommand } from "../hosts/run/isolate.js";
import { blocksOf } from "../support/doc-examples.ts";
import { commitAll } from "../support/project.ts";
import { CLI, execute } from "../support/run.ts";
import { PROJECT, tempFolder, writeFiles } from "../support/vault.ts";

const INSTALL_MS = 600_000;
const RUN = { timeout: 500_000 };
const TOLD = "broke 1 thing that memory says";
const END_OF_TURN = null;
/** The arguments of the commands in the docs, with this checkout as the installed package. */
const INSTALL_PLUGIN = blocksOf("docs/reference/hook.md")
  .find(({ meta }) => meta === "test=slow/hosts-turn")
  .value.split("\n")
  .map((line) => line.match(/(?<= )(?:"[^"]+"|\S+)/g))
  .map((words) => words.map((word) => (word === '"$(npm root --global)/rotbench"' ? PROJECT : word)));

const TOOLS = {
  "claude-code": {
    args: ["--allowedTools", "Bash,Read,Edit,Skill"],
    bash: (command) => ({ name: "Bash", input: { command } }),
    edit: (file_path, old_string, new_string) => [
      { name: "Read", input: { file_path } },
      { name: "Edit", input: { file_path, old_string, new_string } },
    ],
  },
  copilot: {
    args: ["--allow-all-tools"],
    bash: (command) => ({ name: "bash", input: { command, description: "Run it" } }),
    edit: (path, old_str, new_str) => [{ name: "edit", input: { path, old_str, new_str } }],
  },
};

let store: string;
beforeAll(() => {
  if (obstacle()) return;
  store = process.env.ROTBENCH_HOSTS ? path.resolve(process.env.ROTBENCH_HOSTS) : tempFolder();
  for (const host of Object.keys(TOOLS)) install(store, host);
}, INSTALL_MS);

async function project(host, ways) {
  const cwd = writeFiles(tempFolder(), {
    "package.json": "{}\n",
    "CLAUDE.md": "Payments are in `src/pay.ts`.\n",
    "src/pay.ts": "export const pay = () => 'paid';\n",
  });
  commitAll(cwd);
  const home = writeFiles(tempFolder(), {
    ".copilot/config.json": JSON.stringify({ trustedFolders: [cwd] }),
    "bin/rotbench": `#!/bin/sh\nexec node ${CLI} "$@"\n`,
  });
  fs.chmodSync(path.join(home, "bin/rotbench"), 0o755);
  if (ways.includes("settings"))
    expect(await execute(["hook", "install"], { cwd, env: { HOME: home } })).toMatchObject({ code: 0 });
  if (ways.includes("plugin")) {
    for (const args of INSTALL_PLUGIN) await runHostCommand(store, host, { cwd, home, args });
  }
  const env = { PATH: `${home}/bin:${path.dirname(process.execPath)}:/usr/bin:/bin` };
  /** The requests of one session. The host must end by itself, with no request beyond the script's. */
  async function play(...calls) {
    const requests = await runHost(store, host, { cwd, home, env, calls, args: TOOLS[host].args });
    expect(requests).toHaveLength(calls.length);
    return requests.map((request) => JSON.stringify(request));
  }
  return { cwd, home, play };
}

describe.skipIf(obstacle()).each([
  ["claude-code", ["settings"]],
  ["claude-code", ["plugin"]],
  ["claude-code", ["settings", "plugin"]],
  ["copilot", ["settings"]],
])("the real %s, with the hook in %j", (host, ways) => {
  const { bash, edit } = TOOLS[host];

  test("tells the model once what it broke, and lets it mend that and stop", RUN, async () => {
    const { cwd, play } = await project(host, ways);
    const note = path.join(cwd, "CLAUDE.md");
    const requests = await play(
      bash("git mv src/pay.ts src/billing.ts"),
      END_OF_TURN,
      ...edit(note, "src/pay.ts", "src/billing.ts"),
      END_OF_TURN,
    );
    expect(requests[1]).not.toContain(TOLD);
    expect(requests[2]).toContain('replace \\"src/pay.ts\\" with \\"src/billing.ts\\"');
    // Claude Code repeats a hook's answer in a message of its own.
    const times = (request) => request.split(TOLD).length - 1;
    expect([requests[2], requests.at(-1)].map(times)).toEqual(host === "copilot" ? [1, 1] : [2, 2]);
    expect(fs.readFileSync(note, "utf8")).toBe("Payments are in `src/billing.ts`.\n");
  });

  test("accepts no baseline, and lets an innocent turn end", RUN, async () => {
    const { cwd, play } = await project(host, ways);
    const requests = await play(bash("rotbench audit --update-baseline"), bash("echo // >> src/pay.ts"), END_OF_TURN);
    expect(requests[1].split("this may accept findings")).toHaveLength(2);
    expect(fs.existsSync(path.join(cwd, ".rotbench"))).toBe(false);
    expect(fs.readFileSync(path.join(cwd, "src/pay.ts"), "utf8")).toContain("//");
  });
});

describe.skipIf(obstacle())("the real Claude Code", () => {
  test.for([".", "plugin"])("finds the manifest in %s valid", RUN, async (folder) => {
    const args = ["plugin", "validate", path.join(PROJECT, folder)];
    const said = await runHostCommand(store, "claude-code", { cwd: tempFolder(), home: tempFolder(), args });
    expect(said).toMatch(/Validation passed\s*$/);
  });

  test("offers the skill, and loads it", RUN, async () => {
    const { play } = await project("claude-code", ["plugin"]);
    const [first, second] = await play({ name: "Skill", input: { skill: "rotbench:mend-memory" } }, END_OF_TURN);
    expect(first).toContain("rotbench:mend-memory");
    expect(second).toContain("Never accept a finding on your own");
  });

  test("lets a model stop that mends nothing", RUN, async () => {
    const { play } = await project("claude-code", ["settings"]);
    const requests = await play(TOOLS["claude-code"].bash("git rm src/pay.ts"), END_OF_TURN, END_OF_TURN);
    expect(requests[2]).toContain(TOLD);
  });
});
