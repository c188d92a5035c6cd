// Where a note goes, what it is called, and the frontmatter that its host asks for.

import { RotbenchError } from "../../base/errors.ts";
import { joinPath, stemOf } from "../../base/paths.ts";
import type { Layout } from "../../hosts/define.ts";
import { couldHold, type Store } from "../../hosts/recognise.ts";
import { fences } from "../../notes/frontmatter/fences.ts";
import { field } from "../../notes/frontmatter/fields.ts";
import { maskTokens } from "../../notes/masking/mask-secrets.ts";
import { shorten } from "../../notes/masking/quote.ts";
import type { Note } from "../../notes/note.ts";
import { FILLER, hasDigit, isUnspaced, terms } from "../../notes/words/terms.ts";
import { withFields } from "../admit.ts";
import { noteFrom } from "../note-text.ts";
import { isHostile } from "../withhold.ts";

/** A name is shown even after its note is withheld, so it is kept too short to state a fact. */
const NAME_WORDS = 3;
const MAX_WORD_LENGTH = 20;
/** Names that mean something to a host, on a disk that ignores case too. */
const RESERVED = /^(?:memory|index|log|readme|claude|agents|gemini|changelog|history|dashboard|skill|con|nul|aux|prn)$/;
/** The folders, from a store's root, in which the layouts take any note. */
const NOTE_FOLDERS = ["", "wiki", "memory"];

/** A place in a store. `root` is from the vault's root, and `inner` from the store's. */
export interface Placement {
  readonly layout: Layout;
  readonly root: string;
  readonly inner: string;
}

const rootOf = ({ root }: Store): string => (root.startsWith("..") ? "" : root);
const folders = (stores: readonly Store[]): Store[] => stores.filter(({ layout }) => !layout.scattered);

export function placementOf(stores: readonly Store[], path: string): Placement | undefined {
  const [store] = folders(stores)
    .filter((store) => couldHold(store, path))
    .sort((a, b) => rootOf(b).length - rootOf(a).length);
  const root = store ? rootOf(store) : "";
  return store && { layout: store.layout, root, inner: root === "" ? path : path.slice(root.length + 1) };
}

/** The folder in which a new note belongs, if any store takes new notes. */
export function newNoteFolder(stores: readonly Store[]): string | undefined {
  return folders(stores).flatMap((store) =>
    NOTE_FOLDERS.filter((folder) => store.layout.role(joinPath(folder, "note.md")) === "note").map((folder) =>
      joinPath(rootOf(store), folder),
    ),
  )[0];
}

/** What a note says first, in a line. */
function opening(note: Note): string {
  const line = /\S.*/.exec(maskTokens(note.text.slice(fences(note).bodyStart)))?.[0] ?? "";
  return shorten(line.replace(/^(?:#+|[-*+>]) +/, ""), 150);
}

/** A path for a text that came with none. `isTaken` says which are in use. */
export function freshPath(stores: readonly Store[], text: string, isTaken: (path: string) => boolean): string {
  const home = newNoteFolder(stores);
  if (home === undefined)
    throw new RotbenchError("this memory has no folder for new notes; give `note`, one of its files");
  const note = noteFrom("", text);
  const subject = maskTokens((field(note, "name") ?? field(note, "title"))?.text ?? opening(note));
  const words = terms(subject).filter((word) => !FILLER.has(word) && !hasDigit(word) && word.length <= MAX_WORD_LENGTH);
  const slug = isUnspaced(words[0] ?? "")
    ? words.slice(0, 2 * NAME_WORDS).join("")
    : words.slice(0, NAME_WORDS).join("-");
  const stem = slug === "" || isHostile(slug) ? "note" : RESERVED.test(slug) ? `${slug}-note` : slug;
  for (let copy = 1; ; copy++) {
    const path = joinPath(home, `${stem}${copy > 1 ? `-${copy}` : ""}.md`);
    if (!isTaken(path)) return path;
  }
}

/** The text with the fields that its layout needs and it lacks, and any `source`. */
export function withRequiredFields(
  text: string,
  placement: Placement | undefined,
  today: string,
  source: string | undefined,
): string {
  if (!placement || placement.layout.forbidsFrontmatter?.(placement.inner)) return text;
  const { layout, inner } = placement;
  const note = noteFrom("", text);
  const required = layout.requiredFields?.(inner);
  const values: Readonly<Record<string, string>> = {
    description: opening(note),
    type: "Note",
    status: "active",
    updated: today,
    ...(source !== undefined && { source }),
  };
  const keys = [
    ...(required?.length === 0 ? ["title"] : (required ?? [])),
    // A vault whose notes have a status is recognised by that, and by their dates.
    ...(required && layout.statuses?.includes("active") ? ["status", "updated"] : []),
    ...(source === undefined ? [] : ["source"]),
  ].filter((key) => !field(note, key));
  const written = (value: string): string =>
    /^(?:[a-z]+-[a-z-]+|active|\d{4}-\d\d-\d\d)$/.test(value) ? value : JSON.stringify(value);
  const lines = keys.map((key) => `${key}: ${written(values[key] || stemOf(inner))}\n`).join("");
  return lines === "" ? text : withFields(note, lines);
}
