import type { Ignore } from "ignore";
import { cached } from "../base/cached.ts";
import { digest } from "../base/digest.ts";
import { RotbenchError } from "../base/errors.ts";
import { decode } from "../base/fs/decode.ts";
import type { Folder } from "../base/fs/folder.ts";
import { groupBy } from "../base/group.ts";
import { load, once } from "../base/lazy.ts";
import { Memo } from "../base/memo.ts";
import { folderOf, joinPath, nameOf } from "../base/paths.ts";
import { editedSinceHead, openCheckout } from "./checkout.ts";
import type { Git } from "./git.ts";
import { GitHistory } from "./history.ts";
import { MAX_FILE_BYTES, submodulesOf, type View, type WorkTree } from "./tree.ts";

/** The project that a memory is checked against. It is walked, and git is asked, only on demand. */
export class Repository implements WorkTree {
  readonly root: string;
  /** Whether the user named it, which says that the notes are about it whatever their layout. */
  readonly named: boolean;
  readonly folder: () => Folder;
  readonly history: GitHistory;
  /** The project as it was before the change that is being audited. */
  readonly base: Repository | undefined;
  /** The paths that this change touches. */
  readonly changed: ReadonlySet<string>;
  /** Each path that history shows as removed, with the commit. */
  readonly deletions: () => ReadonlyMap<string, string> = once(() => this.git()?.deletions() ?? new Map());
  readonly hasUncommittedChanges: () => boolean = once(() => {
    const mainline = this.history.mainline();
    return mainline !== undefined && !this.#isCommit && !editedSinceHead(this.folder(), mainline).next().done;
  });
  readonly blindSpots: () => string = once(() => {
    const rules = this.entriesNamed(".gitignore").map((file) => [file, this.text(file)]);
    return JSON.stringify([rules, this.git()?.excludes(), [...this.#submodules()], [...this.#linksAway()]]);
  });
  /** The symlinks that lead out of the repository, or to nothing on this machine. */
  readonly #linksAway: () => ReadonlySet<string> = once(
    () => new Set(this.folder().listing.symlinks.filter((link) => !("path" in this.folder().locate(link)))),
  );
  readonly #isCommit: boolean;
  readonly #excludes: () => Ignore | undefined = once(() => ignoreRules(this.git()?.excludes()));
  readonly #texts: Map<string, string | undefined> = new Map();
  readonly #ignoreFiles: Memo<IgnoreFile | undefined> = new Memo();
  readonly #ignoredFolders: Memo<boolean> = new Memo();
  readonly #entriesByName: () => ReadonlyMap<string, readonly string[]> = once(() => {
    const { files, folders, symlinks } = this.folder().listing;
    return groupBy([...files, ...folders, ...symlinks].sort(), (entry) => nameOf(entry).toLowerCase());
  });
  readonly #submodules: () => ReadonlySet<string> = once(() => {
    const { files, folders } = this.folder().listing;
    const nested = [...files, ...folders].filter((entry) => entry.endsWith("/.git")).map(folderOf);
    return new Set([...submodulesOf(this), ...nested]);
  });

  constructor(root: string, named: boolean, audited: Folder, view?: View) {
    this.root = root;
    this.named = named;
    this.history = new GitHistory(root, this, view);
    this.base = view?.base && new Repository(root, named, audited, view.base);
    this.changed = view?.changed ?? new Set();
    this.#isCommit = view?.commit !== undefined;
    this.folder = once(() =>
      audited.root === root && (view?.disk ?? audited.disk) === audited.disk ? audited : openCheckout(root, view?.disk),
    );
  }

  git(): Git | undefined {
    return this.history.git();
  }

  files(): readonly string[] {
    return this.folder().files;
  }

  entriesNamed(name: string): readonly string[] {
    return this.#entriesByName().get(name.toLowerCase()) ?? [];
  }

  manifests(...names: string[]): string[] {
    return names
      .flatMap((name) => this.entriesNamed(name))
      .filter((file) => this.folder().locate(file).kind === "file" && !this.isIgnored(folderOf(file)));
  }

  has(entry: string): boolean {
    return this.folder().locate(entry).kind !== "missing" || this.#leadsAway(joinPath("", entry));
  }

  #leadsAway(path: string): boolean {
    const links = this.#linksAway();
    if (links.size === 0 || path.length > 4096) return false;
    for (let entry = path; entry !== ""; entry = folderOf(entry)) if (links.has(entry)) return true;
    return false;
  }

  isOutOfSight(path: string): boolean {
    if (this.folder().locate(path).kind === "file") return false;
    const entry = joinPath("", path);
    if (entry === "" || entry.startsWith("..") || path.length > 4096) return false;
    if (this.#leadsAway(entry) || this.isIgnored(path)) return true;
    return this.#excludes()?.ignores(path.endsWith("/") ? `${entry}/` : entry) === true;
  }

  isFolder(entry: string): boolean {
    return this.folder().locate(entry).kind === "folder";
  }

  text(file: string): string | undefined {
    if (!this.#texts.has(file)) this.#texts.set(file, this.#read(file));
    return this.#texts.get(file);
  }

  #read(file: string): string | undefined {
    try {
      const read = this.folder().read(file, MAX_FILE_BYTES);
      return read.kind === "bytes" ? decode(read.bytes) : undefined;
    } catch (error) {
      if (error instanceof RotbenchError) return undefined;
      throw error;
    }
  }

  /** Whether a checkout may rightly lack this path: a `.gitignore` covers it, or it lies in a submodule. */
  isIgnored(pathFromRoot: string): boolean {
    const entry = joinPath("", pathFromRoot);
    if (entry === "" || entry === ".." || entry.startsWith("../") || pathFromRoot.length > 4096) return false;
    // What is absent may have been a folder, unless it has an extension.
    const isFolder = pathFromRoot.endsWith("/") || !nameOf(entry).includes(".", 1);
    for (let end = entry.indexOf("/"); end >= 0; end = entry.indexOf("/", end + 1))
      if (this.#isIgnoredFolder(entry.slice(0, end))) return true;
    return isFolder ? this.#isIgnoredFolder(entry) : this.#isListed(entry, "");
  }

  #isIgnoredFolder(folder: string): boolean {
    return this.#ignoredFolders.get(folder, () => this.#isListed(folder, "/"));
  }

  /** Whether the entry itself is a submodule, or ignored by the nearest `.gitignore` with a rule for it. */
  #isListed(entry: string, ending: string): boolean {
    if (this.#submodules().has(entry)) return true;
    for (let folder = folderOf(entry); ; folder = folderOf(folder)) {
      const verdictOn = this.#ignoreFiles.get(folder, () => ignoreFile(this.text(joinPath(folder, ".gitignore"))));
      const verdict = verdictOn?.(entry.slice(folder === "" ? 0 : folder.length + 1) + ending);
      if (verdict !== undefined || folder === "") return verdict === true;
    }
  }
}

/** Whether a path is ignored; undefined if no rule is about it. */
type IgnoreFile = (path: string) => boolean | undefined;

function ignoreFile(text: string | undefined): IgnoreFile | undefined {
  if (!text) return undefined;
  const [rules, key] = [once(() => ignoreRules(text)), digest(text)];
  return (path) =>
    cached(["ignores", key, path], () => {
      const verdict = rules()?.test(path);
      return verdict?.ignored || verdict?.unignored ? verdict.ignored : undefined;
    });
}

function ignoreRules(text: string | undefined): Ignore | undefined {
  // The package matches by backtracking, which many wildcards in one line would make endless.
  const lines = (text ?? "")
    .split("\n")
    .filter((line) => /^[^#]/.test(line) && line.length < 300)
    .filter((line) => line.replace(/^\*\*\/|\/\*\*$/g, "").split(/\*+/).length <= 4);
  if (lines.length === 0) return undefined;
  const rules = load<typeof import("ignore")>("ignore")({ ignorecase: false, allowRelativePaths: true });
  return rules.add(lines.filter(compiles));
}

function compiles(pattern: string): boolean {
  if (/^(?:#|[\w./*!-]*\r?$)/.test(pattern)) return true;
  try {
    load<typeof import("ignore")>("ignore")().add(pattern).test("a");
    return true;
  } catch {
    return false;
  }
}
