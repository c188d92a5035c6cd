import canonicalize from "canonicalize";
import { parseCheckpoint } from "../../integrity/log/checkpoint.ts";
import type { DataDir } from "../../integrity/log/data-dir.ts";
import { erasedPlaces } from "../../integrity/log/entry.ts";
import { History } from "../../integrity/log/history.ts";
import { trustedHistory } from "../../integrity/log/inspect.ts";
import type { Step } from "../../integrity/log/new-entries.ts";
import { isSignedBy, type Signer, strictBase64 } from "../../integrity/log/signer.ts";
import type { Unreached } from "./report.ts";

/** schema/receipt.schema.json describes each key. */
export interface Receipt {
  readonly version: 1;
  readonly time: string;
  readonly request: "notes" | "subject" | "expired";
  readonly erased: Readonly<Record<"notes" | "indexLines" | "entries" | "quarantined" | "caches", number>>;
  readonly left: Readonly<Record<"derived" | "remains" | "unsearched", number>>;
  readonly history: { readonly entry: number; readonly erases: readonly number[]; readonly checkpoint: string } | null;
  readonly unreached: readonly Unreached[];
  readonly key: string;
  readonly sig: string;
}

// The prefix stops this signature from being reused as that of an entry or a checkpoint.
const signedText = (unsigned: object): string => `rotbench receipt\n${canonicalize(unsigned)}`;

export function signReceipt(statement: Omit<Receipt, "key" | "sig">, signer: Signer): Receipt {
  const signed = { ...statement, key: signer.key };
  return { ...signed, sig: signer.sign(signedText(signed)).toString("base64") };
}

export function isSignedReceipt({ sig, ...signed }: Receipt): boolean {
  return (
    JSON.stringify(signed).search(/\\ud[89a-f]/) < 0 && isSignedBy(signed.key, signedText(signed), strictBase64(sig))
  );
}

/** Whether the history contains the receipt's erasure. Undefined if there is no history, or it is another vault's. */
export function isInHistory({ history: claim, key, time, erased }: Receipt, dataDir: DataDir): boolean | undefined {
  const head = claim && parseCheckpoint(claim.checkpoint);
  const history = new History(dataDir);
  if (!head || !dataDir.hasFolder("history")) return undefined;
  history.catchUp(new Set([head.size]));
  if (trustedHistory(history, {})?.vault !== head.vault) return undefined;
  // A merge can change the entries' numbers, so the erasure is known by its time.
  const isErasure = ({ signed, byOwner }: Step): boolean =>
    byOwner && signed.key === key && signed.time === time && erasedPlaces(signed).length === erased.entries;
  return history.log(head.log)?.roots.get(head.size) === head.root && history.steps.some(isErasure);
}
