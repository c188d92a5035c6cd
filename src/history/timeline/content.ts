import { decode } from "../../base/fs/decode.ts";
import { nameFromBytes } from "../../base/fs/file-names.ts";
import { isMarkdown } from "../../base/paths.ts";
import type { Revision } from "../lineage/revision.ts";

const CONTROL = /[^\P{Cc}\t\n]/gu;
const SAMPLE = 1 << 16;

/** `large`: only its hash is kept. `absent`: this copy of the history lacks it. */
export type Content =
  | { readonly kind: "text"; readonly text: string }
  | { readonly kind: "link"; readonly target: string }
  | { readonly kind: "binary"; readonly bytes: number }
  | { readonly kind: "large" | "absent" };

export function contentOf(revision: Revision): Content {
  const [bytes, { kind, path = "" }] = [revision.bytes(), revision];
  if (!bytes) return { kind: kind === undefined ? "absent" : "large" };
  if (kind === "link") return { kind, target: nameFromBytes(bytes) };
  const text = decode(bytes);
  if (!text.includes("\0")) return { kind: "text", text };
  // A stray zero byte must not be enough to hide what a note says.
  const sample = text.slice(0, SAMPLE);
  const isNote = isMarkdown(path) && (sample.match(CONTROL)?.length ?? 0) <= Math.max(2, sample.length / 20);
  return isNote ? { kind: "text", text } : { kind: "binary", bytes: bytes.length };
}
