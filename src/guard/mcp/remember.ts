import { isUtf8 } from "node:buffer";
import type { GuardOptions } from "../../api.ts";
import { isoDate } from "../../base/dates.ts";
import { ioError, RotbenchError } from "../../base/errors.ts";
import { isDecodable, UNDECODABLE_REASON } from "../../base/fs/decode.ts";
import { joinPath, stemOf } from "../../base/paths.ts";
import { destination, isFitToWrite } from "../../checks/support/spelling.ts";
import { couldHold } from "../../hosts/recognise.ts";
import type { Version } from "../../integrity/log/content.ts";
import { quote, shorten } from "../../notes/masking/quote.ts";
import { readToday } from "../../vault/run-context.ts";
import { notePath } from "../admit.ts";
import type { VaultGuard } from "../guard.ts";
import { freshPath, newNoteFolder, type Placement, placementOf, withRequiredFields } from "./new-note.ts";

export interface NoteRequest {
  readonly text: string;
  readonly note: string | undefined;
  readonly source: string | undefined;
}

/** Another writer took a fresh name between our choosing it and writing it. */
class NameTaken extends Error {}

const INDEXES = ["MEMORY.md", "index.md", "wiki/index.md"];
const ENDS_IN_LIST = /(?:^|\n)([-*+]) +\**\[.*\s*$/;

/** A name that no store would take is tried in the folder for new notes. */
function namedPath(guard: VaultGuard, note: string): string {
  const named = notePath(guard.vault.vaultDir, note);
  const path = /\.[a-z]{2,8}$/i.test(named) ? named : `${named}.md`;
  const isHeld = guard.has(path) || guard.vault.stores.some((store) => couldHold(store, path));
  return isHeld || path.includes("/") ? path : joinPath(newNoteFolder(guard.vault.stores) ?? "", path);
}

/** The index with a line for the note. Throws where the end of it is no place for one. */
function withEntry(old: Version | undefined, index: string, { layout, inner }: Placement): string {
  if (old?.bytes && !isDecodable(old.bytes)) throw new RotbenchError(UNDECODABLE_REASON);
  const text = old?.bytes && isUtf8(old.bytes) ? old.bytes.toString() : undefined;
  const bullet = /^(?:# .*)?$/.test(text?.trim() ?? "") ? "-" : ENDS_IN_LIST.exec(text?.slice(-2000) ?? "")?.[1];
  if (text === undefined || !bullet || /^##/m.test(text)) throw new RotbenchError("the index is not one plain list");
  if (!isFitToWrite(inner)) throw new RotbenchError("the note's name cannot be written in a link");
  const target = destination(inner.slice(index.lastIndexOf("/") + 1));
  const end = text.includes("\r\n") ? "\r\n" : "\n";
  const label = stemOf(inner).replace(/[^\p{L}\p{M}\p{N}]+/gu, " ");
  const longer = `${text.trim() === "" ? "" : text.trimEnd() + end}${bullet} [${label}](${target})${end}`;
  const isPast = layout.loads?.some(
    ({ files, max, unit }) =>
      (files instanceof RegExp ? files.test(index) : files.includes(index)) &&
      (unit === "lines" ? longer.split("\n").length - 1 : longer.length) > max,
  );
  if (isPast) throw new RotbenchError("the host would not load a longer index");
  return longer;
}

/** Lists a new note in the index, and says whether it did. The entry quotes nothing, since the note may expire. */
async function addToIndex(guard: VaultGuard, placement: Placement, { scope }: GuardOptions): Promise<string> {
  const index = INDEXES.find(
    (name) => placement.layout.role(name) === "index" && guard.has(joinPath(placement.root, name)),
  );
  try {
    if (index === undefined) throw new RotbenchError("there is none");
    if (scope && Object.keys(scope).length > 0) throw new RotbenchError("other scopes read it too");
    const { note } = await guard.rewrite(joinPath(placement.root, index), (old) => withEntry(old, index, placement));
    return `Listed it in the index ${quote(note)}.`;
  } catch (error) {
    if (!(error instanceof RotbenchError)) throw error;
    return `It was not added to the index (${error.message}). recall finds it; \`rotbench fix\` can list it.`;
  }
}

async function store(guard: VaultGuard, request: NoteRequest, options: GuardOptions): Promise<string> {
  const { text, note: named, source } = request;
  if (text.trim() === "") throw new RotbenchError("remember needs `text`, what is to be remembered");
  const path =
    named === undefined ? freshPath(guard.vault.stores, text, (path) => guard.has(path)) : namedPath(guard, named);
  const placement = placementOf(guard.vault.stores, path);
  // With no history, only the note itself can keep its source.
  const whole = withRequiredFields(
    text.endsWith("\n") ? text : `${text}\n`,
    placement,
    isoDate(readToday(options.today)),
    guard.vault.hasHistory ? undefined : source,
  );
  let isNew = true;
  const compose = (old?: Version): string => {
    isNew = old === undefined;
    if (!isNew && named === undefined) throw new NameTaken();
    // The agent has read it garbled, so its new text would lose what it could not read.
    if (old?.bytes && !isDecodable(old.bytes)) throw ioError("replace", quote(path), UNDECODABLE_REASON);
    return whole;
  };
  const { entry } = await guard.rewrite(path, compose, source);
  const needsEntry =
    isNew && placement?.layout.role(placement.inner) === "note" && placement.layout.needsIndexEntry?.(placement.inner);
  return [
    `${isNew ? "Stored" : "Replaced"} "${shorten(path, 1000)}"${entry === null ? "" : `, recorded as entry ${entry}`}.`,
    ...(needsEntry ? [await addToIndex(guard, placement, options)] : []),
  ].join(" ");
}

/** Stores a note through the guard, and says what was done. */
export async function remember(guard: VaultGuard, request: NoteRequest, options: GuardOptions): Promise<string> {
  for (;;) {
    try {
      return await store(guard, request, options);
    } catch (error) {
      if (!(error instanceof NameTaken)) throw error;
    }
  }
}
