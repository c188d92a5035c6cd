import { createHash } from "node:crypto";
import { load, once } from "../base/lazy.ts";

const ed25519 = once(() => {
  const library = load<typeof import("@noble/ed25519")>("@noble/ed25519");
  library.hashes.sha512 ??= (message) => new Uint8Array(createHash("sha512").update(message).digest());
  return library;
});

const hex = (bytes: Uint8Array): string => Buffer.from(bytes).toString("hex");

export function isHex(value: unknown, bytes: number): value is string {
  return typeof value === "string" && value.length === bytes * 2 && /^[0-9a-f]*$/i.test(value);
}

export function publicKeyOf(seed: Uint8Array): string {
  return hex(ed25519().getPublicKey(seed));
}

export function signText(text: string, seed: Uint8Array): string {
  return hex(ed25519().sign(Buffer.from(text), seed));
}

export function verifiesText(text: string, signature: string, publicKey: string): boolean {
  // RFC 8032's rules: ZIP 215 would accept small-order keys, for which anyone can forge a signature.
  const rules = { zip215: false };
  return ed25519().verify(Buffer.from(signature, "hex"), Buffer.from(text), Buffer.from(publicKey, "hex"), rules);
}
