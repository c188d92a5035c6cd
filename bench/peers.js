// An audit of real checkouts, beside other linters of agents' instruction files.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { createRunner } from "./measure.js";
import { median, table } from "./table.js";

const CLI = fileURLToPath(new URL("../dist/cli.cjs", import.meta.url));
const BIN = fileURLToPath(new URL("peers/node_modules/.bin", import.meta.url));

/** `report` is a key of the JSON that a finished run prints. With these arguments, neither peer writes a file. */
const PEERS = {
  ctxlint: { args: ["--format", "json", "."], report: "files" },
  cclint: {
    args: ["--format", "json", "--root", "."],
    report: "totalFiles",
    // It would run a project's own cclint.config.js.
    skips: (dir) => fs.readdirSync(dir).some((name) => name.includes("cclint")),
  },
};

function commandsFor(dir) {
  const audit = (...flags) => ({ argv: [process.execPath, CLI, "audit", "--json", ...flags, dir] });
  const peers = Object.entries(PEERS)
    .filter(([, { skips }]) => !skips?.(dir))
    .map(([name, { args, report }]) => [
      name,
      { argv: [process.execPath, path.join(BIN, name), ...args], report, cwd: dir },
    ]);
  return { cold: audit("--no-cache"), warm: audit(), ...Object.fromEntries(peers) };
}

function rowOf(peer, checkouts) {
  const timed = checkouts.filter((times) => [peer, "cold", "warm"].every((job) => times[job]?.seconds));
  if (timed.length === 0) throw new Error(`no folder could be checked by both rotbench and ${peer}.`);
  const ours = (job) => ({
    seconds: median(timed.map((times) => times[job].seconds)),
    ratio: median(timed.map((times) => times[job].seconds / times[peer].seconds)),
    faster: timed.filter((times) => times[job].seconds < times[peer].seconds).length,
  });
  const seconds = median(timed.map((times) => times[peer].seconds));
  return { peer, checkouts: timed.length, seconds, cold: ours("cold"), warm: ours("warm") };
}

export async function peersReport(scratch, { peers, runs }, signal) {
  if (!fs.existsSync(BIN)) throw new Error("--peers needs `npm ci --ignore-scripts --prefix bench/peers`.");
  const root = path.resolve(process.env.INIT_CWD ?? ".", peers);
  const runner = createRunner(scratch, signal);
  const checkouts = [];
  for (const name of fs.readdirSync(root).sort()) {
    const commands = commandsFor(path.join(root, name));
    // One untimed audit fills our cache, and the system's for all.
    await runner.compare({ warm: commands.warm }, 0);
    checkouts.push({ name, ...(await runner.compare(commands, runs, { warm: false })) });
  }
  return { checkouts, rows: Object.keys(PEERS).map((peer) => rowOf(peer, checkouts)) };
}

export function renderPeers({ checkouts, rows }) {
  const cells = rows.map(({ peer, checkouts: count, seconds, cold, warm }) => [
    peer,
    String(count),
    `${seconds.toFixed(2)} s`,
    ...[cold, warm].flatMap((ours) => [`${ours.seconds.toFixed(2)} s`, `${ours.ratio.toFixed(2)}×`, `${ours.faster}`]),
  ]);
  const failures = checkouts.flatMap(({ name, ...jobs }) =>
    Object.entries(jobs).flatMap(([job, { error }]) => (error ? `${name} is left out (${job}): ${error}` : [])),
  );
  const head = [
    "peer",
    "checkouts",
    "its time",
    "cold audit",
    "ratio",
    "faster in",
    "warm audit",
    "ratio",
    "faster in",
  ];
  return ["Times and ratios are medians over the checkouts.", "", ...table(head, cells), ...failures].join("\n");
}
