import type { Stats } from "node:fs";
import { decode, encodeLike, isDecodable } from "../../base/fs/decode.ts";
import type { Folder } from "../../base/fs/folder.ts";
import { listingWith, OverlayFolder } from "../../base/fs/overlay-folder.ts";
import type { FileBytes } from "../../base/fs/read.ts";
import { LIMITS } from "../../base/limits.ts";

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
  readonly #saved: Folder;
  readonly #opened = Date.now();

  constructor(saved: Folder, texts: ReadonlyMap<string, string>) {
    const { name, root, disk, listing } = saved;
    const isSeen = (file: string): boolean => !listing.unentered.some((folder) => file.startsWith(`${folder}/`));
    const added = [...texts.keys()].filter((file) => saved.locate(file).kind === "missing" && isSeen(file));
    super(name, undefined, { root, disk, listing: listingWith(listing, added) });
    [this.texts, this.#saved] = [texts, saved];
    for (const [file, text] of texts) this.edit(file, text);
  }

  /** This adds no file to the listing. */
  edit(file: string, text: string): void {
    if (this.locate(file).kind !== "file") return;
    const bytes = bytesToSave(text, this.#saved.read(file, LIMITS.noteBytes));
    const others = [...this.changes].filter(([other]) => other !== file);
    this.changes = new Map(bytes ? [...others, [file, bytes]] : others);
  }

  /** The size and times of the saved file would pass an edited one off as staged. */
  override stats(file: string): Stats | undefined {
    return this.ask(file, (real) => this.disk.stats(real));
  }

  override modified(file: string): number | undefined {
    return this.changes.has(this.real(file)) ? this.#opened : super.modified(file);
  }
}
