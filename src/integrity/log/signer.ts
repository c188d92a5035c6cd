// Node's own Ed25519. Every entry is signed, and a signature in JavaScript would cost more than the rest of an append.
import { createPrivateKey, createPublicKey, type KeyObject, sign, verify } from "node:crypto";
import { Memo } from "../../base/memo.ts";

const PKCS8_HEADER = Buffer.from("302e020100300506032b657004220420", "hex");
const SPKI_HEADER = Buffer.from("302a300506032b6570032100", "hex");

export interface Signer {
  /** The public key, in hex. */
  readonly key: string;
  sign(text: string): Buffer;
}

export function signerOf(seed: Buffer): Signer {
  const secret = createPrivateKey({ key: Buffer.concat([PKCS8_HEADER, seed]), format: "der", type: "pkcs8" });
  const key = createPublicKey(secret).export({ format: "der", type: "spki" }).subarray(SPKI_HEADER.length);
  return { key: key.toString("hex"), sign: (text) => sign(null, Buffer.from(text), secret) };
}

const publicKeys = new Memo<KeyObject>();

export function isSignedBy(key: string, text: string, signature: Buffer): boolean {
  const read = (): KeyObject =>
    createPublicKey({ key: Buffer.concat([SPKI_HEADER, Buffer.from(key, "hex")]), format: "der", type: "spki" });
  return /^[0-9a-f]{64}$/.test(key) && verify(null, Buffer.from(text), publicKeys.get(key, read), signature);
}

/** Node's decoder ignores stray characters and spare bits, so a changed byte could go unnoticed. */
export function strictBase64(text: string): Buffer {
  const bytes = Buffer.from(text, "base64");
  return bytes.toString("base64") === text ? bytes : Buffer.alloc(0);
}
