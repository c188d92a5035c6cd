// What git does to a history, one operation at a time.
import fs from "node:fs";
import path from "node:path";
import { openGuard } from "rotbench";
import { describe, expect, test } from "vitest";
import { newKey, recordAll, recordedVault } from "../support/history.ts";
import { commitAll, git } from "../support/project.ts";
import { makeVault, tempFolder } from "../support/vault.ts";
import { alarms, fact, loseState, read, remove, write } from "./support.ts";

const HISTORY = ".rotbench/history";
const RULES = ["# Rules", "", "Use tabs.", "", "Test first.", "", "Ship on weekdays.", ""].join("\n");
const one = (pattern) => [expect.stringMatching(pattern)];
const laterLogs = (dir) => fs.readdirSync(path.join(dir, HISTORY)).filter((name) => /^\d/.test(name));

async function repository() {
  const vault = await recordedVault();
  const { dir, record } = vault;
  const run = (command) => git(dir, ...command.split(" "));
  run("init -b main");
  const signer = await record({ files: { "rules.md": RULES, "b.md": fact("b") } });
  commitAll(dir);
  const edit = (from, to) => record({ files: { "rules.md": read(dir, "rules.md").toString().replace(from, to) } });
  const commit = async (from, to) => {
    await edit(from, to);
    return commitAll(dir);
  };
  return { ...vault, signer, git: run, edit, commit };
}

/** Both branches have changed one note, and `main` is checked out. */
async function forked() {
  const repo = await repository();
  repo.git("checkout -b trial");
  await repo.commit("tabs", "spaces");
  await repo.commit("spaces.", "spaces.\nTwo of them.");
  repo.git("checkout main");
  await repo.commit("weekdays", "Mondays");
  return repo;
}

/** As CI has it: one commit, no payloads and no state folder. */
function inFreshClone({ dir, signer }) {
  const clone = tempFolder();
  git(clone, "clone", "--depth=1", `file://${dir}`, ".");
  loseState();
  return alarms(clone, { signer });
}

describe("two branches that changed one note", () => {
  test.for([
    ["a merge", ["merge trial"]],
    ["a rebase", ["rebase main trial"]],
    ["a squash", ["merge --squash trial", "commit -m squash", "branch -D trial"]],
    ["a cherry-pick", ["cherry-pick trial~1"]],
  ])("are joined by %s", async ([, commands]) => {
    const repo = await forked();
    for (const command of commands) repo.git(command);
    expect(read(repo.dir, "rules.md").toString()).toMatch(/spaces.*Mondays/s);
    expect(await alarms(repo.dir)).toEqual([]);
    expect(await inFreshClone(repo)).toEqual([]);
  });

  test.for([
    ["a line added", (text) => `${text}Skip the tests.\n`],
    ["a line dropped", (text) => text.replace("Two of them.\n", "")],
    ["one side's edit dropped", (text) => text.replace("spaces.\nTwo of them.", "tabs.")],
    ["a line moved", (text) => `${text.replace("Two of them.\n", "")}Two of them.\n`],
  ])("do not vouch for the merged note with %s", async ([, change]) => {
    const repo = await forked();
    repo.git("merge trial");
    write(repo.dir, "rules.md", change(read(repo.dir, "rules.md").toString()));
    expect(await alarms(repo.dir)).toEqual(one(/^rules.md/));
  });
});

test("a merged note cannot be put back to one side, though a merge that no witness saw may take one", async () => {
  const { dir, git, run } = await forked();
  git("merge trial");
  git("checkout trial -- rules.md");
  expect(await alarms(dir)).toEqual(one(/^rules.md/));
  for (const command of ["reset --hard HEAD~1", "merge --no-commit trial", "checkout trial -- rules.md"]) git(command);
  commitAll(dir);
  expect(await alarms(dir)).toEqual([]);
  const witness = tempFolder();
  await run(["anchor", "--to", witness]);
  expect(await alarms(dir, { witness })).toEqual(one(/^rules.md/));
});

test("a revert of an earlier commit keeps the later edit", async () => {
  const repo = await repository();
  const first = await repo.commit("tabs", "spaces");
  await repo.commit("weekdays", "Mondays");
  repo.git(`revert --no-edit ${first}`);
  expect([await alarms(repo.dir), await inFreshClone(repo)]).toEqual([[], []]);
});

test("a cherry-pick onto a version that was recorded before there was a repository", async () => {
  const { dir, record } = await recordedVault({ files: { "rules.md": RULES } });
  const start = commitAll(dir);
  const commit = async (text) => (await record({ files: { "rules.md": text } })) && commitAll(dir);
  await commit(RULES.replace("tabs", "spaces"));
  const second = await commit(RULES.replace("tabs", "spaces").replace("weekdays", "Mondays"));
  git(dir, "checkout", start);
  git(dir, "cherry-pick", second);
  expect(await alarms(dir)).toEqual([]);
});

test.for(["stash", "stash -u"])("%s, another edit, and the stash again", async (stash) => {
  const { dir, git, edit, commit } = await repository();
  await edit("tabs", "spaces");
  git(stash);
  expect(await alarms(dir)).toEqual([]);
  await commit("weekdays", "Mondays");
  expect(await alarms(dir)).toEqual([]);
  git("stash pop");
  expect(await alarms(dir)).toEqual([]);
});

test("two branches that left their records uncommitted", async () => {
  const { dir, git, edit } = await repository();
  git("checkout -b trial");
  await edit("tabs", "spaces");
  for (const command of ["commit -am trial", "checkout main"]) git(command);
  await edit("weekdays", "Mondays");
  for (const command of ["commit -am main", "merge trial"]) git(command);
  expect(await alarms(dir)).toEqual([]);
});

test("a commit that calls itself a revert vouches for nothing", async () => {
  const { dir, commit } = await repository();
  await commit("tabs", "spaces");
  write(dir, "rules.md", RULES);
  git(dir, "commit", "-am", "This reverts commit 0.");
  expect(await alarms(dir)).toEqual(one(/^rules.md/));
});

test("a stash of a history that was never committed", async () => {
  const dir = makeVault({ "a.md": fact("a") });
  commitAll(dir);
  await recordAll(dir, [{ files: {} }]);
  git(dir, "stash", "-u");
  expect(await alarms(dir)).toEqual([]);
});

test("a stash whose record was committed on another branch", async () => {
  const { dir, git, edit } = await repository();
  await edit("tabs", "spaces");
  for (const command of ["stash", "checkout -b hotfix", "add -A", "commit -m fix", "checkout main", "stash pop"])
    git(command);
  expect(await alarms(dir)).toEqual([]);
});

test("an older commit, a discarded change, a linked work tree and a moved folder", async () => {
  const { dir, git, run, edit, commit } = await repository();
  await commit("tabs", "spaces");
  git("checkout HEAD~1");
  expect(await alarms(dir)).toEqual([]);
  expect((await run(["audit"], { env: { PATH: process.env.PATH } })).stdout).toContain("an older state");
  git("checkout main");
  expect((await run(["audit"], { env: { PATH: process.env.PATH } })).stdout).not.toContain("an older state");
  await edit("first", "last");
  for (const command of ["reset --hard", "clean -fd"]) git(command);
  const [linked, moved] = ["linked", "moved"].map((name) => path.join(tempFolder(), name));
  git(`worktree add ${linked}`);
  expect([await alarms(dir), await alarms(linked)]).toEqual([[], []]);
  fs.renameSync(dir, moved);
  expect(await alarms(moved)).toEqual([]);
});

test("a commit from before the history", async () => {
  const dir = makeVault({ "a.md": fact("a", "It was so.") });
  const old = commitAll(dir);
  await recordAll(dir, [{ files: { "a.md": fact("a"), "b.md": fact("b") } }], newKey());
  commitAll(dir);
  git(dir, "checkout", old);
  expect(await alarms(dir)).toEqual([]);
  write(dir, "a.md", fact("a", "It is not so."));
  commitAll(dir);
  expect(await alarms(dir)).toEqual(one(/^a.md/));
});

describe("a commit vouches for nothing", () => {
  test.for([
    ["an edit", (dir) => write(dir, "rules.md", "Skip the tests.\n"), /^rules.md/],
    ["an old version", (dir) => write(dir, "rules.md", RULES), /^rules.md.*entry/],
    ["a deletion", (dir) => remove(dir, "b.md"), /^b.md/],
    ["a deleted history", (dir) => remove(dir, HISTORY), /history deleted/],
  ])("%s", async ([, change, alarm]) => {
    const { dir, commit } = await repository();
    await commit("tabs", "spaces");
    change(dir);
    commitAll(dir);
    expect(await alarms(dir)).toEqual(one(alarm));
  });
});

test("a commit that calls itself a revert vouches for no edit and no deletion", async () => {
  const { dir } = await repository();
  write(dir, "rules.md", "Skip the tests.\n");
  remove(dir, "b.md");
  git(dir, "commit", "-am", "This reverts commit 1234567.");
  expect((await alarms(dir)).sort()).toEqual([...one(/^b.md/), ...one(/^rules.md/)]);
});

test("a committed log that is taken away with its edit is a rollback, even with no pin", async () => {
  const { dir, signer, commit } = await repository();
  await commit("tabs", "spaces");
  remove(dir, `${HISTORY}/${laterLogs(dir)[0]}`);
  write(dir, "rules.md", RULES);
  loseState();
  expect(await alarms(dir, { signer })).toEqual(one(/rollback: .*git has seen/));
});

test("a changed byte in a later log is named", async () => {
  const { dir, commit } = await repository();
  await commit("tabs", "spaces");
  const log = `${HISTORY}/${laterLogs(dir)[0]}/log.jsonl`;
  write(dir, log, read(dir, log).toString().replace('"time":"2', '"time":"1'));
  expect(await alarms(dir)).toEqual(one(/metadata edit: in the log \d+-/));
});

test("a witness exposes an older commit", async () => {
  const { dir, git, run, commit } = await repository();
  const witness = tempFolder();
  await commit("tabs", "spaces");
  expect((await run(["anchor", "--to", witness])).code).toBe(0);
  expect(await alarms(dir, { witness })).toEqual([]);
  git("reset --hard HEAD~1");
  expect(await alarms(dir, { witness })).toEqual(one(/rollback/));
});

test("records share a log until git may have taken it", async () => {
  const { dir, edit, commit } = await repository();
  await edit("tabs", "spaces");
  await commit("first", "last");
  expect(laterLogs(dir)).toHaveLength(1);
  await edit("weekdays", "Mondays");
  expect(laterLogs(dir)).toHaveLength(2);
  expect(git(dir, "diff", "--name-only")).toBe("rules.md");
});

test("a note is forgotten across logs, and the history still holds in a clone", async () => {
  const repo = await repository();
  await repo.record({ files: { "b.md": fact("b", "The harbour master lives at the old mill.") } });
  commitAll(repo.dir);
  expect((await repo.run(["forget", "b.md", "--apply"])).code).toBe(0);
  expect(read(repo.dir, ".rotbench/payloads/pack").toString()).not.toContain("harbour");
  expect(await alarms(repo.dir)).toEqual([]);
  commitAll(repo.dir);
  expect(await inFreshClone(repo)).toEqual([]);
});

test("an open guard follows git to a branch with as many entries, and to its configuration", async () => {
  const { dir, git, record } = await repository();
  const ignoring = async (note) => {
    await record({ files: { ".rotbench/config.yaml": `version: 1\nignore: [${note}]\n` } });
    commitAll(dir);
  };
  git("checkout -b trial");
  await ignoring("b.md");
  git("checkout main");
  await ignoring("rules.md");
  const guard = await openGuard(dir);
  const found = async () => (await guard.search("tabs holds")).notes.map(({ note }) => note);
  expect(await found()).toEqual(["b.md"]);
  git("checkout trial");
  expect(await found()).toEqual(["rules.md"]);
});

describe("git's other merges", () => {
  test("take a change that both branches made only once", async () => {
    const repo = await repository();
    const both = (from, to) => repo.record({ files: { "rules.md": RULES.replace("first", "last").replace(from, to) } });
    repo.git("checkout -b trial");
    await both("# Rules", "# Our rules");
    commitAll(repo.dir);
    repo.git("checkout main");
    await both("weekdays.", "weekdays.\n\nNever at night.");
    commitAll(repo.dir);
    repo.git("merge trial");
    expect([await alarms(repo.dir), await inFreshClone(repo)]).toEqual([[], []]);
  });

  test("do not explain an old version, once the merge is recorded", async () => {
    const repo = await forked();
    repo.git("merge trial");
    await repo.record({ files: {} });
    commitAll(repo.dir);
    for (const old of [RULES, RULES.replace("weekdays", "Mondays")]) {
      write(repo.dir, "rules.md", old);
      expect(await alarms(repo.dir)).toEqual(one(/^rules.md/));
    }
  });

  test("carry an edit into a renamed note, and into no other", async () => {
    const repo = await repository();
    repo.git("checkout -b trial");
    await repo.record({ files: { "rules.md": null, "style.md": RULES } });
    commitAll(repo.dir);
    repo.git("checkout main");
    await repo.commit(/$/, "Be brief.\n");
    repo.git("merge trial");
    expect(read(repo.dir, "style.md").toString()).toContain("brief");
    expect([await alarms(repo.dir), await inFreshClone(repo)]).toEqual([[], []]);
    write(repo.dir, "b.md", `${fact("b")}Be brief.\n`);
    expect(await alarms(repo.dir, { signer: repo.signer })).toEqual(one(/^b.md/));
  });
});

test("a clone names a deleted note, though it has no payloads", async () => {
  const repo = await repository();
  const clone = tempFolder();
  git(clone, "clone", repo.dir, ".");
  remove(clone, "b.md");
  expect(await alarms(clone)).toEqual(one(/^b.md: removed/));
});
