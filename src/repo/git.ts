import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { findProgram } from "../base/fs/programs.ts";
import { once } from "../base/lazy.ts";
import { readBlobs } from "./blobs.ts";
import { type IndexEntry, indexEntries, pathOf, type TreeEntry, treeEntries } from "./git-entries.ts";
import { borrowsHistory, excludesFile, gitFolder, indexFile, localExcludes } from "./git-folder.ts";
import type { HistoryGap } from "./history-gap.ts";
import { runGit } from "./run-git.ts";
import { MAX_FILE_BYTES } from "./tree.ts";

/** Output that the repository's configuration cannot change, and that runs none of its programs. */
export const PLAIN_DIFF = ["-z", "--encoding=UTF-8", "--no-ext-diff", "--no-textconv", "--no-color", `-O${os.devNull}`];
const PLAIN_LOG = [...PLAIN_DIFF, "--format=%x01%h", "--no-show-signature"];
const ONLY_RENAMES = ["--diff-filter=R", "-M", "-l1000", "--name-status"];
const OF_MERGES = "--diff-merges=first-parent";

/** From old path to new. */
export type Renames = ReadonlyMap<string, string>;

/** Reads fields that come in threes: a status, the old path and the new one. It stops at the line of a commit. */
function renamesFrom(fields: readonly string[], start: number): [from: string, to: string][] {
  const renames: [string, string][] = [];
  for (let i = start; i + 2 < fields.length && fields[i]?.trimStart().startsWith("R"); i += 3)
    renames.push([fields[i + 1] as string, fields[i + 2] as string]);
  return renames;
}

/** Read-only git commands. The repository's configuration is the vault's, so it is given no chance to run a program. */
export class Git {
  readonly #program: string;
  readonly #folder: string;
  readonly #root: string;
  readonly #isPartial: () => boolean = once(
    () =>
      this.#run("config", "--get-regexp", String.raw`^(remote\..*\.promisor|extensions\.partialclone)$`) !== undefined,
  );
  /** Git stops at the first object that a partial clone lacks, so there it is asked only for these. */
  readonly #localObjects: () => ReadonlySet<string> = once(
    () =>
      new Set(this.#run("cat-file", "--batch-all-objects", "--unordered", "--batch-check=%(objectname)")?.split("\n")),
  );

  private constructor(program: string, folder: string, root: string) {
    this.#root = root;
    this.#program = program;
    this.#folder = folder;
  }

  /** Undefined unless `root` is the top of a work tree and git is installed. */
  static at(root: string): Git | undefined {
    try {
      const [program, folder] = [findProgram("git", root), gitFolder(root)];
      return program && folder ? new Git(program, folder, root) : undefined;
    } catch {
      return undefined;
    }
  }

  /** Why `at` gives nothing. */
  static whyUnusable(root: string): HistoryGap["kind"] {
    if (!fs.existsSync(path.join(root, ".git"))) return "no-repository";
    if (!findProgram("git", root)) return "no-git";
    return borrowsHistory(root) ? "alternates" : "unreadable";
  }

  /** Undefined if there is no commit. */
  describeClone(name = "HEAD"): { head: string; isShallow: boolean; isPartial: boolean } | undefined {
    const facts = this.#run("rev-parse", "--is-shallow-repository", "--verify", "--quiet", `${name}^{commit}`);
    const [shallow, head] = facts?.split("\n") ?? [];
    if (!head) return undefined;
    return { head, isShallow: shallow === "true", isPartial: this.#isPartial() };
  }

  index(): IndexEntry[] {
    return indexEntries(
      this.bytesOf([...this.#inWorkTree(), "ls-files", "-z", "-t", "--stage", "--debug"]) ?? Buffer.of(),
    );
  }

  /** The regular files in the index. */
  stagedFiles(): IndexEntry[] {
    return this.index().filter(({ kind }) => kind === "file");
  }

  /** The files that are neither in the index nor ignored. */
  untracked(): string[] {
    return this.#others().filter((name) => !name.endsWith("/"));
  }

  /** The ignored files. A folder that has nothing else stands for them, and ends in a slash. */
  ignored(): string[] {
    return this.#others("--ignored", "--directory");
  }

  #others(...flags: string[]): string[] {
    const args = ["ls-files", "-z", "--others", "--exclude-standard", ...flags];
    const listing = this.bytesOf([...this.#inWorkTree(), ...this.#usersExcludes(), ...args]);
    return (listing?.toString("latin1").split("\0") ?? []).filter(Boolean).map(pathOf);
  }

  /** When the index was last written, in milliseconds. */
  indexTime(): number {
    return fs.lstatSync(indexFile(this.#folder), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  }

  /** Whether `merge --squash` has staged another branch's changes, and they are not yet committed. */
  isSquashing(): boolean {
    return fs.existsSync(path.join(this.#folder, "SQUASH_MSG"));
  }

  /** It grows whenever HEAD moves, as by a commit, a checkout or a stash. */
  reflogSize(): number {
    return fs.lstatSync(path.join(this.#folder, "logs/HEAD"), { throwIfNoEntry: false })?.size ?? 0;
  }

  /** From path to blob id, for what the index has at or under a path. */
  stagedAt(place: string, stage = 0): Map<string, string> {
    const lines = this.#run(...this.#inWorkTree(), "--literal-pathspecs", "ls-files", "-z", "--stage", "--", place);
    const entries = [...(lines ?? "").matchAll(/(?<=^|\0)\d+ (\w+) (\d)\t([^\0]+)/g)];
    return new Map(entries.flatMap(([, id = "", at, file = ""]) => (Number(at) === stage ? [[file, id]] : [])));
  }

  /** The commit that a name such as `HEAD` stands for, if any. */
  commitOf(name: string): string | undefined {
    return this.#run("rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`)?.trim();
  }

  /** Those of the revisions that have a file. */
  thoseWith(revisions: readonly string[], file: string): string[] {
    const input = revisions.map((revision) => `${revision}:${file}\n`).join("");
    const types = this.#spawn(["cat-file", "--batch-check=%(objecttype)"], input)?.stdout.toString().split("\n");
    return revisions.filter((_, i) => types?.[i] === "blob");
  }

  /** The branch that is checked out, if any. */
  branch(): string | undefined {
    return /^refs\/heads\/(.+)/.exec(this.#run("symbolic-ref", "--quiet", "HEAD") ?? "")?.[1];
  }

  remoteUrl(name: string): string | undefined {
    return this.#run("config", "--get-all", `remote.${name}.url`)?.split("\n", 1)[0];
  }

  /** The URL of each remote. */
  remotes(): string[] {
    const lines = this.#run("config", "--get-regexp", String.raw`^remote\..*\.url$`)?.split("\n") ?? [];
    return lines.flatMap((line) => line.split(" ")[1] ?? []);
  }

  /** The ignore rules that only this clone has. */
  excludes(): string {
    return localExcludes(this.#folder);
  }

  excludesFile(): string | undefined {
    return excludesFile(this.#folder);
  }

  /** Undefined if git failed. */
  entriesAt(commit: string): TreeEntry[] | undefined {
    const listing = this.bytesOf(["ls-tree", "-r", "-z", "--full-tree", commit]);
    return listing && treeEntries(listing);
  }

  /** From path to blob id. Undefined if git failed. */
  filesAt(commit: string): Map<string, string> | undefined {
    const entries = this.entriesAt(commit);
    return entries && new Map(entries.map((entry) => [entry.path, entry.id]));
  }

  mergeBase(commit: string, other = "HEAD"): string | undefined {
    return this.#run("merge-base", commit, other)?.trim();
  }

  /** Only a partial clone may lack one. */
  hasObject(id: string): boolean {
    return !this.#isPartial() || this.#localObjects().has(id);
  }

  /** The content of blobs, less those that are large or that the clone lacks. */
  blobs(wanted: readonly string[], maxBytes: number = MAX_FILE_BYTES): Map<string, Buffer> {
    const ids = wanted.filter((id) => this.hasObject(id));
    const catFile = (mode: string, batch: readonly string[], limit?: number): Buffer | undefined => {
      const result = this.#spawn(["cat-file", mode, "--buffer"], `${batch.join("\n")}\n`, limit);
      return result?.status === 0 || mode === "--batch-check" ? result?.stdout : undefined;
    };
    return readBlobs(catFile, ids, maxBytes);
  }

  /** The text files of a commit that have any of these strings, in any case. Undefined if git failed. */
  filesWith(commit: string, strings: readonly string[]): string[] | undefined {
    const options = ["-z", "-l", "-I", "-i", "-F", "--no-textconv", "--no-color", "--no-recurse-submodules"];
    const result = this.#spawn(["grep", ...options, ...strings.flatMap((text) => ["-e", text]), commit, "--"]);
    if (!result || result.status > 1) return undefined;
    return result.stdout
      .toString()
      .split("\0")
      .flatMap((entry) => entry.slice(commit.length + 1) || []);
  }

  /** Each path that was ever deleted or renamed away, with the latest commit to do so. Undefined if git failed. */
  deletions(): Map<string, string> | undefined {
    const options = ["--diff-filter=D", "--no-renames", "--name-only"];
    // A shallow clone may have a merge without the commits that it brought in.
    if (this.describeClone()?.isShallow) options.push(OF_MERGES);
    const log = this.#run("log", "--ignore-missing", ...PLAIN_LOG, ...options, "HEAD", "--");
    if (log === undefined) return undefined;
    const deletions = new Map<string, string>();
    let commit = "";
    for (const field of log.split("\0").map((text) => text.replace(/^\n/, ""))) {
      if (field.startsWith("\x01")) commit = field.slice(1);
      else if (field !== "" && !deletions.has(field)) deletions.set(field, commit);
    }
    return deletions;
  }

  /** The files that each of these commits renamed. They are named as `deletions` names them. Undefined if git failed. */
  renames(commits: readonly string[]): Map<string, Renames> | undefined {
    const input = commits.filter((commit) => /^[0-9a-f]+$/.test(commit)).join("\n");
    const result = this.#spawn(
      ["log", "--no-walk", "--stdin", ...PLAIN_LOG, ...ONLY_RENAMES, OF_MERGES],
      `${input}\n--\n`,
    );
    if (result?.status !== 0) return undefined;
    const fields = result.stdout.toString().split("\0");
    const byCommit = new Map<string, Renames>(commits.map((commit) => [commit, new Map()]));
    for (let i = 0; i + 1 < fields.length; ) {
      const renames = renamesFrom(fields, i + 1);
      byCommit.set((fields[i] as string).trimStart().slice(1), new Map(renames));
      i += 1 + 3 * renames.length;
    }
    return byCommit;
  }

  /** The renames that are staged for the next commit. */
  stagedRenames(): Renames {
    const options = ["--cached", ...ONLY_RENAMES, "--ignore-submodules"];
    const hasIndex = fs.lstatSync(indexFile(this.#folder), { throwIfNoEntry: false })?.isFile();
    const listing = hasIndex ? this.#run("diff-index", ...PLAIN_DIFF, ...options, "HEAD", "--") : undefined;
    return new Map(renamesFrom(listing?.split("\0") ?? [], 0));
  }

  /** Whether any commit, on any branch or in a reflog, has one of these paths. Undefined if git failed. */
  everHeld(files: readonly string[]): boolean | undefined {
    const options = ["--all", "--reflog", "--full-history", "--max-count=1", "--stdin"];
    const result = this.#spawn(["--literal-pathspecs", "rev-list", ...options], `--\n${files.join("\n")}\n`);
    return result?.status === 0 ? result.stdout.length > 0 : undefined;
  }

  /** The paths in the index. Undefined if git failed. */
  tracked(): string[] | undefined {
    return this.#run(...this.#inWorkTree(), "ls-files", "-z", "--cached")
      ?.split("\0")
      .slice(0, -1);
  }

  /** Whether an ignore rule covers every one of these paths. Undefined if git failed. */
  ignoresAll(files: readonly string[]): boolean | undefined {
    const args = [...this.#usersExcludes(), "check-ignore", "--no-index", "-z", "--stdin"];
    // Without "./", a name that starts with ":" would be read as an instruction.
    const result = this.#spawn([...this.#inWorkTree(), ...args], files.map((file) => `./${file}\0`).join(""));
    return result && result.status <= 1 ? result.stdout.toString().split("\0").length > files.length : undefined;
  }

  /** The user's own list counts, wherever their settings put it. One that the repository names could be any file. */
  #usersExcludes(): string[] {
    const folder = path.join(process.env.XDG_CONFIG_HOME || path.join(os.homedir(), ".config"), "git");
    const named = [path.join(os.homedir(), ".gitconfig"), path.join(folder, "config")]
      .filter((file) => fs.existsSync(file))
      .map((file) => this.#run("config", "--file", file, "--get", "core.excludesFile")?.trim())
      .find(Boolean);
    return ["-c", `core.excludesFile=${named?.replace(/^~(?=\/)/, os.homedir) ?? path.join(folder, "ignore")}`];
  }

  #inWorkTree(): string[] {
    return ["-C", this.#root, `--work-tree=${this.#root}`];
  }

  #run(...args: string[]): string | undefined {
    return this.bytesOf(args)?.toString();
  }

  #spawn(args: readonly string[], input = "", maxBytes?: number): ReturnType<typeof runGit> {
    return runGit(this.#program, this.#folder, args, input, maxBytes);
  }

  /** What a git command printed, to the byte. Undefined if git failed. */
  bytesOf(args: readonly string[], input = ""): Buffer | undefined {
    const result = this.#spawn(args, input);
    return result?.status === 0 ? result.stdout : undefined;
  }
}
