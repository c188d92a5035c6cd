// What only something outside the vault can tell: the state folder, --signer and a witness.
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { LOG, recordAll } from "../support/history.ts";
import { expectRefusal, rotbench } from "../support/run.ts";
import { makeVault, snapshot, tempFolder } from "../support/vault.ts";
import {
  alarms,
  CHECKPOINT,
  copyOf,
  fact,
  fiveNotes,
  loseState,
  pinOf,
  read,
  remove,
  replaceWith,
  write,
} from "./support.ts";

/** A vault of seven entries that a witness has seen, and a copy of it from when it had six. */
async function witnessed() {
  const vault = await fiveNotes();
  const [old, witness] = [copyOf(vault.dir), path.join(tempFolder(), "witness")];
  await vault.record({ files: { "f.md": fact("f") }, actor: "ann", source: "https://example.com/f" });
  expect((await vault.run(["anchor", "--to", witness])).code).toBe(0);
  return { ...vault, old, witness };
}

async function recordedCopy(dir, key) {
  const copy = copyOf(dir);
  remove(copy, ".rotbench");
  await recordAll(copy, [{ files: { "a.md": fact("a", "It fails.") } }], key);
  return copy;
}

const one = (pattern) => [expect.stringMatching(pattern)];

// Each has what it does, and what is said with the state folder, with --signer alone, and with a witness alone.
const SWAPS = {
  "an older copy": [({ dir, old }) => replaceWith(dir, old), /rollback: .*6 entries.* seen 7/, undefined, /rollback/],
  "an older copy, written on": [
    async ({ dir, old, key }) => {
      await recordAll(old, [{ files: { "x.md": fact("x"), "y.md": fact("y") } }], key);
      replaceWith(dir, old);
    },
    /rollback: .*entry 6 is not what/,
    undefined,
    /rollback: .*entry 6 is not what/,
  ],
  "no history": [({ dir }) => remove(dir, ".rotbench"), /history deleted/, /sign/, /history deleted/],
  "the owner's other vault": [
    async ({ dir, key }) => replaceWith(dir, await recordedCopy(dir, key)),
    /replay from another vault/,
    undefined,
    /replay from another vault/,
  ],
  "a stranger's history": [
    async ({ dir }) => replaceWith(dir, await recordedCopy(dir)),
    /forge: the history is signed by/,
    /forge: the history is signed by/,
    /replay from another vault/,
  ],
};

test.for(Object.keys(SWAPS))("%s in place of the vault", async (name) => {
  const [swap, byState, bySigner, byWitness] = SWAPS[name];
  const vault = await witnessed();
  const { dir, signer, witness, run } = vault;
  await swap(vault);
  expect(await alarms(dir)).toEqual(one(byState));
  await expect(vault.record({ files: {} })).rejects.toThrow(/cannot be trusted/);
  loseState();
  expect(await alarms(dir, { signer })).toEqual(bySigner ? one(bySigner) : []);
  expect(await alarms(dir, { witness })).toEqual(one(byWitness));
  const before = snapshot(witness);
  const [audited, anchored] = await Promise.all([
    run(["audit", "--signer", signer, "--witness", witness]),
    run(["anchor", "--to", witness]),
  ]);
  expect(audited.code).toBe(1);
  expectRefusal(anchored, /cannot be trusted/);
  expect(snapshot(witness)).toEqual(before);
});

describe("the state folder", () => {
  test("pins a vault by its real path", async () => {
    const { dir } = await fiveNotes();
    const link = path.join(tempFolder(), "link");
    fs.symlinkSync(dir, link);
    expect(await alarms(copyOf(dir))).toEqual(one(/no signer is pinned/));
    remove(dir, ".rotbench");
    expect(await alarms(link)).toEqual(one(/history deleted/));
  });

  test("is not needed to see that the payloads outlived their history", async () => {
    const dir = copyOf((await fiveNotes()).dir);
    remove(dir, ".rotbench/history");
    expect(await alarms(dir)).toEqual(one(/history deleted: .*payloads/));
  });

  test("fails the audit when it is damaged", async () => {
    const { dir } = await fiveNotes();
    const pin = pinOf(dir);
    fs.writeFileSync(pin, "{");
    expect(await alarms(dir)).toContainEqual(expect.stringMatching(/is damaged/));
    fs.rmSync(pin);
  });

  test("is refused inside the vault", async () => {
    const [{ key }, dir] = [await fiveNotes(), makeVault({ "a.md": fact("a") })];
    const env = { XDG_STATE_HOME: path.join(dir, "state") };
    expectRefusal(await rotbench(["record", dir, "--key", key], { env }), /inside the vault/);
  });

  test("a refusal says how to go on after a rollback, and how to start anew", async () => {
    const { dir, old, run } = await witnessed();
    replaceWith(dir, old);
    expect((await run(["record"])).stderr).toContain("on purpose, run `rotbench protect --accept-rollback`");
    remove(dir, ".rotbench/history");
    expect((await run(["record"])).stderr).toContain("run `rotbench protect --new-history`");
    expect((await run(["protect", "--new-history"])).stdout).toContain("signed 5 files");
    expect(await alarms(dir)).toEqual([]);
  });
});

describe("a witness", () => {
  test("gets checkpoints and nothing else, and vouches for a history that has grown", async () => {
    const { dir, witness, run, record } = await witnessed();
    const first = read(dir, CHECKPOINT).toString();
    expect(first).toMatch(/^rotbench\/[0-9a-f]{32}\n7\n[\w+/]{43}=\n\n— rotbench\/[0-9a-f]{32} [\w+/]{91}=\n$/);
    expect(await run(["anchor", "--to", witness])).toMatchObject({ code: 0, stdout: first });
    await record({ files: { "g.md": fact("g") } });
    expect(await alarms(copyOf(dir), { witness })).toEqual([]);
    await run(["anchor", "--to", witness]);
    expect(fs.readdirSync(witness).map((name) => [name, read(witness, name).toString()])).toEqual([
      ["000000000007.checkpoint", first],
      ["000000000008.checkpoint", read(dir, CHECKPOINT).toString()],
    ]);
  });

  test("never passes when it is empty, missing, foreign, damaged or re-signed", async () => {
    const [{ dir, witness, signer, run }, other] = [await witnessed(), await witnessed()];
    const against = (folder) => alarms(dir, { signer, witness: folder });
    expect(await against(witness)).toEqual([]);
    expect(await against(tempFolder())).toEqual(one(/unwitnessed: .*no checkpoint/));
    expect(await against(`${witness}-missing`)).toEqual(one(/unwitnessed: .*no checkpoint/));
    expect(await against(other.witness)).toEqual(one(/replay from another vault/));
    expectRefusal(await run(["anchor", "--to", other.witness]), /another vault/);
    const [name] = fs.readdirSync(witness);
    const signature = (folder) => read(folder, name).toString().split(" ").at(-1);
    write(witness, name, read(witness, name).toString().replace(signature(witness), signature(other.witness)));
    expect(await against(witness)).toEqual(one(/forge: the checkpoint in the witness/));
    write(witness, name, "7\n");
    expect(await against(witness)).toEqual(one(/unwitnessed: .* is not a checkpoint/));
    expectRefusal(await run(["anchor", "--to", witness]), /not a checkpoint/);
  });

  test("is refused inside the vault, even by way of a symlink", async () => {
    const { dir, run } = await fiveNotes();
    const link = path.join(tempFolder(), "link");
    fs.symlinkSync(dir, link);
    expectRefusal(await run(["anchor", "--to", "witness"]), /inside the vault/);
    expectRefusal(await run(["audit", "--witness", path.join(link, "witness")]), /inside the vault/);
  });

  test("cannot vouch for a vault that has no history", async () => {
    const [dir, witness] = [makeVault({ "a.md": fact("a") }), tempFolder()];
    expect(await alarms(dir, { witness })).toEqual(one(`^${LOG}: history deleted`));
    expectRefusal(await rotbench(["anchor", dir, "--to", witness]), /has no history/);
  });
});
