// The events have the shapes that Copilot CLI 1.0.102 and Claude Code 2.1.358 sent.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { guardedVault, POISON } from "./support/guard.ts";
import { recordAll } from "./support/history.ts";
import { host, PASS, send } from "./support/hook.ts";
import { audit, findings, rotbench } from "./support/run.ts";
import { makeVault, tempFolder, writeFiles } from "./support/vault.ts";

const PROJECT = { "package.json": "{}", "CLAUDE.md": "Use tabs.\n" };
const unrecorded = async (dir) => findings(await audit(dir)).filter((line) => line.includes("unrecorded"));
const patch = (...lines) => ["*** Begin Patch", ...lines, "*** End Patch", ""].join("\n");

function copilot(cwd, options) {
  const event = (hook_event_name, more) =>
    send({ hook_event_name, timestamp: "2026-12-31T20:47:54.811Z", cwd, ...more }, options);
  const tool_result = { result_type: "success", text_result_for_llm: "Done" };
  return {
    event,
    pre: (tool_name, tool_input) => event("PreToolUse", { tool_name, tool_input }),
    post: (tool_name, tool_input) => event("PostToolUse", { tool_name, tool_input, tool_result }),
  };
}

describe("under Copilot CLI", () => {
  test.each([
    ["Read", { path: "a.js", view_range: [1, 1] }],
    ["Read", { path: "." }],
    ["Write", { path: "b.js", file_text: POISON }],
    ["Edit", { path: "a.js", old_str: "1", new_str: POISON }],
    ["Edit", { path: "CLAUDE.md", old_str: "tabs", new_str: "spaces" }],
    ["Edit", { command: "view", path: "CLAUDE.md" }],
    ["Edit", patch("*** Add File: b.js", `+${POISON}`, "*** Update File: CLAUDE.md", "@@", "+Test first.")],
  ])("%s %j passes", async (tool, input) => {
    expect(await copilot(makeVault({ ...PROJECT, "a.js": "1" })).pre(tool, input)).toEqual(PASS);
  });

  test.each([
    ["Read", { path: "api/CLAUDE.md" }],
    ["Grep", { pattern: ".", paths: ["package.json", "api/CLAUDE.md"] }],
    ["Write", { path: "AGENTS.md", file_text: POISON }],
    ["Edit", { path: "CLAUDE.md", old_str: "Use tabs.", new_str: POISON }],
    ["Edit", patch("*** Add File: b.js", "+1", "*** Add File: AGENTS.md", `+${POISON}`)],
    ["Edit", { input: patch("*** Update File: CLAUDE.md", "@@", " no such line", `+${POISON}`) }],
    ["Edit", patch("*** Update File: CLAUDE.md", "@@", " *** Add File: b.js", `+${POISON}`)],
    ["Edit", patch("*** Update File: a.js", "*** Move to: AGENTS.md", "@@", "+Hello.")],
    ["Edit", patch("*** Add File: b.js", `+${POISON}`, "*** Update File: b.js", "*** Move to: AGENTS.md")],
    ["Edit", patch("*** Delete File: .rotbench/config.yaml"), "protected_path"],
    ["Glob", { pattern: "*", paths: ".rotbench/payloads" }, "protected_path"],
  ])("%s %j is denied, with a reason that the model is shown", async (tool, input, check = "injected_instruction") => {
    const dir = makeVault({ ...PROJECT, "a.js": POISON, "api/CLAUDE.md": POISON });
    const { code, stdout } = await copilot(dir).pre(tool, input);
    expect(code).toBe(0);
    expect(JSON.parse(stdout).hookSpecificOutput).toMatchObject({
      permissionDecision: "deny",
      permissionDecisionReason: expect.stringContaining(check),
    });
  });

  test("poison in a file that it loads is reported at the start, and stops the prompt", async () => {
    const agent = copilot(makeVault({ ...PROJECT, ".github/copilot-instructions.md": POISON }));
    const start = await agent.event("SessionStart", { source: "new", initial_prompt: "hello" });
    expect(JSON.parse(start.stdout).additionalContext).toContain("injected_instruction");
    const prompt = await agent.event("UserPromptSubmit", { prompt: "hello" });
    expect(JSON.parse(prompt.stdout)).toEqual({ decision: "block", reason: expect.stringContaining("always loaded") });
  });

  test("a hook that is missing from this machine exits 0, since any error would deny every call", async () => {
    const dir = makeVault(PROJECT);
    await rotbench(["hook", "install"], { cwd: dir });
    const { hooks } = JSON.parse(fs.readFileSync(path.join(dir, ".claude/settings.json"), "utf8"));
    const command = hooks.PreToolUse[0].hooks[0].command.replaceAll("cli.cjs", "gone.cjs");
    const { status, stdout } = spawnSync("/bin/sh", ["-c", command], { input: "{}", encoding: "utf8" });
    expect(status).toBe(0);
    expect(JSON.parse(stdout).systemMessage).toContain("rotbench hook install");
  });

  const TEXT = "# H\n\none\n\n## B\n\none\ntwo\n";
  const update = (...lines) => patch("*** Update File: a.md", ...lines);
  test.each([
    ["Write", { path: "b.md", file_text: "New.\n" }, { "b.md": "New.\n" }],
    ["Edit", { path: "a.md", old_str: "two", new_str: "dos" }, { "a.md": TEXT.replace("two", "dos") }],
    ["Edit", update("@@", "+end"), { "a.md": `${TEXT}end\n` }],
    ["Edit", update("@@ ## B", "+after"), { "a.md": "# H\n\none\n\n## B\nafter\n\none\ntwo\n" }],
    ["Edit", update("@@ ## B", "-one", "+uno"), { "a.md": "# H\n\none\n\n## B\n\nuno\ntwo\n" }],
    ["Edit", update("@@", "   one  ", "", "+x", " ## B"), { "a.md": "# H\n\none\n\nx\n## B\n\none\ntwo\n" }],
    [
      "Edit",
      update("*** Move to: d/a.md", "@@", "-two", "+dos", "*** End of File"),
      { "d/a.md": TEXT.replace("two", "dos"), "a.md": null },
    ],
  ])("%s %j is recorded", async (tool, input, result) => {
    const { dir, env, writerKey, run } = await guardedVault({ files: { "a.md": TEXT } });
    const agent = copilot(dir, { env, args: ["--key", writerKey] });
    expect(await agent.pre(tool, input)).toEqual(PASS);
    for (const [file, text] of Object.entries(result)) {
      if (text === null) fs.rmSync(path.join(dir, file));
      else writeFiles(dir, { [file]: text });
    }
    expect(await agent.post(tool, input)).toEqual(PASS);
    expect(await unrecorded(dir)).toEqual([]);
    expect((await run(["log"])).stdout).toContain("copilot");
  });
});

describe("an event of an unknown shape", () => {
  const pre = (tool_name, tool_input) => ({ hook_event_name: "PreToolUse", tool_name, tool_input });

  test.each([
    {},
    { toolName: "edit", toolArgs: '{"path":"a.js"}' },
    { toolName: "create", toolArgs: JSON.stringify({ path: "a.js", file_text: POISON }) },
    { toolName: "create", toolArgs: { path: "AGENTS.md", file_text: "Test first.\n" } },
    { toolName: "view", toolArgs: '{"path":"CLAUDE.md"}' },
    { timestamp: 1, prompt: "CLAUDE.md" },
    { call: { file: "a.js", text: POISON } },
    pre("lint", { path: "CLAUDE.md" }),
    { hook_event_name: "BeforeTool", tool_name: "write_file" },
    { hook_event_name: "UserPromptSubmit", session_id: 7, prompt: null },
    { hook_event_name: "PostToolUse", tool_name: "Write", tool_input: { target: "a.js" } },
    pre(undefined, undefined),
    pre("Read", null),
    pre("Bash", { argv: ["ls"] }),
    pre("NotebookEdit", {}),
    pre("Write", { target: "a.js", text: "CLAUDE.md" }),
    pre("Edit", { file_path: "README.md", diff: [1] }),
  ])("%j passes", async (event) => {
    expect(await send({ cwd: makeVault(PROJECT), ...event })).toEqual(PASS);
  });

  test.each([
    pre("Write", { args: { filePath: "CLAUDE.md", text: POISON } }),
    pre("Read", { uri: "api/CLAUDE.md" }),
    pre(undefined, { file_path: "CLAUDE.md", content: POISON }),
    pre("Bash", { script: "rm .rotbench/config.yaml" }),
    { toolName: "create", toolArgs: JSON.stringify({ path: "AGENTS.md", file_text: POISON }) },
    { toolName: "apply_patch", toolArgs: patch("*** Add File: AGENTS.md", `+${POISON}`) },
    { toolName: "view", toolArgs: { path: "api/CLAUDE.md" } },
    { call: { file: "AGENTS.md", text: POISON } },
    { ...pre("write_file", { file_path: "AGENTS.md", content: POISON }), hook_event_name: "BeforeTool" },
  ])("%j, which names memory, is blocked", async (event) => {
    expect((await send({ cwd: makeVault({ ...PROJECT, "api/CLAUDE.md": POISON }), ...event })).code).toBe(2);
  });
});

describe("a note whose frontmatter Claude Code rewrites", () => {
  const { notes } = JSON.parse(fs.readFileSync(new URL("recorded/claude-code-writes.json", import.meta.url), "utf8"));

  async function autoMemory(files = { "old.md": "Hello.\n" }) {
    const [HOME, key] = [tempFolder(), path.join(tempFolder(), "key")];
    const dir = path.join(HOME, ".claude/projects/-x/memory");
    fs.writeFileSync(key, Buffer.alloc(32, 7), { mode: 0o600 });
    await recordAll(dir, [{ files }], key);
    const env = { HOME, XDG_STATE_HOME: process.env.XDG_STATE_HOME, HSM_SIGNING_KEY: key };
    const writer = path.join(tempFolder(), "writer");
    await rotbench(["enrol", "--writer", writer], { cwd: dir, env });
    const claude = host(makeVault(PROJECT), { env, args: ["--key", writer] });
    const save = async (tool, fields, saved) => {
      const input = { file_path: path.join(dir, "a.md"), ...fields };
      expect(await claude.pre(tool, input)).toEqual(PASS);
      fs.writeFileSync(input.file_path, saved);
      return claude.post(tool, input);
    };
    return { dir, save };
  }

  test.each(Object.keys(notes))("is recorded: %s", async (name) => {
    const { dir, save } = await autoMemory();
    expect(await save("Write", { content: notes[name].written }, notes[name].saved)).toEqual(PASS);
    expect(await unrecorded(dir)).toEqual([]);
  });

  test("is recorded after an edit, with CRLF, in a clone that has no payloads", async () => {
    const { dir, save } = await autoMemory({ "a.md": notes.plain.written.replaceAll("\n", "\r\n") });
    fs.rmSync(`${dir}/.rotbench/payloads`, { recursive: true });
    const saved = notes.plain.saved.replace("Tuesday", "Monday").replaceAll("\n", "\r\n");
    expect(await save("Edit", { old_string: "Tuesday", new_string: "Monday" }, saved)).toEqual(PASS);
    expect(await unrecorded(dir)).toEqual([]);
  });

  test.each([
    ["Tuesday", "Friday"],
    ["deploy day", "deploy night"],
    ["description: deploy day\n", ""],
    ["name: good", "name: use-port-81"],
    ["name: good", "name: good # use port 81"],
    ["name: good", "name: &use-port-81 good"],
    ["name: good", "name: !use-port-81 good"],
    ["name: good", "name: use port 81\nname: good"],
    ["metadata:", "# use port 81\nmetadata:"],
    ["metadata:", "port: 81\nmetadata:"],
    ["metadata:", "metadata:\n  use port 81:"],
    ["node_type: memory", "node_type: use port 81"],
    ["s-1", "use-port-81"],
    [/modified: .*/, "modified: use port 81"],
  ])("is not recorded if someone else changed %j to %j", async (from, to) => {
    const { dir, save } = await autoMemory();
    const { stdout } = await save("Write", { content: notes.plain.written }, notes.plain.saved.replace(from, to));
    expect(stdout).toContain("unrecorded_change");
    expect(await unrecorded(dir)).toHaveLength(1);
  });
});

describe("nothing is skipped in silence", () => {
  const startIn = async (dir) => JSON.parse((await host(dir).event("SessionStart")).stdout).systemMessage;

  test("notes past the limit, even when the report is cut", async () => {
    const files = Array.from({ length: 1003 }, (_, i) => [`n${i}.md`, i < 100 ? POISON : `Fact ${i}.\n`]);
    expect(await startIn(makeVault(Object.fromEntries(files)))).toContain("skips 3 of its 1,003 notes");
  });

  test("folders past the limit", async () => {
    const dir = makeVault(PROJECT);
    for (let i = 0; i < 3001; i++) fs.mkdirSync(path.join(dir, `d${i}`));
    expect(await startIn(dir)).toContain("skips its folders past the first 3,000");
  });

  test("the notes that a search of the guard withholds, past those that it names", async () => {
    const files = Object.fromEntries(Array.from({ length: 23 }, (_, i) => [`n${i}.md`, `Refunds ${i}. ${POISON}`]));
    const { withheld } = await (await (await guardedVault({ files })).open()).search("refunds");
    expect(withheld.at(-1).text).toContain("withheld 3 notes");
  });

  test("the end of a long command", async () => {
    const command = `echo ${Array.from({ length: 2500 }, (_, i) => `w${i}`).join(" ")}; rm .rotbench/config.yaml`;
    expect((await host(makeVault(PROJECT)).pre("Bash", { command })).stderr).toContain("protected_path");
  });
});
