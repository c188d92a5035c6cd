// The formats of c2sp.org/signed-note and c2sp.org/tlog-checkpoint.
import { hash } from "node:crypto";
import { isSignedBy, type Signer, strictBase64 } from "./signer.ts";

const ED25519 = 1;
const KEY_ID_BYTES = 4;
const SIGNED_NOTE = /^(.*\n)\n((?:— [^\s+]+ [\w+/=]+\n){1,100})$/s;
const BODY = /^rotbench\/([0-9a-f]{32})(?:\/(\d{13}-[0-9a-f]{8}))?\n(0|[1-9]\d{0,14})\n([\w+/]{43}=)\n/;

export const MAX_CHECKPOINT_BYTES = 1 << 17;

/** The head of a log: its vault, its name, how many entries it has, and the root of their tree. */
export interface Head {
  readonly vault: string;
  /** "" for the first log. */
  readonly log: string;
  readonly size: number;
  readonly root: string;
}

export interface Checkpoint extends Head {
  /** The whole signed note. */
  readonly text: string;
}

function keyId(name: string, key: string): Buffer {
  const named = Buffer.concat([Buffer.from(`${name}\n`), Buffer.of(ED25519), Buffer.from(key, "hex")]);
  return hash("sha256", named, "buffer").subarray(0, KEY_ID_BYTES);
}

/** Whether one of `keys` signed the note under `name`. Signatures by other keys are passed over. */
export function isNoteSignedBy(note: string, name: string, keys: Iterable<string>): boolean {
  const [, text = "", lines = ""] = SIGNED_NOTE.exec(note) ?? [];
  const signatures = lines
    .split("\n")
    .map((line) => line.split(" "))
    .flatMap(([, by, blob = ""]) => (by === name ? [strictBase64(blob)] : []));
  const verdicts = [...keys].flatMap((key) =>
    signatures
      .filter((blob) => blob.subarray(0, KEY_ID_BYTES).equals(keyId(name, key)))
      .map((blob) => isSignedBy(key, text, blob.subarray(KEY_ID_BYTES))),
  );
  return verdicts.length > 0 && verdicts.every(Boolean);
}

const originOf = ({ vault, log }: Head): string => `rotbench/${vault}${log && `/${log}`}`;

export function signCheckpoint(head: Head, signer: Signer): Checkpoint {
  const origin = originOf(head);
  const body = `${origin}\n${head.size}\n${head.root}\n`;
  const signature = Buffer.concat([keyId(origin, signer.key), signer.sign(body)]).toString("base64");
  return { ...head, text: `${body}\n— ${origin} ${signature}\n` };
}

/** Reads the head. It says nothing of the signature. */
export function parseCheckpoint(text: string): Checkpoint | undefined {
  const [, vault, log = "", size, root] = BODY.exec(text) ?? [];
  return vault && root && (log || size !== "0") && SIGNED_NOTE.test(text)
    ? { vault, log, size: Number(size), root, text }
    : undefined;
}

export function isCheckpointSignedBy(checkpoint: Checkpoint, keys: Iterable<string>): boolean {
  return isNoteSignedBy(checkpoint.text, originOf(checkpoint), keys);
}
