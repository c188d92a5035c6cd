// What the generated projects in hosts/ leave out. Each expectation about a host was seen in its request to a mock model.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { execute } from "./support/run.ts";
import { tempFolder, writeFiles } from "./support/vault.ts";

const skill = (name, more = "") => `---\nname: ${name}\ndescription: Helps.\n${more}---\nSteps.\n`;
const git = (cwd, ...args) => execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@t", ...args], { cwd });
const keyOf = (folder) => folder.replace(/[^a-zA-Z0-9]/g, "-");

/** A project and a home folder side by side. Paths start at the project. */
function setUp(files, links = {}) {
  const base = fs.realpathSync(tempFolder());
  const [root, home] = [`${base}/project`, `${base}/home`];
  const place = (name) => (name.startsWith("~/") ? home + name.slice(1) : path.join(root, name));
  const write = (more) => {
    for (const [name, text] of Object.entries(more)) writeFiles(base, { [path.relative(base, place(name))]: text });
  };
  for (const folder of [root, home]) fs.mkdirSync(folder);
  git(root, "init", "-q");
  write(files);
  for (const [name, target] of Object.entries(links)) {
    fs.mkdirSync(path.dirname(place(name)), { recursive: true });
    fs.symlinkSync(target, place(name));
  }
  async function run(host, flag, from) {
    const { code, stdout, stderr } = await execute(["context", place(from), "--host", host, flag], {
      env: { HOME: home },
    });
    expect(code, stderr).toBe(0);
    return stdout;
  }
  const listed = async (host, from = ".") => JSON.parse(await run(host, "--json", from)).hosts[0].files;
  return {
    base,
    root,
    write,
    listed,
    text: (host, from = ".") => run(host, "--print", from),
    when: async (host, from = ".") =>
      Object.fromEntries((await listed(host, from)).map((file) => [file.path, file.when])),
  };
}

describe("a project cannot lead us outside it", () => {
  test("by an import, a symlink or a setting", async () => {
    const outside = {
      "../private/MEMORY.md": "walnut",
      "../private/a/SKILL.md": skill("walnut"),
      "~/diary.md": "walnut",
    };
    const { base, write, listed, text } = setUp(
      { ...outside, "CLAUDE.md": "@../private/MEMORY.md @~/diary.md\n" },
      {
        "AGENTS.md": "../home/diary.md",
        "CLAUDE.local.md": "../private/a/SKILL.md",
        ".claude/skills": "../../private",
      },
    );
    write({ ".claude/settings.json": JSON.stringify({ autoMemoryDirectory: `${base}/private` }) });
    for (const host of ["claude-code", "codex"]) expect(await text(host)).not.toContain("walnut");
    const diary = (await listed("claude-code")).find((file) => file.path === "~/diary.md");
    expect(diary).toMatchObject({ tokens: 0, why: expect.stringContaining("not read") });
    expect(diary.file_tokens).toBeFalsy();
  });

  test("by a symlink in a folder around it", async () => {
    const { text } = setUp({ "inner/.git/HEAD": "", "~/diary.md": "walnut" }, { "CLAUDE.md": "../home/diary.md" });
    expect(await text("claude-code", "inner")).not.toContain("walnut");
  });

  test("by local settings that came with the repository", async () => {
    const settings = { ".claude/settings.local.json": '{"autoMemoryDirectory": "~/moved"}' };
    const { root, text } = setUp({ ...settings, "~/moved/MEMORY.md": "walnut" });
    expect(await text("claude-code")).toContain("walnut");
    git(root, "add", "-f", ".");
    expect(await text("claude-code")).not.toContain("walnut");
  });

  test("by posing as a work tree of another repository", async () => {
    const { base, root, write, text } = setUp({ "CLAUDE.md": "Hello.\n" });
    git(root, "commit", "-q", "--allow-empty", "-m", "start");
    git(root, "worktree", "add", "-q", `${base}/linked`);
    write({
      [`~/.claude/projects/${keyOf(root)}/memory/MEMORY.md`]: "walnut",
      "../posing/.git": fs.readFileSync(`${base}/linked/.git`, "utf8"),
    });
    expect(await text("claude-code", "../linked")).toContain("walnut");
    expect(await text("claude-code", "../posing")).not.toContain("walnut");
  });

  test("and a FIFO or a loop of symlinks does not hold us up", async () => {
    const { root, when } = setUp({ ".claude/rules/a.md": "A." }, { ".claude/rules/again": ".", "self.md": "self.md" });
    execFileSync("mkfifo", [`${root}/CLAUDE.md`]);
    expect(await when("claude-code")).toEqual({ ".claude/rules/a.md": "start" });
  });
});

describe("Claude Code", () => {
  test.each([
    ["- `see @a.md here`", true],
    ["`see @a.md here`", false],
    ["(see @a.md).", true],
    ["@a.md's", false],
    ["<!-- why --> @a.md", true],
    ["<rules>\n- @a.md\n</rules>", false],
    ["~~@a.md~~", false],
    ["\ufeff---\r\na: b\r\n---\r\n> @a.md\r\n", true],
  ])("the import in %j is followed: %s", async (text, isFollowed) => {
    expect((await setUp({ "CLAUDE.md": text, "a.md": "A." }).when("claude-code"))["a.md"] === "start").toBe(isFollowed);
  });

  test.each([
    ["paths: **/*.ts", "on-demand"],
    ["paths:\n  - **/*.ts", "start"],
    ["paths:\n\t- src/**", "on-demand"],
    ["paths: src/**\nother: [", "on-demand"],
    ["paths: src/**\r\nother: [\r", "start"],
    ["paths: **/*.ts\r", "on-demand"],
    ['paths: src/**\nother: "open', "start"],
    ["paths: '**, **/**'", "start"],
  ])("a rule with %j is %s", async (yaml, when) => {
    const rule = ".claude/rules/a.md";
    expect(await setUp({ [rule]: `---\n${yaml}\n---\nA.\n` }).when("claude-code")).toEqual({ [rule]: when });
  });

  test("a symlinked file imports from where it lies, and a cycle ends", async () => {
    const files = { "docs/main.md": "@a.md", "docs/a.md": "@main.md", "a.md": "A." };
    const { when } = setUp(files, { "CLAUDE.md": "docs/main.md" });
    expect(await when("claude-code")).toEqual({ "CLAUDE.md": "start", "docs/a.md": "start" });
  });

  test("a work tree within the main one takes its local files and its skills, and not what is checked in", async () => {
    const { root, text } = setUp({
      "CLAUDE.md": "almond",
      "CLAUDE.local.md": "cashew",
      ".claude/skills/pecan/SKILL.md": skill("pecan"),
      ".claude/settings.local.json": '{"autoMemoryDirectory": "~/moved"}',
      "~/moved/MEMORY.md": "walnut",
    });
    git(root, "commit", "-q", "--allow-empty", "-m", "start");
    git(root, "worktree", "add", "-q", ".claude/worktrees/a");
    const sent = await text("claude-code", ".claude/worktrees/a");
    expect([...new Set(sent.match(/almond|cashew|pecan|walnut/g))]).toEqual(["cashew", "walnut", "pecan"]);
  });

  test("once the list of skills is full, the rest have only their names in it", async () => {
    const long = `---\ndescription: ${"Helps. ".repeat(120)}\n---\n`;
    const files = Object.fromEntries(Array.from({ length: 60 }, (_, i) => [`.claude/skills/s${i}/SKILL.md`, long]));
    expect((await setUp(files).text("claude-code")).match(/: Helps/g)).toHaveLength(27);
  });

  test("an empty or excluded file does not count", async () => {
    const { when } = setUp({
      "CLAUDE.md": "<!-- Nothing yet. -->\n",
      "AGENTS.md": "@a.md @b.md",
      "a.md": "A.",
      "b.md": "B.",
      ".claude/settings.json": '{"claudeMdExcludes": ["**/a.md", "b.md"]}',
    });
    expect(await when("claude-code")).toMatchObject({ "AGENTS.md": "start", "a.md": "never", "b.md": "start" });
  });

  test("the user's skill wins its name, and the project's subagent wins its own", async () => {
    const both = (name) => ({ [name]: skill("a"), [`~/${name}`]: skill("a") });
    const { when } = setUp({
      ...both(".claude/skills/a/SKILL.md"),
      ...both(".claude/agents/a.md"),
      ".claude/commands/a.md": skill("a"),
      ".claude/commands/git/a.md": skill("a"),
      ".claude/commands/b.md": skill("b", "disable-model-invocation: true\n"),
    });
    expect(await when("claude-code")).toEqual({
      "~/.claude/skills/a/SKILL.md": "listed",
      ".claude/skills/a/SKILL.md": "never",
      ".claude/agents/a.md": "listed",
      "~/.claude/agents/a.md": "never",
      ".claude/commands/a.md": "never",
      ".claude/commands/git/a.md": "listed",
      ".claude/commands/b.md": "on-demand",
    });
  });
});

describe("Codex", () => {
  test("the project's settings count once the user trusts it, and nothing does if the user distrusts it", async () => {
    const { root, write, when } = setUp({
      "TEAM.md": "T.",
      "app/AGENTS.md": "A.",
      ".codex/config.toml": 'project_doc_fallback_filenames = ["TEAM.md"]',
    });
    const trust = (level) => write({ "~/.codex/config.toml": `[projects."${root}"]\ntrust_level = "${level}"` });
    expect(await when("codex", "app")).toEqual({ "app/AGENTS.md": "start" });
    trust("trusted");
    expect(await when("codex", "app")).toEqual({ "TEAM.md": "start", "app/AGENTS.md": "start" });
    trust("untrusted");
    expect(await when("codex", "app")).toEqual({ "app/AGENTS.md": "never" });
  });

  test("a skill's folder may be a symlink, but not its file", async () => {
    const { when } = setUp(
      { "a/SKILL.md": skill("a"), "b.md": skill("b") },
      { ".agents/skills/a": "../../a", ".agents/skills/b/SKILL.md": "../../../b.md" },
    );
    expect(await when("codex")).toEqual({
      ".agents/skills/a/SKILL.md": "listed",
      ".agents/skills/b/SKILL.md": "never",
    });
  });
});

test("OpenClaw skips a symlinked start-up file, a skill within a skill, and one whose program is missing", async () => {
  const { when } = setUp(
    {
      "SOUL.md": "Be kind.",
      "id.md": "Claw.",
      "skills/a/SKILL.md": skill("a"),
      "skills/a/inner/SKILL.md": skill("inner"),
      "skills/b/SKILL.md": skill("b", 'metadata: {"openclaw": {"requires": {"bins": ["no-such-program"]}}}\n'),
    },
    { "IDENTITY.md": "id.md" },
  );
  expect(await when("openclaw")).toEqual({
    "SOUL.md": "start",
    "IDENTITY.md": "never",
    "skills/a/SKILL.md": "listed",
    "skills/b/SKILL.md": "never",
  });
});
