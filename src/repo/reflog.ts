// Tells the commits that were made here from those that a checkout, a pull or a merge brought in.
import type { Git } from "./git.ts";
import type { Change } from "./mainline.ts";

/** A commit that ends a merge or a cherry-pick is logged with that word in brackets. */
const MADE_HERE = /^(?:commit(?: \((?:initial|amend)\))?|revert):/;
const MAX_MOVES = 500;

/** Where HEAD is, and how often it has moved. */
export interface HeadMark {
  readonly commit: string | undefined;
  readonly moves: number;
}

export function markHead(git: Git): HeadMark {
  const moves = git.bytesOf(["rev-list", "--walk-reflogs", "--count", "HEAD", "--"]);
  return { commit: git.commitOf("HEAD"), moves: Number(moves?.toString() ?? 0) };
}

export function isMerging(git: Git): boolean {
  // REBASE_HEAD outlives its rebase, so a rebase is known by its conflicts.
  if (git.isSquashing() || git.bytesOf(["ls-files", "--unmerged"])?.length) return true;
  return ["MERGE_HEAD", "CHERRY_PICK_HEAD"].some((name) => git.commitOf(name) !== undefined);
}

/** The moves since a mark, the oldest first. Where the reflog does not account for them, they count as one. */
function movesSince(git: Git, mark: HeadMark): { commit: string | undefined; isOwn: boolean }[] {
  const now = markHead(git);
  const count = now.moves - mark.moves;
  const args = ["--walk-reflogs", `--max-count=${count}`, "--no-show-signature", "--format=%H %gs", "HEAD", "--"];
  const log = count > 0 && count <= MAX_MOVES ? git.bytesOf(["log", ...args])?.toString() : undefined;
  const moves = [...(log ?? "").matchAll(/^(\w+) (.*)$/gm)].map(([, commit, why = ""]) => ({
    commit,
    isOwn: MADE_HERE.test(why),
  }));
  return [...moves.reverse(), { commit: now.commit, isOwn: false }];
}

/** What the moves of HEAD since a mark did to files, in order, but for the commits that were made here. */
export function broughtInSince(git: Git, mark: HeadMark): Omit<Change, "age">[] {
  const filesAt = (commit: string | undefined): Map<string, string> => (commit && git.filesAt(commit)) || new Map();
  const moves = movesSince(git, mark);
  let from = mark.commit;
  return moves.flatMap(({ commit, isOwn }, i) => {
    // The steps of a rebase count together, so that the commits which it replays cancel out.
    if (!isOwn && moves[i + 1]?.isOwn === false) return [];
    const [before, after] = isOwn || commit === from ? [] : [filesAt(from), filesAt(commit)];
    from = commit;
    return [...new Set([...(before?.keys() ?? []), ...(after?.keys() ?? [])])]
      .map((path) => ({ path, before: before?.get(path), after: after?.get(path) }))
      .filter((change) => change.before !== change.after);
  });
}
