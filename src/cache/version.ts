import { sha256Of } from "../text/digest.ts";

export const VERSION_LENGTH = 36;

/** A name for the bytes of a file, which nobody can make other bytes have. */
export function versionOf(bytes: Buffer): string {
  return sha256Of(bytes).slice(0, VERSION_LENGTH);
}
