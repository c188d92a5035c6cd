// A branch of a remote, used as a folder that is only added to. Git runs in a scratch repository, so it has the user's
// credentials, and none of a vault's configuration or hooks.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { RotbenchError, withIoError } from "../base/errors.ts";
import { findProgram, runProgram } from "../base/fs/programs.ts";
import { writeFiles } from "../base/fs/scratch.ts";
import { readBlobs } from "./blobs.ts";
import { repositoryRootAround } from "./checkout.ts";
import { Git } from "./git.ts";

const TIMEOUT_SECONDS = 60;
const MAX_PUSHES = 10;
const FETCHED = "refs/fetched/tip";
const URL_FORM = /^(?:[a-z][\w+.-]*:(?::|\/\/)|\w[\w.-]*@[\w.-]+:|\w[\w.-]+:.*\.git$)/i;
/** Any other form names a helper program, or could be taken for an option. */
const PLAIN_URL = /^(?:(?:https?|ssh|git|file):\/\/|\w[\w.@-]*:(?!:|\/\/))/;
/** Git sets these for a hook, where they would lead back to the vault's repository. */
const OF_A_REPOSITORY =
  /^GIT_(?:(?:COMMON_)?DIR|WORK_TREE|(?:INDEX|GRAFT|SHALLOW)_FILE|\w*OBJECT_DIRECTOR\w+|NAMESPACE|QUARANTINE_PATH|CONFIG)$/;
const NO_PROGRAMS = [
  `core.hooksPath=${os.devNull}`,
  "core.fsmonitor=false",
  "core.alternateRefsCommand=true",
  "receive.denyCurrentBranch=refuse",
  "receive.autogc=false",
].flatMap((setting) => ["-c", setting]);

export type RemoteFile = readonly [name: string, text: string];

export interface Remote {
  /** A URL, or an absolute path. */
  readonly url: string;
  /** The vault's git configuration chose it, so a repository on this machine may run none of its own programs. */
  readonly isConfigured: boolean;
}

export const withoutCredentials = (text: string): string => text.replace(/(?<=:\/\/)[^/\s]*@/g, "");

function isBare(folder: string): boolean {
  if (!fs.existsSync(folder)) return folder.endsWith(".git");
  const has = (name: string): boolean => fs.existsSync(path.join(folder, name));
  return ["HEAD", "objects", "refs"].every(has);
}

/** What a URL, a bare repository's path or a remote's name stands for. `root` is the real path of the vault. */
export function remoteOf(name: string, root: string): Remote | undefined {
  if (URL_FORM.test(name)) return { url: name, isConfigured: false };
  const top = fs.existsSync(name) || !/^\w[\w.-]*$/.test(name) ? undefined : repositoryRootAround(root);
  const url = top && Git.at(top)?.remoteUrl(name);
  if (!url) return isBare(name) ? { url: path.resolve(name), isConfigured: false } : undefined;
  return { url: /^[^/]{2,}:/.test(url) ? url : path.resolve(top, url), isConfigured: true };
}

export class RemoteBranch {
  readonly #remote: Remote;
  readonly #ref: string;
  readonly #root: string;
  readonly #scratch: string;

  private constructor(remote: Remote, branch: string, root: string, scratch: string) {
    [this.#remote, this.#ref, this.#root, this.#scratch] = [remote, `refs/heads/${branch}`, root, scratch];
  }

  /**
   * Adds those of the files whose names the branch never had, and gives every version of every file that it ever had.
   * A file of more than `maxBytes` reads as empty.
   */
  static sync(
    remote: Remote,
    branch: string,
    root: string,
    add: readonly RemoteFile[],
    maxBytes: number,
  ): RemoteFile[] {
    const prefix = path.join(os.tmpdir(), "rotbench-");
    const scratch = withIoError("make a folder in", os.tmpdir(), () => path.resolve(fs.mkdtempSync(prefix)));
    try {
      writeFiles(scratch, { HEAD: `ref: ${FETCHED}\n`, "objects/.keep": "", "refs/.keep": "" });
      return new RemoteBranch(remote, branch, root, scratch).#sync(add, maxBytes);
    } finally {
      fs.rmSync(scratch, { recursive: true, force: true });
    }
  }

  #sync(add: readonly RemoteFile[], maxBytes: number): RemoteFile[] {
    const { url } = this.#remote;
    if (!path.isAbsolute(url) && !PLAIN_URL.test(url))
      throw this.#error("only https, http, ssh, git and paths are used");
    let refusal: { error: unknown; at: string | undefined } | undefined;
    for (let pushes = 0; ; pushes++) {
      const { tip, files } = this.#fetch(maxBytes);
      const names = new Set(files.map(([name]) => name));
      const added = add.filter(([name]) => !names.has(name));
      if (added.length === 0) return files;
      // If the branch has moved, somebody else's push came first, and this one goes on top of it.
      if (refusal && (refusal.at === tip || pushes > MAX_PUSHES)) throw refusal.error;
      try {
        this.#push(tip, added);
        return [...files, ...added];
      } catch (error) {
        refusal = { error, at: tip };
        // The other push may still hold the branch's lock.
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200 + Math.random() * 300);
      }
    }
  }

  #fetch(maxBytes: number): { tip: string | undefined; files: RemoteFile[] } {
    // With a pattern, a branch that is not there yet is no error.
    const only = ["--quiet", "--no-tags", "--no-auto-gc", "--no-recurse-submodules", "--update-head-ok"];
    this.#git(["fetch", ...only, ...this.#endpoint("upload-pack"), `+${this.#ref}*:${FETCHED}*`]);
    const raw = ["--format=%H", "--raw", "--no-abbrev", "--no-renames", "--root", "--diff-merges=separate"];
    const log = this.#git([
      "log",
      ...raw,
      "--no-color",
      "--no-show-signature",
      "--ignore-missing",
      FETCHED,
      "--",
    ]).toString();
    const versions = [...log.matchAll(/^:\d+ \d+ \w+ (\w+) [AMT]\t(.+)$/gm)];
    const catFile = (mode: string, ids: readonly string[]): Buffer => this.#git(["cat-file", mode], ids.join("\n"));
    const blobs = readBlobs(catFile, [...new Set(versions.map(([, id = ""]) => id))], maxBytes);
    const files = versions.map(([, id = "", name = ""]): RemoteFile => [name, blobs.get(id)?.toString() ?? ""]);
    return { tip: /^\w+/.exec(log)?.[0], files };
  }

  #push(tip: string | undefined, files: readonly RemoteFile[]): void {
    const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}`;
    const commit = [
      `commit ${this.#ref}`,
      `committer rotbench <rotbench@localhost> ${Math.floor(Date.now() / 1000)} +0000`,
      data("Add checkpoints\n"),
      ...(tip ? [`from ${tip}`] : []),
      ...files.map(([name, text]) => `M 100644 inline ${name}\n${data(text)}`),
    ];
    this.#git(["fast-import", "--quiet", "--force"], `${commit.join("\n")}\n`);
    const only = ["--quiet", "--no-signed", "--recurse-submodules=no"];
    this.#git(["push", ...only, ...this.#endpoint("receive-pack"), this.#ref]);
  }

  #endpoint(service: string): string[] {
    const { url, isConfigured } = this.#remote;
    const isUntrusted = isConfigured && (path.isAbsolute(url) || url.startsWith("file:"));
    const command = `GIT_ALLOW_PROTOCOL= git ${NO_PROGRAMS.join(" ")} ${service}`;
    return [...(isUntrusted ? [`--${service}=${command}`] : []), "--", url];
  }

  #git(args: readonly string[], input = ""): Buffer {
    const program = findProgram("git", this.#root);
    if (!program) throw this.#error("git is not installed");
    const env = {
      ...(!process.stderr.isTTY && { GIT_TERMINAL_PROMPT: "0" }),
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !OF_A_REPOSITORY.test(name))),
      GIT_ALLOW_PROTOCOL: process.env.GIT_ALLOW_PROTOCOL ?? "https:http:ssh:git:file",
    };
    const all = [`--git-dir=${this.#scratch}`, ...NO_PROGRAMS, ...args];
    const result = runProgram(program, all, { seconds: TIMEOUT_SECONDS, env, input });
    if (result?.status === 0) return result.stdout;
    const said = result?.stderr
      .toString()
      .trim()
      .split("\n", 1)[0]
      ?.replace(/^fatal: /, "");
    throw this.#error(said ?? `it did not finish in ${TIMEOUT_SECONDS} seconds`, args[0]);
  }

  #error(why: string, verb?: string): RotbenchError {
    const action = verb === "push" ? "push to" : "reach";
    return new RotbenchError(
      withoutCredentials(`cannot ${action} the remote ${this.#remote.url}: ${why.slice(0, 300)}`),
    );
  }
}
