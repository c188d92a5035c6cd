import { decode, isDecodable } from "./decode.ts";
import { LIMITS, markdownLimit, pastLimit } from "./limits.ts";
import type { Content, Shelf } from "./note.ts";
import type { FileBytes } from "./read.ts";

/** Finds the facts already known of a note's bytes. */
export type Shelves = (bytes: Buffer) => Shelf | undefined;

export function contentOf(file: FileBytes, shelves: Shelves | undefined): Content {
  if (file.kind === "too-large") return { kind: "past-limit", why: pastLimit(LIMITS.noteBytes, "bytes") };
  if (file.kind !== "bytes") return { kind: "absent" };
  const text = decode(file.bytes);
  const shelf = shelves?.(file.bytes);
  // Only a text within the limits ever has facts.
  const why = shelf && !isEmpty(shelf.facts) ? undefined : markdownLimit(text);
  return why ? { kind: "past-limit", why } : { kind: "text", text, shelf, undecodable: !isDecodable(file.bytes) };
}

function isEmpty(facts: object): boolean {
  for (const _ in facts) return false;
  return true;
}
