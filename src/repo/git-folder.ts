// Finds a work tree's git folder, without letting the work tree lead git to another project's history.
import fs from "node:fs";
import path from "node:path";
import { pathWithin, plannedRealPath } from "../base/fs/real-path.ts";

function smallFile(file: string): string {
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  return stats?.isFile() && stats.size < 1 << 16 ? fs.readFileSync(file, "utf8") : "";
}

/** Whether a git folder holds its own history: it borrows none, and has no symlink where git would read one. */
function isSelfContained(folder: string): boolean {
  const entry = (name: string): fs.Stats | undefined =>
    fs.lstatSync(path.join(folder, name), { throwIfNoEntry: false });
  if (entry("commondir")) return false;
  if (["objects", "refs", "reftable", "packed-refs", "HEAD", "index"].some((name) => entry(name)?.isSymbolicLink()))
    return false;
  const queue = ["objects", "refs", "reftable"].filter((name) => entry(name)?.isDirectory());
  for (const inner of queue) {
    for (const child of fs.readdirSync(path.join(folder, inner), { withFileTypes: true })) {
      if (child.isSymbolicLink()) return false;
      if (child.isDirectory()) queue.push(path.join(inner, child.name));
    }
  }
  return (entry("objects/info/alternates")?.size ?? 0) === 0;
}

/**
 * The git folder of the work tree at `root`. A `.git` file may name a folder elsewhere, as in a linked work tree
 * or a submodule. That is followed only if the folder names `root` in turn, which a vault cannot arrange.
 */
export function gitFolder(root: string): string | undefined {
  const entry = path.join(root, ".git");
  if (fs.lstatSync(entry, { throwIfNoEntry: false })?.isDirectory()) return isSelfContained(entry) ? entry : undefined;
  const named = /^gitdir: (.+)$/m.exec(smallFile(entry))?.[1];
  if (named === undefined) return undefined;
  const folder = path.resolve(root, named.trim());
  const workTree = /^\s*worktree = (.+)$/m.exec(smallFile(path.join(folder, "config")))?.[1];
  const back = workTree ?? path.dirname(smallFile(path.join(folder, "gitdir")).trim());
  if (plannedRealPath(path.resolve(folder, back)) !== root) return undefined;
  // A folder inside the vault can be made to name it, and so proves nothing.
  return pathWithin(root, plannedRealPath(folder)) === undefined || isSelfContained(folder) ? folder : undefined;
}

/** The index. For `git commit -a` and its like, git makes another beside it, and names that to its hooks. */
export function indexFile(folder: string): string {
  const named = plannedRealPath(process.env.GIT_INDEX_FILE || path.join(folder, "index"));
  return path.dirname(named) === plannedRealPath(folder) ? named : path.join(folder, "index");
}

/** `info/exclude`, which a linked work tree shares with its main one. Undefined if a symlink is in the way. */
export function excludesFile(folder: string): string | undefined {
  const common = smallFile(path.join(folder, "commondir")).trim() === "../.." ? "../.." : "";
  const [info, file] = [path.join(folder, common, "info"), path.join(folder, common, "info/exclude")];
  const stats = (entry: string): fs.Stats | undefined => fs.lstatSync(entry, { throwIfNoEntry: false });
  return stats(info)?.isDirectory() === false || stats(file)?.isFile() === false ? undefined : file;
}

export function localExcludes(folder: string): string {
  const file = excludesFile(folder);
  return file === undefined ? "" : smallFile(file);
}

export function borrowsHistory(root: string): boolean {
  const file = path.join(root, ".git/objects/info/alternates");
  // `.git` may be a file, and then `lstat` throws.
  return fs.existsSync(file) && smallFile(file) !== "";
}

/** A quick test, which spares most runs a question to git. */
export function maybeSparse(root: string): boolean {
  const entry = path.join(root, ".git");
  return smallFile(entry) !== "" || fs.existsSync(path.join(entry, "info/sparse-checkout"));
}
