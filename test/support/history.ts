import fs from "node:fs";
import path from "node:path";
import { openHistory } from "rotbench";
import { rotbench } from "./run.ts";
import { makeVault, tempFolder, writeFiles } from "./vault.ts";

export const LOG = ".rotbench/history/log.jsonl";

export function newKey() {
  const key = path.join(tempFolder(), "key");
  fs.writeFileSync(key, crypto.getRandomValues(new Uint8Array(32)), { mode: 0o600 });
  return key;
}

/** Writes and records each `{ files, actor, source, derivedFrom }` in turn; a file that is null is removed. Returns the signer. */
export async function recordAll(dir, recordings, key = newKey()) {
  fs.mkdirSync(dir, { recursive: true });
  const history = await openHistory(dir, { key });
  let signer = "";
  for (const { files, ...origin } of recordings) {
    for (const [name, content] of Object.entries(files)) {
      if (content === null) fs.rmSync(path.join(dir, name));
      else writeFiles(dir, { [name]: content });
    }
    ({ signer } = await history.record(origin));
  }
  return signer;
}

/** A vault with a history. `run` calls the CLI in it, with the same key and state folder. */
export async function recordedVault(...recordings) {
  const [dir, key] = [makeVault(), newKey()];
  const signer = await recordAll(dir, recordings, key);
  const env = { XDG_STATE_HOME: process.env.XDG_STATE_HOME, HSM_SIGNING_KEY: key };
  const run = (args, options = {}) => rotbench(args, { cwd: dir, ...options, env: { ...env, ...options.env } });
  return { dir, key, signer, env, run, record: (...more) => recordAll(dir, more, key) };
}

/** A vault of these files, and a way to run the CLI in it with the owner's key. */
export async function vaultOf(files, hasHistory) {
  if (hasHistory) return recordedVault({ files });
  const [dir, key] = [makeVault(files), newKey()];
  const run = (args, { env = {} } = {}) => rotbench(args, { cwd: dir, env: { HSM_SIGNING_KEY: key, ...env } });
  return { dir, run };
}
