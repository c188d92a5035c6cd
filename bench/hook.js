// What the hook adds to Node's start. The cases take turns, so that a change in the machine's load falls on all alike.
import { execFileSync, spawnSync } from "node:child_process";
import { randomBytes, randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { setImmediate } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { openHistory } from "../dist/index.js";
import { median, table } from "./table.js";

const CLI = fileURLToPath(new URL("../dist/cli.cjs", import.meta.url));
const MOST_ADDED_MS = 100;
const [SHORT, LONG] = [100, 100_000];
/** Both histories have as many notes, so that only their length differs. */
const NOTES = 50;
const LOGS = 300;
/** The two histories take turns, and still differ by this much from noise alone. */
const MOST_RATIO = 1.15;
const NOTE =
  "---\nname: deploy\ntype: project\n---\n# Deploy\n\n- Run `make test` first.\n- Staging is on port 8080.\n";

function timeNode(home, args, input = "") {
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    env: { HOME: home, PATH: process.env.PATH },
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
  };
}

let builds = 0;
function rewrite(dir, index) {
  const [note, build] = [`memory/n${index % NOTES}.md`, String(builds++).padStart(6, "0")];
  // Overwritten in place, since a file system may flush a file that is cut and written again.
  const flag = fs.constants.O_WRONLY | fs.constants.O_CREAT;
  fs.writeFileSync(path.join(dir, note), `---\nname: n${index % NOTES}\n---\nService has build ${build}.\n`, { flag });
  return note;
}

/** A vault with one log of about that many entries. */
async function recordedVault(scratch, entries, signal) {
  const dir = writeFolder(scratch, `history-${entries}`, { "CLAUDE.md": "Use tabs.\n", "memory/n0.md": "" });
  const history = await openHistory(dir, { key: path.join(scratch, "key") });
  for (let done = 0; done < entries; done += NOTES) {
    const notes = Array.from({ length: NOTES }, (_, i) => rewrite(dir, i));
    await history.record(done === 0 ? {} : { notes });
    await setImmediate(undefined, { signal });
  }
  timeNode(scratch, [CLI, "enrol", dir, "--key", path.join(scratch, "key")]);
  return dir;
}

/** Puts a vault in git, where a record after a commit starts another log. */
async function commitLogs(scratch, dir, logs, signal) {
  const settings = ["user.name=Bench", "user.email=bench@example.com", "gc.auto=0"].flatMap((one) => ["-c", one]);
  const env = { HOME: scratch, PATH: process.env.PATH };
  const git = (command) => execFileSync("git", [...settings, ...command.split(" ")], { cwd: dir, env });
  git("init -q -b main");
  const history = await openHistory(dir, { key: path.join(scratch, "key") });
  for (let log = 0; log < logs; log++) {
    if (log > 0) await history.record({ notes: [rewrite(dir, log)] });
    for (const command of ["add -A", "commit -q -m work"]) git(command);
    await setImmediate(undefined, { signal });
  }
}

function historyCases(scratch, cwd) {
  const session_id = randomUUID();
  const send = (hook_event_name, tool_name, tool_input) =>
    timeNode(scratch, [CLI, "hook"], JSON.stringify({ session_id, cwd, hook_event_name, tool_name, tool_input }));
  const file_path = path.join(cwd, "memory/n0.md");
  const edit = { file_path, old_string: "Service", new_string: "Our Service" };
  return {
    "Session start": () => send("SessionStart"),
    Prompt: () => send("UserPromptSubmit"),
    "Read of a note": () => send("PreToolUse", "Read", { file_path: path.join(cwd, "memory/n1.md") }),
    "Edit of a note": () => send("PreToolUse", "Edit", edit),
    "Recording it"() {
      fs.writeFileSync(file_path, fs.readFileSync(file_path, "utf8").replace(edit.old_string, edit.new_string));
      return send("PostToolUse", "Edit", edit);
    },
  };
}

function medians(runs, rounds) {
  const times = runs.map(() => []);
  for (let round = 0; round < rounds; round++) for (const [i, run] of runs.entries()) times[i].push(run());
  return times.map(median);
}

export async function hookReport(folder, { runs }, signal) {
  const scratch = fs.realpathSync(folder);
  const plain = Object.entries(cases(scratch));
  const [bareMs, ...times] = medians(
    plain.map(([, run]) => run),
    runs * 3,
  );
  const rows = times.map((ms, i) => ({
    event: plain[i + 1][0],
    addedMs: ms - bareMs,
    ratio: ms / bareMs,
    met: ms - bareMs <= MOST_ADDED_MS,
  }));
  process.env.XDG_STATE_HOME = path.join(scratch, ".local/state");
  fs.writeFileSync(path.join(scratch, "key"), randomBytes(32), { mode: 0o600 });
  const dirs = [await recordedVault(scratch, SHORT, signal), await recordedVault(scratch, LONG, signal)];
  for (const history of ["one log", `git, ${LOGS} logs`]) {
    if (history !== "one log")
      for (const [i, logs] of [1, LOGS].entries()) await commitLogs(scratch, dirs[i], logs, signal);
    const [short, long] = dirs.map((dir) => historyCases(scratch, dir));
    const cold = [short.Prompt(), long.Prompt()];
    const events = Object.keys(short);
    const [bare, ...warm] = medians([plain[0][1], ...events.flatMap((event) => [short[event], long[event]])], runs * 3);
    const all = [...warm, ...cold];
    for (const [i, event] of [...events, "One prompt with no snapshot"].entries()) {
      const [shortMs, longMs] = [all[2 * i] - bare, all[2 * i + 1] - bare];
      const [ratio, hasTarget] = [longMs / shortMs, i < events.length];
      rows.push({ event, history, shortMs, longMs, ratio, hasTarget, met: !hasTarget || ratio <= MOST_RATIO });
    }
  }
  return { bareMs, rows };
}

export function renderHook({ bareMs, rows }) {
  const [ms, result] = [(time) => `${time.toFixed(0)} ms`, (met) => (met ? "met" : "missed")];
  const plain = rows
    .filter(({ history }) => !history)
    .map(({ event, addedMs, ratio, met }) => [
      event,
      ms(addedMs),
      `${ratio.toFixed(1)}×`,
      ms(MOST_ADDED_MS),
      result(met),
    ]);
  const recorded = rows
    .filter(({ history }) => history)
    .map(({ event, history, shortMs, longMs, ratio, hasTarget, met }) => [
      event,
      history,
      ms(shortMs),
      ms(longMs),
      `${ratio.toFixed(2)}×`,
      ...(hasTarget ? [`${MOST_RATIO}×`, result(met)] : ["", ""]),
    ]);
  const sizes = [SHORT, LONG].map((size) => `${size.toLocaleString("en-US")} entries`);
  return [
    `node -e 0 takes ${ms(bareMs)}.`,
    "",
    ...table(["event", "adds", "ratio", "target", "result"], plain),
    "",
    ...table(["event", "history", ...sizes, "ratio", "target", "result"], recorded),
  ].join("\n");
}
