import fs from "node:fs";
import { RotbenchError } from "../base/errors.ts";
import { createKey, readSigner } from "../integrity/keys.ts";
import type { Role } from "../integrity/log/entry.ts";
import { noHistory } from "../integrity/log/fault.ts";
import type { History } from "../integrity/log/history.ts";
import { trustedHistory } from "../integrity/log/inspect.ts";
import type { Log } from "../integrity/log/log.ts";
import type { Writer } from "../integrity/log/writer.ts";

/** The end of each log that a revocation leaves in force: the first, and those that `isKept`, on any branch. */
function endsOf(history: History, isKept: (log: Log) => boolean): Record<string, string> {
  const logs = [...history.logs, ...history.setAside()].filter((log) => log.id === "" || isKept(log));
  return Object.fromEntries(logs.map(({ id, chain }) => [id, chain.last]));
}

export interface EnrolOptions {
  readonly revoke?: boolean | undefined;
  readonly role?: Role | undefined;
}

/** Lets another key append, or stops it. `name` is its public key in hex, or its file, which is made if need be. */
export function enrol(
  owner: Writer,
  name: string,
  { revoke, role = "writer" }: EnrolOptions = {},
): { key: string; changed: boolean } {
  const { vaultDir } = owner.history.dataDir;
  const isHex = /^[\da-f]{64}$/i.test(name);
  let key = "";
  if (!trustedHistory(owner.history, {})) throw noHistory(vaultDir);
  const steps = owner.append((history) => {
    if (!isHex && !revoke && !fs.existsSync(name)) createKey(name);
    key = readSigner(name, vaultDir.root);
    if ([owner.signer.key, history.owner].includes(key))
      throw new RotbenchError("that is the owner's key; a writer needs one of its own");
    const had = history.roles.byKey.get(key);
    if (revoke)
      return { drafts: had ? [{ op: "revoke", writer: key, keeps: endsOf(history, (log) => log.key === key) }] : [] };
    return { drafts: had === role ? [] : [{ op: "enrol", writer: key, ...(role !== "writer" && { role }) }] };
  });
  return { key, changed: steps.length > 0 };
}

/**
 * Makes `next` the owner, and bars the former one's key. If that key is at hand it names its successor, and then all who
 * pinned it follow. Otherwise each of them has to pin the new key.
 */
export function takeOver(next: Writer, former?: Writer): void {
  const history = trustedHistory(next.history, {});
  if (!history) throw noHistory(next.history.dataDir.vaultDir);
  if (history.owner === next.signer.key) return;
  if (former) enrol(former, next.signer.key, { role: "successor" });
  next.append((now) => ({ drafts: [{ op: "takeover", keeps: endsOf(now, () => true) }] }), true);
}
