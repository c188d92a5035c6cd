// The jobs that are measured, and their targets. Each function returns rows of the report.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const GB = 1e9;
const DAY_MS = 86_400_000;

const node = (script, ...args) => ({
  argv: [process.execPath, fileURLToPath(new URL(script, import.meta.url)), ...args],
});
const rotbench = (...args) => node("../dist/cli.cjs", ...args);
const floor = (dir) => node("floor.js", dir);
const verify = (dir) => rotbench("verify", "--json", dir);
const audit = (dir, ...flags) => rotbench("audit", "--json", "--no-cache", ...flags, dir);
const scorer = (command, ...args) => ({ argv: ["sh", "-c", `${command} "$@"`, "sh", ...args] });

/** A job beside its baseline. A target is `{ ratio }` or `{ peakBytes }`. */
function row(job, result, baselineName, baseline, target) {
  const error = result.error ?? (baseline.error && `${baselineName}: ${baseline.error}`);
  if (error) return { job, error };
  const ratio = result.seconds / baseline.seconds;
  const met = target && (target.ratio ? ratio <= target.ratio : result.peakBytes < target.peakBytes);
  return { job, ...result, baseline: { name: baselineName, ...baseline }, ratio, target, met };
}

/** Generates in a process of its own, which keeps this one small and able to answer Ctrl-C. */
export async function generated({ scratch, runner }, count, ...flags) {
  const dir = fs.mkdtempSync(path.join(scratch, "vault-"));
  await runner.run({ ...node("generate.js", dir, String(count), ...flags), report: false });
  return dir;
}

export async function sizeOf({ runner }, dir) {
  return JSON.parse((await runner.run(floor(dir))).stdout);
}

/** A copy that is safe to write to. Its `.hsm` is a real folder even where the original is a link. */
function copyOf({ scratch }, dir) {
  const copy = path.join(scratch, "copy");
  const state = path.join(dir, ".hsm");
  fs.cpSync(dir, copy, {
    recursive: true,
    preserveTimestamps: true,
    verbatimSymlinks: true,
    filter: (source) => source !== state,
  });
  if (fs.existsSync(state)) {
    fs.mkdirSync(path.join(copy, ".hsm"));
    for (const name of fs.readdirSync(state).filter((name) => name.endsWith(".json"))) {
      fs.copyFileSync(path.join(state, name), path.join(copy, ".hsm", name));
    }
  }
  return copy;
}

/** The notes under `dir`, through no symlink. */
function notesIn(dir) {
  return fs.readdirSync(dir, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(dir, entry.name);
    if (/^(\.|(raw|archive|node_modules)$)/.test(entry.name)) return [];
    if (entry.isDirectory()) return notesIn(file);
    return entry.isFile() && /\.(md|markdown)$/i.test(file) ? [file] : [];
  });
}

export async function vaultRows(context, dir) {
  const { runner, runs, against, scratch } = context;
  const layout = context.layout ? ["--layout", context.layout] : [];
  const copy = copyOf(context, dir);
  const key = ["--key", path.join(scratch, "key")];
  await runner.run({ ...rotbench("keygen", ...key), report: false });
  const signer = (await runner.run({ ...rotbench("sign", copy, ...key), report: false })).stdout.trim();

  const cold = await runner.compare(
    {
      floor: floor(dir),
      verify: verify(dir),
      deep: rotbench("verify", "--json", "--deep", "--signer", signer, copy),
      audit: audit(dir, ...layout),
      ...(against && { other: scorer(against, "--json", copy), otherDeep: scorer(against, "--deep", "--json", copy) }),
    },
    runs,
  );

  // Edits come last, since they break the signature. The untimed round fills the cache.
  const notes = notesIn(copy);
  let edits = 0;
  const edit = () => fs.appendFileSync(notes[notes.length >> 1], `\nRevision ${++edits}.\n`);
  const warm = rotbench("audit", "--json", ...layout, copy);
  const again = (before, audit = warm) => runner.compare({ floor: floor(copy), audit: { ...audit, before } }, runs);
  const signed = await again(edit);
  fs.rmSync(path.join(copy, ".hsm/vault.sig"));
  const edited = await again(edit);
  const added = await again(() => fs.writeFileSync(path.join(copy, `added-${++edits}.md`), `Note ${edits}.\n`));
  let days = 0;
  const day = () => new Date(Date.now() + days++ * DAY_MS).toISOString().slice(0, 10);
  const dated = rotbench("audit", "--json", ...layout, copy, "--today", day());
  const nextDay = () => dated.argv.splice(-1, 1, day());
  const later = await again(nextDay, dated);

  const rows = [
    row("verify", cold.verify, "floor", cold.floor, { ratio: 4 }),
    row("verify --deep, signed", cold.deep, "floor", cold.floor, { ratio: 4 }),
    row("audit, no cache", cold.audit, "floor", cold.floor, { ratio: 15 }),
    row("audit, one note changed", edited.audit, "floor", edited.floor, { ratio: 5 }),
    row("audit, one note changed, signed", signed.audit, "floor", signed.floor),
    row("audit, one note added", added.audit, "floor", added.floor, { ratio: 5 }),
    row("audit, a new day", later.audit, "floor", later.floor, { ratio: 5 }),
  ];
  if (against) {
    rows.push(row("other scorer", cold.other, "floor", cold.floor));
    rows.push(row("other scorer --deep", cold.otherDeep, "floor", cold.floor));
  }
  return rows;
}

export async function startUpRows(context) {
  const bare = { argv: [process.execPath, "-e", "0"], report: false };
  const times = await context.runner.compare({ bare, verify: verify(await generated(context, 20)) }, context.runs * 3);
  return [row("verify, 20 notes", times.verify, "node -e 0", times.bare, { ratio: 4 })];
}

export async function scaleRows(context, count) {
  const [few, many] = [await generated(context, count), await generated(context, count * 10)];
  const times = await context.runner.compare(
    { verifyFew: verify(few), verifyMany: verify(many), auditFew: audit(few), auditMany: audit(many) },
    context.runs,
  );
  return ["verify", "audit"].map((verb) =>
    row(`${verb}, ${count * 10} notes`, times[`${verb}Many`], `${count} notes`, times[`${verb}Few`], { ratio: 12 }),
  );
}

/** One run each: the targets are for memory, which varies little. */
export async function millionRows(context) {
  const dir = await generated(context, 1_000_000, "--small");
  const commands = { floor: floor(dir), verify: verify(dir), audit: audit(dir) };
  const times = await context.runner.compare(commands, 1, { warm: false });
  return [
    row("verify, a million small notes", times.verify, "floor", times.floor, { peakBytes: 2 * GB }),
    row("audit, a million small notes", times.audit, "floor", times.floor, { peakBytes: 4 * GB }),
  ];
}
