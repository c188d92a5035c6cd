// The fields of a raw log: "commit ID TIME PARENTS" and then, for each change, its modes and ids, and its path.
import { type Git, PLAIN_DIFF } from "./git.ts";

const FORMAT = ["--format=commit %H %ct %P", "--no-show-signature", "--raw", "--no-abbrev", "--no-renames"];
const RAW_LOG = [...PLAIN_DIFF, ...FORMAT, "--ignore-submodules=none", "--no-relative"];

export type Step = readonly [commit: string, parent: string];

export function firstParentLog(git: Git, from: string, count: number): string[] | undefined {
  const walk = ["--first-parent", "--diff-merges=first-parent", "--root", `--max-count=${count}`, from, "--"];
  return git
    .bytesOf(["log", ...RAW_LOG, ...walk])
    ?.toString()
    .split("\0");
}

/** Each commit is compared with the parent that its step names. */
export function logOfSteps(git: Git, steps: readonly Step[]): string[] | undefined {
  const input = steps.map((step) => `${step.join(" ")}\n`).join("");
  return git
    .bytesOf(["diff-tree", "--stdin", "--always", "-r", ...RAW_LOG], input)
    ?.toString()
    .split("\0");
}

/** The way from a commit back to an ancestor. At a merge it keeps to the work that was done since. */
export function stepsBack(git: Git, from: string, ancestor: string): Step[] {
  const listing = git.bytesOf(["rev-list", "--parents", "--ancestry-path", `${ancestor}..${from}`, "--"]);
  const lines = (listing?.toString() ?? "").split("\n").map((line) => line.split(" "));
  const parents = new Map(lines.map(([commit, ...own]) => [commit, own]));
  const steps: Step[] = [];
  for (let commit: string | undefined = from; commit !== undefined && commit !== ancestor; ) {
    const own: readonly string[] = parents.get(commit) ?? [];
    const parent: string | undefined = own.find((id) => parents.has(id)) ?? own.find((id) => id === ancestor);
    if (parent !== undefined) steps.push([commit, parent]);
    commit = parent;
  }
  return steps;
}
