import type { Stats } from "node:fs";
import { decode, encodeLike, isDecodable } from "../../base/fs/decode.ts";
import type { Folder } from "../../base/fs/folder.ts";
import { OverlayFolder } from "../../base/fs/overlay-folder.ts";
import type { FileBytes } from "../../base/fs/read.ts";
import type { Listing } from "../../base/fs/walk.ts";
import { LIMITS } from "../../base/limits.ts";
import { folderOf } from "../../base/paths.ts";

function withFiles(disk: Folder, files: Iterable<string>): Listing {
  const { listing } = disk;
  const isSeen = (file: string): boolean => !listing.unentered.some((folder) => file.startsWith(`${folder}/`));
  const added = [...files].filter((file) => disk.locate(file).kind === "missing" && isSeen(file));
  const folders = new Set(listing.folders);
  for (const file of added) for (let above = folderOf(file); above !== ""; above = folderOf(above)) folders.add(above);
  return { ...listing, files: [...listing.files, ...added], folders: [...folders] };
}

const asciiOf = (text: string): string => text.replace(/[^\0-\x7f]+/g, "");

/** The bytes that saving would write, or undefined if the file says that already. Editors hide a file's encoding. */
function bytesToSave(text: string, saved: FileBytes): Buffer | undefined {
  const bytes = Buffer.from(text);
  if (saved.kind !== "bytes") return bytes;
  const [before, after] = [decode(saved.bytes), decode(bytes)];
  // The editor has guessed an old encoding, where an agent sees U+FFFD.
  if (!isDecodable(saved.bytes)) return asciiOf(before) === asciiOf(after) ? undefined : bytes;
  return before === after ? undefined : encodeLike(text.replace(/^\ufeff+/, ""), saved.bytes);
}

/** A folder as it would be if an editor saved its buffers, of which some may have no file yet. */
export class EditedFolder extends OverlayFolder {
  /** The buffers as they were at first, by the path at which each file really lies. */
  readonly texts: ReadonlyMap<string, string>;
  readonly #disk: Folder;
  readonly #opened = Date.now();

  constructor(disk: Folder, texts: ReadonlyMap<string, string>) {
    super(disk.name, undefined, { root: disk.root, listing: withFiles(disk, texts.keys()) });
    [this.texts, this.#disk] = [texts, disk];
    for (const [file, text] of texts) this.edit(file, text);
  }

  /** This adds no file to the listing. */
  edit(file: string, text: string): void {
    if (this.locate(file).kind !== "file") return;
    const bytes = bytesToSave(text, this.#disk.read(file, LIMITS.noteBytes));
    const others = [...this.changes].filter(([other]) => other !== file);
    this.changes = new Map(bytes ? [...others, [file, bytes]] : others);
  }

  /** Unlike the base class, it keeps no copy of what the disk holds, and a history sees the changed bytes. */
  override read(file: string, maxBytes: number): FileBytes {
    const bytes = this.changes.get(this.real(file));
    const changed: FileBytes | undefined =
      bytes && (bytes.length > maxBytes ? { kind: "too-large" } : { kind: "bytes", bytes });
    const read = changed ?? this.#disk.read(file, maxBytes);
    for (const see of this.onRead) see(file, read);
    return read;
  }

  override stream(file: string, consume: (piece: Buffer) => void): boolean {
    const bytes = this.changes.get(this.real(file));
    if (bytes) consume(bytes);
    return bytes !== undefined || this.#disk.stream(file, consume);
  }

  /** Size and time are how a change from HEAD is told. */
  override stats(file: string): Stats | undefined {
    const [stats, bytes] = [super.stats(file), this.changes.get(this.real(file))];
    return stats && bytes ? Object.assign(stats, { size: bytes.length, mtimeMs: this.#opened }) : stats;
  }

  override modified(file: string): number | undefined {
    return this.changes.has(this.real(file)) ? this.#opened : super.modified(file);
  }
}
