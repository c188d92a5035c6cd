// What the hook adds to Node's start. The cases take turns, so that a change in the machine's load falls on all alike.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { generate } from "./generate.js";
import { median, table } from "./table.js";

const CLI = fileURLToPath(new URL("../dist/cli.cjs", import.meta.url));
const MOST_ADDED_MS = 100;
const NOTE =
  "---\nname: deploy\ntype: project\n---\n# Deploy\n\n- Run `make test` first.\n- Staging is on port 8080.\n";

function timeNode(home, args, input = "") {
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    env: { HOME: home },
    input,
    encoding: "utf8",
  });
  if (status !== 0 || (input && stdout)) throw new Error(`${args.join(" ")}: ${stderr}${stdout}`);
  return performance.now() - started;
}

function writeFolder(scratch, name, files) {
  for (const [file, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(scratch, name, file)), { recursive: true });
    fs.writeFileSync(path.join(scratch, name, file), text);
  }
  return path.join(scratch, name);
}

function cases(scratch) {
  const node = (...args) => timeNode(scratch, ...args);
  const folder = (...args) => writeFolder(scratch, ...args);
  const memory = {
    "package.json": "{}",
    "README.md": "Hello.\n",
    "CLAUDE.md": "Use tabs.\n",
    "memory/deploy.md": NOTE,
  };
  const files = { ...memory, "memory/MEMORY.md": "- [Deploy](deploy.md) — how\n" };
  const code = Object.fromEntries(Array.from({ length: 5000 }, (_, i) => [`src/m${i % 250}/f${i}.ts`, ""]));
  const config = { ".rotbench/config.yaml": "ignore: [drafts/]\n" };
  const [project, configured] = [
    folder("project", { ...files, ...code }),
    folder("configured", { ...files, ...config }),
  ];
  const recorded = path.join(scratch, "recorded");
  generate(recorded, 1000);
  folder("recorded", { ...config, "memory/deploy.md": NOTE });
  for (const call of [["keygen"], ["record", recorded], ["enrol", recorded]]) node([CLI, ...call]);

  const send = (cwd, hook_event_name, tool_name, tool_input) => () =>
    node([CLI, "hook"], JSON.stringify({ cwd, hook_event_name, tool_name, tool_input }));
  const file_path = "memory/deploy.md";
  const edit = { file_path, old_string: "Staging", new_string: "Our Staging" };
  const tool = (cwd, name, input = edit) => send(cwd, "PreToolUse", name, input);
  return {
    "node -e 0": () => node(["-e", "0"]),
    "Read of code": tool(project, "Read", { file_path: "src/m0/f0.ts" }),
    Bash: tool(project, "Bash", { command: "npm test && git status" }),
    "Read of other Markdown": tool(project, "Read", { file_path: "README.md" }),
    "Read of a note": tool(project, "Read"),
    "Edit of a note": tool(project, "Edit"),
    "Edit, with a configuration": tool(configured, "Edit"),
    Prompt: send(project, "UserPromptSubmit"),
    "Session start": send(project, "SessionStart"),
    "Read, 1,000 entries": tool(recorded, "Read"),
    "Edit, 1,000 entries": tool(recorded, "Edit"),
    "Recording, 1,000 entries"() {
      const file = path.join(recorded, file_path);
      fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace(edit.old_string, edit.new_string));
      return send(recorded, "PostToolUse", "Edit", edit)();
    },
  };
}

export function hookReport(scratch, { runs }) {
  const all = Object.entries(cases(fs.realpathSync(scratch))).map(([event, run]) => ({ event, run, times: [] }));
  for (let round = 0; round < runs * 3; round++) for (const { run, times } of all) times.push(run());
  const [{ ms: bareMs }, ...events] = all.map(({ event, times }) => ({ event, ms: median(times) }));
  const rows = events.map(({ event, ms }) => ({
    event,
    addedMs: ms - bareMs,
    ratio: ms / bareMs,
    met: ms - bareMs <= MOST_ADDED_MS,
  }));
  return { bareMs, rows };
}

export function renderHook({ bareMs, rows }) {
  const body = rows.map(({ event, addedMs, ratio, met }) => [
    event,
    `${addedMs.toFixed(0)} ms`,
    `${ratio.toFixed(1)}×`,
    `${MOST_ADDED_MS} ms`,
    met ? "met" : "missed",
  ]);
  return [
    `node -e 0 takes ${bareMs.toFixed(0)} ms.`,
    "",
    ...table(["event", "adds", "ratio", "target", "result"], body),
  ].join("\n");
}
