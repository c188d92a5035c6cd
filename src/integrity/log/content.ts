import { createHash, hash } from "node:crypto";
import { sha256Of } from "../../base/digest.ts";
import { withLineFeeds } from "../../base/fs/decode.ts";

const CR = 13;
const LF = 10;

/** The content at a path: a file's bytes, or a symlink's target. */
export interface Version {
  readonly kind: "file" | "link";
  readonly digest: string;
  /** Left out where only the digest is kept. */
  readonly bytes?: Buffer | undefined;
}

export function fileDigest(bytes: Buffer): string {
  return sha256Of(withLineFeeds(bytes));
}

/** The same for a file of any size, which `stream` hands over in pieces. Undefined if there is no file. */
export function streamedDigest(stream: (consume: (piece: Buffer) => void) => boolean): string | undefined {
  const sha256 = createHash("sha256");
  let heldCr = false;
  const found = stream((piece) => {
    if (piece.length === 0) return;
    if (heldCr && piece[0] !== LF) sha256.update("\r");
    heldCr = piece.at(-1) === CR;
    sha256.update(withLineFeeds(heldCr ? piece.subarray(0, -1) : piece));
  });
  return found ? sha256.update(heldCr ? "\r" : "").digest("hex") : undefined;
}

export function fileVersion(bytes: Buffer): Version {
  return { kind: "file", digest: fileDigest(bytes), bytes };
}

export function linkVersion(target: Buffer): Version {
  return { kind: "link", digest: `link ${hash("sha256", target)}`, bytes: target };
}
