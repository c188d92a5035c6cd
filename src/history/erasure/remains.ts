// Searches for what is left after an erasure, and clears the caches.

import fs from "node:fs";
import path from "node:path";
import { sortByCodePoint } from "../../base/compare.ts";
import { errorCode, ioError, unlessRefused } from "../../base/errors.ts";
import { cacheFolder, cacheStem, stemOfCache } from "../../base/fs/cache-folder.ts";
import { decode } from "../../base/fs/decode.ts";
import { pathBytes } from "../../base/fs/file-names.ts";
import { readBytes } from "../../base/fs/read.ts";
import { foldersUpFrom } from "../../base/fs/real-path.ts";
import { walk } from "../../base/fs/walk.ts";
import { nameOf } from "../../base/paths.ts";
import { payloadsElsewhere } from "../../integrity/log/elsewhere.ts";
import type { History } from "../../integrity/log/history.ts";
import { stateFolder } from "../../integrity/log/pin.ts";
import { isWorthEntering } from "../../repo/tree.ts";
import { isText } from "../files/note-file.ts";
import { Lineage } from "../lineage/lineage.ts";
import type { Erasure } from "./erasure.ts";
import { isProse, linesOf } from "./mentions.ts";
import type { Hit, Searcher } from "./search.ts";
import type { TermKind } from "./search-terms.ts";
import { acrossVersions } from "./versions.ts";

const MAX_BYTES = 16 << 20;
const PACK = ".rotbench/payloads/pack";
/** Files that hold only hashes and numbers, and the pack, which is searched entry by entry. */
const PASSED_OVER =
  /^\.rotbench\/(?:(?:history|payloads\/logs)\/(?:[\da-f-]+\/)?(?:log\.jsonl|marks|edits|checkpoint)|payloads\/(?:pack|index)|tombstones\/\w+\.json|receipts\/[\w-]+\.json)$/;

export interface Remnant {
  readonly where: "vault" | "history" | "quarantine" | "cache" | "state";
  readonly path: string;
  /** For the history: the entry, whose payload lies at `path`, and the note that it recorded. One on another branch has no number. */
  readonly entry?: number;
  readonly note?: string;
  readonly holds: readonly TermKind[];
  readonly lines: readonly { readonly line: number; readonly text: string }[];
}

export interface Search {
  readonly remains: Remnant[];
  /** Files and folders that could not be looked into. */
  readonly unsearched: string[];
  /** Those of them that are notes in an encoding that is not read. Left out if there are none. */
  readonly undecodable?: string[];
}

/** Undefined for a file that is too large or cannot be read. */
function bytesAt(file: string): Buffer | undefined {
  const read = unlessRefused(() => readBytes(file, MAX_BYTES));
  return read?.kind === "bytes" ? read.bytes : read?.kind === "absent" ? Buffer.of() : undefined;
}

function textAt(file: string): string | undefined {
  const bytes = bytesAt(file);
  return bytes && decode(bytes);
}

const kindsOf = (found: readonly (readonly Hit[])[]): TermKind[] =>
  (["name", "subject", "text"] as const).filter((kind) => found.some((hits) => hits.some((hit) => hit.kind === kind)));

/** `label` is metadata to search as well, such as the file's name. */
function look(find: (text: string) => Hit[], text: string, label: string): Pick<Remnant, "holds" | "lines">[] {
  const searcher = find(text);
  const holds = kindsOf([searcher, find(label)]);
  const lines = linesOf(text, searcher).map((mention) => ({ line: mention.line, text: mention.text }));
  return holds.length > 0 ? [{ holds, lines }] : [];
}

const filesIn = (folder: string): string[] =>
  sortByCodePoint(walk(folder, () => true).files).map((file) => path.join(folder, file));

/** Outside the vault, the subject's name alone does not show that a file holds a copy of the notes. */
const ofNotes = (searcher: Searcher, text: string): Hit[] =>
  searcher.in(text).filter(({ kind, strength }) => kind === "name" || (kind === "text" && strength !== "loose"));

/** The caches of the vault, of the folders around and within it, and any other that holds something of the notes. */
export function cachesOf({ storage, searcher }: Erasure): string[] {
  const { root, listing } = storage.vault.folder;
  const own = new Set(
    [...foldersUpFrom(root), ...listing.folders.map((folder) => path.join(root, folder))].map(cacheStem),
  );
  return filesIn(cacheFolder()).filter((file) => {
    const text = own.has(stemOfCache(file)) ? undefined : textAt(file);
    return text === undefined || ofNotes(searcher, text).length > 0;
  });
}

export function removeCaches(files: readonly string[]): void {
  for (const file of files) {
    try {
      fs.rmSync(file, { force: true });
    } catch (error) {
      // The search that follows lists it.
      if (errorCode(error) === undefined) throw ioError("remove", file, error);
    }
  }
}

/** What each file will hold once the erasure is made; null where it will be gone. */
function forecast({ paths, targets, edited }: Erasure): Map<string, Buffer | null> {
  const held = targets.flatMap((target) => target.held).map(({ id }) => `.rotbench/quarantine/${id}`);
  return new Map<string, Buffer | null>([
    ...[...paths, ...held.flatMap((file) => [`${file}.held`, `${file}.json`])].map((file) => [file, null] as const),
    ...edited.map((file) => [file.path, file.bytes] as const),
  ]);
}

/** After the erasure (`isMade`), reads everything from disk again. Before it, predicts what will remain. */
export function searchRemains(erasure: Erasure, history: History | undefined, isMade: boolean): Search {
  const { searcher, storage, linked } = erasure;
  const { root } = storage.vault.folder;
  const find = (text: string): Hit[] => searcher.in(text);
  const planned = isMade ? new Map<string, Buffer | null>() : forecast(erasure);
  const listing = walk(root, isWorthEntering);
  const unsearched = [...listing.unentered.filter((folder) => nameOf(folder) !== ".git"), ...listing.unreadable.keys()];
  const remains: Remnant[] = [];
  const undecodable: string[] = [];
  const links = new Set(listing.symlinks);
  for (const file of sortByCodePoint([...listing.files, ...links])) {
    if (planned.get(file) === null || PASSED_OVER.test(file)) continue;
    const real = `${root}/${file}`;
    const bytes = planned.get(file) ?? (links.has(file) ? fs.readlinkSync(pathBytes(real), "buffer") : bytesAt(real));
    const leadsOut = links.has(file) && storage.vault.folder.locate(file).kind === "outside";
    // What is not text is searched all the same, but finding nothing in it proves nothing.
    if (!bytes || !isText(bytes) || leadsOut) unsearched.push(file);
    if (bytes && !isText(bytes) && isProse(file) && !links.has(file)) undecodable.push(file);
    const seen = look(find, bytes ? decode(bytes) : "", file);
    if (seen.length === 0 && linked.inside.has(file)) seen.push({ holds: ["text"], lines: [] });
    const held = storage.quarantine.notes.find(({ id }) => file.startsWith(`.rotbench/quarantine/${id}.`));
    for (const found of seen)
      remains.push({ where: held ? "quarantine" : "vault", path: file, ...(held && { note: held.path }), ...found });
  }
  const lineage = Lineage.stored(storage.vault.folder, history);
  const hitsIn = acrossVersions(find);
  const erasing = new Set(isMade ? [] : erasure.elsewhere.map(({ place }) => place));
  const here = lineage.recorded.filter(({ entry }) => isMade || !erasure.entries.has(entry.seq));
  const elsewhere = history ? payloadsElsewhere(history, lineage.payloads) : [];
  for (const step of [...here, ...elsewhere.filter(({ place }) => !erasing.has(place))]) {
    const { actor, source, action } = step;
    const [entry, note, which] =
      "place" in step ? [step, step.path, {}] : [step.entry, step.statedPath, { entry: step.entry.seq }];
    const content = step.entry?.op === "erase" ? undefined : lineage.payloads.content(entry);
    const hits = [hitsIn(content ? decode(content) : "", note ?? ""), find([note, actor, source, action].join("\n"))];
    const holds = kindsOf(hits);
    if (content && !isText(content)) unsearched.push(PACK);
    if (holds.length > 0)
      remains.push({ where: "history", path: PACK, ...which, ...(note && { note }), holds, lines: [] });
  }
  for (const [where, files] of [
    ["state", filesIn(stateFolder())],
    ["cache", isMade ? cachesOf(erasure) : []],
  ] as const) {
    for (const file of files)
      for (const { holds } of look((text) => ofNotes(searcher, text), textAt(file) ?? "", ""))
        remains.push({ where, path: file, holds, lines: [] });
  }
  return {
    remains,
    unsearched: [...new Set([...unsearched, ...linked.outside])],
    ...(undecodable.length > 0 && { undecodable }),
  };
}
