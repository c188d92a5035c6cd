// Every command tells an edited file from one that is as staged by the same rule. hook-turn.test.ts has the hook's case.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { Git } from "../src/repo/git.ts";
import { WorkingCopy } from "../src/repo/working-copy.ts";
import { commitAll, editKeepingTime, git } from "./support/project.ts";
import { audit, findings } from "./support/run.ts";
import { makeVault, writeFiles } from "./support/vault.ts";

const CODE = "src/money.ts";
const code = (name) => `export function ${name}(amount) {\n  return Math.round(amount);\n}\n`;
const MEMORY = "# Shop\n\nCall `roundToCents()` on every amount.\n";

function project(files = {}) {
  const dir = makeVault({ "CLAUDE.md": MEMORY, [CODE]: code("roundToCents"), ...files });
  commitAll(dir);
  return dir;
}

const rename = (dir) => writeFiles(dir, { [CODE]: code("roundToPence") });
const touch = (file, time) => fs.utimesSync(file, time, time);

test.for([
  ["that keeps the file's size and time", (dir) => editKeepingTime(dir, CODE, "Cents", "Pence")],
  ["after git has forgotten the file's size", (dir) => [rename(dir), git(dir, "read-tree", "HEAD")]],
  ["in a file that is no longer in the index", (dir) => [git(dir, "rm", "--cached", CODE), rename(dir)]],
  ["that is newer than the index", (dir) => [rename(dir), touch(path.join(dir, ".git/index"), 1)]],
])("an edit %s is seen", async ([, edit]) => {
  const dir = project();
  edit(dir);
  for (const options of [{}, { since: "HEAD" }])
    expect(findings(await audit(dir, options))).toEqual(["fail dead_symbol CLAUDE.md"]);
});

test("an edit that keeps a file's size and time is no part of what is staged", async () => {
  const dir = project();
  editKeepingTime(dir, "CLAUDE.md", "Call `roundToCents()`", "@docs/rounding-all.md");
  expect(findings(await audit(dir))).toEqual(["fail dead_import CLAUDE.md"]);
  expect(findings(await audit(dir, { staged: true }))).toEqual([]);
});

test.for([
  ["new times", (dir) => touch(path.join(dir, "src/a.ts"), 1)],
  ["a size that git has forgotten", (dir) => git(dir, "read-tree", "HEAD")],
  [
    "line ends that git converts",
    (dir) => {
      writeFiles(dir, { "src/a.ts": "export {};\r\n" });
      git(dir, "-c", "core.autocrlf=true", "add", "src/a.ts");
      touch(path.join(dir, "src/a.ts"), 1);
    },
  ],
])("a file with %s is not edited", ([, change]) => {
  const dir = project({ "src/a.ts": "export {};\n" });
  change(dir);
  const copy = new WorkingCopy(dir, Git.at(dir));
  expect([...copy.changedSince(copy.index)]).toEqual([]);
});
