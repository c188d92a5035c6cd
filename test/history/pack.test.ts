import fs from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { seeded } from "../../bench/random.js";
import { spanOfMatch } from "../../src/base/span.ts";
import { acrossVersions } from "../../src/history/erasure/versions.ts";
import { DataDir } from "../../src/integrity/log/data-dir.ts";
import { trustedHistory } from "../../src/integrity/log/inspect.ts";
import { Payloads } from "../../src/integrity/log/payloads.ts";
import { recordedVault } from "../support/history.ts";
import { alarms, PACK, PAYLOADS, read, remove, write, writerFor } from "./support.ts";

const INDEX = `${PAYLOADS}/index`;
const line = (i) => `- Run ${i} of the nightly backup finished without a fault, café 日本.\n`;
const lines = (count) => Array.from({ length: count }, (_, i) => line(i)).join("");
const LONG = `# Log\n\n${lines(150)}`;
const SECRET = "The quagga enclosure opens with the brass key under the third flowerpot.\n";

/** Records each version of log.md in turn, as entries 2 and up. */
async function withVersions(versions, files = { "a.md": "A.\n" }) {
  const vault = await recordedVault({ files });
  const writer = writerFor(vault.dir, vault.key);
  for (const version of versions) {
    write(vault.dir, "log.md", version);
    writer.append([writer.writing("log.md")]);
  }
  return { ...vault, writer };
}

function open(dir) {
  const dataDir = new DataDir({ name: dir, root: dir });
  return { payloads: new Payloads(dataDir), entries: trustedHistory(dataDir, {}).steps.map(({ entry }) => entry) };
}

function contents(dir) {
  const { payloads, entries } = open(dir);
  return entries
    .flatMap((entry) => (entry.op === "write" ? [payloads.content(entry)?.toString("latin1")] : []))
    .slice(1);
}

const asBytes = (versions) => versions.map((version) => version && Buffer.from(version).toString("latin1"));
const growing = (count, from = LONG) => Array.from({ length: count }, (_, i) => from + lines(i));
const packLines = (dir) => read(dir, PACK).toString().split("\n").slice(0, -1);
const isDelta = (text) => text.includes("\tsha256 ");

test("a growing note takes a few times what was added, and no chain outweighs the note", async () => {
  const versions = growing(200);
  const { dir } = await withVersions(versions);
  expect(contents(dir)).toEqual(asBytes(versions));
  const size = Buffer.byteLength(versions.at(-1));
  expect(read(dir, PACK).length).toBeLessThan(10 * size);
  let weight = 0;
  for (const text of packLines(dir)) {
    weight = isDelta(text) ? weight + Buffer.byteLength(text) : 0;
    expect(weight).toBeLessThan(size + 200);
  }
});

test("edits anywhere, of any bytes, read back, whichever versions are erased", async () => {
  let seed = 1;
  const random = (below) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  const versions = [Buffer.from(LONG)];
  while (versions.length < 80) {
    const last = versions.at(-1);
    const at = [0, last.length, random(last.length)][random(3)];
    const added = [Buffer.from("é\t\n"), Buffer.of(255, random(256)), Buffer.from(line(seed))][random(3)];
    versions.push(Buffer.concat([last.subarray(0, at), added, last.subarray(at + random(60))]));
  }
  const { dir, writer } = await withVersions(versions);
  const expected = asBytes(versions);
  for (let round = 0; round < 3; round++) {
    expect(contents(dir)).toEqual(expected);
    const gone = [...expected.keys()].filter((i) => expected[i] && i < 79 && (i === 0 || random(3) === 0));
    writer.append([{ op: "erase", reason: "forget", erases: gone.map((i) => i + 2) }]);
    for (const i of gone) expected[i] = undefined;
  }
  expect(contents(dir)).toEqual(expected);
  const { payloads, entries } = open(dir);
  expect(payloads.faults(entries.map((entry) => ({ entry })))).toEqual([]);
});

test("forget takes a base's own text out, and leaves the versions that were stored against it", async () => {
  const versions = [LONG + SECRET, LONG + SECRET + line(1), ...growing(4)];
  const { dir, run } = await withVersions(versions, { "zoo.md": SECRET });
  expect(packLines(dir).filter(isDelta)).toHaveLength(5);
  expect((await run(["forget", "zoo.md", "--apply"])).code).toBe(0);
  expect(read(dir, PACK).toString()).not.toContain("quagga");
  expect(contents(dir)).toEqual(asBytes([undefined, undefined, ...growing(4)]));
  expect(await alarms(dir)).toEqual([]);
});

test("forget knows a sentence that only one old version of a long note had", async () => {
  const middle = `# Log\n\n${lines(75)}\n${SECRET}\n${lines(75)}`;
  const { dir, run } = await withVersions([LONG, middle, ...growing(3)]);
  expect((await run(["forget", "log.md", "--apply"])).code).toBe(0);
  write(dir, "back.md", SECRET);
  expect((await run(["audit"])).stdout).toContain("erased_reappeared");
});

test("any one changed byte of a delta's line is a fault, and no other content is served", async () => {
  const versions = growing(3);
  const { dir, writer } = await withVersions([LONG + SECRET, ...versions]);
  writer.append([{ op: "erase", reason: "forget", erases: [3] }]);
  const pack = read(dir, PACK);
  const steps = open(dir).entries.map((entry) => ({ entry }));
  // One was stored anew by the erasure, and one is as it was written.
  expect(packLines(dir).filter(isDelta)).toHaveLength(2);
  for (const [i, text] of packLines(dir).filter(isDelta).entries()) {
    for (let at = pack.indexOf(text), end = at + Buffer.byteLength(text); at < end; at++) {
      write(dir, PACK, Buffer.from(pack).fill(pack[at] ^ 1, at, at + 1));
      const payloads = new Payloads(new DataDir({ name: dir, root: dir }));
      expect(payloads.content(steps[4 + i].entry)).toBeUndefined();
      expect(payloads.faults(steps).map(({ seq }) => seq)).toContain(4 + i);
    }
  }
});

test("a delta whose base was removed counts as missing", async () => {
  const { dir } = await withVersions(growing(2));
  write(dir, PACK, `${packLines(dir).toSpliced(2, 1).join("\n")}\n`);
  const { payloads, entries } = open(dir);
  expect(payloads.lacking(entries.map((entry) => ({ entry, signed: entry })))).toEqual([2, 3]);
});

test("an append and a look at one entry need no scan", async () => {
  const { dir, key } = await withVersions(growing(5));
  const scan = vi.spyOn(Payloads.prototype, "catchUp");
  const writer = writerFor(dir, key);
  write(dir, "log.md", LONG);
  writer.append([writer.writing("log.md")]);
  const { payloads, entries } = open(dir);
  expect([payloads.details(entries[7]).path, `${payloads.content(entries[7])}`]).toEqual(["log.md", LONG]);
  expect(scan).not.toHaveBeenCalled();
  scan.mockRestore();
  expect(isDelta(packLines(dir).at(-1))).toBe(true);
});

test.for([
  ["missing", (dir) => remove(dir, INDEX)],
  ["cut short", (dir) => fs.truncateSync(path.join(dir, INDEX), 41)],
  ["full of ones", (dir) => write(dir, INDEX, read(dir, INDEX).fill(255))],
  [
    "wrong",
    (dir) =>
      write(
        dir,
        INDEX,
        read(dir, INDEX).map((byte, at) => (at % 16 < 6 ? byte : at % 16 > 14 ? 9 : 0)),
      ),
  ],
])("an index that is %s changes no answer, and is made again", async ([, damage]) => {
  const versions = growing(6);
  const { dir, writer } = await withVersions(versions.slice(0, 4));
  damage(dir);
  expect(contents(dir)).toEqual(asBytes(versions.slice(0, 4)));
  for (const version of versions.slice(4)) {
    write(dir, "log.md", version);
    writer.append([writer.writing("log.md")]);
  }
  expect(contents(dir)).toEqual(asBytes(versions));
  expect(isDelta(packLines(dir).at(-1))).toBe(true);
});

test("a search across versions finds what a search of each one does", () => {
  const random = seeded(4);
  const below = (limit) => Math.floor(random.next() * limit);
  const search = (text) => [...text.matchAll(/brass key|Run \d*7 of/g)].map((match) => spanOfMatch(match));
  const [across, pieces] = [acrossVersions(search), ["brass", " key", SECRET, "\n", "```\n", line(7)]];
  let text = LONG;
  for (let round = 0; round < 300; round++) {
    const at = [0, text.length, below(text.length)][below(3)];
    text = text.slice(0, at) + pieces[below(pieces.length)] + text.slice(at + below(30));
    expect(across(text, "log.md")).toEqual(search(text));
  }
});
