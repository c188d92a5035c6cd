import { spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { openHistory } from "rotbench";
import { describe, expect, test, vi } from "vitest";
import {
  alarms,
  fact,
  faults,
  fiveNotes,
  interruption,
  logLines,
  loseState,
  read,
  write,
  writerFor,
} from "../../history/support.ts";
import { LOG, newKey, recordAll, recordedVault } from "../../support/history.ts";
import { CLI, finished } from "../../support/run.ts";
import { makeVault, manyNotes, tempFolder } from "../../support/vault.ts";
import { APPENDER, appender, falseAlarms, lost, unpinnedAtMost } from "./appenders.ts";

describe("a writer that is stopped before each of its calls to the disk in turn", () => {
  const CALLS = ["mkdirSync", "rmSync", "openSync", "writeSync", "ftruncateSync", "renameSync"];

  /** Makes every call from the nth on fail, as if the process were gone. Says whether it came to that. */
  async function stoppedAt(nth, history) {
    let calls = 0;
    for (const name of CALLS) {
      const real = fs[name];
      vi.spyOn(fs, name).mockImplementation((...args) => {
        if (++calls < nth) return real(...args);
        throw Object.assign(new Error("stopped"), { code: "EIO" });
      });
    }
    await history.record({ notes: ["w-0.md"] }).catch((error) => expect(error.name).toBe("RotbenchError"));
    vi.restoreAllMocks();
    return calls >= nth;
  }

  const interrupted = (dir, key, drafts) => {
    const writer = writerFor(dir, key);
    expect(() => writer.append([...drafts, writer.writing("w-0.md")], interruption)).toThrow("interrupted");
  };
  const STARTS = {
    "in a first record": () => undefined,
    "in a second try at a first record": (dir, key) => interrupted(dir, key, [{ op: "start", covers: "folder" }]),
    "in the recovery from another": async (dir, key) => {
      await recordAll(dir, [{ files: {} }], key);
      interrupted(dir, key, []);
      write(dir, "w-0.md", "Newer.\n");
    },
  };

  test.for(Object.keys(STARTS))("%s", async (name) => {
    const key = newKey();
    let nth = 0;
    for (let wasStopped = true; wasStopped; ) {
      // A first record opens every pin, so the pins of earlier rounds would add calls without end.
      loseState();
      const dir = makeVault({ "w-0.md": "New.\n" });
      await STARTS[name](dir, key);
      const history = await openHistory(dir, { key });
      wasStopped = await stoppedAt(++nth, history);
      expect(await falseAlarms(dir), `call ${nth}`).toEqual(unpinnedAtMost([]));
      // A lock outlives only a process that is really gone.
      for (const flag of fs.readdirSync(dir, { recursive: true }).filter((file) => file.includes("/lock.")))
        fs.rmSync(path.join(dir, flag));
      await history.record();
      expect(await alarms(dir), `call ${nth}`).toEqual([]);
    }
    expect(nth).toBeGreaterThan(15);
  });
});

test("a torn last write is no finding at any length, and a cut into the checkpoint's entries always is", async () => {
  const { dir, key, record } = await recordedVault({ files: { "a.md": fact("a") } });
  const signed = read(dir, LOG).length;
  const writer = writerFor(dir, key);
  expect(() => writer.append([{ op: "event" }, writer.writing("a.md")], interruption)).toThrow("interrupted");
  const log = read(dir, LOG);
  const shortest = log.indexOf("\n");
  for (let length = log.length; length >= shortest; length--) {
    fs.truncateSync(path.join(dir, LOG), length);
    expect(faults(dir), `${length} bytes`).toEqual(length >= signed ? [] : ["truncate"]);
    if (length % 50 === 0) expect(await alarms(dir)).toHaveLength(length >= signed ? 0 : 1);
  }
  write(dir, LOG, log.subarray(0, -40));
  await record({ files: { "b.md": fact("b") } });
  expect(logLines(dir).map((line) => JSON.parse(line).op)).toEqual(["start", "write", "event", "write"]);
  expect(await alarms(dir)).toEqual([]);
});

test("the report tells of a torn write, and exits 0", async () => {
  const { dir, run } = await fiveNotes();
  fs.appendFileSync(path.join(dir, LOG), '{"batch":6,"ke');
  expect(await run(["audit"])).toMatchObject({ code: 0, stdout: expect.stringContaining("cut off") });
});

describe("a full disk", () => {
  test.for([
    [1, 0],
    [3, 0],
    [8, 0],
    [8, 900],
  ])("as a limit of %i blocks on every file, with notes of %i bytes", async ([blocks, bytes]) => {
    const [dir, key] = [makeVault(), newKey()];
    const { go, ended } = appender([dir, key, "w", 1000, bytes], `ulimit -f ${blocks}`);
    await go();
    const { code, stderr, acks } = await ended;
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringMatching(/^RotbenchError: .*too large\n$/) });
    expect(await falseAlarms(dir)).toEqual([]);
    await recordAll(dir, [{ files: {} }], key);
    expect([await alarms(dir), lost(dir, acks)]).toEqual([[], []]);
  });

  test.for([12, 28, 64])("as a real one of %i KB", async (size, { skip }) => {
    const [disk, key, dir] = [tempFolder(), newKey(), tempFolder()];
    const mount = `mount -t tmpfs -o size=${size}k tmpfs "$0"`;
    const inOwnMounts = (script, ...args) =>
      spawnSync("unshare", ["-rm", "sh", "-c", script, disk, ...args], { encoding: "utf8", input: "" });
    if (inOwnMounts(mount).status !== 0) skip("no tmpfs can be mounted here");
    const script = `${mount} && "$1" "$2" "$0" "$3" w 1000; cp -a "$0/." "$4"`;
    const { stdout, stderr } = inOwnMounts(script, process.execPath, APPENDER, key, dir);
    expect(stderr).toMatch(/no space left/);
    // The vault goes back to its path, where the state folder knows it.
    fs.cpSync(dir, disk, { recursive: true });
    expect(await falseAlarms(disk)).toEqual([]);
    await recordAll(disk, [{ files: {} }], key);
    expect([await alarms(disk), lost(disk, stdout.split("\n").slice(1, -1))]).toEqual([[], []]);
  });
});

describe("8 writers at once", () => {
  test("lose nothing, from the first record on, and an audit beside them raises no false alarm", async () => {
    const [dir, key] = [makeVault({ "w0-0.md": "" }), newKey()];
    const writers = Array.from({ length: 8 }, (_, i) => appender([dir, key, `w${i}`, 25]));
    const outcomes = [];
    for (const { go } of writers) go();
    for (const { ended } of writers) ended.then((outcome) => outcomes.push(outcome));
    while (outcomes.length < 8) {
      expect(await falseAlarms(dir)).toEqual(unpinnedAtMost([]));
      await setTimeout(20);
    }
    expect(outcomes).toMatchObject(Array(8).fill({ code: 0, stderr: "" }));
    const acks = outcomes.flatMap((outcome) => outcome.acks);
    expect([acks.length, logLines(dir).length, lost(dir, acks), await alarms(dir)]).toEqual([200, 201, [], []]);
  });

  test("record each change once through the command", async () => {
    const [dir, key] = [makeVault(manyNotes(20)), newKey()];
    const record = () => finished(spawn(process.execPath, [CLI, "record", dir, "--key", key]));
    expect(await Promise.all(Array.from({ length: 8 }, record))).toMatchObject(Array(8).fill({ code: 0, stderr: "" }));
    expect([logLines(dir).length, await alarms(dir)]).toEqual([21, []]);
  });
});

test("a writer that gets two records in whenever the log is opened is no rollback", async () => {
  const { dir, key } = await fiveNotes();
  const [writer, open] = [writerFor(dir, key), fs.openSync];
  let [isWriting, records] = [false, 0];
  vi.spyOn(fs, "openSync").mockImplementation((file, ...rest) => {
    if (!isWriting && String(file).endsWith(LOG)) {
      isWriting = true;
      for (const _ of [1, 2]) records += writer.append([{ op: "event" }]).length;
      isWriting = false;
    }
    return open(file, ...rest);
  });
  const found = await alarms(dir).finally(() => vi.restoreAllMocks());
  expect([found, records]).toEqual([[], 2]);
});
