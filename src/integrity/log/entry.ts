import { hash } from "node:crypto";
import canonicalize from "canonicalize";
import { isRecord } from "../../base/fs/data-file.ts";
import { tryParseJson } from "../../base/json.ts";
import { isSignedBy, type Signer, strictBase64 } from "./signer.ts";

export const FORMAT_VERSION = 2;

/** `folder`: every note and source in it is memory. `project`: only what a layout claims. `store`: each record of a file. */
export type Coverage = "folder" | "project" | "store";

/** A `successor` may do nothing but take over from the first owner. */
export type Role = "writer" | "owner" | "successor";

/** An entry's log and its number there, as `LOG:N`. Unlike its number in the whole history, no merge changes that. */
export type Place = string;

/** A number stands for an entry of the same log. */
export type Ref = number | Place;

export const placeOf = ({ log = "", seq }: Pick<Entry, "log" | "seq">): Place => `${log}:${seq}`;

export function erasedPlaces(entry: Entry): Place[] {
  return [...(entry.erasesElsewhere ?? []), ...(entry.erases ?? []).map((seq) => placeOf({ ...entry, seq }))];
}

export function parsePlace(place: Place): { log: string; seq: number } {
  const [log = "", seq] = place.split(":");
  return { log, seq: Number(seq) };
}

/** What an entry says, besides its place in the log. schema/history-entry.schema.json describes each key. */
export interface Statement {
  /** An `event` is about no file. It records something that an agent did. */
  readonly op: "start" | "write" | "delete" | "event" | "enrol" | "revoke" | "takeover" | "erase";
  readonly covers?: Coverage;
  readonly reason?: "restore" | "quarantine" | "release" | "forget";
  /** The key that is enrolled or revoked. */
  readonly writer?: string;
  readonly role?: Exclude<Role, "writer">;
  /** The leaf hash that ends each log that still counts, though its key is barred from here on. */
  readonly keeps?: Readonly<Record<string, string>>;
  /** The commit that git had checked out when the history began. */
  readonly commit?: string;
  /** The entries whose marks and payloads are erased: those of this log, and those of others. */
  readonly erases?: readonly number[];
  readonly erasesElsewhere?: readonly Place[];
  /** The versions in other logs that this one follows, and those that its writer knew to be in a stash. */
  readonly replaces?: readonly Place[];
  readonly beside?: readonly Place[];
  /** Git ignores the file, so a clone rightly lacks it. */
  readonly local?: true;
  /** The hashes of the entry's line in `marks`, of its line in `edits`, and of its payload. All are salted. */
  readonly edit?: string;
  readonly mark?: string;
  readonly payload?: string;
}

export interface Entry extends Statement {
  readonly v: number;
  readonly vault: string;
  /** Left out in the first log. */
  readonly log?: string;
  /** On a later log's entry 0: the newest entry that its writer had. */
  readonly after?: Place;
  readonly seq: number;
  /** The first entry of those that were appended together. */
  readonly batch: number;
  /** The leaf hash of the entry before; a later log starts from that of the history's entry 0. */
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

const isTextOrAbsent = (value: unknown): boolean => value === undefined || typeof value === "string";
const arePlacesOrAbsent = (value: unknown): boolean =>
  value === undefined || (Array.isArray(value) && value.every((place) => typeof place === "string"));

export function parseEntry(line: Buffer): Entry | undefined {
  const value = tryParseJson(line.toString());
  if (!isRecord(value)) return undefined;
  const { v, seq, batch, vault, prev, time, op, key, sig } = value;
  const fits =
    [v, seq, batch].every(Number.isSafeInteger) &&
    [vault, prev, time, op, key, sig].every((text) => typeof text === "string") &&
    [value.writer, value.mark, value.payload, value.log, value.after, value.commit].every(isTextOrAbsent) &&
    [value.replaces, value.beside, value.erasesElsewhere].every(arePlacesOrAbsent) &&
    (value.keeps === undefined || isRecord(value.keeps)) &&
    ((value.erases ?? value.erasesElsewhere) === undefined || (op === "erase" && Array.isArray(value.erases)));
  return fits ? (value as unknown as Entry) : undefined;
}
