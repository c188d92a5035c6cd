import { hash } from "node:crypto";
import canonicalize from "canonicalize";
import { isRecord } from "../../base/fs/data-file.ts";
import { tryParseJson } from "../../base/json.ts";
import { isSignedBy, type Signer, strictBase64 } from "./signer.ts";

export const FORMAT_VERSION = 1;

/** `folder`: every note and source in it is memory. `project`: only what a layout claims. `store`: each record of a file. */
export type Coverage = "folder" | "project" | "store";

/** What an entry says, besides its place in the log. schema/history-entry.schema.json describes each key. */
export interface Statement {
  /** An `event` is about no file. It records something that an agent did. */
  readonly op: "start" | "write" | "delete" | "event" | "enrol" | "revoke" | "erase";
  readonly covers?: Coverage;
  readonly reason?: "restore" | "quarantine" | "release" | "forget";
  /** The key that is enrolled or revoked. */
  readonly writer?: string;
  /** The entries whose marks and payloads are erased. */
  readonly erases?: readonly number[];
  /** Git ignores the file, so a clone rightly lacks it. */
  readonly local?: true;
  /** The hashes of the entry's line in `marks`, and of its payload. Both are salted. */
  readonly mark?: string;
  readonly payload?: string;
}

export interface Entry extends Statement {
  readonly v: typeof FORMAT_VERSION;
  readonly vault: string;
  readonly seq: number;
  /** The first entry of those that were appended together. */
  readonly batch: number;
  /** The leaf hash of the entry before; "" for the first. */
  readonly prev: string;
  readonly time: string;
  readonly key: string;
  readonly sig: string;
}

/** The hash by which the log commits to something kept outside it. */
export function commitment(data: string | Buffer): string {
  return hash("sha256", data, "base64url");
}

// The prefix stops this signature from being reused as that of a checkpoint or of the standard.
const signedText = (unsigned: object): string => `rotbench entry\n${canonicalize(unsigned)}`;

/** Signs an entry, and gives its line: canonical JSON (RFC 8785), without the line feed. */
export function signEntry(unsigned: Omit<Entry, "sig" | "key">, signer: Signer): Buffer {
  const signed = { ...unsigned, key: signer.key };
  return Buffer.from(canonicalize({ ...signed, sig: signer.sign(signedText(signed)).toString("base64") }) as string);
}

/** Whether the line is, to the byte, what the entry's own key signed. */
export function hasValidSignature({ sig, ...signed }: Entry, line: Buffer): boolean {
  try {
    const isCanonical = line.equals(Buffer.from(canonicalize({ ...signed, sig }) as string));
    return isCanonical && isSignedBy(signed.key, signedText(signed), strictBase64(sig));
  } catch {
    // It holds what canonical JSON cannot, such as half a surrogate pair.
    return false;
  }
}

export function parseEntry(line: Buffer): Entry | undefined {
  const value = tryParseJson(line.toString());
  if (!isRecord(value)) return undefined;
  const { v, seq, batch, vault, prev, time, op, key, sig } = value;
  const fits =
    [v, seq, batch].every(Number.isSafeInteger) &&
    [vault, prev, time, op, key, sig].every((text) => typeof text === "string") &&
    [value.writer, value.mark, value.payload].every((text) => text === undefined || typeof text === "string") &&
    (value.erases === undefined || (op === "erase" && Array.isArray(value.erases)));
  return fits ? (value as unknown as Entry) : undefined;
}
