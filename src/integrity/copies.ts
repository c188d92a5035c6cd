// Where a history that is not in its folder can still be found.
import { RotbenchError } from "../base/errors.ts";
import type { VaultDir } from "../base/fs/write-whole.ts";
import { pathWord, shellWord } from "../base/shell-command.ts";
import type { Git } from "../repo/git.ts";
import { DataDir, FILES } from "./log/data-dir.ts";
import { Log } from "./log/log.ts";
import { Tracking } from "./log/tracking.ts";

const CHECKPOINT = `.rotbench/${FILES.checkpoint}`;

export interface Copy {
  /** Such as "the branch main". */
  readonly holder: string;
  readonly command: string;
}

export const gitIn = ({ name }: VaultDir): string => (name === "." ? "git" : `git -C ${pathWord(name)}`);

const linesOf = (git: Git, ...args: string[]): string[] =>
  git.bytesOf(args)?.toString().split("\n").filter(Boolean) ?? [];

/** The newest commit of this branch that has the history. */
function lastCommitWith(git: Git, file: string): string | undefined {
  const [last] = linesOf(git, "--literal-pathspecs", "rev-list", "--max-count=1", "HEAD", "--", file);
  return last && git.thoseWith(["HEAD", `${last}^`], file)[0];
}

function inStash(git: Git, file: string, run: string): Copy | undefined {
  const stashes = linesOf(git, "rev-list", "--walk-reflogs", "refs/stash", "--");
  // The third parent has the untracked files.
  const [found] = git.thoseWith(
    stashes.flatMap((id) => [id, `${id}^3`]),
    file,
  );
  const index = stashes.findIndex((id) => found?.startsWith(id));
  if (index < 0) return undefined;
  return { holder: "a stash", command: `${run} stash pop${index > 0 ? ` 'stash@{${index}}'` : ""}` };
}

function onBranch(git: Git, file: string, run: string, verb: "merge" | "switch"): Copy | undefined {
  const list = ["for-each-ref", "--sort=-committerdate", "--format=%(refname) %(worktreepath)"];
  const rows = ["refs/heads", "refs/remotes"].flatMap((refs) => linesOf(git, ...list, refs));
  const refs = rows.map((row) => row.slice(0, row.indexOf(" "))).filter((ref) => !/\/HEAD$|\/-/.test(ref));
  const found = git.thoseWith(refs, file);
  const ref = found.find((one) => /\/(main|master)$/.test(one)) ?? found[0];
  if (ref === undefined) return undefined;
  const name = ref.replace(/^refs\/\w+\//, "");
  // Git switches neither to a remote's branch, nor to one that another work tree has.
  const isFree = ref.startsWith("refs/heads/") && rows.includes(`${ref} `);
  return { holder: `the branch ${name}`, command: `${run} ${isFree ? verb : "merge"} ${shellWord(name)}` };
}

/** The history of another branch or a stash, where this branch never had one. */
export function copyElsewhere(vaultDir: VaultDir, verb: "merge" | "switch" = "merge"): Copy | undefined {
  const tracking = new DataDir(vaultDir).stats(FILES.history) ? undefined : Tracking.of(vaultDir);
  if (!tracking) return undefined;
  const [{ git }, file, run] = [tracking, tracking.fromTop(CHECKPOINT), gitIn(vaultDir)];
  if (lastCommitWith(git, file)) return undefined;
  // A stash that was made on a branch has that branch's history too.
  return onBranch(git, file, run, verb) ?? inStash(git, file, run);
}

export function copyInCommit(vaultDir: VaultDir): Copy | undefined {
  const tracking = Tracking.of(vaultDir);
  const commit = tracking && lastCommitWith(tracking.git, tracking.fromTop(CHECKPOINT));
  if (!commit) return undefined;
  return { holder: "git", command: `${gitIn(vaultDir)} checkout ${shellWord(commit)} -- .rotbench/history` };
}

/** The private copy of the first log, if it is intact and its place is empty. */
export function privateCopy(dataDir: DataDir): Log | undefined {
  if (dataDir.stats(FILES.history) || !dataDir.hasFolder(FILES.setAside)) return undefined;
  const log = new Log(dataDir, "", FILES.setAside, undefined);
  return log.catchUp(new Set()) ? log : undefined;
}

/** Git cannot merge two histories. */
export function refuseSecondHistory(vaultDir: VaultDir): void {
  const copy = copyElsewhere(vaultDir);
  if (copy)
    throw new RotbenchError(
      `${copy.holder} already has a history, and git could not merge a second one; bring it here with \`${copy.command}\``,
    );
}
