import type fs from "node:fs";
import path from "node:path";
import { sortByCodePoint } from "../compare.ts";
import { ioError, unlessRefused } from "../errors.ts";
import { foldersOf, joinPath, nameOf } from "../paths.ts";
import { type Disk, REAL_DISK } from "./disk.ts";
import { type FileBytes, readBytes } from "./read.ts";
import { pathWithin, realFolder } from "./real-path.ts";
import { type Listing, walk } from "./walk.ts";

/** What a path leads to. For a file or folder, `path` is where it really lies. */
export type Target =
  { readonly kind: "file" | "folder"; readonly path: string } | { readonly kind: "outside" | "special" | "missing" };

/** A folder on disk. Every read of a vault goes through here, and none leaves the folder. */
export class Folder {
  /** The folder as the user named it. */
  readonly name: string;
  readonly root: string;
  disk: Disk;
  readonly listing: Listing;
  /** Regular files, and symlinks to those inside the folder, in code-point order. */
  readonly files: readonly string[];
  /** The files that were skipped, and why. */
  readonly skipped: Map<string, string> = new Map();
  /** Listeners, called for every file that is read whole. */
  readonly onRead: ((file: string, read: FileBytes) => void)[] = [];
  readonly #regular: ReadonlySet<string>;
  readonly #folders: ReadonlySet<string>;
  readonly #symlinks: Map<string, Target> = new Map();

  /** A `given` listing replaces the walk, for a folder that is on no disk. */
  constructor(
    name: string,
    enters: (folder: string) => boolean = (folder) => nameOf(folder) !== ".git",
    given?: { readonly root?: string; readonly listing?: Listing; readonly disk?: Disk },
  ) {
    this.name = name;
    this.root = given?.root ?? realFolder(name);
    this.disk = given?.disk ?? REAL_DISK;
    this.listing = given?.listing ?? walk(this.root, enters, this.disk);
    this.requireListed((folder) => folder === "");
    this.#regular = new Set(this.listing.files);
    this.#folders = new Set(["", ...this.listing.folders]);
    for (const link of this.listing.symlinks) this.#symlinks.set(link, this.#follow(link));
    const linkedFiles = this.listing.symlinks.filter((link) => this.locate(link).kind === "file");
    this.files = sortByCodePoint(this.listing.files.concat(linkedFiles));
  }

  /** Throws if a folder that `matters` could not be listed: an unseen note must never pass. */
  requireListed(matters: (folder: string) => boolean): void {
    for (const [folder, error] of this.listing.unreadable) {
      if (matters(folder)) throw ioError("read", this.display(folder), error);
    }
  }

  /** A path as the user would type it. */
  display(file: string): string {
    return path.join(this.name, file);
  }

  /** Names are matched exactly, so the answer is the same on a disk that ignores case. */
  locate(file: string): Target {
    if (this.#regular.has(file)) return { kind: "file", path: file };
    const clean = joinPath("", file);
    if (this.#regular.has(clean)) return { kind: "file", path: clean };
    if (this.#folders.has(clean)) return { kind: "folder", path: clean };
    if (clean === ".." || clean.startsWith("../")) {
      const inside = pathWithin(this.root, path.join(this.root, clean));
      return inside === undefined ? { kind: "outside" } : this.locate(inside);
    }
    const link = this.#symlinks.get(clean);
    if (link) return link;
    if (!this.#behindSymlink(clean)) return { kind: this.listing.special.includes(clean) ? "special" : "missing" };
    return this.#follow(clean);
  }

  read(file: string, maxBytes: number): FileBytes {
    const read = this.#open(file, (real) => {
      const result = readBytes(real, maxBytes, this.disk.readPieces);
      return result.kind === "absent" ? undefined : result;
    }) ?? { kind: "absent" };
    for (const see of this.onRead) see(file, read);
    return read;
  }

  /** When a file was last written, in milliseconds. */
  modified(file: string): number | undefined {
    return this.stats(file)?.mtimeMs;
  }

  /** Undefined for a file that is not on disk. */
  stats(file: string): fs.Stats | undefined {
    return this.ask(file, (real) => this.disk.stats(real));
  }

  version(file: string): ReturnType<Disk["version"]> {
    return this.ask(file, (real) => this.disk.version(real));
  }

  protected ask<T>(file: string, ask: (real: string) => T): T | undefined {
    const target = this.locate(file);
    return target.kind === "file" ? unlessRefused(() => ask(`${this.root}/${target.path}`)) : undefined;
  }

  /** Hands over a file of any size in pieces, each valid only during the call. Returns false if the file is absent. */
  stream(file: string, consume: (piece: Buffer) => void): boolean {
    const each = (piece: Buffer): true => {
      consume(piece);
      return true;
    };
    return this.#open(file, (real) => this.disk.readPieces(real, each) || undefined) ?? false;
  }

  #open<T>(file: string, read: (real: string) => T | undefined): T | undefined {
    const target = this.locate(file);
    if (target.kind !== "file") return undefined;
    try {
      const result = read(`${this.root}/${target.path}`);
      if (result === undefined) this.skipped.set(file, "it vanished during the run");
      return result;
    } catch (error) {
      throw ioError("read", this.display(file), error);
    }
  }

  #behindSymlink(file: string): boolean {
    if (this.#symlinks.size === 0 || file.length > 4096) return false;
    return foldersOf(file).some((above) => this.#symlinks.has(above));
  }

  #follow(file: string): Target {
    let inside: string | undefined;
    try {
      inside = pathWithin(this.root, this.disk.realPath(path.join(this.root, file)));
    } catch {
      return { kind: "missing" };
    }
    if (inside === undefined) return { kind: "outside" };
    if (this.#regular.has(inside)) return { kind: "file", path: inside };
    return this.#folders.has(inside) ? { kind: "folder", path: inside } : { kind: "special" };
  }
}
