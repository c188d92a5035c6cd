// What `--since` and `--staged` compare.
import { RotbenchError } from "../base/errors.ts";
import type { Disk } from "../base/fs/disk.ts";
import { Git } from "./git.ts";
import { historyGap } from "./history-gap.ts";
import { differences, diskWith, type Tree, treeOf, WorkingCopy } from "./working-copy.ts";

/** The project as a commit has it. */
export interface Revision {
  /** Undefined before the first commit. */
  readonly commit: string | undefined;
  readonly disk: Disk;
}

export interface Change {
  readonly top: string;
  /** What it is compared with, as the user would say it. */
  readonly label: string;
  readonly after: Disk;
  /** What it started from. The commit that ends a merge has two. */
  readonly bases: readonly [Revision, ...Revision[]];
  /** Where the configuration, the baseline and the ignore files are read from. */
  readonly policy: Disk;
  /** The paths that it touches, from `top`. */
  readonly paths: ReadonlySet<string>;
  /** The paths at which the work tree has edits that are no part of it. */
  readonly unstaged: ReadonlySet<string>;
}

function openGit(top: string, flag: string): Git {
  const git = Git.at(top);
  if (git) return git;
  const { why, cure } = historyGap(Git.whyUnusable(top));
  throw new RotbenchError(`${flag} needs git's history, but ${why}; ${cure}`);
}

function revisions(copy: WorkingCopy): (commit: string | undefined) => Revision & { readonly tree: Tree } {
  const { git } = copy;
  const known = new Map<string | undefined, Revision & { readonly tree: Tree }>();
  return (commit) => {
    const revision = known.get(commit) ?? read(commit);
    known.set(commit, revision);
    return revision;
  };

  function read(commit: string | undefined): Revision & { readonly tree: Tree } {
    const entries = commit === undefined ? [] : git.entriesAt(commit);
    if (!entries) throw new RotbenchError(`git cannot read commit ${commit}; ${historyGap("unreadable").cure}`);
    const tree = treeOf(entries);
    const changed = copy.changedSince(tree);
    const lacking = entries.find(({ path, id, kind }) => kind !== "folder" && changed.has(path) && !git.hasObject(id));
    if (lacking)
      throw new RotbenchError(
        `this clone is partial, and lacks the earlier ${lacking.path}; ${historyGap("partial").cure}`,
      );
    return { commit, tree, disk: copy.diskOf(tree) };
  }
}

/** From the merge base of `ref` and HEAD to the work tree. */
export function changeSince(top: string, ref: string): Change {
  const git = openGit(top, "--since");
  const tip = git.commitOf(ref);
  if (tip === undefined)
    throw new RotbenchError(`--since: git knows no commit called "${ref}"; check the name, or fetch it first`);
  const start = git.mergeBase(tip);
  if (start === undefined) {
    const cure = git.describeClone()?.isShallow ? ` in this shallow clone; ${historyGap("shallow").cure}` : "";
    throw new RotbenchError(`--since: ${ref} and HEAD have no commit in common${cure}`);
  }
  const copy = new WorkingCopy(top, git);
  const at = revisions(copy);
  const omitted = [...copy.index.values()].filter(({ isOmitted }) => isOmitted);
  const base = at(start);
  const paths = copy.changedSince(base.tree);
  // While `ref` is being merged in, the work tree has its changes and HEAD does not.
  const merging = git.commitOf("MERGE_HEAD");
  const merged = merging && git.mergeBase(tip, merging);
  const bases = [base, ...(merged && merged !== start ? [at(merged)] : [])] as const;
  const after = diskWith(top, git, omitted);
  return { top, label: ref, after, bases, policy: at(tip).disk, paths, unstaged: new Set() };
}

/** From HEAD to the index. */
export function stagedChange(top: string): Change {
  const git = openGit(top, "--staged");
  const copy = new WorkingCopy(top, git);
  const conflict = [...copy.index.values()].find(({ isUnmerged }) => isUnmerged);
  if (conflict)
    throw new RotbenchError(`--staged: ${conflict.path} has a merge conflict; resolve it, and \`git add\` it`);
  const at = revisions(copy);
  const [head, merged] = [at(git.commitOf("HEAD")), git.commitOf("MERGE_HEAD")];
  const paths = new Set(differences(head.tree, copy.index));
  const bases = [head, ...(merged === undefined ? [] : [at(merged)])] as const;
  return {
    top,
    label: "HEAD",
    after: copy.diskOf(copy.index),
    bases,
    policy: head.disk,
    paths,
    unstaged: copy.changedSince(copy.index),
  };
}
