import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { movedVault, read, repaired } from "./support/fix.ts";
import { newKey, recordedVault } from "./support/history.ts";
import { commitAll, git } from "./support/project.ts";
import { rotbench } from "./support/run.ts";
import { makeVault, writeFiles } from "./support/vault.ts";

const GUIDE = "## Undo\n\nRevert the tag.\n";

/** With `from`, the first target was moved from there. */
async function linkAfter(link, targets, flags = [], from = undefined) {
  const files = { "a.md": `See ${link}\n`, ...Object.fromEntries(targets.map((file) => [file, GUIDE])) };
  const dir = from ? movedVault(files, { [from]: targets[0] }) : makeVault(files);
  return (await repaired(files, { dir, flags }))["a.md"]?.slice(4, -1);
}

test.for([
  ['[x](roll.md#undo "Title")', "ops/roll.md", '[x](ops/roll.md#undo "Title")'],
  ["[roll.md](./roll.md) and [y](./roll.md)", "ops/roll.md", "[roll.md](./ops/roll.md) and [y](./ops/roll.md)"],
  ["[x](old/roll)", "ops/roll.md", "[x](ops/roll)", "old/roll.md"],
  ["[x](roll%20back.md)", "my ops/roll back.md", "[x](my%20ops/roll%20back.md)"],
  ["[x](<roll back.md>)", "my ops/roll back.md", "[x](<my ops/roll back.md>)"],
  ["[x](caf%c3%a9.md)", "é/café.md", "[x](%C3%A9/caf%c3%a9.md)"],
  ["[x](roll.md)", "a (b) #1/roll.md", "[x](a%20%28b%29%20%231/roll.md)"],
  ["[![x](map.png)](map.png)", "img/map.png", "[![x](img/map.png)](img/map.png)"],
  ["[x][1]\n\n[1]: roll.md", "ops/roll.md", "[x][1]\n\n[1]: ops/roll.md"],
  ["[x](Roll_Back.md) `[x](Roll_Back.md)`", "roll-back.md", "[x](roll-back.md) `[x](Roll_Back.md)`", null],
  ["![[roll_back#Undo|how]]", "ops/roll-back.md", "![[roll-back#Undo|how]]", null],
  ["[[old/roll.md]]", "ops/roll.md", "[[ops/roll.md]]", "old/roll.md"],
])("mends %j", async ([link, target, mended, from = path.basename(target)]) => {
  expect(await linkAfter(link, [target], [], from)).toBe(mended);
});

test.for(["", "web/"])("follows a rename in Cursor's link, from the project in %j", async (project) => {
  const rule = `${project}.cursor/rules/a.mdc`;
  const files = {
    [rule]: "See [pay.ts](mdc:src/pay.ts) and [src/pay.ts](mdc:src/pay.ts#L2).\n",
    [`${project}lib/bill.ts`]: "export const pay = 1;\n",
  };
  const dir = movedVault(files, { [`${project}src/pay.ts`]: `${project}lib/bill.ts` });
  expect(await repaired(files, { dir })).toEqual({
    [rule]: "See [bill.ts](mdc:lib/bill.ts) and [lib/bill.ts](mdc:lib/bill.ts#L2).\n",
  });
});

test("writes a link as its host does", async () => {
  expect(await linkAfter("[[a_b|a_b]]", ["a-b.md"], ["--layout", "dendron"])).toBe("[[a_b|a-b]]");
  expect(await linkAfter("mem:roll", ["ops/roll.md"], ["--layout", "serena"], "roll.md")).toBe("mem:ops/roll");
});

test.for([
  ["a typo", "[x](rollbakc-steps.md)", ["rollback-steps.md"]],
  ["two candidates", "[x](a%20b.md)", ["a-b.md", "a_b.md"]],
  ["a namesake in another folder", "[x](alice/profile.md) [[alice/profile]] [y](profile.md)", ["bob/profile.md"]],
  ["a name that is parted otherwise", "[x](jo-ann.md) [[jo-ann]]", ["joann.md"]],
  ["another year", "[x](invoice-2024.md)", ["invoice-2025.md"]],
  ["another folder's README", "[x](api/README.md)", ["web/README.md"]],
  ["other numbers", "[x](v1-12.md)", ["v11-2.md"]],
  ["a heading that the target lacks", "[x](Roll.md#gone)", ["roll.md"]],
  ["a waived link", "[x](Roll.md) <!-- rotbench-disable-line broken_link -- soon -->", ["roll.md"]],
])("leaves %s", async ([, link, targets]) => {
  expect(await linkAfter(link, targets)).toBeUndefined();
});

test("a repair that is refused does not hold back the others in its note", async () => {
  expect(await linkAfter("[x](P.md#gone) [y](Q.md#undo)", ["p.md", "q.md"])).toBe("[x](P.md#gone) [y](q.md#undo)");
});

test.for(["ignore: [a.md]", "levels: {broken_link: off}"])("heeds the configuration %s", async (line) => {
  const files = { "a.md": "[x](Roll.md)\n", "roll.md": GUIDE, ".rotbench/config.yaml": `version: 1\n${line}\n` };
  expect(await repaired(files)).toEqual({});
});

test("never takes another agent's note for a lost one", async () => {
  const files = {
    ".claude/agent-memory/a/MEMORY.md": "- [Habits](habits.md)\n",
    ".claude/agent-memory/b/MEMORY.md": "- [Habits](habits.md)\n",
    ".claude/agent-memory/b/habits.md": GUIDE,
  };
  expect(await repaired(files)).toEqual({});
});

test("mends imports", async () => {
  const files = {
    "CLAUDE.md": "Follow @release.md and @docs/style\n",
    "docs/release.md": GUIDE,
    "docs/style.md": "Tabs.\n",
  };
  expect(await repaired(files)).toEqual({ "CLAUDE.md": "Follow @release.md and @docs/style.md\n" });
  const dir = movedVault(files, { "release.md": "docs/release.md" });
  expect(await repaired(files, { dir })).toEqual({ "CLAUDE.md": "Follow @docs/release.md and @docs/style.md\n" });
});

describe("with git", () => {
  const index = (name) => `- [Deploys](${name}) — how we ship\n- \`${name}\` again\n`;

  test("follows committed and staged renames, from a subfolder", async () => {
    const root = makeVault({ "mem/MEMORY.md": index("first.md"), "mem/first.md": GUIDE });
    commitAll(root);
    git(root, "mv", "mem/first.md", "mem/second.md");
    commitAll(root);
    git(root, "mv", "mem/second.md", "mem/third.md");
    await repaired({}, { dir: path.join(root, "mem") });
    expect(read(root, "mem/MEMORY.md")).toBe(index("third.md"));
  });

  test("follows a wikilink's rename, and takes no namesake for a file that was deleted", async () => {
    const files = {
      "a.md": "[[first|x]] [y](dev/setup.md)\n",
      "n/first.md": GUIDE,
      "dev/setup.md": "Install.\n",
      "ops/setup.md": "Log in.\n",
    };
    const dir = makeVault(files);
    commitAll(dir);
    git(dir, "mv", "n/first.md", "n/second.md");
    fs.rmSync(path.join(dir, "dev/setup.md"));
    commitAll(dir);
    expect(await repaired(files, { dir })).toEqual({ "a.md": "[[second|x]] [y](dev/setup.md)\n" });
  });

  test("runs no program that the repository names", async () => {
    const files = { "a.md": "[x](first.md)\n", "first.md": GUIDE.repeat(9), ".gitattributes": "* filter=x diff=x\n" };
    const dir = makeVault(files);
    commitAll(dir);
    git(dir, "mv", "first.md", "second.md");
    fs.appendFileSync(path.join(dir, "second.md"), "More.\n");
    git(dir, "add", "--all");
    const mark = path.join(dir, "../ran");
    for (const key of ["filter.x.clean", "diff.x.textconv", "diff.external", "core.fsmonitor"])
      git(dir, "config", key, `touch ${mark}`);
    expect(await repaired(files, { dir })).toEqual({ "a.md": "[x](second.md)\n" });
    expect(fs.existsSync(mark)).toBe(false);
  });
});

test("a name or an alias in frontmatter is no evidence of a rename", async () => {
  const files = { "a.md": "[x](alice.md)\n", "alice-jones.md": "---\nname: alice\naliases: [alice]\n---\nText.\n" };
  expect(await repaired(files)).toEqual({});
});

test("an import is not pointed at a namesake at the top", async () => {
  const files = { "CLAUDE.md": "Hello.\n", "alice/CLAUDE.md": "Follow @rules.md\n", "rules.md": GUIDE };
  expect(await repaired(files)).toEqual({});
});

describe.for(["git", "git, committed", "the history"])("by %s", (source) => {
  const LINK = "[x](alice/profile.md)\n";
  const [ALICE, BOB] = ["Allergic to nuts.\n", "No allergies.\n"];

  /** The link, once Alice's profile is gone and `after` has come. */
  async function linkOnceGone(before, after, { isLater = false } = {}) {
    const files = { "a.md": LINK, "alice/profile.md": ALICE, ...before };
    if (source === "the history") {
      const removal = { "alice/profile.md": null };
      const steps = isLater ? [{ files: removal }, { files: after }] : [{ files: { ...removal, ...after } }];
      const { dir, run } = await recordedVault({ files }, ...steps);
      await run(["fix", "--apply"]);
      return read(dir, "a.md");
    }
    const dir = makeVault(files);
    commitAll(dir);
    fs.rmSync(path.join(dir, "alice/profile.md"));
    if (isLater) commitAll(dir);
    writeFiles(dir, after);
    if (source === "git, committed") commitAll(dir);
    await repaired({}, { dir });
    return read(dir, "a.md");
  }

  test("the same content under a new name is followed", async () => {
    expect(await linkOnceGone({ "bob/profile.md": BOB }, { "people/alice.md": ALICE })).toBe("[x](people/alice.md)\n");
  });

  test("the same content is not, if it came after the deletion was recorded", async () => {
    expect(await linkOnceGone({}, { "bob/profile.md": ALICE }, { isLater: true })).toBe(LINK);
  });

  test.for([
    ["a new namesake", {}, { "bob/profile.md": BOB }],
    ["a twin that was there before", { "bob/profile.md": ALICE }, {}],
    ["two copies", {}, { "b.md": ALICE, "c.md": ALICE }],
    ["another spelling", { "alice/Profile.md": BOB }, {}],
  ])("%s is not", async ([, before, after]) => {
    expect(await linkOnceGone(before, after)).toBe(LINK);
  });
});

describe.for(["staged", "committed"])("what git takes for a rename with edits, %s,", (state) => {
  const TERMS = Array.from({ length: 12 }, (_, i) => `Clause ${i} of the standard terms applies.\n`).join("");

  async function isFollowed(before, after) {
    const dir = makeVault({ "a.md": "[x](alice/profile.md)\n", "alice/profile.md": before });
    commitAll(dir);
    writeFiles(dir, { "new/profile.md": after });
    git(dir, "rm", "--quiet", "alice/profile.md");
    git(dir, "add", "--all");
    expect(String(git(dir, "status", "--short"))).toMatch(/^R/);
    if (state === "committed") commitAll(dir);
    await repaired({}, { dir });
    return read(dir, "a.md") === "[x](new/profile.md)\n";
  }

  test.for([
    ["a sentence changed", "# Alice\nShe likes tea.\n", "# Alice\nShe likes coffee.\n"],
    ["a new date", "---\nupdated: 2026-01-01\n---\n", "---\nupdated: 2026-02-02\n---\n"],
  ])("is followed with %s", async ([, before, after]) => {
    expect(await isFollowed(before + TERMS, after + TERMS)).toBe(true);
  });

  test.for([
    ["another title", "# A. Jones\n", "# B. Smith\n"],
    ["another name", "---\nname: jones\n---\n", "---\nname: smith\n---\n"],
    ["another value in a field", "# Profile\nCustomer: Jones\n", "# Profile\nCustomer: Smith\n"],
    ["another subject", "# Profile\nAlice likes tea.\n", "# Profile\nBob likes tea.\n"],
    ["no title", "She likes tea.\n", "He likes tea.\n"],
    ["much new text", "# Profile\n", `# Profile\n${"He likes tea.\n".repeat(15)}`],
  ])("is not followed with %s", async ([, before, after]) => {
    expect(await isFollowed(before + TERMS, after + TERMS)).toBe(false);
  });
});

describe("a link is not respelt", () => {
  const files = { "a.md": "[Ana](people/ana-b.md)\n", "people/ana-b.md": "# Ana B\n", "people/ana_b.md": "# Other\n" };

  test.for(["with", "without"])("after an erasure, %s a history", async (history) => {
    const dir = makeVault(files);
    const { run } =
      history === "with"
        ? await recordedVault({ files })
        : { run: (args) => rotbench(args, { cwd: dir, env: { HSM_SIGNING_KEY: newKey() } }) };
    expect(await run(["forget", "people/ana-b.md", "--apply"])).toMatchObject({ code: 0 });
    expect(await run(["fix"])).toMatchObject({ code: 0, stdout: "" });
  });

  test("in a note that links to both spellings", async () => {
    expect(await linkAfter("[Ana](ana-b.md) and [another](ana_b.md)", ["ana_b.md"])).toBeUndefined();
  });
});
