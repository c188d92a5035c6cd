import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { LAYOUT_NAMES } from "../../src/hosts/names.ts";
import { LAYOUTS } from "../../src/hosts/recognise.ts";
import { audit, expectRefusal, findings, rotbench } from "../support/run.ts";
import { makeVault, note, snapshot, tempFolder, writeFiles } from "../support/vault.ts";

const PROJECT = { ".git/HEAD": "ref: refs/heads/main\n", "package.json": "{}", "README.md": "[gone](gone.md)\n" };
const stores = (report) => report.stores.map(({ layout, root, notes }) => `${layout} ${root} ${notes}`).sort();

describe("a sound memory is recognised, and has no finding", () => {
  test.each([
    ["claude-code", { "MEMORY.md": "- [Tea](tea.md) — how\n", "tea.md": "Green, see [[not-written-yet]].\n" }],
    ["claude-code", { "CLAUDE.md": "Be brief.\n" }],
    ["agents-md", { "AGENTS.md": "Be brief.\n" }],
    ["agents-md", { ".cursor/rules/ts.mdc": "---\nglobs: **/*.ts,**/*.tsx\n---\nUse strict mode.\n" }],
    ["openclaw", { "SOUL.md": "Be kind.\n", "AGENTS.md": "Keep notes.\n", "memory/2026-05-01.md": "Rain.\n" }],
    ["hermes", { "MEMORY.md": "Likes tea.\n§\nHas a cat.\n", "USER.md": "Teaches.\n" }],
    ["letta", { "system/persona.md": note("I am brief.", "description: who I am") }],
    ["letta", { "MEMORY.md": "- [Me](persona.md)\n", "persona.md": note("Brief.", "name: me\ndescription: who") }],
    ["memory-bank", { "activeContext.md": "Billing.\n", "progress.md": "Half way.\n" }],
    ["serena", { ".serena/memories/core.md": "See `mem:auth/login`.\n", ".serena/memories/auth/login.md": "OAuth.\n" }],
    ["basic-memory", { "Tea Guide.md": note("- [tip] Steep it\n- pairs_with [[Scones]]", "permalink: tea-guide") }],
    ["obsidian", { ".obsidian/app.json": "{}", "Tea.md": "See [[Unwritten]].\n" }],
    ["foam", { ".foam/templates/t.md": "x", "tea.md": "See [[unwritten]].\n" }],
    [
      "logseq",
      {
        "logseq/config.edn": "{}",
        "pages/tea.md": "- see [[x]]\n",
        "logseq/bak/old.md": "[a](b.md)",
        "pages/logseq/bak/old.md": "[a](b.md)",
      },
    ],
    ["dendron", { "dendron.yml": "", "a.md": note("[[Label|a.b]]", "id: 1"), "a.b.md": note("B.", "id: 2") }],
    ["llm-wiki", { "wiki/index.md": "- [[tea]]\n", "wiki/tea.md": "Green.\n", "raw/talk.md": "[x](y.md)\n" }],
    ["okf", { "index.md": "* [Tea](/tea.md) - how\n", "tea.md": note("Green.", "type: Guide") }],
    ["rotbench", { "distilled/tea.md": note("- kind: green (source: talk.md)"), "talk.md": note("It is green.") }],
    ["plain", { "tea.md": "Green.\n" }],
  ])("%s, case %#", async (layout, files) => {
    const report = await audit(makeVault(files));
    expect([report.layout, findings(report)]).toEqual([layout, []]);
  });
});

test("--layout accepts the name of every layout, and no other", async () => {
  expect([...new Set(LAYOUTS.map(({ name }) => name))].sort()).toEqual(LAYOUT_NAMES);
  expectRefusal(await rotbench(["audit", "--layout", "notion"]), /no layout "notion".*obsidian/);
});

test("--layout overrides what is recognised", async () => {
  const vault = makeVault({ ".obsidian/app.json": "{}", "a.md": "See [[unwritten]].\n" });
  const report = await audit(vault, { layout: "plain" });
  expect(report.stores).toEqual([{ layout: "plain", root: ".", why: "it was named by --layout", notes: 1 }]);
  expect(findings(report)).toEqual(["warn broken_link a.md"]);
});

test("a signature does not make a vault the standard's, and a change after it fails", async () => {
  const vault = makeVault({ "a.md": "No frontmatter.\n", "node_modules/x/y.md": "Signed too.\n" });
  const key = path.join(tempFolder(), "key");
  await rotbench(["keygen", "--key", key]);
  await rotbench(["sign", "--key", key, vault]);
  expect(findings(await audit(vault, { signer: key }))).toEqual([]);
  writeFiles(vault, { "a.md": "Changed.\n" });
  expect(findings(await audit(vault))).toEqual(["fail provenance_integrity .hsm/vault.sig"]);
});

describe("at a repository's root", () => {
  test("each memory is found, and other Markdown is left alone", async () => {
    const vault = makeVault({
      ...PROJECT,
      "CLAUDE.md": "See @docs/rules.md\n",
      "docs/rules.md": "Imported, so it is memory.\n",
      "docs/other.md": "[gone](gone.md)\n",
      "api/AGENTS.md": "Use JSON.\n",
      ".serena/memories/core.md": "Core.\n",
      "memory-bank/progress.md": "Half way.\n",
      "node_modules/x/CLAUDE.md": "@gone.md\n",
      "test/fixtures/AGENTS.md": "[gone](gone.md)\n",
    });
    const before = snapshot(vault);
    const report = await audit(vault);
    expect(stores(report)).toEqual([
      "agents-md . 1",
      "claude-code . 2",
      "memory-bank memory-bank 1",
      "serena .serena/memories 1",
    ]);
    expect(findings(report)).toEqual([]);
    expect(snapshot(vault)).toEqual(before);
  });

  test("a folder of notes with an instruction file on top is read whole", async () => {
    const report = await audit(
      makeVault({ "CLAUDE.md": "Be brief.\n", "a.md": "Ant.\n", "b.md": "Bee.\n", "c.md": "Cat.\n" }),
    );
    expect(stores(report)).toEqual(["claude-code . 1", "plain . 3"]);
  });

  test("a symlink from CLAUDE.md to AGENTS.md is one file, with imports", async () => {
    const vault = makeVault({ ...PROJECT, "AGENTS.md": "Follow @docs/gone.md\n" });
    fs.symlinkSync("AGENTS.md", path.join(vault, "CLAUDE.md"));
    expect(findings(await audit(vault))).toEqual(["fail dead_import AGENTS.md"]);
  });

  test("a linked rule that is a symlink to another has its faults told once", async () => {
    const vault = makeVault({
      "CLAUDE.md": "Follow [these](.ai/rules/) and [those](.claude/rules/).\n",
      ".ai/rules/ship.md": "Follow [the steps](gone.md).\n",
      ".claude/rules/brief.md": "Be brief.\n",
    });
    fs.symlinkSync("../../.ai/rules/ship.md", path.join(vault, ".claude/rules/ship.md"));
    const { findings } = await audit(vault);
    expect(findings.map(({ check, note }) => [check, note])).toEqual([["broken_link", ".ai/rules/ship.md"]]);
  });

  test("imports and symlinks that lead outside are listed, and not read", async () => {
    const vault = makeVault({
      ...PROJECT,
      "CLAUDE.md": "@~/rules.md\n\n@../common.md\n",
      "../common.md": "[x](gone.md)",
    });
    fs.symlinkSync("../common.md", path.join(vault, "AGENTS.md"));
    const report = await audit(vault);
    expect(report.unchecked.map((entry) => entry.path)).toEqual(["AGENTS.md", "~/rules.md", "../common.md"]);
    expect([report.notes, findings(report)]).toEqual([1, []]);
  });

  test("memory under the home folder is named, and --home checks it against the repository", async () => {
    const vault = makeVault({ ...PROJECT, "CLAUDE.md": "Be brief.\n", "src/new.ts": "" });
    const memory = `.claude/projects/${vault.replace(/[^a-zA-Z0-9]/g, "-")}/memory`;
    const env = { HOME: writeFiles(tempFolder(), { [`${memory}/MEMORY.md`]: "Auth is in `src/login.ts`.\n" }) };
    const without = await rotbench(["audit", "--json", vault], { env });
    expect(without.report.unchecked).toEqual([{ path: `~/${memory}`, why: expect.stringContaining("--home") }]);
    const { report } = await rotbench(["audit", "--json", "--home", vault], { env });
    expect([report.notes, findings(report)]).toEqual([2, [`warn dead_code_reference ~/${memory}/MEMORY.md`]]);
  });
});

test("a part of an Obsidian vault still finds the rest", async () => {
  const vault = makeVault({
    ".obsidian/app.json": "{}",
    "work/a.md": "![[map.png]] ![[lost.png]]\n",
    "files/map.png": "",
  });
  const report = await audit(path.join(vault, "work"));
  expect([report.layout, report.findings.map(({ detail }) => detail)]).toEqual([
    "obsidian",
    ["[[lost.png]] does not exist"],
  ]);
});

test("verify suggests audit for a foreign layout only", async () => {
  const said = async (files) => (await rotbench(["verify", makeVault(files)])).stdout;
  expect(await said({ ".obsidian/app.json": "{}", "a.md": note() })).toMatch(/obsidian.*rotbench audit/);
  expect(await said({ "distilled/a.md": note() })).not.toContain("rotbench audit");
});
