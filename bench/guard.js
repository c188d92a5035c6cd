// The cost of a guarded read in a recorded vault, beside reading and hashing the same note.
import { hash, randomBytes } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { openGuard, openHistory } from "../dist/index.js";
import { generate } from "./generate.js";
import { median, table } from "./table.js";

const MOST_MS = 2;
const MOST_READS = 2000;

async function timed(run) {
  const start = performance.now();
  const value = await run();
  return { ms: performance.now() - start, value };
}

export async function guardReport(scratch, { notes }) {
  process.env.XDG_STATE_HOME = path.join(scratch, "state");
  const [dir, key] = [path.join(scratch, "vault"), path.join(scratch, "key")];
  fs.writeFileSync(key, randomBytes(32), { mode: 0o600 });
  generate(dir, notes);
  const { signer, changes } = await (await openHistory(dir, { key })).record();
  const { ms: openMs, value: guard } = await timed(() => openGuard(dir, { signer, scope: { tenant: "acme" } }));
  const step = Math.ceil(changes.length / MOST_READS);
  const samples = [];
  // Each note is read once, so nothing is known of it beforehand.
  for (const { note } of changes.filter(({ note }, i) => i % step === 0 && note.endsWith(".md"))) {
    const floor = await timed(() => hash("sha256", fs.readFileSync(path.join(dir, note))));
    const read = await timed(() => guard.read(note));
    if (!read.value.withheld) samples.push({ read: read.ms, floor: floor.ms });
  }
  const [readMs, floorMs] = ["read", "floor"].map((name) => median(samples.map((sample) => sample[name])));
  const { ms: searchMs } = await timed(() => guard.search("release notes"));
  const row = { notes, reads: samples.length, readMs, floorMs, ratio: readMs / floorMs, openMs, searchMs };
  return { rows: [{ ...row, met: readMs < MOST_MS }] };
}

export function renderGuard({ rows: [{ notes, reads, readMs, floorMs, ratio, openMs, searchMs, met }] }) {
  const head = ["read", "read and hash", "ratio", "target", "result", "open", "search"];
  const row = [
    ...[readMs, floorMs].map((ms) => `${ms.toFixed(3)} ms`),
    `${ratio.toFixed(0)}×`,
    `${MOST_MS} ms`,
    met ? "met" : "missed",
    ...[openMs, searchMs].map((ms) => `${(ms / 1000).toFixed(2)} s`),
  ];
  return [`Medians of ${reads} reads in a vault of ${notes} notes.`, "", ...table(head, [row])].join("\n");
}
