import { groupBy } from "../../../base/group.ts";
import { memoize } from "../../../base/lazy.ts";
import { folderOf, joinPath, nameOf } from "../../../base/paths.ts";
import type { Span } from "../../../base/span.ts";
import type { Note } from "../../../notes/note.ts";
import { removedPaths, successorOf } from "../../../repo/removals.ts";
import type { Repository } from "../../../repo/repository.ts";
import { folderInRepository, isAboutRepository } from "../../../vault/project.ts";
import type { Vault } from "../../../vault/vault.ts";
import type { Claim } from "../../support/claims.ts";
import { mayBeGeneric } from "../../support/package-scope.ts";
import { isLeftBehind } from "./left-behind.ts";
import { lostPathMentions } from "./lost-paths.ts";
import { isCommonPath, isOwnSkill, isPeculiar, namesOwnFiles, wasPeculiar } from "./own-skill.ts";
import { type PathMention, pathMentions } from "./path-mentions.ts";
import { isCommonName, isDistinctive, isPattern } from "./path-shapes.ts";
import { distanceTo, EXACT, foldersUp, resolve, type Target, targetOf } from "./path-target.ts";
import { drawnFolder, isPathAlone, treeDiagrams } from "./tree-diagrams.ts";

export interface PathClaim extends Claim, Pick<PathMention, "form" | "stance"> {
  readonly target: Target;
  /** What the words lead to now, though they once led to something nearer. */
  readonly namesake: string | undefined;
  /** Another path close by in the note holds, so the passage is about this project. */
  readonly hasCompany: boolean;
  /** It is an entry of a diagram that holds nearly whole, and so is no plan. */
  readonly isInTrueDiagram: boolean;
  /** Only the search for what a change removed found it. */
  readonly isOnlyInChange: boolean;
  /** It opens an item of a list whose other items are files of its kind that exist. */
  readonly isAmongItsKind: boolean;
  /** Most of the several files of its kind that are named close by are missing too. */
  readonly isAmongStrangers: boolean;
  /** It opens an item, close to a file of its kind that exists or to a folder of such files. */
  readonly isBesideItsKind: boolean;
}

const CLOSE_BY = 300;
const MIN_SIBLINGS = 2;
const STRANGERS_TO_ONE = 3;
const MIN_TRUE_SHARE = 0.75;
/** It names its folder too, and is no name that any project has. */
const isInFull = (path: string): boolean => joinPath("", path).includes("/") && !isCommonName(path);
const BARE_FOLDER = /^[^/]+\/$/;

type Aimed = PathMention & {
  readonly target: Target;
  readonly isInTrueDiagram?: boolean;
  readonly isOnlyInChange?: boolean;
};

const stanceOf = ({ hedged }: { hedged: boolean }): Aimed["stance"] => (hedged ? "hedged" : "stated");

/** The entries of a note's diagrams. A lost folder stands for all that is in it. */
function* drawnPaths(note: Note, bases: readonly string[], repository: Repository): Iterable<Aimed> {
  for (const diagram of treeDiagrams(note)) {
    const { root, entries } = diagram;
    const drawn = entries.length > 0 ? drawnFolder(diagram, [...new Set([...bases, ""])], repository) : undefined;
    if (!drawn) {
      // What is not found may be a plan or another project, and its root a project's name.
      if (isPathAlone(root))
        yield { ...root, stance: stanceOf(root), form: "prose", target: targetOf(root.path, bases) };
      continue;
    }
    const lost = new Set<string>();
    const present = entries.filter(({ path }) => repository.has(joinPath(drawn.folder, path)));
    const isInTrueDiagram = present.length >= entries.length * MIN_TRUE_SHARE;
    for (const entry of entries) {
      const path = joinPath(drawn.folder, entry.path);
      const parts = path.split("/");
      if (path.startsWith("..") || parts.some((_, depth) => lost.has(parts.slice(0, depth).join("/")))) continue;
      if (!repository.has(path)) lost.add(path);
      const target = { path, isFolder: entry.path.endsWith("/"), places: [path], home: "", reach: EXACT };
      yield {
        ...entry,
        stance: stanceOf(entry),
        path,
        form: drawn.share > 0.5 ? "tree" : "prose",
        target,
        isInTrueDiagram,
      };
    }
  }
}

/**
 * A diagram that was understood has had its say, even on the entries that it left out. But an entry under the wrong
 * folder was never true as drawn, and a change knows it by its name.
 */
function understoodEntries(note: Note, drawn: readonly Aimed[], { base }: Repository): Span[] {
  if (!base || drawn.length === 0) return [];
  const wasTrue = new Map(drawn.map(({ start, target }) => [start, resolve(target, base) !== undefined]));
  return treeDiagrams(note)
    .flatMap(({ root, entries }) => (entries.some(({ start }) => wasTrue.has(start)) ? [root, ...entries] : [root]))
    .filter(({ start }) => wasTrue.get(start) !== false);
}

/** The paths of removed files and folders that the words may have meant. */
export function formerPlaces(target: Target, repository: Repository): string[] {
  return removedPaths(repository, nameOf(target.path)).filter(
    (path) => (distanceTo(target, path) ?? Number.POSITIVE_INFINITY) <= target.reach,
  );
}

export function isIgnored({ target }: PathClaim, places: readonly string[], repository: Repository): boolean {
  // A rule such as `public/js/*` ignores all that a folder holds.
  const endings = target.isFolder ? ["/", "/x"] : [""];
  return places.some((place) => endings.some((ending) => repository.isOutOfSight(place + ending)));
}

/** A line written after a removal may well tell of it, and the cues for that are known only in English. */
export function hasReadableCues({ start, end, form }: PathClaim, { text }: Note): boolean {
  const around = `${text
    .slice(Math.max(0, start - 80), start)
    .split("\n")
    .at(-1)} ${text.slice(end, end + 80).split("\n", 1)[0]}`;
  return form === "tree" || form === "command" || !/[^\P{L}A-Za-z]/u.test(around);
}

const extensionOf = (path: string): string => path.slice(path.lastIndexOf("."));

const extensionsByFolder = memoize((repository: Repository) => {
  const byFolder = [...groupBy(repository.files(), folderOf)];
  return new Map(byFolder.map(([folder, files]) => [folder, new Set(files.map(extensionOf))]));
});

function isOfKind({ target }: Aimed, extension: string, repository: Repository): boolean {
  const entry = resolve(target, repository)?.entry;
  if (entry === undefined) return false;
  return entry.endsWith(extension) || extensionsByFolder(repository).get(entry)?.has(extension) === true;
}

type Test = Pick<PathClaim, "key" | "basis" | "target" | "namesake" | "holds" | "replacement">;

/** The words mean what they led to when written. So if something nearer was removed, what they now lead to does not count. */
function testOf(key: string, wide: Target, repository: Repository): Test {
  const found = resolve(wide, repository);
  const now = found && isLeftBehind(found.entry, repository) ? undefined : found;
  const nearer = now && now.distance > EXACT ? { ...wide, reach: now.distance - 1 } : undefined;
  const target = nearer && formerPlaces(nearer, repository).length > 0 ? nearer : wide;
  return {
    key,
    basis: JSON.stringify(target),
    target,
    namesake: target === wide ? undefined : now?.entry,
    holds: (tree) => (tree === repository ? now !== undefined && target === wide : resolve(target, tree) !== undefined),
    replacement(change) {
      const { before } = change;
      const was = resolve(target, before)?.entry;
      const successor = was === undefined ? undefined : successorOf(repository, was, change);
      // Files that joined a folder which was there already did not rename their own.
      return successor !== undefined && before.isFolder(successor) ? undefined : successor;
    },
  };
}

export function pathClaims(note: Note, vault: Vault, repository: Repository): PathClaim[] {
  const [here, isAbout] = [folderInRepository(note, vault), isAboutRepository(note, vault)];
  const isSkill = mayBeGeneric(note);
  const isForAnyProject = isSkill && !isOwnSkill(note, here, repository);
  const bases = isAbout || isSkill ? foldersUp(here, repository) : [here, ""];
  const mentions = pathMentions(note).flatMap((mention): Aimed[] => {
    // In notes about other things, only a path that is written in full points at the repository.
    const isBare = !joinPath("", mention.path).includes("/");
    if (isForAnyProject && !wasPeculiar(mention.path, repository)) return [];
    if (isSkill ? isCommonPath(mention.path) || (isBare && !isDistinctive(mention.path)) : isBare && !isAbout)
      return [];
    const target = targetOf(mention.path, bases, mention.from);
    // After a `cd` into a folder of the project, `./run.sh` has one place.
    const { from } = mention;
    const isPinned =
      isBare &&
      mention.path.startsWith("./") &&
      from &&
      bases.some((base) => repository.isFolder(joinPath(base, from)));
    return [{ ...mention, target: (isAbout || isSkill) && !isPinned ? target : { ...target, reach: EXACT } }];
  });
  const drawn = isAbout && note.role !== "reference" ? [...drawnPaths(note, bases, repository)] : [];
  const isOwnInChange = isSkill && repository.base !== undefined && namesOwnFiles(note, here, repository.base);
  const isBrought = (path: string): boolean => here !== "" && repository.base?.has(joinPath(here, path)) === true;
  const known = [...mentions, ...understoodEntries(note, drawn, repository)];
  const lost = lostPathMentions(note, repository, known)
    .filter(
      ({ path }) =>
        (isAbout || isOwnInChange || !BARE_FOLDER.test(path)) &&
        (!isForAnyProject || isOwnInChange || isPeculiar(path) || isInFull(path) || isBrought(path)),
    )
    .map((mention) => {
      const target = targetOf(mention.path, bases);
      const isWide = isAbout || isOwnInChange || (isSkill && isPeculiar(mention.path));
      return { ...mention, target: isWide ? target : { ...target, reach: EXACT }, isOnlyInChange: true };
    });
  const all: Aimed[] = [...mentions, ...drawn, ...lost];
  const tested = [...groupBy(all, ({ path }) => joinPath("", path))].flatMap(([key, same]) => {
    const widest = same.reduce(
      (best, { target }) => (target.reach > best.reach ? target : best),
      (same[0] as Aimed).target,
    );
    const places = [...new Set(same.flatMap(({ target }) => target.places))];
    return key === "" || isPattern(key) || widest.path === ".."
      ? []
      : [{ same, test: testOf(key, { ...widest, places }, repository) }];
  });
  // A file named once in full and again by its name alone is one cause.
  const failing = tested
    .map(({ test }) => test)
    .filter((test) => !test.holds(repository) && (!repository.base || resolve(test.target, repository.base)));
  const inFull = new Map(failing.filter(({ key }) => key.includes("/")).map((test) => [nameOf(test.key), test]));
  const holding = tested.flatMap(({ same, test }) => (test.holds(repository) ? same : []));
  const company = groupBy(holding, ({ start }) => Math.floor(start / CLOSE_BY));
  const isBesideItsKind = (path: string, at: number): boolean =>
    [-1, 0, 1]
      .flatMap((step) => company.get(Math.floor(at / CLOSE_BY) + step) ?? [])
      .some((other) => isOfKind(other, extensionOf(path), repository));
  const hasCompany = (at: number): boolean => [-1, 0, 1].some((step) => company.has(Math.floor(at / CLOSE_BY) + step));
  const kindAt = (path: string, at: number): string => `${extensionOf(path)} ${Math.floor(at / CLOSE_BY)}`;
  const counterOf = (among: readonly Aimed[]): ((path: string, at: number) => number) => {
    const kinds = groupBy(among, ({ path, start }) => kindAt(path, start));
    return (path, at) =>
      [-1, 0, 1].reduce((sum, step) => sum + (kinds.get(kindAt(path, at + step * CLOSE_BY))?.length ?? 0), 0);
  };
  const siblings = counterOf(holding.filter(({ form }) => form === "item"));
  const [named, present] = [counterOf(all), counterOf(holding)];
  const isShort = ({ test }: { test: Test }): boolean => inFull.has(test.key) && !test.holds(repository);
  return [...tested.filter((each) => !isShort(each)), ...tested.filter(isShort)].flatMap(({ same, test }) => {
    const shared = (isShort({ test }) && inFull.get(test.key)) || test;
    return same.map(({ start, end, form, stance, isInTrueDiagram = false, isOnlyInChange = false }) => ({
      ...shared,
      isOnlyInChange,
      isInTrueDiagram,
      start,
      end,
      form,
      stance,
      hasCompany: hasCompany(start),
      isAmongItsKind: form === "item" && siblings(test.key, start) >= MIN_SIBLINGS,
      isAmongStrangers: named(test.key, start) > STRANGERS_TO_ONE * Math.max(1, present(test.key, start)),
      isBesideItsKind: form === "item" && !test.holds(repository) && isBesideItsKind(test.key, start),
    }));
  });
}
