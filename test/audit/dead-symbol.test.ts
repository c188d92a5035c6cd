import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../../src/base/fs/scratch.ts";
import { commitFiles, findingsOf, git } from "../support/project.ts";
import { audit, rotbench } from "../support/run.ts";
import { tempFolder } from "../support/vault.ts";

const defining = (name) => `def ${name}(day):\n    return day\n`;
const said = async (dir, options = {}) =>
  (await findingsOf("dead_symbol", dir, options)).map(({ level, detail }) => `${level} ${detail}`);

function repository(files = {}) {
  const dir = tempFolder();
  commitFiles(dir, { "CLAUDE.md": "Call `sync_fares()` first.\n", "src/fares.py": defining("sync_fares"), ...files });
  return dir;
}

test("a finding names the commit that renamed a function, though its file had moved before", async () => {
  const dir = repository();
  commitFiles(dir, { "src/fares.py": null, "src/till.py": defining("sync_fares") });
  commitFiles(dir, { "src/till.py": defining("load_fares") });
  const commit = git(dir, "rev-parse", "--short=9", "HEAD");
  commitFiles(dir, { "src/till.py": `${defining("load_fares")}\n` });
  expect(await said(dir)).toEqual([
    `fail "sync_fares" is not in the code: commit ${commit} renamed it to "load_fares" in "src/till.py"`,
  ]);
});

test.each([
  ["one huge file", 1, 9 << 20],
  ["many large files", 10, 1 << 20],
])("a removal is proven though its commit also removed %s", async (_, count, size) => {
  const bulk = Array.from({ length: count }, (_, i) => [`src/bulk${i}.py`, String(i).repeat(size)]);
  const dir = repository(Object.fromEntries(bulk));
  commitFiles(dir, { "src/fares.py": "", ...Object.fromEntries(bulk.map(([file]) => [file, null])) });
  expect(await said(dir)).toEqual([expect.stringMatching(/^fail .* removed that name from "src\/fares.py"$/)]);
});

test("a function of another shape in its place is not taken for the new name", async () => {
  const dir = repository();
  commitFiles(dir, { "src/fares.py": "def print_ticket(seat, fare):\n    pass\n" });
  expect(await said(dir)).toEqual([expect.stringMatching(/^fail .* removed that name from "src\/fares.py"$/)]);
});

test.each([["unstaged"], ["staged"]])("a rename that is %s is found, with and without the cache", async (state) => {
  process.env.XDG_CACHE_HOME = tempFolder();
  const dir = repository();
  expect(await said(dir, { cache: true })).toEqual([]);
  writeFiles(dir, { "src/fares.py": defining("refresh_fares") });
  if (state === "staged") git(dir, "add", "--all");
  const expected = [expect.stringMatching(/^fail .* an uncommitted change renamed it to "refresh_fares"/)];
  for (const cache of [false, true, true]) expect(await said(dir, { cache })).toEqual(expected);
  writeFiles(dir, { "src/new.py": defining("sync_fares") });
  expect(await said(dir, { cache: true })).toEqual([]);
});

test("a name that moved to a file outside a sparse checkout holds", async () => {
  const dir = repository();
  commitFiles(dir, { "src/fares.py": "\n", "lib/fares.py": defining("sync_fares") });
  git(dir, "sparse-checkout", "set", "src");
  expect(fs.existsSync(path.join(dir, "lib"))).toBe(false);
  expect(await said(dir)).toEqual([]);
});

test("a name that moved to a tracked file in an ignored folder holds", async () => {
  const dir = repository({ ".gitignore": "lib/\n" });
  writeFiles(dir, { "lib/fares.py": defining("sync_fares") });
  git(dir, "add", "--force", "lib");
  commitFiles(dir, { "src/fares.py": null });
  expect(await said(dir)).toEqual([]);
});

test("a name that never held is not counted as a claim", async () => {
  const dir = repository({ "CLAUDE.md": "Call `sync_fares()` and `structuredClone()`.\n" });
  expect((await audit(dir)).claims).toEqual({ checked: 1, hold: 1 });
});

test("a note that tells of one day's work is left alone", async () => {
  const dir = repository({
    "CLAUDE.md": "Be brief.\n",
    ".serena/memories/fares.md": "# Fares\n\nAs of commit 1a2b3c4, the till calls `sync_fares()`.\n",
  });
  commitFiles(dir, { "src/fares.py": null });
  expect(await said(dir)).toEqual([]);
});

test("a skill is checked only if the code has most of its names", async () => {
  const skill = (name, text) => `---\nname: ${name}\ndescription: Use it for fares.\n---\n${text}\n`;
  const dir = repository({
    "CLAUDE.md": "Be brief.\n",
    "src/till.py": defining("open_till") + defining("close_till"),
    ".claude/skills/own/SKILL.md": skill("own", "Call `open_till`, `sync_fares` and `close_till`."),
    ".claude/skills/any/SKILL.md": skill("any", "Call `get_user`, `sync_fares` and `put_user`."),
  });
  commitFiles(dir, { "src/fares.py": null });
  expect((await findingsOf("dead_symbol", dir)).map(({ note }) => note)).toEqual([".claude/skills/own/SKILL.md"]);
});

test("what the limit on history leaves untraced is said, on a cached run too", async () => {
  process.env.XDG_CACHE_HOME = tempFolder();
  const dir = tempFolder();
  git(dir, "init");
  writeFiles(dir, { "CLAUDE.md": "Call `sync_fares()` first.\n", "bulk.py": "\0".repeat(170_000) });
  const blob = git(dir, "hash-object", "-w", "bulk.py");
  git(dir, "add", "CLAUDE.md");
  const entries = Array.from({ length: 401 }, (_, i) => ["--cacheinfo", `100644,${blob},src/${i}.py`]);
  git(dir, "update-index", "--add", ...entries.flat());
  git(dir, "commit", "--message", "Add code");
  commitFiles(dir, {});
  for (const _ of ["cold", "warm"]) {
    const { PATH, XDG_CACHE_HOME } = process.env;
    const { stdout } = await rotbench(["audit", dir], { env: { PATH, XDG_CACHE_HOME } });
    expect(stdout).toMatch(/1 name that the code lacks could not be traced/);
  }
});
