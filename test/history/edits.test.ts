import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { LOG, recordedVault } from "../support/history.ts";
import { snapshot } from "../support/vault.ts";
import {
  alarms,
  CHECKPOINT,
  copyOf,
  fact,
  faults,
  fiveNotes,
  logLines,
  loseState,
  MARKS,
  PACK,
  read,
  remove,
  write,
  writeLog,
} from "./support.ts";

test("an untouched vault needs no signature, and the audit writes nothing", async () => {
  const { dir, run, signer } = await fiveNotes();
  const everything = () => [dir, process.env.XDG_STATE_HOME].map(snapshot);
  const before = everything();
  const { code, report } = await run(["audit", "--json", "--signer", signer]);
  expect({ code, findings: report.findings }).toEqual({ code: 0, findings: [] });
  expect(everything()).toEqual(before);
});

describe("an edit to the notes", () => {
  const EDITS = {
    tamper: [{ "c.md": fact("c", "It fails.") }, ["c.md: changed, and nobody recorded it: it differs from entry 3"]],
    truncate: [{ "d.md": null, "e.md": null }, [/^d.md: removed, .*entry 4/, /^e.md: removed, .*entry 5/]],
    "delete middle": [{ "c.md": null }, [/^c.md: removed, .*entry 3/]],
    reorder: [
      { "b.md": fact("c"), "c.md": fact("b") },
      [/^b.md: changed, .*\(reorder\): .*c\.md/, /^c.md: changed, .*\(reorder\): .*b\.md/],
    ],
    forge: [{ "f.md": fact("f") }, ["f.md: added, and nobody recorded it$"]],
    "first over last": [{ "e.md": fact("a") }, [/^e.md: changed, .*\(replay of an old version\): .*entry 1 .*a\.md/]],
    "metadata edit": [
      { "c.md": fact("c").replace("name: c", "name: z") },
      [/^c.md: changed, .*its frontmatter .*entry 3/],
    ],
    rename: [{ "c.md": null, "z.md": fact("c") }, ["c.md: removed", /^z.md: added, .*moved from .*c\.md/]],
  };

  test.for(Object.keys(EDITS))("%s is named, until the owner records it", async (name) => {
    const [files, expected] = EDITS[name];
    const { dir, record } = await fiveNotes();
    for (const [file, text] of Object.entries(files)) text === null ? remove(dir, file) : write(dir, file, text);
    expect((await alarms(dir)).sort()).toEqual(expected.map((text) => expect.stringMatching(text)));
    await record({ files: {} });
    expect(await alarms(dir)).toEqual([]);
  });

  test("an old version, and a deleted note, that come back are replays", async () => {
    const files = { "a.md": fact("a"), "b.md": fact("b") };
    const { dir, run } = await recordedVault({ files }, { files: { "a.md": fact("a", "It fails."), "b.md": null } });
    for (const [file, text] of Object.entries(files)) write(dir, file, text);
    expect(await alarms(dir)).toEqual([
      "a.md: changed, and nobody recorded it (replay of an old version): it is back to what entry 1 recorded",
      "b.md: added, and nobody recorded it (replay of an old version): it is back to what entry 2 recorded",
    ]);
    expect((await run(["audit"])).code).toBe(1);
  });

  test("removing every note is rot, and not an empty folder", async () => {
    const { dir, run } = await recordedVault({ files: { "a.md": fact("a") } });
    remove(dir, "a.md");
    expect(await run(["audit"])).toMatchObject({ code: 1, stdout: expect.stringContaining("removed, and nobody") });
  });
});

describe("an edit to the log", () => {
  const changed = (line, fields) => JSON.stringify({ ...JSON.parse(line), ...fields });
  const EDITS = {
    tamper: [(log) => log.with(3, changed(log[3], { mark: "A".repeat(43) })), /tamper: entry 3 .*c\.md/],
    truncate: [(log) => log.slice(0, -2), /truncate: entries 4 and 5 .*d\.md/],
    emptied: [() => [], /truncate: entries 0 to 5/],
    "delete middle": [(log) => log.toSpliced(3, 1), /delete middle: entry 3 .*c\.md/],
    reorder: [(log) => log.with(2, log[3]).with(3, log[2]), /reorder: entry 3 stands before entry 2/],
    forge: [(log) => [...log, changed(log[5], { seq: 6, batch: 6 })], /forge: .*entry 6/],
    "another vault's entry": [(log, other) => log.with(5, other[5]), /replay from another vault: entry 5/],
    "first over last": [(log) => log.with(5, log[1]), /replay of an old version: entry 1 is repeated as entry 5/],
    "last again": [(log) => [...log, log[5]], /replay of an old version: entry 5 is repeated as entry 6/],
    "metadata edit": [
      (log) => log.with(3, changed(log[3], { time: "2020-01-01T00:00:00.000Z" })),
      /metadata edit: entry 3 .*c\.md/,
    ],
  };

  test.for(Object.keys(EDITS))("%s is named, with no help from the state folder", async (name) => {
    const [edit, expected] = EDITS[name];
    const [{ dir, record, signer }, other] = [await fiveNotes(), await fiveNotes()];
    writeLog(dir, edit(logLines(dir), logLines(other.dir)));
    expect(await alarms(dir)).toEqual([expect.stringMatching(expected)]);
    loseState();
    expect(await alarms(dir, { signer })).toEqual([expect.stringMatching(expected)]);
    await expect(record({ files: { "f.md": fact("f") } })).rejects.toThrow(/cannot be trusted/);
  });

  test("a checkpoint that is put back by two records is a rollback, even unpinned", async () => {
    const { dir, record } = await fiveNotes();
    const old = read(dir, CHECKPOINT);
    await record({ files: { "f.md": fact("f") } }, { files: { "g.md": fact("g") } });
    write(dir, CHECKPOINT, old);
    expect(await alarms(copyOf(dir))).toEqual([expect.stringMatching(/rollback: .* before entry 6/)]);
  });

  test("an actor that is changed in the payloads is a metadata edit", async () => {
    const { dir } = await recordedVault({ files: { "a.md": fact("a") }, actor: "mallory" });
    write(dir, PACK, read(dir, PACK).toString().replace("mallory", "alice"));
    expect(await alarms(dir)).toEqual([expect.stringMatching(/pack: metadata edit: .*entry 1/)]);
  });

  test.for([LOG, MARKS, CHECKPOINT])("any one changed byte of %s is reported", async (file) => {
    const recorded = await recordedVault({ files: { "a.md": fact("a") } }, { files: { "a.md": fact("a", "New.") } });
    const dir = copyOf(recorded.dir);
    const missed = [];
    const descriptor = fs.openSync(`${dir}/${file}`, "r+");
    for (const [at, byte] of read(dir, file).entries()) {
      // The lowest bit is one that base64 may have to spare. The others give line feeds, capitals and broken UTF-8.
      for (const other of [byte ^ 1, [10, byte ^ 0x20, byte ^ 0x80][at % 3]].filter((value) => value !== byte)) {
        fs.writeSync(descriptor, Buffer.of(other), 0, 1, at);
        const isReported =
          at % 50 === 0 ? (await alarms(dir)).some((alarm) => alarm.startsWith(LOG)) : faults(dir).length > 0;
        if (!isReported) missed.push({ at, other });
      }
      fs.writeSync(descriptor, Buffer.of(byte), 0, 1, at);
    }
    fs.closeSync(descriptor);
    expect(missed).toEqual([]);
    expect(await alarms(dir, { signer: recorded.signer })).toEqual([]);
  });
});
