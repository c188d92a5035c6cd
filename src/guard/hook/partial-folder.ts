import fs from "node:fs";
import { DraftFolder } from "../../base/fs/draft-folder.ts";
import type { Target } from "../../base/fs/folder.ts";
import { pathWithin, realPath } from "../../base/fs/real-path.ts";
import { foldersOf, joinPath } from "../../base/paths.ts";
import { isWorthEntering } from "../../repo/tree.ts";

/** Where a layout's markers and standing orders lie, below a folder that is listed. */
const MARKERS = /(?:^|\/)(?:logseq|\.claude|\.claude\/(?:rules|memory|agent-memory[^/]*)(?:\/.+)?)$/;

/** A history has a folder for each of its logs. */
const mayHoldNotes = (folder: string): boolean =>
  isWorthEntering(folder) && !/(?:^|\/)\.rotbench\/(?:history|payloads)$/.test(folder);

/** A folder of which only a part is listed, however large it is. Any other path is looked up when it is asked for. */
export class PartialFolder extends DraftFolder {
  /** The folders that were passed over to save time. */
  readonly unlisted: ReadonlySet<string>;

  /** Lists the folders that are `wanted`, and `spare` more from the top down. */
  constructor(root: string, wanted: (folder: string) => boolean, spare: number) {
    let left = spare;
    super(root, (folder) => wanted(folder) || (mayHoldNotes(folder) && (MARKERS.test(folder) || left-- > 0)));
    const { unentered } = this.listing;
    this.unlisted = new Set(unentered.filter(mayHoldNotes));
    // Checks skip paths under an unentered folder. They need not here, since `locate` looks on the disk.
    unentered.splice(0, unentered.length, ...unentered.filter((folder) => !this.unlisted.has(folder)));
  }

  /** From now on the file holds these bytes, whether or not it exists. */
  put(file: string, bytes: Buffer): void {
    const { folders } = this.listing;
    if (!this.files.includes(file)) Object.assign(this, { files: [...this.files, file] });
    folders.push(...foldersOf(file).filter((above) => !folders.includes(above)));
    this.changes = new Map([[file, bytes]]);
  }

  override locate(file: string): Target {
    // The base class asks about its symlinks before our own fields are set.
    if (!this.unlisted) return super.locate(file);
    const clean = joinPath("", file);
    if (this.changes.has(clean)) return { kind: "file", path: clean };
    const target = super.locate(file);
    if (target.kind !== "missing" && target.kind !== "special") return target;
    if ([...this.changes.keys()].some((put) => put.startsWith(`${clean}/`))) return { kind: "folder", path: clean };
    const isUnseen = target.kind === "special" || foldersOf(clean).some((above) => this.unlisted.has(above));
    return isUnseen ? this.#onDisk(clean) : target;
  }

  #onDisk(file: string): Target {
    try {
      const real = realPath(`${this.root}/${file}`);
      const [path, stats] = [pathWithin(this.root, real), fs.statSync(real)];
      if (path === undefined) return { kind: "outside" };
      return stats.isFile() || stats.isDirectory()
        ? { kind: stats.isFile() ? "file" : "folder", path }
        : { kind: "special" };
    } catch {
      return { kind: "missing" };
    }
  }
}
