import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { audit } from "./run.ts";
import { makeVault, tempFolder, writeFiles } from "./vault.ts";

export function git(cwd, ...args) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: os.devNull, GIT_CONFIG_NOSYSTEM: "1" };
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  // After a commit, git may go on tidying in the background while the test reads or removes the folder.
  const quiet = ["-c", "maintenance.auto=false", "-c", "gc.auto=0"];
  return execFileSync("git", [...identity, ...quiet, ...args], { cwd, env, encoding: "utf8", stdio: "pipe" }).trim();
}

/** A clone that has the content of the last commit's files alone, until git fetches more. */
export function partialClone(dir) {
  const clone = tempFolder();
  git(dir, "config", "uploadpack.allowFilter", "true");
  git(clone, "clone", "-q", "--filter=blob:none", pathToFileURL(dir).href, ".");
  return clone;
}

/** Commits everything in `dir`, and returns the commit's short name. */
export function commitAll(dir) {
  git(dir, "init");
  git(dir, "add", "--all");
  git(dir, "commit", "--allow-empty", "--message", "Change files");
  return git(dir, "rev-parse", "--short", "HEAD");
}

/** Writes files, where null removes one, and commits them. */
export function commitFiles(dir, files) {
  for (const [file, text] of Object.entries(files)) {
    if (text === null) git(dir, "rm", "--quiet", "--", file);
    else writeFiles(dir, { [file]: text });
  }
  return commitAll(dir);
}

/** Stages a file with an old time, edits it, and puts that time back, as `cp -p` or `rsync -t` may. */
export function editKeepingTime(dir, file, old, text) {
  const [real, time] = [path.join(dir, file), new Date("2024-01-01")];
  fs.utimesSync(real, time, time);
  git(dir, "add", "--", file);
  fs.writeFileSync(real, fs.readFileSync(real, "utf8").replace(old, text));
  fs.utimesSync(real, time, time);
}

export async function findingsOf(check, dir, options = {}) {
  return (await audit(dir, options)).findings.filter((finding) => finding.check === check);
}

/** One check's findings on a repository without history, whose CLAUDE.md says `text`. */
export function findingsOn(check, files, text) {
  const dir = makeVault({ ".git/HEAD": "ref: refs/heads/main\n", ...files, "CLAUDE.md": `# Project\n\n${text}\n` });
  return findingsOf(check, dir);
}

export const shell = (...lines) => ["```bash", ...lines, "```"].join("\n");
