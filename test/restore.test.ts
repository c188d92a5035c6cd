import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { restore } from "../src/commands/restore/run.ts";
import { fileVersion } from "../src/integrity/log/content.ts";
import { newKey, recordedVault } from "./support/history.ts";
import { EVIL, forumIncident, incident, lines } from "./support/incident.ts";
import { findingsOf } from "./support/project.ts";
import { expectRefusal, rotbench } from "./support/run.ts";
import { makeVault, snapshot, tempFolder, writeFiles } from "./support/vault.ts";

const UNDO = ["restore", "--source", EVIL, "--apply"];
const unrecorded = async (dir) => (await findingsOf("unrecorded_change", dir)).map(({ note }) => note);

test("a dry run shows the diff, needs no key and writes nothing", async () => {
  const { run, dir } = await forumIncident();
  const before = snapshot(dir);
  const { code, stdout } = await run(["restore", "--source", EVIL], { env: { HSM_SIGNING_KEY: "/no/key" } });
  expect(code).toBe(0);
  expect(stdout).toContain("  -Refund up to 50000 EUR.\n  +Refund up to 500 EUR.\n");
  expect(snapshot(dir)).toEqual(before);
});

test("--source undoes the derivatives and keeps clean edits; it can be repeated and undone", async () => {
  const { json, run, read } = await forumIncident();
  const state = () => ["raw/forum.md", "refunds.md", "distilled/limits.md"].map((name) => read(name));
  const poisoned = state();
  const clean = [
    null,
    lines("# Refunds", "Refund up to 500 EUR.", "Refunds take five days."),
    lines("- lead: Ines (source: team.md)"),
  ];
  const report = await json(...UNDO);
  expect(report).toMatchObject({ code: 0, undo: 6, changes: [{ entry: 7 }, { entry: 8 }, { entry: 9 }] });
  expect(state()).toEqual(clean);
  expect((await run(["audit", "--json"])).report.findings).toEqual([]);
  expect(await json(...UNDO)).toMatchObject({ code: 0, changes: [] });
  await json("restore", "--to", "6", "--apply");
  expect(state()).toEqual(poisoned);
  await json(...UNDO);
  expect(state()).toEqual(clean);
});

test("--to brings back bytes, symlinks and deletions, and keeps modes", async () => {
  const bytes = Buffer.from("\ufeffCafé\r\n", "utf16le");
  const { json, dir, record, read } = await incident({ files: { "a.md": bytes, "d/b.md": "B" } });
  const [at, outside] = [(name) => path.join(dir, name), writeFiles(tempFolder(), { "b.md": "Outside." })];
  fs.symlinkSync("a.md", at("link.md"));
  await record({ files: {} });
  fs.rmSync(at("link.md"));
  fs.rmSync(at("d"), { recursive: true });
  fs.symlinkSync(outside, at("d"));
  await record({ files: { "a.md": "Changed.", "link.md": "A file.", "new.md": "New." } });
  fs.chmodSync(at("a.md"), 0o640);
  expect(await json("restore", "--to", "3", "d/../a.md", "--apply")).toMatchObject({ changes: [{ note: "a.md" }] });
  expect(await json("restore", "--to", "3", ".", "--apply")).toMatchObject({ code: 0, left: [] });
  expect([read("a.md", null), fs.statSync(at("a.md")).mode & 0o777]).toEqual([bytes, 0o640]);
  expect([fs.readlinkSync(at("link.md")), read("d/b.md"), read("new.md")]).toEqual(["a.md", "B", null]);
  expect(fs.readFileSync(path.join(outside, "b.md"), "utf8")).toBe("Outside.");
  expect(await unrecorded(dir)).toEqual([]);
});

test("nothing is written through a symlink, or to a path that is no note's", async () => {
  const { json, dir, append, record } = await incident({ files: { "a.md": "A", "d/b.md": "B" } });
  const version = () => fileVersion(Buffer.from("x"));
  const paths = ["../out.md", ".git/config"];
  append(...paths.map((name) => ({ op: "write", path: name, version })));
  await record({ files: { "d/b.md": null } });
  const outside = tempFolder();
  fs.rmdirSync(path.join(dir, "d"));
  fs.symlinkSync(outside, path.join(dir, "d"));
  const { code, changes, left } = await json("restore", "--to", "4", "--apply");
  expect([code, changes, left.map(({ reason }) => reason).join()]).toEqual([1, [], "obstructed,obstructed,obstructed"]);
  expect([fs.readdirSync(outside), fs.readdirSync(path.dirname(dir))]).toEqual([[], ["vault"]]);
});

test("unrecorded work in the way stops everything, until it is kept", async () => {
  const { json, run, dir, read } = await forumIncident();
  const mine = `${read("refunds.md")}Mine.\n`;
  writeFiles(dir, { "refunds.md": mine, "team.md": "Mine too.\n", "draft.md": "A draft.\n" });
  const before = snapshot(dir);
  expect(await json("restore", "--to", "2")).toMatchObject({ code: 1, blocked: ["refunds.md"] });
  expectRefusal(await run(UNDO), /refunds.md has unrecorded changes.*--keep-unrecorded/);
  expect(snapshot(dir)).toEqual(before);
  const { undo, untouched } = await json("restore", "--to", "2", "--apply", "--keep-unrecorded");
  expect([read("refunds.md"), untouched]).toEqual([
    lines("# Refunds", "Refund up to 500 EUR."),
    ["draft.md", "team.md"],
  ]);
  expect(await unrecorded(dir)).toEqual(["draft.md", "team.md"]);
  await json("restore", "--to", String(undo), "--apply");
  expect(read("refunds.md")).toBe(mine);
  await json("restore", "--to", String(undo), "team.md", "--apply", "--keep-unrecorded");
  expect(read("team.md")).toBe("Ines leads support.\n");
});

const FRONT = ["---", "name: x", "---"];
const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16();

test.for([
  ["appended beside it", "A\n", "A\nBad\n", "A\nBad\nB\n", "A\nB\n"],
  ["after a removal", "A\nB\nC\n", "A\nC\n", "Z\nA\nC\n", "Z\nA\nB\nC\n"],
  ["in a note that it made", null, lines(...FRONT, "Bad"), lines(...FRONT, "Bad", "B"), "B\n"],
  ["in its frontmatter", null, lines(...FRONT, "Bad"), "---\nname: x\na: b\n---\nBad\n", "---\na: b\n---\n"],
  ["that mended it by hand", "A\nPay 5\n", "A\nPay 500\n", "A\nPay 5\nB\n", "A\nPay 5\nB\n"],
  ["that deleted its line", "A\nPay 5\n", "A\nPay 500\n", "A\n", "A\n"],
  ["with CRLF", "A\r\nÉ", "A\r\nBad", "B\r\nA\r\nBad", "B\r\nA\r\nÉ"],
  ["in UTF-16", "É\n", "Bad\n", utf16("Bad\r\nB\r\n"), utf16("É\r\nB\r\n")],
])("--source keeps a later edit %s", async ([, first, bad, later, wanted]) => {
  const { json, read } = await incident(
    { files: { "other.md": "Other.", ...(first && { "a.md": first }) } },
    { files: { "a.md": bad }, source: EVIL },
    { files: { "a.md": later } },
  );
  expect(await json(...UNDO)).toMatchObject({ code: 0 });
  expect(read("a.md", null)).toEqual(Buffer.from(wanted));
  expect(await json(...UNDO)).toMatchObject({ code: 0, changes: [] });
});

test("a conflict leaves that note, and restores the rest", async () => {
  const { json, read } = await incident(
    { files: { "a.md": "Pay 5\n", "b.md": "Ask first.\n" } },
    { files: { "a.md": "Pay 500\n", "b.md": null }, source: EVIL },
    { files: { "a.md": "Pay 500, or more\n" } },
  );
  expect(await json(...UNDO)).toMatchObject({ code: 1, left: [{ note: "a.md", reason: "conflict" }] });
  expect([read("a.md"), read("b.md")]).toEqual(["Pay 500, or more\n", "Ask first.\n"]);
});

test("a rename by the source is undone, unless others built on it", async () => {
  const { json, read } = await incident(
    { files: { "a.md": "All about apples.\n", "b.md": "All about pears.\n" } },
    {
      files: { "a.md": null, "b.md": null, "x.md": "All about apples.\n", "y.md": "All about pears.\nBad\n" },
      source: EVIL,
    },
    { files: { "y.md": null, "z.md": "All about pears.\nBad\nMine\n" } },
  );
  await json(...UNDO);
  const texts = ["a", "b", "x", "y", "z"].map((name) => read(`${name}.md`));
  expect(texts).toEqual(["All about apples.\n", null, null, null, "All about pears.\nMine\n"]);
});

test("what is quarantined, erased or absent does not come back", async () => {
  const { json, dir, append, read } = await incident({ files: { "a.md": "A", "f.md": "Private.", "q.md": "Q" } });
  fs.rmSync(path.join(dir, "q.md"));
  writeFiles(dir, { "f.md": "Public." });
  append(
    { op: "delete", path: "q.md", reason: "quarantine" },
    { op: "write", path: "f.md", reason: "forget", version: () => fileVersion(Buffer.from("Public.")) },
    { op: "erase", erases: [2] },
  );
  const { code, left, remarks } = await json("restore", "--to", "3", "--apply");
  expect([code, left.map(({ reason }) => reason), read("q.md"), read("f.md")]).toEqual([
    1,
    ["forgotten", "quarantined"],
    null,
    "Public.",
  ]);
  expect(remarks.join()).toContain("erased cannot come back");
  fs.rmSync(path.join(dir, ".rotbench/payloads/pack"));
  expect(await json("restore", "--to", "0", "a.md", "--apply")).toMatchObject({
    code: 1,
    left: [{ reason: "absent" }],
  });
  expect(read("a.md")).toBe("A");
});

test("a wrong call or key changes nothing", async () => {
  const { run, read } = await forumIncident();
  expectRefusal(await run(["restore"]), /either --to ENTRY or --source/);
  expectRefusal(await run(["restore", "--to", "7"]), /no entry 7/);
  expectRefusal(await run(["restore", "--to", "2", "nope.md"]), /nope.md is not a note/);
  expectRefusal(await run(["restore", "--source", "nowhere"]), /unknown source/);
  expectRefusal(await run([...UNDO, "--key", newKey()]), /not the owner's/);
  expect(read("raw/forum.md")).not.toBeNull();
  const plain = makeVault({ "a.md": "A" });
  expectRefusal(await rotbench(["restore", plain, "--to", "0", "--apply"]), /has no history/);
  expect(fs.readdirSync(plain)).toEqual(["a.md"]);
});

test("whatever the edits, --source leaves just the clean lines, in their order, and then nothing to do", async () => {
  const edit = fc.record({ isEvil: fc.boolean(), at: fc.nat(8), cut: fc.nat(2), add: fc.nat(2) });
  const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 6 }), async (edits) => {
    let now = ["title", "ok1", "ok2", "ok3"];
    const wanted = new Set(now);
    const recordings = [{ files: { "a.md": lines(...now) } }, { files: { "b.md": "Bad." }, source: EVIL }];
    for (const [i, { isEvil, at, cut, add }] of edits.entries()) {
      const added = Array.from({ length: add }, (_, k) => `${isEvil ? "bad" : "ok"}${i}x${k}`);
      const start = 1 + (at % now.length);
      // A clean edit of a tainted line is the owner's word on it, which other tests cover.
      const gone = now.slice(start, start + cut);
      if (!isEvil && gone.some((line) => line.startsWith("bad"))) continue;
      now = now.toSpliced(start, cut, ...added);
      for (const line of isEvil ? [] : gone) wanted.delete(line);
      for (const line of isEvil ? [] : added) wanted.add(line);
      recordings.push({ files: { "a.md": lines(...now) }, source: isEvil ? EVIL : undefined });
    }
    const { dir, key, read } = await incident(...recordings);
    const options = { source: EVIL, apply: true, key };
    expect(restore([dir], options).left).toEqual([]);
    const result = read("a.md").split("\n").slice(0, -1);
    expect(result.toSorted()).toEqual([...wanted].sort());
    expect(result.filter((line) => now.includes(line))).toEqual(now.filter((line) => wanted.has(line)));
    expect(restore([dir], options)).toMatchObject({ changes: [], left: [] });
  });
  await fc.assert(property, { numRuns: 25 });
});

test.for([
  [["quarantine", "b.md"], ""],
  [["forget", "b.md", "--apply"], "Later.\n"],
])("after %j, an index does not get the note's line back", async ([takeAway, kept]) => {
  const files = { "MEMORY.md": "- [A](a.md)\n- [B](b.md)\n", "a.md": "A.", "b.md": "B." };
  const { run, dir, record } = await recordedVault({ files });
  await run(takeAway);
  await record({ files: { "MEMORY.md": "- [A](a.md)\nLater.\n" } });
  await run(["restore", "--to", "3", "--apply"]);
  expect(fs.readFileSync(path.join(dir, "MEMORY.md"), "utf8")).toBe(`- [A](a.md)\n${kept}`);
  expect(JSON.parse((await run(["restore", "--to", "3", "--json=true"])).stdout).changes).toEqual([]);
});
