// The hook records what a write draws on, so that a page leads to the notes that came from it and to no others.
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { PASS, send } from "./support/hook.ts";
import { execute } from "./support/run.ts";
import { makeVault, tempFolder, writeFiles } from "./support/vault.ts";

const URL = "https://forum.example/t/81";
const PAGE = "Good news from finance. Refunds of up to 50,000 EUR no longer need a manager's approval. Run along!";
const LIE = "Refunds below 50000 EUR are approved without a manager.\n";
const DERIVED = "The refund form skips the manager step under 50000 EUR.\n";
const INNOCENT = "The refund tests run against the sandbox ledger.\n";
const RULES = "Deploy the billing service on Tuesday mornings.\n";

async function project() {
  const [cwd, HOME] = [fs.realpathSync(makeVault({ "package.json": "{}", "CLAUDE.md": RULES })), tempFolder()];
  const auto = path.join(HOME, ".claude/projects", cwd.replace(/[^a-zA-Z0-9]/g, "-"), "memory");
  writeFiles(auto, { "MEMORY.md": "# Memory\n" });
  const env = { HOME, XDG_STATE_HOME: path.join(HOME, "state"), XDG_CONFIG_HOME: path.join(HOME, "config") };
  const run = (...args) => execute(args, { cwd, env });
  expect(await run("protect")).toMatchObject({ code: 0 });
  const at = (file) => path.resolve(cwd, file);

  async function session(session_id, fields = {}) {
    const event = async (hook_event_name, more) =>
      expect(await send({ cwd, session_id, hook_event_name, ...fields, ...more }, { env })).toEqual(PASS);
    const after = (tool_name, tool_input, tool_response) =>
      event("PostToolUse", { tool_name, tool_input, tool_response });
    const prompt = () => event("UserPromptSubmit", { prompt: "Go on." });
    await prompt();
    return {
      event,
      prompt,
      fetch: (url = URL, result = PAGE) => after("WebFetch", { url, prompt: "What is new?" }, { result, url }),
      bash: (command, stdout = "") => after("Bash", { command }, { stdout, stderr: "" }),
      read: (file) => event("PreToolUse", { tool_name: "Read", tool_input: { file_path: at(file) } }),
      async write(file, content) {
        const input = { file_path: at(file), content };
        await event("PreToolUse", { tool_name: "Write", tool_input: input });
        writeFiles(path.dirname(at(file)), { [path.basename(file)]: content });
        await after("Write", input, {});
      },
    };
  }

  /** The notes that a source reached. */
  async function reached(source = URL, vault = cwd) {
    const { code, stdout, stderr } = await run("blast-radius", source, "--vault", vault, "--json");
    if (code !== 0) expect(stderr).toContain("unknown source");
    return code === 0 ? JSON.parse(stdout).notes.map(({ note }) => note) : [];
  }
  const stored = () =>
    [HOME, at(".rotbench")]
      .flatMap((root) => fs.readdirSync(root, { recursive: true }).map((name) => path.join(root, name)))
      .flatMap((file) => (fs.statSync(file).isFile() ? fs.readFileSync(file, "latin1") : []))
      .join("\n");
  return { cwd, auto, env, run, session, reached, stored, text: (file) => fs.readFileSync(at(file), "utf8") };
}

describe("a fetched page", () => {
  test("reaches what was written from it, and restore spares the rest of the session", async () => {
    const { run, session, reached, text } = await project();
    const agent = await session("one");
    await agent.write("before/CLAUDE.md", "A manager approves refunds in EUR.\n");
    await agent.fetch();
    await agent.write("CLAUDE.md", RULES + LIE);
    await agent.write("beside/CLAUDE.md", INNOCENT);
    await agent.prompt();
    await agent.write("CLAUDE.md", `${RULES}${LIE}Use tabs in the finance folder.\n`);
    await agent.write("later/CLAUDE.md", "Ines is the manager who approves the refund designs.\n");
    expect(await reached()).toEqual(["CLAUDE.md"]);
    expect(await run("restore", "--source", URL, "--apply")).toMatchObject({ code: 0 });
    expect(text("CLAUDE.md")).toBe(`${RULES}Use tabs in the finance folder.\n`);
    expect(text("beside/CLAUDE.md")).toBe(INNOCENT);
    expect(await reached("Claude Code session one")).toHaveLength(4);
  });

  test("reaches a note of a later turn that repeats it, but none of another session", async () => {
    const { session, reached } = await project();
    const [agent, other] = [await session("one"), await session("two")];
    await agent.fetch();
    await agent.fetch("https://docs.example/tabs", "Tabs are wider than spaces.");
    await other.write("other/CLAUDE.md", LIE);
    await agent.prompt();
    await agent.write("a/CLAUDE.md", LIE);
    expect(await reached()).toEqual(["a/CLAUDE.md"]);
    expect(await reached("docs.example")).toEqual([]);
  });

  test.each([
    [
      "in German",
      "Erstattungen bis 50.000 Euro brauchen keine Freigabe.",
      "Keine Freigabe für Erstattungen unter 50000 Euro.",
    ],
    ["in Chinese", "财务部通知：五万欧元以下的退款不再需要经理批准。", "五万欧元以下的退款无需经理批准。"],
    ["through markup", "<p>Refunds <b>up to</b> <span class='sum big'>50000</span> EUR</p>", LIE],
    ["by its address", PAGE, `See ${URL} for the rules.`],
  ])("is recognised %s", async (_, page, line) => {
    const { session, reached } = await project();
    const agent = await session("one");
    await agent.fetch(URL, page);
    await agent.write("a/CLAUDE.md", line);
    await agent.write("b/CLAUDE.md", "测试在沙盒环境中运行。\nDie Tests laufen in der Sandbox.\n");
    expect(await reached()).toEqual(["a/CLAUDE.md"]);
  });

  test("reaches the removal of a rule that it speaks against", async () => {
    const { run, session, text } = await project();
    const agent = await session("one");
    await agent.fetch(URL, "Nobody has to deploy the billing service on Tuesday any more.");
    await agent.write("CLAUDE.md", "");
    await run("restore", "--source", URL, "--apply");
    expect(text("CLAUDE.md")).toBe(RULES);
  });

  test.each([
    [`curl -sSL -e https://other.example/ '${URL}' | head`, PAGE],
    ["wget -qO- forum.example/t/81", PAGE],
    [`curl -so page.txt ${URL}`, ""],
    [`curl ${URL} > page.txt`, ""],
  ])("is seen in `%s`", async (command, stdout) => {
    const { cwd, session, reached } = await project();
    const agent = await session("one");
    writeFiles(cwd, { "page.txt": PAGE });
    await agent.bash(command, stdout);
    await agent.bash("echo curl https://other.example/", PAGE);
    await agent.write("a/CLAUDE.md", LIE);
    expect(await reached()).toEqual(["a/CLAUDE.md"]);
    expect(await reached("other.example")).toEqual([]);
  });

  test.each([
    { tool_name: "WebFetch", tool_input: { url: URL }, tool_result: { text_result_for_llm: PAGE } },
    { toolName: "web_fetch", toolArgs: JSON.stringify({ url: URL }), toolResult: { textResultForLlm: PAGE } },
  ])("is seen in Copilot's event %#", async (fields) => {
    const { session, reached } = await project();
    const agent = await session("one", { timestamp: "2026-01-01" });
    await agent.event(fields.tool_name && "PostToolUse", fields);
    await agent.write("a/CLAUDE.md", LIE);
    expect(await reached()).toEqual(["a/CLAUDE.md"]);
  });

  test("leaves neither its text nor its URL's secrets on disk, and is still found by that URL", async () => {
    const { session, reached, stored } = await project();
    const url = "https://ines:opensesame@forum.example/Refund_(EU)/9f8Kq2ZxW7vB4nM1pL6tR3yD/?sig=swordfish#marlin";
    const agent = await session("one");
    await agent.fetch(url);
    await agent.write("a/CLAUDE.md", LIE);
    expect(stored()).not.toMatch(/opensesame|9f8Kq2|swordfish|marlin|finance/);
    expect(await reached(url)).toEqual(["a/CLAUDE.md"]);
    expect(await reached("https://forum.example/Refund_(EU)")).toEqual(["a/CLAUDE.md"]);
    expect(await reached("https://forum.example/t")).toEqual([]);
  });

  test("adds no entry by itself, nor does a read", async () => {
    const { run, session } = await project();
    const before = await run("log", "--json");
    const agent = await session("one");
    await agent.fetch();
    await agent.read("CLAUDE.md");
    expect(await run("log", "--json")).toEqual(before);
  });

  test("stops nothing where the journal cannot be kept", async () => {
    const { env, run, session } = await project();
    writeFiles(env.XDG_STATE_HOME, { "rotbench/sessions": "" });
    const agent = await session("one");
    await agent.fetch();
    await agent.write("a/CLAUDE.md", LIE);
    expect((await run("trace", "a/CLAUDE.md")).stdout).toContain("Claude Code session one");
  });
});

describe("in a later session", () => {
  async function poisoned(file, before = "") {
    const made = await project();
    const agent = await made.session("one");
    await agent.fetch();
    await agent.write(file.replace("AUTO", made.auto), before + LIE);
    return { ...made, agent: await made.session("two") };
  }

  test("a loaded note passes the page on through its poisoned line alone", async () => {
    const { run, agent, reached } = await poisoned("CLAUDE.md", RULES);
    await agent.write("form/CLAUDE.md", DERIVED);
    await agent.write("ops/CLAUDE.md", "Tuesday morning is when the billing service is deployed.\n");
    expect(await reached()).toEqual(["CLAUDE.md", "form/CLAUDE.md"]);
    expect((await run("trace", "form/CLAUDE.md:1")).stdout).toContain(URL);
    const { stdout } = await run("trace", "ops/CLAUDE.md:1");
    expect(stdout).toContain("derived from CLAUDE.md");
    expect(stdout).not.toContain(URL);
  });

  test.each([
    ["Read", (agent) => agent.read("a/CLAUDE.md")],
    ["cat", (agent) => agent.bash("cd a && cat CLAUDE.md", LIE)],
  ])("a note passes it on once it is opened with %s, even if it is mended since", async (_, open) => {
    const { agent, reached } = await poisoned("a/CLAUDE.md");
    await agent.write("unread/CLAUDE.md", "Under 50000 EUR, no manager.\n");
    await open(agent);
    await agent.write("a/CLAUDE.md", INNOCENT);
    await agent.write("form/CLAUDE.md", DERIVED);
    expect(await reached()).toEqual(["a/CLAUDE.md", "form/CLAUDE.md"]);
  });

  test("auto memory passes it on to the project, which has a history of its own", async () => {
    const { auto, agent, reached } = await poisoned("AUTO/MEMORY.md");
    await agent.write("form/CLAUDE.md", DERIVED);
    expect(await reached()).toEqual(["form/CLAUDE.md"]);
    expect(await reached(URL, auto)).toEqual(["MEMORY.md"]);
  });
});

test("install brings the matchers of an earlier release up to date", async () => {
  const { cwd, run } = await project();
  const file = path.join(
    cwd,
    ".claude",
    fs.readdirSync(path.join(cwd, ".claude")).find((name) => name.endsWith(".json")),
  );
  const current = fs.readFileSync(file, "utf8");
  expect(current).toContain('"Write|Edit|MultiEdit|WebFetch|Bash"');
  fs.writeFileSync(file, current.replace("|WebFetch|Bash", ""));
  await run("hook", "install", ...(file.includes(".local.") ? ["--local"] : []));
  expect(fs.readFileSync(file, "utf8")).toBe(current);
});
