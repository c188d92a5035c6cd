// What a session has read, kept in the state folder until a write draws on it. It holds no text of a page or a note.
import { hash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { errorCode, RotbenchError } from "../../../base/errors.ts";
import { readPieces } from "../../../base/fs/read.ts";
import { tryParseJson } from "../../../base/json.ts";
import { versionAt } from "../../../integrity/log/files.ts";
import { hasState, stateFolder } from "../../../integrity/log/pin.ts";
import type { HookEvent } from "../event.ts";
import type { NoteLocation } from "../read.ts";

/** Only this much of a journal's end is read. */
const MAX_BYTES = 8 << 20;

export type Input =
  | { readonly kind: "page"; readonly urls: readonly string[]; readonly filter: string }
  | { readonly kind: "note"; readonly file: string; readonly contentHash: string; readonly written?: boolean };
type Item = Input | { readonly kind: "prompt" };

export const journalFolder = (): string => path.join(stateFolder(), "sessions");
const fileOf = ({ session }: HookEvent): string => path.join(journalFolder(), hash("sha256", session));

/** A full disk, or another vault's broken history, must not stop a read or leave a write unrecorded. */
export function orNone<T>(find: () => T[]): T[] {
  try {
    return find();
  } catch (error) {
    if (error instanceof RotbenchError || errorCode(error) !== undefined) return [];
    throw error;
  }
}

/** One write for all the items, so that calls that run side by side do not mix their lines. */
export function addToJournal(event: HookEvent, items: readonly Item[]): void {
  if (event.session === "" || items.length === 0 || !hasState()) return;
  orNone(() => {
    fs.mkdirSync(journalFolder(), { recursive: true, mode: 0o700 });
    fs.appendFileSync(fileOf(event), items.map((item) => `\n${JSON.stringify(item)}`).join(""), { mode: 0o600 });
    return [];
  });
}

/** Notes as they are now, less those that no history has. */
export function notesAsInputs(notes: readonly NoteLocation[], written?: boolean): Input[] {
  return notes.flatMap(({ vault, path: file }) => {
    const { history } = vault.state();
    const contentHash = history?.latestOf(file).length && history.contentHash(versionAt(vault, file)?.digest);
    return contentHash
      ? { kind: "note", file: path.join(vault.root, file), contentHash, ...(written && { written }) }
      : [];
  });
}

/** The session's inputs, the newest first. One `isRecent` if it was read since the last prompt. */
export function inputsOf(event: HookEvent): (Input & { readonly isRecent: boolean })[] {
  const size = fs.statSync(fileOf(event), { throwIfNoEntry: false })?.size ?? 0;
  const pieces: Buffer[] = [];
  readPieces(fileOf(event), (piece) => pieces.push(Buffer.from(piece)) > 0, Math.max(0, size - MAX_BYTES));
  const lines = new Set(Buffer.concat(pieces).toString().split("\n").reverse());
  let isRecent = true;
  return [...lines].flatMap((line) => {
    const item = tryParseJson(line) as Item | undefined;
    if (item?.kind === "prompt") isRecent = false;
    return item?.kind === "page" || item?.kind === "note"
      ? { ...item, isRecent: isRecent && !(item.kind === "note" && item.written) }
      : [];
  });
}
