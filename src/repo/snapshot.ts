import { decode } from "../base/fs/decode.ts";
import { addTo } from "../base/group.ts";
import { memoize, once } from "../base/lazy.ts";
import { folderOf, joinPath, nameOf } from "../base/paths.ts";
import type { Git } from "./git.ts";
import { type FileTree, isWorthEntering } from "./tree.ts";

/** How many other versions of a file, and files of its name, are read along with it. One run of git serves them all. */
const READ_AHEAD = 200;
/** As many, of each of several files that are read together. */
const EARLIER_VERSIONS = 20;

/** Paths by name and by folder, less those that the work tree's walk would not reach. */
export class PathIndex {
  readonly #byName: Map<string, string[]> = new Map();
  readonly #children: Map<string, string[]> = new Map();
  readonly #isListed: Map<string, boolean> = new Map([["", true]]);

  constructor(paths: Iterable<string>) {
    for (const path of paths) this.add(path);
  }

  add(path: string): void {
    const unknown: string[] = [];
    for (let entry = path; !this.#isListed.has(entry); entry = folderOf(entry)) unknown.push(entry);
    for (const entry of unknown.reverse()) {
      const folder = folderOf(entry);
      const isListed = this.has(folder) && isWorthEntering(entry);
      this.#isListed.set(entry, isListed);
      if (!isListed) continue;
      addTo(this.#children, folder, entry);
      addTo(this.#byName, nameOf(entry).toLowerCase(), entry);
    }
  }

  has(entry: string): boolean {
    return this.#isListed.get(entry) === true;
  }

  named(name: string): readonly string[] {
    return this.#byName.get(name.toLowerCase()) ?? [];
  }

  inside(folder: string): readonly string[] {
    return this.#children.get(folder) ?? [];
  }

  /** The entries at any depth below a folder. */
  *below(folder: string): Iterable<string> {
    const waiting = [folder];
    for (let next = waiting.pop(); next !== undefined; next = waiting.pop())
      for (const child of this.#children.get(next) ?? []) {
        yield child;
        waiting.push(child);
      }
  }
}

/** What a snapshot needs of the `Mainline` that makes it. */
interface Versions {
  readonly git: Git;
  paths(): PathIndex;
  blobAt(path: string, age: number): string | undefined;
  changesRead(
    path: string,
  ): readonly { readonly age: number; readonly before?: string | undefined; readonly after?: string | undefined }[];
}

const textsById = memoize((_: Versions) => new Map<string, string | undefined>());

/** The project at one commit. */
export class Snapshot implements FileTree {
  readonly age: number;
  readonly files: () => readonly string[] = once(() =>
    [...this.#versions.paths().below("")].filter((entry) => this.blob(entry) !== undefined).sort(),
  );
  readonly #versions: Versions;
  readonly #lacks: ((file: string) => boolean) | undefined;

  constructor(versions: Versions, age: number, lacks?: (file: string) => boolean) {
    this.#versions = versions;
    this.age = age;
    this.#lacks = lacks;
  }

  /** The same commit, as if it did not have some of its files. */
  without(lacks: (file: string) => boolean): Snapshot {
    return new Snapshot(this.#versions, this.age, lacks);
  }

  /** The id of a file's blob. */
  blob(file: string): string | undefined {
    const id = this.#versions.paths().has(file) ? this.#versions.blobAt(file, this.age) : undefined;
    return id !== undefined && this.#lacks?.(file) ? undefined : id;
  }

  has(entry: string): boolean {
    return this.blob(joinPath("", entry)) !== undefined || this.isFolder(entry);
  }

  /** The files that lie directly in a folder. */
  filesIn(folder: string): string[] {
    return this.#versions
      .paths()
      .inside(folder)
      .filter((entry) => this.blob(entry) !== undefined);
  }

  isFolder(entry: string): boolean {
    for (const inner of this.#versions.paths().below(joinPath("", entry)))
      if (this.blob(inner) !== undefined) return true;
    return false;
  }

  entriesNamed(name: string): readonly string[] {
    const named = this.#versions.paths().named(name);
    return named.filter((entry) => this.has(entry)).sort();
  }

  manifests(...names: string[]): string[] {
    return names.flatMap((name) => this.entriesNamed(name)).filter((file) => this.blob(file) !== undefined);
  }

  text(path: string): string | undefined {
    const file = joinPath("", path);
    const [id, texts] = [this.blob(file), textsById(this.#versions)];
    if (id === undefined) return undefined;
    if (!texts.has(id)) this.#read([id, ...this.#likelyNext(file)]);
    return texts.get(id);
  }

  /** Reads some files with one run of git, as they are here and as they were before their latest changes. */
  readAhead(files: readonly string[]): void {
    const versions = [...new Set(files)].flatMap((file) => {
      const changes = this.#versions.changesRead(file).slice(0, EARLIER_VERSIONS);
      return [this.blob(file), ...changes.map(({ before }) => before)];
    });
    this.#read(versions.filter((id) => id !== undefined));
  }

  #read(ids: readonly string[]): void {
    const texts = textsById(this.#versions);
    const wanted = [...new Set(ids)].filter((id) => !texts.has(id));
    const blobs = this.#versions.git.blobs(wanted);
    for (const id of wanted) {
      const bytes = blobs.get(id);
      texts.set(id, bytes && decode(bytes));
    }
  }

  #likelyNext(file: string): string[] {
    const changes = this.#versions.changesRead(file).filter(({ age }) => age <= this.age);
    const namesakes = this.#versions.paths().named(nameOf(file)).slice(0, READ_AHEAD);
    return [
      ...changes.slice(-READ_AHEAD).map(({ after }) => after),
      ...namesakes.map((other) => this.blob(other)),
    ].filter((id) => id !== undefined);
  }
}
