import { hash } from "node:crypto";

export const DIGEST_LENGTH = 24;

/** A short name for some content, which nobody can make other content have. */
export function digest(content: string | Buffer): string {
  return hash("sha256", content, "base64url").slice(0, DIGEST_LENGTH);
}

let latest: { readonly bytes: Buffer; readonly hex: string } | undefined;

/**
 * In hex. The cache, the signature and the history each ask about the same read, which is hashed once. So a Buffer must
 * not be changed and then passed again.
 */
export function sha256Of(bytes: Buffer): string {
  if (latest?.bytes !== bytes) latest = { bytes, hex: hash("sha256", bytes) };
  return latest.hex;
}
