import fs from "node:fs";
import path from "node:path";
import { DataDir } from "../../src/integrity/log/data-dir.ts";
import { versionAt } from "../../src/integrity/log/files.ts";
import { inspect } from "../../src/integrity/log/inspect.ts";
import { signerOf } from "../../src/integrity/log/signer.ts";
import { Writer } from "../../src/integrity/log/writer.ts";
import { LOG, recordedVault } from "../support/history.ts";
import { audit } from "../support/run.ts";
import { note, tempFolder } from "../support/vault.ts";

export const MARKS = ".rotbench/history/marks";
export const CHECKPOINT = ".rotbench/history/checkpoint";
export const PAYLOADS = ".rotbench/payloads";
export const PACK = `${PAYLOADS}/pack`;

const TAMPER = ["history_integrity", "unrecorded_change", "provenance_integrity"];

/** The tamper findings of an audit, each as "note: detail". */
export async function alarms(dir, options = {}) {
  const { findings } = await audit(dir, options);
  return findings.filter(({ check }) => TAMPER.includes(check)).map(({ note, detail }) => `${note}: ${detail}`);
}

/** What is wrong with the history itself, without the cost of a whole audit. */
export const faults = (dir) => inspect(new DataDir({ name: dir, root: dir }), {}).faults.map(({ edit }) => edit);

export const fact = (name, text = `The ${name} holds.`) => note(text, `name: ${name}`);

/** Entries 1 to 5 are a.md to e.md, each recorded by itself. */
export const fiveNotes = () =>
  recordedVault(...[..."abcde"].map((name) => ({ files: { [`${name}.md`]: fact(name) } })));

export const read = (dir, file) => fs.readFileSync(path.join(dir, file));
export const write = (dir, file, content) => fs.writeFileSync(path.join(dir, file), content);
export const remove = (dir, file) => fs.rmSync(path.join(dir, file), { recursive: true });
export const logLines = (dir) => read(dir, LOG).toString().split("\n").slice(0, -1);
export const writeLog = (dir, lines) => write(dir, LOG, lines.map((line) => `${line}\n`).join(""));

export function copyOf(dir) {
  const copy = path.join(tempFolder(), "vault");
  fs.cpSync(dir, copy, { recursive: true });
  return copy;
}

export function replaceWith(dir, other) {
  fs.rmSync(dir, { recursive: true });
  fs.cpSync(other, dir, { recursive: true });
}

/** Empties the state folder, as on another machine. */
export function loseState() {
  fs.rmSync(path.join(process.env.XDG_STATE_HOME, "rotbench"), { recursive: true, force: true });
}

/** The one pin in the state folder that is for `dir`. */
export function pinOf(dir) {
  const folder = path.join(process.env.XDG_STATE_HOME, "rotbench/vaults");
  const pins = fs.readdirSync(folder).filter((name) => name.endsWith(".json"));
  return pins.map((name) => path.join(folder, name)).find((file) => JSON.parse(fs.readFileSync(file)).path === dir);
}

/** Appends with any key, as the guard does. */
export function writerFor(dir, key) {
  const vaultDir = { name: dir, root: dir };
  const writer = new Writer(
    new DataDir(vaultDir),
    signerOf(fs.readFileSync(key)),
    (file) => versionAt(vaultDir, file)?.digest,
  );
  const writing = (file) => ({ op: "write", path: file, version: () => versionAt(vaultDir, file) });
  return { key: writer.signer.key, writing, append: (drafts, apply) => writer.append(() => ({ drafts, apply })) };
}

/** An `apply` that stops the writer once its entries are in the log. */
export function interruption() {
  throw new Error("interrupted");
}
