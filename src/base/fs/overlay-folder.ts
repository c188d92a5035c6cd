import type { Stats } from "node:fs";
import { digest } from "../digest.ts";
import { foldersOf } from "../paths.ts";
import type { Disk } from "./disk.ts";
import { Folder } from "./folder.ts";
import { type Patch, patchedDisk } from "./patched-disk.ts";
import type { Listing } from "./walk.ts";

const patchOf = (bytes: Buffer): Patch => ({
  kind: "file",
  get id() {
    return digest(bytes);
  },
  bytes: () => bytes,
});

/** Keeps a symlink as the disk has it. A patch below it would otherwise make it a folder. */
const SAME_LINK: Patch = { kind: "link", id: "", bytes: () => undefined };

/** A folder whose disk is patched with `changes`, which may be set again and again. */
export class OverlayFolder extends Folder {
  readonly #unchanged: Disk = this.disk;
  #changes: ReadonlyMap<string, Buffer> = new Map();

  /** The new bytes of files, by where they really lie. To set them adds no file to the listing. */
  get changes(): ReadonlyMap<string, Buffer> {
    return this.#changes;
  }

  set changes(changes: ReadonlyMap<string, Buffer>) {
    const patches = new Map([...changes].map(([file, bytes]) => [file, patchOf(bytes)]));
    for (const link of this.listing.symlinks)
      if ([...changes.keys()].some((file) => file.startsWith(`${link}/`))) patches.set(link, SAME_LINK);
    [this.#changes, this.disk] = [changes, patchedDisk(this.root, patches, this.#unchanged)];
  }

  /** The path that symlinks lead to. */
  real(file: string): string {
    const target = this.locate(file);
    return target.kind === "file" ? target.path : file;
  }

  /** A changed file keeps its times, by which its claims are dated. */
  override stats(file: string): Stats | undefined {
    return this.ask(file, (real) => this.#unchanged.stats(real));
  }
}

/** A listing with regular files at these paths too. */
export function listingWith(listing: Listing, added: readonly string[]): Listing {
  if (added.length === 0) return listing;
  const [files, folders] = [
    new Set([...listing.files, ...added]),
    new Set([...listing.folders, ...added.flatMap(foldersOf)]),
  ];
  const symlinks = listing.symlinks.filter((link) => !files.has(link));
  return { ...listing, files: [...files], folders: [...folders], symlinks };
}

/** A folder as it would be with these files written. */
export function folderWith({ name, root, listing, disk }: Folder, files: ReadonlyMap<string, Buffer>): Folder {
  const folder = new OverlayFolder(name, undefined, { root, disk, listing: listingWith(listing, [...files.keys()]) });
  folder.changes = files;
  return folder;
}
