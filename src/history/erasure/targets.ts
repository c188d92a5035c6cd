// Finds every copy of the notes that are to be forgotten: on disk, in quarantine, and in the history under any name.

import fs from "node:fs";
import path from "node:path";
import { sortByCodePoint } from "../../base/compare.ts";
import { RotbenchError } from "../../base/errors.ts";
import { decode } from "../../base/fs/decode.ts";
import { nameFromBytes, pathBytes } from "../../base/fs/file-names.ts";
import { pathWithin, plannedRealPath } from "../../base/fs/real-path.ts";
import { unlessPastLimit } from "../../base/limits.ts";
import { isMarkdown, nameOf } from "../../base/paths.ts";
import { detached } from "../../base/span.ts";
import type { Elsewhere } from "../../integrity/log/elsewhere.ts";
import type { Note } from "../../notes/note.ts";
import type { Vault } from "../../vault/vault.ts";
import { indexFiles } from "../files/file-edit.ts";
import { noteOf } from "../files/index-cuts.ts";
import { isNotePath, readNoteFile } from "../files/note-file.ts";
import type { Lineage } from "../lineage/lineage.ts";
import type { Recorded } from "../lineage/revision.ts";
import type { Quarantine, QuarantinedNote } from "../quarantine/store.ts";
import { joined, passagesOf } from "./passages.ts";
import { ownPart } from "./versions.ts";

export interface Linked {
  /** Symlink targets and other hard links in the vault, which keep a note's text after the note is removed. */
  readonly inside: ReadonlyMap<string, Target>;
  /** Symlink targets outside the vault. They are never opened. */
  readonly outside: readonly string[];
}

export function linkedFiles({ vault: { folder }, quarantine }: Storage, targets: readonly Target[]): Linked {
  const inode = (file: string): string | undefined => {
    const stats = fs.lstatSync(pathBytes(path.join(folder.root, file)), { bigint: true, throwIfNoEntry: false });
    return stats && `${stats.dev} ${stats.ino}`;
  };
  const [inside, outside] = [new Map<string, Target>(), new Set<string>()];
  for (const target of targets) {
    const { file, held } = target;
    const copies = [file, ...held.map((note) => ({ kind: note.kind, bytes: quarantine.bytes(note) }))];
    for (const copy of copies) {
      if (copy?.kind !== "link" || !copy.bytes) continue;
      const real = plannedRealPath(path.resolve(folder.root, path.dirname(target.path), nameFromBytes(copy.bytes)));
      const within = pathWithin(folder.root, real);
      if (within !== undefined && folder.locate(within).kind === "file") inside.set(within, target);
      else if (fs.existsSync(real)) outside.add(within ?? real);
    }
    const own = file && file.names > 1 ? inode(target.path) : undefined;
    for (const other of own ? folder.listing.files : []) if (inode(other) === own) inside.set(other, target);
  }
  for (const target of targets) if (target.whole) inside.delete(target.path);
  return { inside, outside: [...outside] };
}

/** The places where a note can be. */
export interface Storage {
  readonly vault: Vault;
  readonly lineage: Lineage;
  readonly elsewhere: readonly Elsewhere[];
  readonly quarantine: Quarantine;
}

export interface Target {
  readonly path: string;
  /** False if only earlier versions are erased, because the path now belongs to another note. */
  readonly whole: boolean;
  readonly file: ReturnType<typeof readNoteFile>;
  readonly held: readonly QuarantinedNote[];
  readonly steps: readonly Recorded[];
  /** Its versions on other branches. */
  readonly elsewhere: readonly Elsewhere[];
}

export function textElsewhere({ lineage }: Storage, version: Elsewhere): string {
  return decode(lineage.payloads.content(version) ?? Buffer.of());
}

function wholeTarget({ vault, lineage, elsewhere, quarantine }: Storage, path: string): Target {
  const held = quarantine.notes.filter((note) => note.path === path);
  return {
    path,
    whole: true,
    file: readNoteFile(vault.folder, path),
    held,
    steps: lineage.recordedAt(path),
    elsewhere: elsewhere.filter((version) => version.path === path),
  };
}

const pastTarget = (path: string, steps: readonly Recorded[]): Target => ({
  path,
  whole: false,
  file: undefined,
  held: [],
  steps,
  elsewhere: [],
});

/** Every text that a target has had, the newest first. */
function* versionsOf(storage: Storage, { file, held, steps, elsewhere }: Target): Generator<string> {
  const { quarantine } = storage;
  for (const bytes of [file?.kind === "file" ? file.bytes : undefined, ...held.map((note) => quarantine.bytes(note))])
    yield* [bytes && decode(bytes)].flatMap((text) => text || []);
  for (const step of steps.toReversed()) yield* [step.kind === "file" && step.text()].flatMap((text) => text || []);
  for (const version of elsewhere.toReversed()) if (version.kind === "file") yield textElsewhere(storage, version);
}

/** A target's newest text, and what each earlier one adds to it. */
export function textsOf(storage: Storage, target: Target): string[] {
  const texts = new Set<string>();
  let newer: string | undefined;
  for (const text of versionsOf(storage, target)) {
    // A slice would keep its whole version in memory.
    if (text !== newer) texts.add(newer === undefined ? text : detached(ownPart(text, newer)));
    newer = text;
  }
  return [...texts];
}

/** The paths named by the payloads that this copy has. */
export function recordedPaths({ lineage }: Storage): string[] {
  return [
    ...new Set(
      lineage.recorded.flatMap(({ statedPath: path }) => (path !== undefined && isNotePath(path) ? path : [])),
    ),
  ];
}

/** Splits a path's steps at each deletion. A quarantine does not count as one. */
function splitAtDeletions(steps: readonly Recorded[]): Recorded[][] {
  const lives: Recorded[][] = [[]];
  for (const step of steps) {
    lives.at(-1)?.push(step);
    if (step.entry.op === "delete" && step.entry.reason !== "quarantine") lives.push([]);
  }
  return lives.filter(({ length }) => length > 0);
}

function isMostlyIn(text: string, other: string): boolean {
  const passages = [...passagesOf(text)].map(joined);
  const others = new Set([...passagesOf(other)].map(joined));
  return 2 * passages.filter((passage) => others.has(passage)).length > Math.max(passages.length, others.size);
}

/** Adds the notes' former names: deleted files whose last content was a target's content. */
function withFormerNames(storage: Storage, found: readonly Target[]): Target[] {
  const { lineage, vault, quarantine } = storage;
  const targets = [...found];
  const taken = new Set(found.flatMap(({ steps }) => steps));
  const isAway = (path: string): boolean =>
    vault.folder.locate(path).kind === "missing" && !quarantine.notes.some((note) => note.path === path);
  const ended = recordedPaths(storage).flatMap((path) => {
    const all = lineage.recordedAt(path);
    return splitAtDeletions(all).flatMap((steps) => {
      const end = steps.at(-1) as Recorded;
      if (!isAway(path) && (end.entry.op !== "delete" || end.entry.reason === "quarantine")) return [];
      const last = steps.findLast(({ entry }) => entry.op === "write");
      const text = last?.text();
      return text?.trim() ? [{ path, steps, end, text, whole: isAway(path) && steps.length === all.length }] : [];
    });
  });
  const endings = new Set(ended.map(({ text }) => text));
  for (const target of targets) {
    if (!target.whole && !target.steps.some(({ entry }) => entry.op === "delete")) continue;
    const held = new Set<string>();
    let oldest = "";
    for (oldest of ended.length > 0 ? versionsOf(storage, { ...target, elsewhere: [] }) : [])
      if (endings.has(oldest)) held.add(oldest);
    const began = target.steps[0]?.entry.batch;
    for (const { path, steps, end, text, whole } of ended) {
      if (taken.has(end)) continue;
      // Renamed and edited at once, whether or not that was recorded.
      const isAtOnce = end.entry.op === "delete" ? end.entry.batch === began : began === undefined;
      if (!held.has(text) && !(isAtOnce && isMostlyIn(text, oldest))) continue;
      taken.add(end);
      targets.push(whole ? wholeTarget(storage, path) : pastTarget(path, steps));
    }
  }
  return targets;
}

export function namedTargets(storage: Storage, paths: readonly string[]): Target[] {
  const targets = paths.map((path) => wholeTarget(storage, path));
  const unknown = targets.find(
    ({ file, held, steps, elsewhere }) => !file && held.length + steps.length + elsewhere.length === 0,
  );
  if (!unknown) return withFormerNames(storage, targets);
  throw new RotbenchError(`there is no ${unknown.path} in ${storage.vault.folder.name}, its history or its quarantine`);
}

/** Whether no text of a path is on disk, in quarantine or in the history. */
export function isGone(storage: Storage, path: string): boolean {
  const { file, held, steps, elsewhere } = wholeTarget(storage, path);
  return !file && steps.length + elsewhere.length === 0 && !held.some((note) => storage.quarantine.bytes(note));
}

/** The `gone` paths that still have an index line or a quarantine record. */
export function leftovers(storage: Storage, gone: readonly string[]): Target[] {
  const indexes = gone.length > 0 ? indexFiles(storage.vault) : [];
  return gone
    .map((path) => wholeTarget(storage, path))
    .filter(({ path, held }) => held.length > 0 || indexes.some((index) => index.cuts(new Set([path])).length > 0));
}

/** The notes whose newest text passes a test. With `pastToo`, also the earlier versions of other notes that pass it. */
export function matchingTargets(storage: Storage, test: (note: Note) => boolean, pastToo: boolean): Target[] {
  const { vault, lineage, quarantine } = storage;
  const passes = (note: Note): boolean => unlessPastLimit(() => [note].filter(test)).length > 0;
  const others = [...quarantine.notes, ...(pastToo ? storage.elsewhere : [])].flatMap(({ path }) => path ?? []);
  const away = [...others, ...recordedPaths(storage)].filter(isMarkdown);
  const paths = sortByCodePoint([...new Set([...vault.notes.map(({ path }) => path), ...away])]);
  const targets = paths.flatMap((path): Target[] => {
    if (
      ["index", "template"].includes(vault.memberAt(path)?.role ?? "") ||
      nameOf(path) === "MEMORY.md" ||
      !isNotePath(path)
    )
      return [];
    const isHere = vault.folder.locate(path).kind === "file";
    const newest = isHere
      ? vault.note(path)
      : noteOf(path, versionsOf(storage, wholeTarget(storage, path)).next().value ?? "");
    if (passes(newest)) return [wholeTarget(storage, path)];
    if (!pastToo) return [];
    const all = lineage.recordedAt(path);
    const past = all.filter(
      (step) => (step !== all.at(-1) || step.isDeletion) && passes(noteOf(path, step.text() ?? "")),
    );
    const held = quarantine.notes.filter(
      (note) => note.path === path && passes(noteOf(path, decode(quarantine.bytes(note) ?? Buffer.of()))),
    );
    const elsewhere = storage.elsewhere.filter(
      (version) => version.path === path && passes(noteOf(path, textElsewhere(storage, version))),
    );
    return past.length + held.length + elsewhere.length > 0 ? [{ ...pastTarget(path, past), held, elsewhere }] : [];
  });
  return withFormerNames(storage, targets);
}
