// A git remote as the witness, and what a witness asks of each branch.
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { recordedVault } from "../support/history.ts";
import { commitAll, git } from "../support/project.ts";
import { expectRefusal, rotbench } from "../support/run.ts";
import { tempFolder } from "../support/vault.ts";
import { alarms, copyOf, fact, read, remove, write } from "./support.ts";

const one = (pattern) => [expect.stringMatching(pattern)];
const branchOf = (remote) => git(remote, "for-each-ref", "--format=%(refname:short)", "refs/heads/rotbench");
const filesOf = (remote) => git(remote, "ls-tree", "--name-only", branchOf(remote)).split("\n");

function bare() {
  const remote = tempFolder();
  git(remote, "init", "--bare", "-b", "main");
  return remote;
}

/** Two commits on `main`, each with a log, and both anchored. */
async function anchored(witness = bare()) {
  const vault = await recordedVault();
  const { dir, record } = vault;
  const run = ([command, ...flags], at = dir) => rotbench([command, at, ...flags], { env: { PATH: process.env.PATH } });
  const inGit = (command) => git(dir, ...command.split(" "));
  inGit("init -b main");
  const commit = async (name) => (await record({ files: { [`${name}.md`]: fact(name) } })) && commitAll(dir);
  const anchor = async (to = witness) =>
    expect(await run(["anchor", "--to", to])).toMatchObject({ code: 0, stderr: expect.stringContaining("vouches") });
  await commit("a");
  await commit("b");
  await anchor();
  return {
    ...vault,
    run,
    witness,
    git: inGit,
    commit,
    anchor,
    check: (suffix = "") => alarms(dir, { witness: witness + suffix }),
  };
}

/** A program that leaves a file behind. */
function tripwire(file) {
  const mark = path.join(tempFolder(), "ran");
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, `#!/bin/sh\ntouch ${mark}\n`, { mode: 0o755 });
  return () => fs.existsSync(mark);
}

describe("a remote", () => {
  test("has the files of a folder, and answers to its path, its URL and its name", async () => {
    const { dir, witness, git: inGit, anchor } = await anchored();
    const folder = tempFolder();
    await anchor(folder);
    await anchor();
    expect(filesOf(witness)).toEqual(fs.readdirSync(folder));
    expect(git(witness, "rev-list", "--count", "--all")).toBe("1");
    inGit(`remote add origin ${witness}`);
    const all = () => Promise.all([witness, `file://${witness}`, "origin"].map((to) => alarms(dir, { witness: to })));
    expect(await all()).toEqual([[], [], []]);
    inGit("reset --hard HEAD~1");
    expect(await all()).toEqual(Array(3).fill(one(/rollback: .*the witness/)));
  });

  test.for(["removed", "changed"])("still counts a checkpoint that a later commit %s", async (how) => {
    const { witness, git: inGit, check } = await anchored();
    const [clone, [first, newest]] = [tempFolder(), filesOf(witness)];
    git(clone, "clone", "-b", branchOf(witness), witness, ".");
    if (how === "removed") remove(clone, newest);
    else write(clone, newest, read(clone, first));
    write(clone, first, "nothing");
    commitAll(clone);
    git(clone, "push");
    expect(await check()).toEqual([]);
    inGit("reset --hard HEAD~1");
    expect(await check()).toEqual(one(/rollback/));
  });

  test("takes several anchors at once", async () => {
    const { dir, witness, git: inGit, commit, run } = await anchored();
    const copies = [];
    for (const name of ["c", "d", "e"]) {
      inGit(`checkout -b ${name} main`);
      await commit(name);
      copies.push(copyOf(dir));
    }
    // Each push waits, so that all three start from the same commit.
    fs.writeFileSync(path.join(witness, "hooks/pre-receive"), "#!/bin/sh\nsleep 1\n", { mode: 0o755 });
    const runs = await Promise.all(copies.map((copy) => run(["anchor", "--to", witness], copy)));
    expect(runs.map(({ code }) => code)).toEqual([0, 0, 0]);
    expect(filesOf(witness)).toHaveLength(5);
  });

  test("is an error where it is out of reach or refuses, and no pass where it is empty", async () => {
    const { dir, witness, run, commit } = await anchored();
    expectRefusal(await run(["audit", "--witness", `file://${witness}-gone`]), /cannot reach the remote/);
    expectRefusal(await run(["anchor", "--to", `${witness}-gone.git`]), /cannot reach the remote/);
    expect(await alarms(dir, { witness: bare() })).toEqual(one(/unwitnessed/));
    await commit("c");
    fs.writeFileSync(path.join(witness, "hooks/pre-receive"), "#!/bin/sh\necho closed\nexit 1\n", { mode: 0o755 });
    expectRefusal(await run(["anchor", "--to", witness]), /cannot push to the remote .*closed/);
    const { stderr } = await run(["anchor", "--to", "other://ann:hunter2@example.invalid/x"]);
    expect(stderr).toMatch(/remote other:\/\/example.invalid\/x: only https/);
  });

  test("runs no program that the vault's configuration chose", async () => {
    const { dir, git: inGit, run, anchor } = await anchored();
    const [remote, program] = [bare(), path.join(tempFolder(), "program")];
    const hooks = [path.join(dir, ".git/hooks/pre-push"), path.join(remote, "hooks/pre-receive")];
    const wires = [program, ...hooks].map(tripwire);
    inGit(`remote add origin ${remote}`);
    for (const key of ["uploadpack", "receivepack"]) inGit(`config remote.origin.${key} ${program}`);
    inGit("config protocol.ext.allow always");
    inGit(`config url.ext::${program}.insteadOf ${remote}`);
    await anchor("origin");
    expect(filesOf(remote)).toHaveLength(2);
    inGit(`remote add helper ext::${program}`);
    expectRefusal(await run(["audit", "--witness", "helper"]), /only https/);
    inGit("remote add inner .git");
    expectRefusal(await run(["audit", "--witness", "inner"]), /inside the vault/);
    expect(wires.map((hasRun) => hasRun())).toEqual([false, false, false]);
  });

  test("stays a folder if it was one", async () => {
    const { witness, commit, anchor } = await anchored(tempFolder());
    git(witness, "init", "--bare");
    await commit("c");
    await anchor();
    expect(fs.readdirSync(witness).filter((name) => name.endsWith(".checkpoint"))).toHaveLength(3);
  });
});

describe.for([
  ["remote", bare],
  ["folder", tempFolder],
])("with a %s", ([, make]) => {
  test("each branch answers for its own anchors, and a merge commit for those of main", async () => {
    const { git: inGit, commit, anchor, check, run, witness } = await anchored(make());
    inGit("checkout -b ann/trial HEAD~1");
    expect([await check(), await check("#main")]).toEqual([[], one(/rollback/)]);
    await commit("c");
    await anchor();
    inGit("checkout main");
    expect(await check()).toEqual([]);
    inGit("checkout --detach");
    inGit("merge ann/trial");
    expect(await check()).toEqual([]);
    expectRefusal(await run(["anchor", "--to", witness]), /no branch checked out/);
    await anchor(`${witness}#main`);
    inGit("checkout main");
    expect(await check()).toEqual(one(/rollback/));
    inGit("checkout -B ann/trial main");
    expect(await check()).toEqual(one(/rollback/));
  });

  test("a rollback of main shows from another branch", async () => {
    const { git: inGit, check, run, key, dir } = await anchored(make());
    inGit("checkout -b undo");
    inGit("revert --no-edit HEAD");
    expect(await check()).toEqual(one(/rollback/));
    inGit("checkout main -- .rotbench/history");
    expect((await run(["record", "--key", key], path.join(dir, "b.md"))).code).toBe(0);
    expect(await check()).toEqual([]);
    inGit("add --all");
    inGit("commit -m record");
    inGit("checkout -b trial main~1");
    inGit("update-ref refs/remotes/origin/main main");
    inGit("branch -f main main~1");
    expect(await check()).toEqual([]);
    inGit("update-ref refs/remotes/origin/main main");
    expect(await check()).toEqual(one(/has seen 1 log on another branch/));
  });
});
