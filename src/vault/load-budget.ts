import { parseData, valuesOfKey } from "../base/data.ts";
import { folderOf, joinPath, nameOf } from "../base/paths.ts";
import type { HostSetting, LoadLimit } from "../hosts/define.ts";
import type { Store } from "../hosts/recognise.ts";
import { loadedSize, offsetAfter } from "../notes/loaded-text.ts";
import type { Note } from "../notes/note.ts";
import { hostSettings } from "./home.ts";
import type { Vault } from "./vault.ts";

/** How much of one limit one file uses. */
export interface LimitUsage {
  readonly note: Note;
  readonly limit: LoadLimit;
  /** The limit in force, after any setting. */
  readonly max: number;
  readonly size: number;
  /** How much of a shared budget other files had spent. */
  readonly spent: number;
  /** How much is spent once this file is loaded too. */
  readonly total: number;
}

export interface Overflow extends LimitUsage {
  /** Where the first lost text starts. */
  readonly offset: number;
}

export function isLimited({ files, shared }: LoadLimit, path: string): boolean {
  return files instanceof RegExp ? files.test(path) : files.includes(shared === "path" ? nameOf(path) : path);
}

/** The limit that the host's own settings give. Hosts move keys between tables, so the key counts at any depth. */
function limitInSettings(
  { key, file, format, hostFolder }: HostSetting,
  { root }: Store,
  vault: Vault,
): number | undefined {
  const text = hostSettings(vault.folder, joinPath(root, file), hostFolder);
  const values = text.includes(key) ? valuesOfKey(parseData(text, format), key) : [];
  // Hermes reads YAML 1.1, in which 5_000 is a number. Our parser reads 1.2, and gives a string.
  const digits = values.map((value) => (typeof value === "object" ? "" : String(value).replaceAll("_", "")));
  return digits.filter((text) => /^\d+$/.test(text)).map(Number)[0];
}

/** Our configuration, else the host's own, else the host's default. */
function limitInForce({ id, max, setting }: LoadLimit, store: Store, vault: Vault): number {
  return vault.config.limits.get(id) ?? (setting && limitInSettings(setting, store, vault)) ?? max;
}

/** For each file, those that are loaded before it out of the same budget. A file that is hidden by another is left out. */
function loadOrder(limit: LoadLimit, notes: readonly Note[], vault: Vault): Map<Note, readonly Note[]> {
  const { files, shared } = limit;
  const rank = (note: Note): number => (files instanceof RegExp ? 0 : files.indexOf(nameOf(note.path)));
  const ordered = notes.filter((note) => isLimited(limit, vault.member(note).path)).sort((a, b) => rank(a) - rank(b));
  if (shared !== "path") return new Map(ordered.map((note, i) => [note, shared ? ordered.slice(0, i) : []]));
  const inFolder = new Map(ordered.toReversed().map((note) => [folderOf(note.path), note]));
  const above = (folder: string): Note[] =>
    folder === "" ? [] : [...above(folderOf(folder)), inFolder.get(folderOf(folder)) ?? []].flat();
  return new Map([...inFolder].map(([folder, note]) => [note, above(folder)]));
}

/** Each file of a store against each limit that its host has on it. */
export function* limitUsage(store: Store, notes: readonly Note[], vault: Vault): Generator<LimitUsage> {
  // A file that its own limit cuts spends only what is left of it.
  const cutTo = new Map<Note, number>();
  for (const limit of store.layout.loads ?? []) {
    const max = limitInForce(limit, store, vault);
    const sizeOf = (note: Note): number => loadedSize(note, limit);
    for (const [note, earlier] of loadOrder(limit, notes, vault)) {
      const spent = earlier.reduce((sum, other) => sum + (cutTo.get(other) ?? sizeOf(other)), 0);
      const size = sizeOf(note);
      yield { note, limit, max, size, spent, total: spent + (limit.shared ? (cutTo.get(note) ?? size) : size) };
      if (size > max && !limit.shared && limit.loses !== "nothing")
        cutTo.set(note, Math.min(max, cutTo.get(note) ?? max));
    }
  }
}

/** Each file of a store that crosses one of its host's limits, with the limit that cuts it first. */
export function overflows(store: Store, notes: readonly Note[], vault: Vault): Overflow[] {
  const worst = new Map<Note, Overflow>();
  for (const usage of limitUsage(store, notes, vault)) {
    const { note, limit, max, spent, total } = usage;
    // Past the file that crossed a shared limit, the others are lost to the same cause.
    if (total <= max || spent > max) continue;
    const kept =
      limit.loses === "file" ? 0 : Math.floor((max - spent) * (limit.keepsHead?.(vault.member(note).path) ?? 1));
    const offset = offsetAfter(note, limit, kept);
    if (offset < (worst.get(note)?.offset ?? Number.POSITIVE_INFINITY)) worst.set(note, { ...usage, offset });
  }
  return [...worst.values()];
}
