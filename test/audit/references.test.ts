import { describe, expect, test } from "vitest";
import { git } from "../support/project.ts";
import { audit, findings } from "../support/run.ts";
import { makeVault, note } from "../support/vault.ts";

const OBSIDIAN = { ".obsidian/app.json": "{}" };
const REPO = { ".git/HEAD": "ref: refs/heads/main\n", "package.json": "{}" };
const only = async (check, files, options) =>
  (await audit(makeVault(files), options)).findings.filter((finding) => finding.check === check);

describe("broken_link", () => {
  test.each([
    ["a moved note", { "a.md": "[x](b.md)", "sub/b.md": "B" }, "did you mean sub/b.md?"],
    ["the wrong case", { "a.md": "[x](Tea.md)", "tea.md": "B" }, "did you mean tea.md?"],
    ["a definition in use", { "a.md": "[x][r]\n\n[r]: gone.md" }, /^correct/],
    ["a missing image", { "a.md": "![x](img/gone.png)" }, /^correct/],
    ["a link after an HTML tag", { "a.md": "<details>\n[x](gone.md)\n</details>" }, /^correct/],
    [
      "a renamed note in Obsidian",
      { ...OBSIDIAN, "a.md": "[[tea-log]]", "Tea log.md": "B" },
      "did you mean [[Tea log]]?",
    ],
    ["a slip in Obsidian", { ...OBSIDIAN, "a.md": "[[Gardning]]", "Gardening.md": "B" }, "did you mean [[Gardening]]?"],
    ["a missing embed", { ...OBSIDIAN, "a.md": "![[Plan]]" }, /^correct/],
    [
      "a Serena reference",
      { ".serena/memories/a.md": "`mem:login`", ".serena/memories/auth/login.md": "B" },
      "did you mean mem:auth/login?",
    ],
  ])("finds %s", async (_, files, help) => {
    expect((await only("broken_link", files)).map((finding) => finding.help)).toEqual([
      expect.stringMatching(typeof help === "string" ? help.replace(/[[\]?]/g, "\\$&") : help),
    ]);
  });

  test.each([
    ["code and comments", { "a.md": "`[x](b.md)` <!-- [x](b.md) [[c]] -->\n\n```\n[[d]]\n```" }],
    [
      "placeholders and addresses",
      { "a.md": "[a](url) [b](path/to/x.md) [c]({x}.md) [d](example.com/x) [e](/pricing)" },
    ],
    ["look-alikes of wikilinks", { "a.md": "[[:space:]] [[ -f x ]] [[1, 2]] [[1]](https://example.com)" }],
    [
      "encoded names, lines and queries",
      { "a.md": "[a](b%20c.md?plain=1) [b](<b c.md>) [c](x.py:12)", "b c.md": "B", "x.py": "" },
    ],
    ["a path that leaves what can be seen", { "a.md": "[x](../../elsewhere.md)" }],
    ["a file that git ignores", { ...REPO, ".gitignore": "dist/\n", "AGENTS.md": "[x](dist/report.md)" }],
    ["a path from the repository's top", { ...REPO, "src/a.ts": "", ".serena/memories/a.md": "[x](src/a.ts)" }],
    [
      "other words in Obsidian",
      {
        ...OBSIDIAN,
        "a.md": "[[Ireland]] [[Projects]] [[Week 12]] %%![[x]]%%",
        "Iceland.md": "B",
        "Project.md": "C",
        "Week 13.md": "D",
      },
    ],
    ["a Markdown link by name in Obsidian", { ...OBSIDIAN, "a.md": "[x](My%20Note)", "deep/My Note.md": "B" }],
    ["a note's own name", { "a.md": "[[Tea time]]", "b.md": note("B", "title: Tea time") }],
    ["a template", { "a.md": "A", "templates/t.md": "[x](gone.md)" }],
  ])("passes over %s", async (_, files) => {
    expect(await only("broken_link", files)).toEqual([]);
  });

  test("one target is one finding, with its other places", async () => {
    expect(await only("broken_link", { "a.md": "[x](b.md)\n\nand [y](b.md)" })).toMatchObject([
      { line: 1, column: 1, related: [{ line: 3, column: 5 }] },
    ]);
  });

  test("a planned wikilink is broken once git shows its note as deleted", async () => {
    const vault = makeVault({ ...OBSIDIAN, "a.md": "[[Lost]] [[Unwritten]]", "Lost.md": "B" });
    for (const args of ["init", "add .", "commit -m add", "rm Lost.md", "commit -m remove"])
      git(vault, ...args.split(" "));
    expect((await audit(vault)).findings.map(({ detail }) => detail)).toEqual([
      expect.stringMatching(/^\[\[Lost\]\] was removed in commit \w{7}/),
    ]);
  });
});

test("a link to a renamed note gives its name today", async () => {
  const vault = makeVault({ ...OBSIDIAN, "a.md": "[[Kiln]]", "Kiln.md": "Fire it slowly." });
  const steps = ["init", "add .", "commit -m add", "mv Kiln.md Oven.md", "commit -m one", "mv Oven.md Stove.md"];
  for (const args of [...steps, "commit -m two"]) git(vault, ...args.split(" "));
  expect((await audit(vault)).findings).toMatchObject([
    {
      detail: expect.stringMatching(/was renamed in commit \w+, and is now "Stove.md"/),
      help: "did you mean [[Stove]]?",
    },
  ]);
});

test("a note that was moved to the trash was removed, and not renamed", async () => {
  const vault = makeVault({ ...OBSIDIAN, "a.md": "[[Kiln]]", "Kiln.md": "Fire it slowly.", ".trash/Old.md": "Old." });
  for (const args of ["init", "add .", "commit -m add", "mv Kiln.md .trash/Kiln.md", "commit -m trash"])
    git(vault, ...args.split(" "));
  const [finding] = (await audit(vault)).findings;
  expect(finding.detail).toMatch(/^\[\[Kiln\]\] was removed in commit/);
  expect(finding.help).not.toMatch(/did you mean/);
});

describe("broken_anchor", () => {
  const target = '## Set-up & Use 🚀\n\nText. ^tip\n\n## Notes\n\n## Notes\n\n<a id="old"></a>\n\n```\n# Sample\n```\n';

  test.each([
    "[x](b.md#set-up--use-)",
    "[[b#Set-up & Use 🚀]]",
    "[[b#^tip]]",
    "[x](b.md#notes-1)",
    "[x](b.md#old)",
    "[x](b.md#L3)",
    "[x](#top)",
  ])("%s is sound", async (link) => {
    expect(await only("broken_anchor", { "a.md": link, "b.md": target })).toEqual([]);
  });

  test.each(["[x](b.md#sample)", "[[b#^gone]]", "[x](b.md#notes-2)", "[x](#nowhere)", "[[b#Notes#Sub]]"])(
    "%s is broken",
    async (link) => {
      expect(findings(await audit(makeVault({ "a.md": link, "b.md": target })))).toEqual(["warn broken_anchor a.md"]);
    },
  );
});

describe("the index", () => {
  const inMemory = (files) => ({
    ...REPO,
    ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`.claude/memory/${name}`, text])),
  });
  const told = async (files) =>
    findings(await audit(makeVault(inMemory(files)))).map((line) => line.replace(".claude/memory/", ""));

  test.each([
    [{ "MEMORY.md": "- [Tea](tea.md)" }, ["fail dead_index_entry MEMORY.md"]],
    [{ "MEMORY.md": "See `tea.md` for more." }, ["fail dead_index_entry MEMORY.md"]],
    [{ "MEMORY.md": "- `tea.md` was deleted; read README.md" }, []],
    [{ "MEMORY.md": "- [[unwritten]]" }, []],
    [{ "MEMORY.md": "- [A](a.md)", "a.md": "Ant.", "b.md": "Bee." }, ["warn unindexed_note b.md"]],
    [{ "MEMORY.md": "- [A](a.md)", "a.md": "On to [[bee]].", "b.md": note("Bee.", "name: bee") }, []],
    [{ "MEMORY.md": "- `tip_*.md` and `old/`, plus b.md", "tip_1.md": "Ant.", "old/x.md": "Cat.", "b.md": "Bee." }, []],
    [{ "MEMORY.md": "Nothing yet to list.", "b.md": note("Bee.", "status: archived") }, []],
    [{ "a.md": "Ant.", "b.md": "Bee." }, ["warn unindexed_note a.md"]],
  ])("%j", async (files, expected) => {
    expect(await told(files)).toEqual(expected);
  });
});

describe("dead_import", () => {
  const imported = (text, more) =>
    only("dead_import", { ...REPO, "CLAUDE.md": text, "docs/a.md": "Ant.", "logo.png": "", ...more });

  test.each([
    ["@docs/gone.md", /no such file/],
    ["**@docs/gone.md**", /no such file/],
    ["Read @docs/a.md's first part.", /takes "'s"/],
    ["@docs/a", /extension is missing/],
    ["@logo.png", /only text/],
  ])("%s is dead", async (text, why) => {
    expect((await imported(text)).map(({ detail }) => detail)).toEqual([expect.stringMatching(why)]);
  });

  test("handles, packages, addresses, code and personal files are no imports", async () => {
    const text =
      "Ask @alice or @j.doe, use @types/node and @vue/shared/index.js. Mail a@b.md. `@x.md` <!-- @y.md -->\n\n@docs/a.md#top @mine.md @/lib/x.ts";
    expect(await imported(text, { ".gitignore": "mine.md\n" })).toEqual([]);
  });

  test("an import past the last hop is dead, and a loop ends", async () => {
    const chain = Object.fromEntries([1, 2, 3, 4, 5].map((i) => [`${i}.md`, `Step ${i}: @${i + 1}.md @CLAUDE.md`]));
    expect(await imported("@1.md", chain)).toMatchObject([{ note: "4.md", detail: expect.stringContaining("4 deep") }]);
  });
});

describe("load_limit", () => {
  test("an audit in a package counts the files above it", async () => {
    const long = "A tip.\n".repeat(3000);
    const top = makeVault({ ...REPO, ".codex/config.toml": "", "AGENTS.md": long, "a/AGENTS.md": long });
    expect(findings(await audit(`${top}/a`))).toContain("fail load_limit AGENTS.md");
  });

  test("follows the limit set in OpenClaw's own settings", async () => {
    const settings = '{"agents": {"defaults": {"bootstrapMaxChars": 30000}}}';
    const home = makeVault({
      ".openclaw/openclaw.json": settings,
      ".openclaw/workspace/MEMORY.md": "x".repeat(25_000),
    });
    expect(findings(await audit(`${home}/.openclaw/workspace`))).toEqual([]);
  });

  test.each([
    ["{ agents: { defaults: { 'bootstrapMaxChars'  :  30000, } } }", 0],
    ["{\n  // bootstrapMaxChars: 30000\n}", 1],
    ["{ bootstrapMaxChars: 30000", 1],
  ])("reads OpenClaw's settings as JSON5: %j", async (settings, count) => {
    const home = makeVault({
      ".openclaw/openclaw.json": settings,
      ".openclaw/workspace/MEMORY.md": "x".repeat(25_000),
    });
    expect(findings(await audit(`${home}/.openclaw/workspace`))).toHaveLength(count);
  });

  const lines = (count, width = 8) =>
    Array.from({ length: count }, (_, i) => `${i + 1}`.padEnd(width - 1, ".")).join("\n");
  const CLAW = { "SOUL.md": "Kind.", "IDENTITY.md": "Pip." };

  test.each([
    ["claude-code", { "MEMORY.md": `${lines(200)}\n\n\n` }, []],
    ["claude-code", { "MEMORY.md": note(`<!--\nlong\ncomment\n-->\n${lines(200)}`) }, []],
    ["claude-code", { "MEMORY.md": note(lines(201)) }, ["fail MEMORY.md:204"]],
    ["claude-code", { "MEMORY.md": lines(30, 1000) }, ["fail MEMORY.md:26"]],
    ["claude-code", { "MEMORY.md": "字".repeat(25_000) }, []],
    ["claude-code", { "CLAUDE.md": lines(900) }, []],
    ["agents-md", { "AGENTS.md": "字".repeat(11_000) }, ["warn AGENTS.md:1"]],
    ["agents-md", { "AGENTS.md": "字".repeat(11_000), ".codex/config.toml": "" }, ["fail AGENTS.md:1"]],
    ["agents-md", { "AGENTS.md": "a\r\n".repeat(11_000), ".codex/config.toml": "" }, ["fail AGENTS.md:10923"]],
    [
      "agents-md",
      {
        "AGENTS.md": lines(30, 1000),
        "a/AGENTS.md": lines(5, 1000),
        "b/AGENTS.md": "Short.",
        ".codex/config.toml": "",
      },
      ["fail a/AGENTS.md:3"],
    ],
    ["agents-md", { "AGENTS.md": lines(40, 1000), "AGENTS.override.md": "Short." }, []],
    ["agents-md", { "AGENTS.md": lines(40, 1000), ".codex/config.toml": "project_doc_max_bytes = 65_536\n" }, []],
    ["agents-md", { ".windsurfrules": lines(13, 1000) }, ["warn .windsurfrules:13"]],
    ["openclaw", { ...CLAW, "MEMORY.md": lines(21, 1000) }, ["fail MEMORY.md:16"]],
    [
      "openclaw",
      {
        "AGENTS.md": lines(19, 1000),
        "SOUL.md": lines(19, 1000),
        "IDENTITY.md": lines(19, 1000),
        "MEMORY.md": lines(5, 1000),
      },
      ["fail MEMORY.md:3"],
    ],
    ["hermes", { "MEMORY.md": "😀".repeat(2200), "USER.md": "x".repeat(1376) }, ["warn USER.md:1"]],
  ])("%s, case %#", async (layout, files, expected) => {
    expect(
      (await only("load_limit", files, { layout })).map(({ level, note, line }) => `${level} ${note}:${line}`),
    ).toEqual(expected);
  });
});
