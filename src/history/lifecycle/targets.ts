// Finds every copy of the notes that are to be forgotten: on disk, in quarantine, and in the history under any name.

import { sortByCodePoint } from "../../base/compare.ts";
import { RotbenchError } from "../../base/errors.ts";
import { decode } from "../../base/fs/decode.ts";
import { LimitError } from "../../base/limits.ts";
import { isMarkdown, nameOf } from "../../base/paths.ts";
import type { HistoryReader } from "../../integrity/log/casebook.ts";
import { currentStep } from "../../integrity/log/changes.ts";
import type { Step } from "../../integrity/log/news.ts";
import type { Note } from "../../notes/note.ts";
import type { Vault } from "../../vault/vault.ts";
import type { Held, Hold } from "./hold.ts";
import { noteOf } from "./index-cuts.ts";
import { indexFiles } from "./index-file.ts";
import { isNotePath, readNoteFile } from "./note-file.ts";
import { passagesOf } from "./passages.ts";
import { joined } from "./words.ts";

/** The three places where a note can be. */
export interface Stores {
  readonly vault: Vault;
  readonly casebook: HistoryReader | undefined;
  readonly hold: Hold;
}

export interface Target {
  readonly path: string;
  /** False where only earlier versions go, and the path is another note's now. */
  readonly whole: boolean;
  readonly file: ReturnType<typeof readNoteFile>;
  readonly held: readonly Held[];
  readonly steps: readonly Step[];
}

function wholeTarget({ vault, casebook, hold }: Stores, path: string): Target {
  const held = hold.notes.filter((note) => note.path === path);
  return {
    path,
    whole: true,
    file: readNoteFile(vault.folder, path),
    held,
    steps: casebook?.history.stepsOf(path) ?? [],
  };
}

const pastTarget = (path: string, steps: readonly Step[]): Target => ({
  path,
  whole: false,
  file: undefined,
  held: [],
  steps,
});

/** Every text that a target has had, the newest first. */
export function textsOf({ casebook, hold }: Stores, { file, held, steps }: Target): string[] {
  const copies = [file?.kind === "file" ? file.bytes : undefined, ...held.map((note) => hold.bytes(note))];
  const recorded = steps.toReversed().map((step) => (casebook?.of(step).kind === "file" ? casebook.text(step) : ""));
  return [...new Set([...copies.map((bytes) => bytes && decode(bytes)), ...recorded])].flatMap((text) => text || []);
}

/** The paths that the history knows, where their payloads are here. */
function recordedPaths({ casebook }: Stores): string[] {
  return [...new Set(casebook?.all().flatMap(({ path }) => (path !== undefined && isNotePath(path) ? path : [])))];
}

/** The steps of a path, parted wherever it was deleted. A quarantine is no end. */
function livesOf(steps: readonly Step[]): Step[][] {
  const lives: Step[][] = [[]];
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

/** Adds the names that the notes had before: files that are gone, and that ended as one of these began. */
function withFormerNames(stores: Stores, found: readonly Target[]): Target[] {
  const { casebook, vault, hold } = stores;
  const targets = [...found];
  if (!casebook) return targets;
  const taken = new Set(found.flatMap(({ steps }) => steps));
  const isAway = (path: string): boolean =>
    vault.folder.locate(path).kind === "missing" && !hold.notes.some((note) => note.path === path);
  const ended = recordedPaths(stores).flatMap((path) => {
    const all = casebook.history.stepsOf(path);
    return livesOf(all).flatMap((steps) => {
      const end = steps.at(-1) as Step;
      if (!isAway(path) && (end.entry.op !== "delete" || end.entry.reason === "quarantine")) return [];
      const last = steps.findLast(({ entry }) => entry.op === "write");
      const text = last && casebook.text(last);
      return text?.trim() ? [{ path, steps, end, text, whole: isAway(path) && steps.length === all.length }] : [];
    });
  });
  for (const target of targets) {
    if (!target.whole && !target.steps.some(({ entry }) => entry.op === "delete")) continue;
    const texts = textsOf(stores, target);
    const began = target.steps[0]?.entry.batch;
    for (const { path, steps, end, text, whole } of ended) {
      if (taken.has(end)) continue;
      // Renamed and edited at once, whether or not that was recorded.
      const isAtOnce = end.entry.op === "delete" ? end.entry.batch === began : began === undefined;
      if (!texts.includes(text) && !(isAtOnce && isMostlyIn(text, texts.at(-1) ?? ""))) continue;
      taken.add(end);
      targets.push({ ...pastTarget(path, steps), whole });
    }
  }
  return targets;
}

export function namedTargets(stores: Stores, paths: readonly string[]): Target[] {
  const targets = paths.map((path) => wholeTarget(stores, path));
  const unknown = targets.find(({ file, held, steps }) => !file && held.length + steps.length === 0);
  if (!unknown) return withFormerNames(stores, targets);
  throw new RotbenchError(`there is no ${unknown.path} in ${stores.vault.folder.name}, its history or its quarantine`);
}

/** Whether no text of a path is on disk, in quarantine or in the history. */
export function isGone(stores: Stores, path: string): boolean {
  const { file, held, steps } = wholeTarget(stores, path);
  return !file && steps.length === 0 && !held.some((note) => stores.hold.bytes(note));
}

/** Those of the paths that are `gone` that still have an index line, or a record in the quarantine. */
export function leftovers(stores: Stores, gone: readonly string[]): Target[] {
  const indexes = gone.length > 0 ? indexFiles(stores.vault) : [];
  return gone
    .map((path) => wholeTarget(stores, path))
    .filter(({ path, held }) => held.length > 0 || indexes.some((index) => index.cuts(new Set([path])).length > 0));
}

/** The notes whose newest text passes a test; and with `pastToo`, those earlier versions of the others that do. */
export function matchingTargets(stores: Stores, test: (note: Note) => boolean, pastToo: boolean): Target[] {
  const { vault, casebook, hold } = stores;
  const passes = (note: Note): boolean => {
    try {
      return test(note);
    } catch (error) {
      if (error instanceof LimitError) return false;
      throw error;
    }
  };
  const elsewhere = [...hold.notes.map(({ path }) => path), ...recordedPaths(stores)].filter(isMarkdown);
  const paths = sortByCodePoint([...new Set([...vault.notes.map(({ path }) => path), ...elsewhere])]);
  const targets = paths.flatMap((path): Target[] => {
    if (
      ["index", "template"].includes(vault.memberAt(path)?.role ?? "") ||
      nameOf(path) === "MEMORY.md" ||
      !isNotePath(path)
    )
      return [];
    const isHere = vault.folder.locate(path).kind === "file";
    const newest = isHere ? vault.note(path) : noteOf(path, textsOf(stores, wholeTarget(stores, path))[0] ?? "");
    if (passes(newest)) return [wholeTarget(stores, path)];
    if (!pastToo || !casebook) return [];
    const all = casebook.history.stepsOf(path);
    const past = all.filter((step) => step !== currentStep(all) && passes(noteOf(path, casebook.text(step) ?? "")));
    const held = hold.notes.filter(
      (note) => note.path === path && passes(noteOf(path, decode(hold.bytes(note) ?? Buffer.of()))),
    );
    return past.length + held.length > 0 ? [{ ...pastTarget(path, past), held }] : [];
  });
  return withFormerNames(stores, targets);
}
