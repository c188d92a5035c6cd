// Who may write a history that git carries, and how its owner changes.
import fs from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { enrol, takeOver } from "../../src/history/enrol.ts";
import { ownerWriter } from "../../src/history/record.ts";
import { newKey, recordAll, recordedVault } from "../support/history.ts";
import { commitAll, git } from "../support/project.ts";
import { tempFolder } from "../support/vault.ts";
import { alarms, copyOf, fact, loseState, read, writerFor } from "./support.ts";

const one = (pattern) => [expect.stringMatching(pattern)];
const state = process.env.XDG_STATE_HOME;

afterEach(() => {
  vi.useRealTimers();
  process.env.XDG_STATE_HOME = state;
});

async function repository() {
  const vault = await recordedVault({ files: { "a.md": fact("a") } });
  git(vault.dir, "init", "-b", "main");
  commitAll(vault.dir);
  return { ...vault, owner: () => ownerWriter(vault.dir, vault.key) };
}

/** Works in a clone on another machine, commits, and pulls that into `dir`. */
async function elsewhere(dir, work, from = "main") {
  const clone = tempFolder();
  git(clone, "clone", dir, ".");
  git(clone, "checkout", "-B", "work", from);
  process.env.XDG_STATE_HOME = tempFolder();
  await work(clone);
  process.env.XDG_STATE_HOME = state;
  commitAll(clone);
  git(dir, "pull", "--no-rebase", "--no-edit", clone, "work");
}

const adds = (name, key) => (dir) => recordAll(dir, [{ files: { [`${name}.md`]: fact(name) } }], key);
const publicKey = (key) => writerFor(tempFolder(), key).key;

describe("a teammate with an owner's rights", () => {
  async function withTeammate() {
    const [repo, teammate] = [await repository(), newKey()];
    enrol(repo.owner(), teammate, { role: "owner" });
    return { ...repo, teammate, enrolled: commitAll(repo.dir) };
  }

  test("records and enrols in a clone, under the first owner's name", async () => {
    const { dir, signer, teammate } = await withTeammate();
    const agent = newKey();
    await elsewhere(dir, async (clone) => {
      await adds("b", teammate)(clone);
      enrol(ownerWriter(clone, teammate), agent);
    });
    expect(writerFor(dir, agent).append([{ op: "event" }])).toHaveLength(1);
    expect([await alarms(dir), await alarms(dir, { signer })]).toEqual([[], []]);
    expect(await alarms(dir, { signer: publicKey(teammate) })).toEqual(one(/forge/));
  });

  test("cannot revoke the first owner, nor name a successor", async () => {
    const { dir, key, signer, teammate } = await withTeammate();
    const heir = newKey();
    await elsewhere(dir, async (clone) => {
      writerFor(clone, teammate).append([{ op: "revoke", writer: signer, keeps: {} }]);
      takeOver(ownerWriter(clone, heir), ownerWriter(clone, teammate));
      await adds("planted", heir)(clone);
    });
    expect(await alarms(dir)).toEqual(one(/^planted.md: added/));
    expect(await adds("b", key)(dir)).toBe(signer);
  });

  test("once revoked, keeps what it recorded, and cannot backdate a log", async () => {
    const { dir, signer, owner, teammate, enrolled } = await withTeammate();
    await elsewhere(dir, adds("b", teammate));
    const beforeRevocation = Date.now();
    enrol(owner(), teammate, { revoke: true });
    commitAll(dir);
    await expect(adds("c", teammate)(dir)).rejects.toThrow(/this key is not/);
    git(dir, "clean", "-f");
    vi.useFakeTimers({ toFake: ["Date"], now: beforeRevocation - 1 });
    await elsewhere(dir, adds("planted", teammate), enrolled);
    vi.useRealTimers();
    expect(await alarms(dir)).toEqual(one(/^planted.md: added/));
    loseState();
    expect(await alarms(dir, { signer })).toEqual(one(/^planted.md: added/));
  });
});

describe("a takeover", () => {
  test("with the old key is followed by all who pinned that key, and bars it", async () => {
    const [{ dir, key, signer }, next] = [await repository(), newKey()];
    const before = git(dir, "rev-parse", "HEAD");
    await elsewhere(dir, async (clone) => {
      takeOver(ownerWriter(clone, next), ownerWriter(clone, key));
      await adds("b", next)(clone);
    });
    for (const options of [{}, { signer }, { signer: publicKey(next) }]) expect(await alarms(dir, options)).toEqual([]);
    await elsewhere(dir, adds("planted", key), before);
    expect(await alarms(dir)).toEqual(one(/^planted.md: added/));
  });

  test("without the old key holds for whoever pins the new one, and loses nothing", async () => {
    const [{ dir, signer }, next] = [await repository(), newKey()];
    const first = read(dir, ".rotbench/history/log.jsonl");
    takeOver(ownerWriter(dir, next));
    await adds("b", next)(dir);
    commitAll(dir);
    expect([await alarms(dir), read(dir, ".rotbench/history/log.jsonl")]).toEqual([[], first]);
    loseState();
    expect(await alarms(dir, { signer: publicKey(next) })).toEqual([]);
    expect(await alarms(dir, { signer })).toEqual(one(/^b.md: added/));
  });

  test.for(["a pin", "--signer", "a witness"])("by a stranger vouches for nothing against %s", async (anchor) => {
    const [{ dir, key, signer, run }, stranger, witness] = [await repository(), newKey(), tempFolder()];
    expect((await run(["anchor", "--to", witness])).code).toBe(0);
    await elsewhere(dir, async (clone) => {
      takeOver(ownerWriter(clone, stranger));
      await adds("planted", stranger)(clone);
    });
    if (anchor !== "a pin") loseState();
    const options = { "--signer": { signer }, "a witness": { witness } }[anchor];
    expect(await alarms(dir, options)).toEqual(one(/^planted.md: added/));
    if (anchor !== "a pin") return;
    fs.rmSync(`${dir}/planted.md`);
    await adds("b", key)(dir);
    expect(await alarms(dir)).toEqual([]);
  });
});

describe("after a change of owner", () => {
  test("a branch from before it passes, and the retired key records nothing there", async () => {
    const { dir, key, owner } = await repository();
    const next = newKey();
    git(dir, "branch", "early");
    takeOver(ownerWriter(dir, next), owner());
    commitAll(dir);
    git(dir, "checkout", "early");
    expect(await alarms(dir)).toEqual([]);
    await adds("b", next)(dir);
    expect(await alarms(dir)).toEqual([]);
    await expect(adds("c", key)(dir)).rejects.toThrow(/not the owner's/);
  });

  test("the retired key cannot put other entries in place of its own", async () => {
    const { dir, key } = await recordedVault({ files: { "a.md": fact("a") } });
    const [copy, next] = [copyOf(dir), newKey()];
    await adds("b", key)(dir);
    takeOver(ownerWriter(dir, next), ownerWriter(dir, key));
    await recordAll(copy, [{ files: { "b.md": fact("b", "It fails.") } }], key);
    enrol(ownerWriter(copy, key), next, { role: "successor" });
    fs.cpSync(copy, dir, { recursive: true });
    expect(await alarms(dir)).toEqual(one(/forge: the first log is not as it was/));
  });
});
