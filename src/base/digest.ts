import { hash } from "node:crypto";

export const DIGEST_LENGTH = 24;

/** A short, collision-resistant hash. */
export function digest(content: string | Buffer): string {
  return hash("sha256", content, "base64url").slice(0, DIGEST_LENGTH);
}

let latest: { readonly bytes: Buffer; readonly hex: string } | undefined;

/**
 * In hex. The last result is kept, since the cache, the signature and the history hash the same bytes in turn. So a
 * Buffer must not be changed and then passed again.
 */
export function sha256Of(bytes: Buffer): string {
  if (latest?.bytes !== bytes) latest = { bytes, hex: hash("sha256", bytes) };
  return latest.hex;
}
