import { cached } from "../../base/cached.ts";
import { digest } from "../../base/digest.ts";
import { memo, type Note } from "../../notes/note.ts";

const textDigest = memo(({ content, text }) => digest(`${content.kind} ${text}`));

/** A note that has a summary need not be opened for this. */
const versionOf = (note: Note): string => `${note.path}\0${note.role}\0${note.sha256 ?? textDigest(note)}`;

/**
 * Caches plain JSON that depends on `key` and on these notes alone, and is asked of too few notes for a summary field.
 * A later run then need not load the parser. It is saved unseen, so it must hold no words of the note's own.
 */
export function rememberOf<T>(notes: readonly Note[], key: string, derive: () => T): T {
  return cached(() => [key, ...notes.map(versionOf)], derive);
}
