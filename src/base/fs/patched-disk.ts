// The disk as it would be with some files added, replaced or removed. Nothing is written.
import fs from "node:fs";
import path from "node:path";
import { addTo } from "../group.ts";
import { folderOf, nameOf } from "../paths.ts";
import { type Disk, type Entry, existsOn, REAL_DISK } from "./disk.ts";
import { nameFromBytes, pathBytes } from "./file-names.ts";
import { pathWithin } from "./real-path.ts";

type Kind = "file" | "folder" | "link";

/** What stands at a path in place of what the disk has. A link's bytes are its target. */
export interface Patch {
  readonly kind: Kind;
  /** It changes with the content. */
  readonly id: string;
  bytes(): Buffer | undefined;
}

const MAX_HOPS = 40;

function entryOf(name: string, kind: Kind): Entry {
  return {
    name,
    isFile: () => kind === "file",
    isDirectory: () => kind === "folder",
    isSymbolicLink: () => kind === "link",
  };
}

const missing = (file: string): Error => Object.assign(new Error(`no such file: ${file}`), { code: "ENOENT" });

class PatchedDisk implements Disk {
  readonly #top: string;
  readonly #under: Disk;
  readonly #patches: ReadonlyMap<string, Patch | undefined>;
  /** For each folder that has a patch below it, the entries that are patched or lead to one. */
  readonly #touched: Map<string, string[]> = new Map();
  readonly #listings: Map<string, ReadonlyMap<string, Entry>> = new Map();

  constructor(top: string, patches: ReadonlyMap<string, Patch | undefined>, under: Disk) {
    [this.#top, this.#patches, this.#under] = [top, patches, under];
    const seen = new Set([""]);
    for (const file of patches.keys())
      for (let entry = file; !seen.has(entry); entry = folderOf(entry)) {
        seen.add(entry);
        addTo(this.#touched, folderOf(entry), entry);
      }
  }

  entries(folder: string): readonly Entry[] {
    const inner = pathWithin(this.#top, folder);
    return inner === undefined ? this.#under.entries(folder) : [...this.#listing(inner).values()];
  }

  realPath(file: string): string {
    const root = file.startsWith(this.#top + path.sep) ? this.#top : path.parse(file).root;
    const parts = file.slice(root.length).split(/[\\/]/).filter(Boolean);
    let [real, hops] = [root, 0];
    for (let part = parts.shift(); part !== undefined; part = parts.shift()) {
      const next = path.join(real, part);
      const inner = pathWithin(this.#top, next);
      const entry = inner ? this.#entry(inner) : fs.lstatSync(pathBytes(next));
      if (!entry || hops > MAX_HOPS) throw missing(file);
      if (entry.isSymbolicLink()) {
        const target = nameFromBytes(this.linkTarget(next));
        const start = path.parse(target).root;
        parts.unshift(...target.slice(start.length).split(/[\\/]/));
        [real, hops] = [start || real, hops + 1];
      } else real = next;
    }
    return real;
  }

  linkTarget(file: string): Buffer {
    return this.#patches.get(pathWithin(this.#top, file) ?? "")?.bytes() ?? this.#under.linkTarget(file);
  }

  kind(file: string): "file" | "folder" | undefined {
    const real = this.realPath(file);
    const inner = pathWithin(this.#top, real);
    if (!inner) return this.#under.kind(real);
    const entry = this.#entry(inner);
    return entry?.isFile() ? "file" : entry?.isDirectory() ? "folder" : undefined;
  }

  stats(file: string): fs.Stats | undefined {
    return this.#patches.has(pathWithin(this.#top, file) ?? "") ? undefined : this.#under.stats(file);
  }

  version(file: string): ReturnType<Disk["version"]> {
    const patch = this.#patches.get(pathWithin(this.#top, file) ?? "");
    return patch ? { size: 0, stamp: patch.id } : this.#under.version(file);
  }

  readNamed(file: string): Buffer {
    if (fs.statSync(file, { throwIfNoEntry: false })?.isFIFO()) return this.#under.readNamed(file);
    const real = this.realPath(path.resolve(file));
    return this.#patches.get(pathWithin(this.#top, real) ?? "")?.bytes() ?? this.#under.readNamed(real);
  }

  readonly readPieces: Disk["readPieces"] = (file, consume, from = 0) => {
    const inner = pathWithin(this.#top, file) ?? "";
    if (!this.#patches.has(inner)) return this.#under.readPieces(file, consume, from);
    const bytes = this.#patches.get(inner)?.bytes();
    if (bytes) consume(bytes.subarray(from), true);
    return bytes !== undefined;
  };

  #entry(file: string): Entry | undefined {
    return this.#listing(folderOf(file)).get(nameOf(file));
  }

  #listing(folder: string): ReadonlyMap<string, Entry> {
    const known = this.#listings.get(folder);
    if (known) return known;
    const listing = new Map(this.#onDisk(folder).map((entry) => [entry.name, entry]));
    for (const file of this.#touched.get(folder) ?? []) {
      const name = nameOf(file);
      // Git knows a folder only by its files, so one that has lost them all is gone.
      const hasFiles = this.#touched.has(file) && this.#listing(file).size > 0;
      const kind = this.#patches.get(file)?.kind ?? (hasFiles ? "folder" : undefined);
      if (kind) listing.set(name, entryOf(name, kind));
      else if (this.#patches.has(file) || listing.get(name)?.isDirectory()) listing.delete(name);
    }
    this.#listings.set(folder, listing);
    return listing;
  }

  /** The disk may have a symlink where the patches have a folder, and what that leads to is not in the folder. */
  #onDisk(folder: string): readonly Entry[] {
    const real = path.join(this.#top, folder);
    const isThere = existsOn(this.#under, real) && this.#under.realPath(real) === real;
    return isThere && this.#under.kind(real) === "folder" ? this.#under.entries(real) : [];
  }
}

/** The paths of `patches` start at the real folder `top`. One with no value is removed. */
export function patchedDisk(
  top: string,
  patches: ReadonlyMap<string, Patch | undefined>,
  under: Disk = REAL_DISK,
): Disk {
  return patches.size === 0 ? under : new PatchedDisk(top, patches, under);
}
