// The cost of one append through the library, on a short history and a long one, with the disk's sync shown apart.
// And what a growing note takes in the pack.
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { setImmediate } from "node:timers/promises";
import { openHistory } from "../dist/index.js";
import { median, table } from "./table.js";

const SHORT = 1000;
const NOTES = 1000;
const [WARM_UP, APPENDS] = [200, 500];
const MOST_MS = 1;
/** The two histories take turns, and still differ by this much from noise alone. */
const MOST_RATIO = 1.1;
/** The pack is weighed after these many lines. Whole copies come in steps, so a linear one varies a little. */
const LINES = [500, 2000];
const MOST_GROWTH = 1.25;

let edits = 0;
function edit(dir, index) {
  const name = `n${index % NOTES}.md`;
  // Overwritten in place, since a file system may flush a file that is cut and written again.
  const text = `Edit ${String(edits++).padStart(9)}. ${"Backups run nightly. ".repeat(15)}\n`;
  fs.writeFileSync(path.join(dir, name), text, { flag: fs.constants.O_WRONLY | fs.constants.O_CREAT });
  return name;
}

/** A real history of `size` entries, recorded in large batches. */
async function grow(dir, key, size, signal) {
  fs.mkdirSync(dir);
  const history = await openHistory(dir, { key });
  for (let entries = 1; entries < size; ) {
    const notes = Array.from({ length: Math.min(NOTES, size - entries) }, (_, i) => edit(dir, i));
    ({ entries } = await history.record({ notes }));
    await setImmediate(undefined, { signal });
  }
}

/** Records one note after each line that is appended to it. */
async function packGrowth(dir, key, signal) {
  fs.mkdirSync(dir);
  const [history, note, rows] = [await openHistory(dir, { key }), path.join(dir, "log.md"), []];
  for (let lines = 1; lines <= LINES.at(-1); lines++) {
    fs.appendFileSync(
      note,
      `- Line ${String(lines).padStart(4)}. ${"Backups run nightly. ".repeat(3)}They were checked.\n`,
    );
    await history.record({ notes: ["log.md"] });
    await setImmediate(undefined, { signal });
    if (!LINES.includes(lines)) continue;
    const [noteBytes, packBytes] = [note, path.join(dir, ".rotbench/payloads/pack")].map((f) => fs.statSync(f).size);
    const perByte = packBytes / noteBytes;
    const ratio = perByte / (rows[0]?.perByte ?? perByte);
    rows.push({ lines, noteBytes, packBytes, perByte, ratio, met: ratio <= MOST_GROWTH });
  }
  return rows;
}

/** Counts the time inside the calls that wait for the disk. */
function syncClock() {
  const clock = { ms: 0 };
  for (const name of ["fsyncSync", "fdatasyncSync"]) {
    const sync = fs[name];
    fs[name] = (descriptor) => {
      const start = performance.now();
      sync(descriptor);
      clock.ms += performance.now() - start;
    };
  }
  return clock;
}

export async function historyReport(scratch, { entries }, signal) {
  process.env.XDG_STATE_HOME = path.join(scratch, "state");
  const key = path.join(scratch, "key");
  fs.writeFileSync(key, randomBytes(32), { mode: 0o600 });
  const vaults = [SHORT, entries].map((size, i) => ({ size, dir: path.join(scratch, `vault-${i}`), samples: [] }));
  for (const vault of vaults) {
    await grow(vault.dir, key, vault.size, signal);
    const start = performance.now();
    vault.history = await openHistory(vault.dir, { key });
    await vault.history.record({ notes: [] });
    vault.openMs = performance.now() - start;
  }
  const clock = syncClock();
  for (let round = -WARM_UP; round < APPENDS; round++) {
    for (const { dir, history, samples } of round % 2 === 0 ? vaults : vaults.toReversed()) {
      const notes = [edit(dir, round + WARM_UP)];
      const [start, synced] = [performance.now(), clock.ms];
      const { changes } = await history.record({ notes });
      const [total, sync] = [performance.now() - start, clock.ms - synced];
      if (changes.length !== 1) throw new Error("An append recorded nothing.");
      if (round >= 0) samples.push({ own: total - sync, sync });
    }
    await setImmediate(undefined, { signal });
  }
  const costs = vaults.map(({ size, openMs, samples }) => ({
    entries: size,
    appendMs: median(samples.map(({ own }) => own)),
    syncMs: median(samples.map(({ sync }) => sync)),
    openMs,
  }));
  const rows = costs.map((cost) => {
    const ratio = cost.appendMs / costs[0].appendMs;
    return { ...cost, ratio, met: cost.appendMs < MOST_MS && ratio <= MOST_RATIO };
  });
  return { appends: APPENDS, rows, pack: await packGrowth(path.join(scratch, "growing"), key, signal) };
}

export function renderHistory({ appends, rows, pack }) {
  const head = ["entries", "append", "plus sync", "ratio", "target", "result", "first call"];
  const body = rows.map(({ entries, appendMs, syncMs, ratio, met, openMs }) => [
    entries.toLocaleString("en-US"),
    `${appendMs.toFixed(3)} ms`,
    `${syncMs.toFixed(3)} ms`,
    `${ratio.toFixed(2)}×`,
    `${MOST_MS} ms, ${MOST_RATIO}×`,
    met ? "met" : "missed",
    `${(openMs / 1000).toFixed(2)} s`,
  ]);
  const lead = `Medians of ${appends} appends of one note. The first call verifies the whole log.`;
  const packHead = ["lines appended", "note", "pack", "pack per byte", "ratio", "target", "result"];
  const packBody = pack.map(({ lines, noteBytes, packBytes, perByte, ratio, met }) => [
    lines.toLocaleString("en-US"),
    ...[noteBytes, packBytes].map((bytes) => `${Math.round(bytes / 1000)} KB`),
    perByte.toFixed(1),
    `${ratio.toFixed(2)}×`,
    `${MOST_GROWTH}×`,
    met ? "met" : "missed",
  ]);
  return [lead, "", ...table(head, body), "", ...table(packHead, packBody)].join("\n");
}
