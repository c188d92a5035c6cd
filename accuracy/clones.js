// Finds repositories in the folder of clones, and checks out the states that are measured. A clone is only read.
import fs from "node:fs";
import path from "node:path";
import { changes, fields, git, tryGit } from "./git.js";
import { isMemory } from "./memory.js";

const folderOf = (clones, repo) => path.join(clones, repo.replace("/", "+"));
const isRepository = (dir) => [".git", "HEAD"].some((name) => fs.existsSync(path.join(dir, name)));
const shellWord = (text) => (/^[\w./+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

export function findClone(clones, repo) {
  const folder = folderOf(clones, repo);
  return [folder, path.join(folder, "repo")].find(isRepository);
}

export const cloneCommand = (clones, repo) =>
  `git clone --bare https://github.com/${repo}.git ${shellWord(folderOf(clones, repo))}`;

export function requireCommits(root, commits) {
  for (const needed of commits.filter(Boolean))
    if (tryGit(root, ["cat-file", "-e", needed]).status !== 0) throw new Error(`the clone lacks the commit ${needed}`);
}

/** Commits `changed` on top of `commit`, with the date of `source`. The work tree and its index are left alone. */
export function commitOver(root, commit, changed, source) {
  const date = git(root, ["log", "-1", "--format=%cI", source]).trim();
  const env = { GIT_INDEX_FILE: path.join(root, ".git/next-index"), GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
  const input = changed.map(({ mode, blob, file }) => `${mode} ${blob}\t${file}\0`).join("");
  git(root, ["read-tree", commit], { env });
  git(root, ["update-index", "-z", "--index-info"], { env, input });
  const tree = git(root, ["write-tree", "--missing-ok"], { env }).trim();
  const identity = ["-c", "user.name=accuracy", "-c", "user.email=accuracy@example.com"];
  return git(root, [...identity, "commit-tree", "-p", commit, "-m", "Change the code", tree], { env }).trim();
}

/** Writes every file of `commit`, though the clone may lack the content of some. */
export function writeFiles(root, commit) {
  git(root, ["read-tree", commit]);
  // This fails if the clone lacks a blob, but writes the other files. A note may name the missing one, so it must exist.
  tryGit(root, ["checkout-index", "--all", "--force", "--index"]);
  for (const name of fields(git(root, ["ls-files", "--deleted", "-z"]))) {
    const file = path.join(root, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, "", { flag: "wx" });
  }
}

/** Makes the empty folder `root` a clone with history, at `commit`, or at the code of `codeOf` with its memory. */
export function checkOut(clone, { commit, codeOf }, root) {
  git(root, ["clone", "--quiet", "--no-checkout", clone, "."]);
  requireCommits(root, [commit, codeOf]);
  const code = codeOf && changes(root, commit, codeOf).filter(({ file }) => !isMemory(file));
  const head = code ? commitOver(root, commit, code, codeOf) : commit;
  git(root, ["update-ref", "--no-deref", "HEAD", head]);
  writeFiles(root, head);
}
