import { spawnSync } from "node:child_process";
import os from "node:os";

/** None of the user's settings, so that no filter runs on a stranger's files, and no network. */
const ENV = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: os.devNull,
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_ALLOW_PROTOCOL: "file",
};

/** Runs git in `dir`, and leaves the exit code to the caller. */
export function tryGit(dir, args, { env, input, encoding = "utf8" } = {}) {
  const run = spawnSync("git", ["-C", dir, "-c", "core.quotePath=false", ...args], {
    env: { ...ENV, ...env },
    input,
    encoding,
    maxBuffer: 2 ** 28,
  });
  if (run.error) throw new Error(`git ${args[0]}: ${run.error.message}`);
  return run;
}

export function git(dir, args, options) {
  const { status, stdout, stderr } = tryGit(dir, args, options);
  if (status !== 0) throw new Error(`git ${args[0]}: ${String(stderr).trim()}`);
  return stdout;
}

/** The fields of an answer that was asked for with `-z`. */
export const fields = (output) => output.split("\0").filter(Boolean);

/** The files that differ between two commits. A rename is one deleted file and one added. */
export const changes = (dir, from, to) => parseChanges(git(dir, ["diff-tree", "-r", "-z", "--no-renames", from, to]));

/** Reads the raw form of a diff that was asked for with `-z`. */
export const parseChanges = (output) =>
  [...output.matchAll(/:\d+ (\d+) \w+ (\w+) (\w)\0([^\0]+)\0/g)].map(([, mode, blob, status, file]) => ({
    mode,
    blob,
    status,
    file,
  }));

export const filesAt = (dir, commit) => fields(git(dir, ["ls-tree", "-r", "-z", "--name-only", commit]));

/** A file that the commit or the clone lacks reads as empty. */
export const textAt = (dir, commit, file) => tryGit(dir, ["cat-file", "blob", `${commit}:${file}`]).stdout;

/** As `textAt`, for many pairs of a commit and a file, with one run of git. */
export function textsAt(dir, places) {
  if (places.length === 0) return [];
  const input = Buffer.from(places.map(([commit, file]) => `${commit}:${file}\n`).join(""));
  const output = git(dir, ["cat-file", "--batch"], { input, encoding: "buffer" });
  let next = 0;
  return places.map(() => {
    const start = output.indexOf("\n", next) + 1;
    const size = /^\w+ \w+ (\d+)\n$/.exec(output.toString("utf8", next, start))?.[1];
    next = size === undefined ? start : start + Number(size) + 1;
    return size === undefined ? "" : output.toString("utf8", start, next - 1);
  });
}
