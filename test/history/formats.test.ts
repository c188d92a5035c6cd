import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { verifyAsync } from "@noble/ed25519";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isNoteSignedBy } from "../../src/integrity/log/checkpoint.ts";
import { fileDigest, streamedDigest } from "../../src/integrity/log/content.ts";
import { leafHash, Tree } from "../../src/integrity/log/merkle.ts";
import { pinFile } from "../../src/integrity/log/pin.ts";
import { recordAll } from "../support/history.ts";
import { keyFile, OWNER } from "../support/keys.ts";
import { audit, rotbench } from "../support/run.ts";
import { validated } from "../support/schema.ts";
import { PROJECT, writeFiles } from "../support/vault.ts";
import { alarms, CHECKPOINT, copyOf, fact, fiveNotes, logLines, MARKS, PACK, pinOf, read } from "./support.ts";

const sha256 = (...parts) => parts.reduce((hash, part) => hash.update(part), createHash("sha256")).digest();

/** The definition in RFC 9162, section 2.1.1, with none of the product's code. */
function rootOf(leaves) {
  if (leaves.length <= 1) return leaves.length === 0 ? sha256() : sha256(Buffer.of(0), leaves[0]);
  const split = 2 ** Math.ceil(Math.log2(leaves.length) - 1);
  return sha256(Buffer.of(1), rootOf(leaves.slice(0, split)), rootOf(leaves.slice(split)));
}

function treeRoot(leaves) {
  const tree = new Tree();
  for (const leaf of leaves) tree.add(leafHash(Buffer.from(leaf)));
  return Buffer.from(tree.root(), "base64").toString("hex");
}

test("the RFC 6962 roots of transparency-dev/merkle, testonly/constants.go", () => {
  const inputs = ["", "00", "10", "2021", "3031", "40414243", "5051525354555657", "606162636465666768696a6b6c6d6e6f"];
  const leaves = inputs.map((hex) => Buffer.from(hex, "hex"));
  expect(Array.from({ length: 9 }, (_, size) => treeRoot(leaves.slice(0, size)))).toEqual([
    "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
    "6e340b9cffb37a989ca544e6bb780a2c78901d3fb33738768511a30617afa01d",
    "fac54203e7cc696cf0dfcb42c92a1d9dbaf70ad9e621f4bd8d98662f00e3c125",
    "aeb6bcfe274b70a14fb067a5e5578264db0fa9b51af5e0ba159158f329e06e77",
    "d37ee418976dd95753c1c73862b9398fa2a2cf9b4ff0fdfe8b30cd95209614b7",
    "4e3bbb1f7b478dcfe71fb631631519a3bca12c9aefca1612bfce4c13a86264d4",
    "76e67dadbcdf1e10e1b74ddc608abd2f98dfb16fbce75277b5232a127f2087ef",
    "ddb89be403809e325750d3d263cd78929c2942b7942a34b77e122c9594a74c8c",
    "5dc9da79a70659a9ad559cb701ded9a2ab9d823aad2f4960cfe370eff4604328",
  ]);
});

test("a tree of any size has the root that the definition gives", () => {
  const agrees = (leaves) => treeRoot(leaves) === rootOf(leaves).toString("hex");
  fc.assert(fc.property(fc.array(fc.uint8Array(), { maxLength: 140, size: "max" }), agrees), { numRuns: 40 });
});

test("a large file has the same digest however it is cut into pieces", () => {
  const piece = fc.string({ unit: fc.constantFrom("\r", "\n", "a") }).map((text) => Buffer.from(text));
  const agrees = (pieces) =>
    streamedDigest((consume) => pieces.map(consume).length >= 0) === fileDigest(Buffer.concat(pieces));
  fc.assert(fc.property(fc.array(piece), agrees));
});

test("the example of c2sp.org/signed-note", () => {
  const key = Buffer.from("AekyeRrm56hApGFkyQR4ZCbV54Id2LKaANYcrnKv3U2k", "base64").subarray(1).toString("hex");
  const signature = "Uw2QOkn8srV1yJGh2VYRlL1Tnagv1YEq6TfXppzi2ONncAlTgK7Ztg1ERYNZXsYjOBH3mFXmRKuwHjG1Yu72IneyaQM=";
  const note = `This is an example message.\n\n— example.com/foo ${signature}\n`;
  const holds = (text, by = key) => isNoteSignedBy(text, "example.com/foo", [by]);
  expect([holds(note), holds(`${note}— example.com/bar ${signature}\n`)]).toEqual([true, true]);
  expect([holds(note.replace("an ex", "no ex")), holds(note, OWNER.publicKey)]).toEqual([false, false]);
});

test("another implementation can check a history from its documented format", async () => {
  const { dir, signer } = await fiveNotes();
  const [lines, key] = [logLines(dir), Buffer.from(signer, "hex")];
  const { vault } = JSON.parse(lines[0]);
  const origin = `rotbench/${vault}`;
  const body = `${origin}\n6\n${rootOf(lines).toString("base64")}\n`;
  const [start, blob] = read(dir, CHECKPOINT).toString().split(`\n— ${origin} `);
  const signature = Buffer.from(blob, "base64");
  expect([start, signature.subarray(0, 4)]).toEqual([body, sha256(`${origin}\n\x01`, key).subarray(0, 4)]);
  expect(await verifyAsync(signature.subarray(4), Buffer.from(body), key)).toBe(true);

  const { sig, ...entry } = JSON.parse(lines[3]);
  const signed = Buffer.from(`rotbench entry\n${JSON.stringify(entry, Object.keys(entry).sort())}`);
  expect(await verifyAsync(Buffer.from(sig, "base64"), signed, key)).toBe(true);
  const hashed = (text) => sha256(text).toString("base64url");
  const [mark, payload] = [MARKS, PACK].map((file) => read(dir, file).toString().split("\n")[3]);
  expect(entry).toMatchObject({ mark: hashed(mark), payload: hashed(payload.slice(44)) });
  expect(mark.split(" ").slice(1)).toEqual([
    hashed(`${vault} path c.md`),
    hashed(`${vault} content ${sha256(fact("c")).toString("hex")}`),
  ]);
});

describe("the frozen sample", () => {
  const SAMPLE = path.join(PROJECT, "test/samples/history-v1");
  const expected = { signer: OWNER.publicKey, witness: path.join(SAMPLE, "witness") };

  function unpacked() {
    const dir = copyOf(path.join(SAMPLE, "vault"));
    fs.renameSync(path.join(dir, "rotbench"), path.join(dir, ".rotbench"));
    writeFiles("/", { [pinFile(dir)]: read(SAMPLE, "pin.json") });
    return dir;
  }

  test("audits clean, by its pin and by its witness", async () => {
    const dir = unpacked();
    expect([(await audit(dir)).findings, (await audit(dir, expected)).findings]).toEqual([[], []]);
    writeFiles(dir, { "refunds.md": read(dir, "refunds.md").toString().replace("name: refunds", "name: other") });
    expect(await alarms(dir)).toEqual([expect.stringMatching(/^refunds.md: changed, .*its frontmatter/)]);
  });

  test("can be appended to, and fits the schemas before and after", async () => {
    const dir = unpacked();
    validated("history-pin", JSON.parse(read(SAMPLE, "pin.json")));
    await recordAll(
      dir,
      [{ files: { "new.md": fact("new") }, source: "chat", derivedFrom: ["refunds.md"] }],
      keyFile(),
    );
    expect(await alarms(dir, expected)).toEqual([]);
    const ops = logLines(dir).map((line) => validated("history-entry", JSON.parse(line)).op);
    expect([...new Set(ops)].sort()).toEqual(["delete", "enrol", "erase", "event", "revoke", "start", "write"]);
    for (const line of read(dir, PACK).toString().split("\n").slice(0, -1))
      validated("history-payload", JSON.parse(line.slice(44, line.indexOf("\t"))));
    validated("history-pin", JSON.parse(fs.readFileSync(pinOf(dir))));
  });
});

test("the frozen sample of version 2 opens whole", async () => {
  const sample = path.join(PROJECT, "test/samples/history-v2");
  const dir = copyOf(path.join(sample, "vault"));
  fs.renameSync(path.join(dir, "rotbench"), path.join(dir, ".rotbench"));
  writeFiles("/", { [pinFile(dir)]: read(sample, "pin.json") });
  validated("history-pin", JSON.parse(read(sample, "pin.json")));
  const logs = fs.readdirSync(dir, { recursive: true }).filter((file) => file.endsWith("log.jsonl"));
  const lines = logs.flatMap((file) => read(dir, file).toString().split("\n").slice(0, -1));
  expect(lines.map((line) => validated("history-entry", JSON.parse(line)))).toHaveLength(10);
  expect(await alarms(dir, { signer: OWNER.publicKey, witness: path.join(sample, "witness") })).toEqual([]);

  const run = (...args) => rotbench(args, { cwd: dir, env: { XDG_STATE_HOME: process.env.XDG_STATE_HOME } });
  expect((await run("trace", "slipway.md")).stdout).toContain("derived from tides.md");
  expect((await run("diff", "2", "7")).stdout).toContain("+- The spring tide floods the slipway.");
  expect((await run("forget", "--verify", path.join(sample, "receipt.json"))).code).toBe(0);
  writeFiles(dir, { "guest.md": "The guest sleeps in the room above the boathouse.\n" });
  expect((await audit(dir)).findings.map(({ check }) => check)).toContain("erased_reappeared");
});
