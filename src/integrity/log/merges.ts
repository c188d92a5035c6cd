// Explains a text that nobody recorded as a recorded version with recorded edits on it, which is what git's merges give.
import { groupBy } from "../../base/group.ts";
import { memoize } from "../../base/lazy.ts";
import { ancestry, heads } from "./ancestry.ts";
import { fileDigest } from "./content.ts";
import { type Edit, type Hunk, lineHashes, readEdits, shapeOf, undo } from "./edits.ts";
import { placeOf } from "./entry.ts";
import type { History } from "./history.ts";
import type { Step } from "./new-entries.ts";

const MAX_BASES = 8;
const MAX_EDITS = 2000;
/** How many other choices of edits are tried on a base, after the first. */
const MAX_RETRIES = 64;

export interface Merge {
  readonly steps: readonly Step[];
  /** The recorded edits that it does not have. */
  readonly lacks: readonly Step[];
}

const contentOf = ({ mark }: Step): string | undefined => mark?.contentHash;
const changeOf = ({ removed, added }: Hunk): string => `${removed} ${added}`;

/** The versions of the files that were ever deleted, by content. Kept for as long as the newest step stays so. */
const deletedFiles = new WeakMap<Step, Map<string | undefined, Step[]>>();

/** The file's own steps, and then those of each name that it had: a deleted file that shares a content with it. */
function withFormerNames(history: History, own: readonly Step[]): (readonly Step[])[] {
  const [names, newest] = [new Set([own]), history.steps.at(-1)];
  if (!newest || history.logs.length === 1) return [own];
  const wasDeleted = (steps: readonly Step[]): boolean => !steps.every(contentOf);
  const byContent =
    deletedFiles.get(newest) ?? groupBy([...history.versions.values()].filter(wasDeleted).flat(), contentOf);
  deletedFiles.set(newest, byContent);
  for (const [first] of names)
    for (const { mark } of (first && contentOf(first) && byContent.get(contentOf(first))) || [])
      if (names.size < MAX_BASES) names.add(history.versions.get(mark?.pathHash ?? "") ?? own);
  return [...names];
}

/** For a version that was recorded outside git, or in version 1, and so has no edit. */
function shapeInGit(history: History, path: string, { mark }: Step): string | undefined {
  const blobs = history.tracking?.pastVersions(path, "HEAD");
  const blob = blobs?.find((one) => one && history.contentHash(fileDigest(one)) === mark?.contentHash);
  return blob && shapeOf(lineHashes(history.vault, blob));
}

/** Each choice of `steps` whose edits, once undone, leave `shape`. The first undoes all that it can. */
function* choices(
  steps: readonly Step[],
  waysOf: (step: Step) => (readonly Hunk[])[],
  whole: readonly string[],
  shape: string | undefined,
): Generator<Step[]> {
  const open = [{ next: 0, lines: whole, used: [] as Step[] }];
  for (let tries = steps.length * 3 + MAX_RETRIES, at = open.pop(); at && tries > 0; at = open.pop(), tries--) {
    const { next, lines, used } = at;
    const step = steps[next];
    if (!step) continue;
    open.push({ next: next + 1, lines, used });
    for (const undone of waysOf(step).map((hunks) => undo(hunks, lines))) {
      if (!undone) continue;
      if (shapeOf(undone) === shape) yield [...used, step];
      open.push({ next: next + 1, lines: undone, used: [...used, step] });
    }
  }
}

/** `tops` are the file's heads. A file whose versions follow each other has no merge. */
export function findMerge(
  history: History,
  path: string,
  tops: readonly Step[],
  bytes: () => Buffer | undefined,
): Merge | undefined {
  const { has } = history;
  const names = withFormerNames(history, history.stepsOf(path));
  const [own = []] = names;
  // A cherry-pick or a revert puts an edit on another version than the one that it was made on.
  const isMoved = (step: Step | undefined): boolean => step?.signed.replaces?.every(has) === false;
  // An edit of a merged text may be discarded, which leaves that text.
  const isOutOfLine = (step: Step): boolean => isMoved(step) || (step.signed.replaces?.length ?? 0) > 1;
  const isJoined = names.some((steps) => heads(steps, has).length > 1 || steps.some(isOutOfLine));
  const content = isJoined ? bytes() : undefined;
  if (!content) return undefined;
  const [whole, editsOf] = [lineHashes(history.vault, content), memoize(readEdits)];
  const editOf = ({ signed }: Step): Edit | undefined => {
    const log = history.log(signed.log ?? "");
    return log && editsOf(log).get(signed.edit);
  };
  const upTo = (isFrom: (step: Step) => boolean): Set<Step> =>
    new Set(names.flatMap((steps) => [...ancestry(steps, steps.filter(isFrom), has)]));
  const all = [...own, ...names.slice(1).flat().filter(contentOf)].sort((a, b) => b.entry.seq - a.entry.seq);
  const bases = new Set([...tops, ...own.filter((_, i) => isMoved(own[i + 1])).reverse(), ...own.toReversed()]);
  const firsts = new Set(names.map(([first]) => first && contentOf(first)));
  const renamed = new Set(
    names.slice(1).flatMap((steps) => steps.filter((step) => contentOf(step) && firsts.has(contentOf(step)))),
  );
  let partial: Merge | undefined;
  for (const base of [...bases].filter(contentOf).slice(0, MAX_BASES)) {
    const included = upTo((step) => step === base || renamed.has(step));
    const others = all.filter((step) => !included.has(step));
    const changesOf = (steps: readonly Step[]): Set<string> =>
      new Set(steps.flatMap((step) => editOf(step)?.hunks?.map(changeOf) ?? []));
    const made = changesOf([...included]);
    const waysOf = (step: Step): (readonly Hunk[])[] => {
      const { hunks } = editOf(step) ?? {};
      if (!hunks?.some((hunk) => made.has(changeOf(hunk)))) return hunks ? [hunks] : [];
      // Git takes a change that both sides made only once.
      const before = upTo((one) => one === step);
      const twice = changesOf([...included].filter((one) => !before.has(one)));
      return [hunks.filter((hunk) => !twice.has(changeOf(hunk))), hunks];
    };
    const shape = editOf(base)?.shape ?? shapeInGit(history, path, base);
    for (const used of choices(others.slice(0, MAX_EDITS), waysOf, whole, shape)) {
      // What still lies in a stash is not lacking.
      const stashed = new Set([base, ...used].flatMap(({ signed }) => signed.beside ?? []));
      const past = upTo((step) => tops.includes(step) && stashed.has(placeOf(step.signed)));
      const lacks = others.filter((one) => !used.includes(one) && !past.has(one) && editOf(one)?.hunks?.length !== 0);
      const merge = { steps: [base, ...used], lacks };
      if (lacks.length === 0) return merge;
      if (!partial || lacks.length < partial.lacks.length) partial = merge;
    }
  }
  return partial;
}
