import os from "node:os";
import { runProgram } from "../base/fs/programs.ts";
import { indexFile } from "./git-folder.ts";

const TIMEOUT_SECONDS = 30;
const SAFE_SETTINGS = ["-c", "core.fsmonitor=false", "-c", `core.hooksPath=${os.devNull}`, "-c", "log.mailmap=false"];

/** Runs git on the git folder of a vault, whose configuration gets no chance to run a program or to fetch. */
export function runGit(
  program: string,
  folder: string,
  args: readonly string[],
  input: string,
  maxBytes: number | undefined,
): ReturnType<typeof runProgram> {
  const env = {
    PATH: process.env.PATH,
    GIT_CONFIG_GLOBAL: os.devNull,
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_INDEX_FILE: indexFile(folder),
    GIT_OPTIONAL_LOCKS: "0",
    // Otherwise a log is written to the pipe, and read from it, one commit at a time.
    GIT_FLUSH: "0",
    // A partial clone would fetch what it lacks, with a transport command of the vault's choosing.
    GIT_ALLOW_PROTOCOL: "",
    GIT_NO_LAZY_FETCH: "1",
    // These change history while HEAD stays, and no other clone has them.
    GIT_NO_REPLACE_OBJECTS: "1",
    GIT_GRAFT_FILE: os.devNull,
    // Git then gives up on a larger object before it unpacks it.
    GIT_ALLOC_LIMIT: maxBytes?.toString(),
  };
  return runProgram(program, ["--no-pager", `--git-dir=${folder}`, ...SAFE_SETTINGS, ...args], {
    seconds: TIMEOUT_SECONDS,
    env,
    input,
    maxBytes,
  });
}
