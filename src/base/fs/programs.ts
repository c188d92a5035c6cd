import fs from "node:fs";
import path from "node:path";
import { load } from "../lazy.ts";
import { pathWithin, realPath } from "./real-path.ts";

/** Finds a program on the PATH. One that the vault at `root` could have planted there is skipped. */
export function findProgram(name: string, root: string): string | undefined {
  for (const folder of (process.env.PATH ?? "").split(path.delimiter).filter((entry) => path.isAbsolute(entry))) {
    try {
      const program = path.join(folder, process.platform === "win32" ? `${name}.exe` : name);
      fs.accessSync(program, fs.constants.X_OK);
      if (fs.statSync(program).isFile() && pathWithin(root, realPath(folder)) === undefined) return program;
    } catch {
      // Not in this folder.
    }
  }
  return undefined;
}

interface ProgramOptions {
  readonly seconds: number;
  readonly env?: NodeJS.ProcessEnv;
  readonly input?: string;
  readonly maxBytes?: number | undefined;
}

/** What the program printed, or undefined if it could not start, ran out of time or printed more than `maxBytes`. */
export function runProgram(
  program: string,
  args: readonly string[],
  { seconds, env, input, maxBytes = 1 << 28 }: ProgramOptions,
): { readonly stdout: Buffer; readonly stderr: Buffer; readonly status: number } | undefined {
  const { stdout, stderr, status, error } = load<typeof import("node:child_process")>("node:child_process").spawnSync(
    program,
    args,
    {
      // Not the working folder, which may be the vault, where a program could find settings that the vault chose.
      cwd: path.dirname(program),
      env,
      input: input ?? "",
      killSignal: "SIGKILL",
      maxBuffer: maxBytes,
      timeout: seconds * 1000,
    },
  );
  // A program can end well before its output is seen to be too long, and cut.
  const isCut = (error as NodeJS.ErrnoException | undefined)?.code === "ENOBUFS";
  return status === null || isCut ? undefined : { stdout, stderr, status };
}
