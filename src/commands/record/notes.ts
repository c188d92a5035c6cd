import { RotbenchError } from "../../base/errors.ts";
import { Folder } from "../../base/fs/folder.ts";
import { isFolder } from "../../base/fs/real-path.ts";
import { isMarkdown } from "../../base/paths.ts";
import { findNote, recordedFolderAround } from "../../history/find-vault.ts";
import { isWorthEntering } from "../../repo/tree.ts";
import { POLICY_FILES } from "../../vault/covered.ts";
import { Integrity } from "../../vault/integrity.ts";

const STORE = /\.(?:jsonl?|ndjson|csv|db|sqlite3?|af)$/i;

/** The notes that the words name, from the root of their recorded vault. Undefined if they name a folder or a store. */
export function notesAmong(words: readonly string[]): { dir: string; notes: string[] } | undefined {
  const [first] = words;
  if (!first || isFolder(first)) return undefined;
  const { vaultDir } = findNote(first, undefined);
  if (recordedFolderAround(vaultDir.root) === undefined) return undefined;
  const integrity = new Integrity(new Folder(vaultDir.name, isWorthEntering), {});
  const notes = words.map((word) => findNote(word, vaultDir.name).path);
  // A history that cannot be trusted covers nothing, and is refused as it is opened.
  const stray = integrity.history ? notes.findIndex((note) => !integrity.covers(note)) : -1;
  const isStore = (note: string): boolean =>
    STORE.test(note) && !POLICY_FILES.includes(note) && !note.includes("skills/");
  if (words.length === 1 && !isMarkdown(first) && (stray === 0 || notes.some(isStore))) return undefined;
  if (stray >= 0) throw new RotbenchError(`${words[stray]} is not a note of ${vaultDir.name}`);
  return { dir: vaultDir.name, notes };
}
