import { detached } from "../text/span.ts";
import { indexedFact, type Note } from "../vault/note.ts";
import { flatText } from "../vault/yaml-value.ts";
import { field } from "./frontmatter.ts";

const KEYS = ["name", "title", "permalink", "aliases", "alias"];

/** Keys and names by turns, in one list: it is held for every note. */
const stored = indexedFact("names", (note) => {
  const found: string[] = [];
  for (const key of KEYS) {
    const value = field(note, key)?.value;
    if (value)
      for (const item of value.kind === "list" ? value.items : [value]) found.push(key, detached(flatText(item)));
  }
  // A copy has no spare room.
  return found.length > 0 ? found.slice() : undefined;
});

/** Keeps a note's names while it is open, so that looking a link up by name need not read every note again. */
export function holdNames(note: Note): void {
  stored(note);
}

/** What a note calls itself in its frontmatter, as pairs of key and name. */
export function noteNames(note: Note): (readonly [string, string])[] {
  const flat = stored(note) ?? [];
  return flat.flatMap((key, i) => (i % 2 === 0 ? [[key, flat[i + 1] as string] as const] : []));
}
