import fs from "node:fs";
import { RotbenchError } from "../base/errors.ts";
import { createKey, readSigner } from "../integrity/keys.ts";
import { noHistory } from "../integrity/log/fault.ts";
import { trustedHistory } from "../integrity/log/inspect.ts";
import type { Writer } from "../integrity/log/writer.ts";

/** Lets another key append, or stops it. `name` is its public key in hex, or its file, which is made if need be. */
export function enrol(owner: Writer, name: string, revoke = false): { key: string; changed: boolean } {
  const { vaultDir } = owner.history.dataDir;
  const isHex = /^[\da-f]{64}$/i.test(name);
  let key = "";
  if (!trustedHistory(owner.history, {})) throw noHistory(vaultDir);
  const steps = owner.append(({ chain }) => {
    if (!isHex && !revoke && !fs.existsSync(name)) createKey(name);
    key = readSigner(name, vaultDir.root);
    if (key === owner.signer.key) throw new RotbenchError("that is the owner's key; a writer needs one of its own");
    return { drafts: chain.keys.has(key) === revoke ? [{ op: revoke ? "revoke" : "enrol", writer: key }] : [] };
  });
  return { key, changed: steps.length > 0 };
}
