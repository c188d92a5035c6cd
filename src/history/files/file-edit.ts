import { deletion, type TextEdit } from "../../base/edits.ts";
import { ioError } from "../../base/errors.ts";
import { decode, isDecodable, UNDECODABLE_REASON } from "../../base/fs/decode.ts";
import { editBytes } from "../../base/fs/edit-bytes.ts";
import { folderWith } from "../../base/fs/overlay-folder.ts";
import { obstacleToReplacing, replaceFile } from "../../base/fs/replace-file.ts";
import type { Draft } from "../../integrity/log/batch.ts";
import { currentStep } from "../../integrity/log/changes.ts";
import { fileDigest, fileVersion } from "../../integrity/log/content.ts";
import { versionAt } from "../../integrity/log/files.ts";
import type { History } from "../../integrity/log/history.ts";
import { vouching } from "../../integrity/log/standing.ts";
import { openVault } from "../../vault/open.ts";
import type { Vault } from "../../vault/vault.ts";
import { type Cut, cutsOf, isIndex, noteOf } from "./index-cuts.ts";

export interface FileChange {
  readonly file: FileEdit;
  readonly lines: readonly { readonly line: number; readonly text: string }[];
}

/** An in-memory edit of an index or a redacted note. Nothing is written before `save`. */
export class FileEdit {
  readonly path: string;
  readonly original: Buffer;
  bytes: Buffer;
  readonly #vault: Vault;

  constructor(vault: Vault, path: string, original: Buffer) {
    [this.#vault, this.path, this.original, this.bytes] = [vault, path, original, original];
  }

  get text(): string {
    return decode(this.bytes);
  }

  get isChanged(): boolean {
    return !this.bytes.equals(this.original);
  }

  cuts(notes: ReadonlySet<string>, text: string = this.text): Cut[] {
    return cutsOf(noteOf(this.path, text), this.#vault, notes);
  }

  edit(edits: readonly TextEdit[]): void {
    const edited = editBytes(this.bytes, edits);
    if (!edited) {
      const why = isDecodable(this.bytes) ? "its line ends cannot hold the change" : UNDECODABLE_REASON;
      throw ioError("edit", this.#vault.folder.display(this.path), why);
    }
    this.bytes = edited;
  }

  /** Removes the entries for some notes. Returns the affected lines as they were. */
  drop(notes: ReadonlySet<string>): { line: number; text: string }[] {
    const { text } = this;
    const cuts = this.cuts(notes);
    if (cuts.length > 0) this.edit(cuts.flatMap(({ spans }) => spans.map(deletion)));
    return cuts.map(({ lines: { start, end } }) => ({
      line: text.slice(0, start).split("\n").length,
      text: text.slice(start, end).trimEnd(),
    }));
  }

  /** Whether the original was recorded. If not, recording our edit would also sign somebody else's. */
  wasRecorded(history: History): boolean {
    return vouching(history, this.path, fileDigest(this.original)) !== undefined;
  }

  draft(history: History): Draft {
    const local = currentStep(history.stepsOf(this.path))?.entry.local;
    return { op: "write", path: this.path, version: () => fileVersion(this.bytes), ...(local && { local }) };
  }

  requireWritable(): void {
    const obstacle = obstacleToReplacing(this.#vault.folder, this.path);
    if (obstacle) throw ioError("write", this.#vault.folder.display(this.path), obstacle);
  }

  save(): void {
    replaceFile(this.#vault.folder, this.path, this.original, this.bytes);
  }
}

/** The vault's indexes, except symlinks and those past a limit. `also` names files that used to be indexes. */
export function indexFiles(vault: Vault, also: readonly string[] = []): FileEdit[] {
  return vault.notes.flatMap((note) => {
    if (!(isIndex(vault, note.path) || also.includes(note.path)) || note.content.kind !== "text") return [];
    const version = versionAt(vault.folder, note.path);
    return version?.kind === "file" && version.bytes ? [new FileEdit(vault, note.path, version.bytes)] : [];
  });
}

/** A vault as it would be with some files restored. */
export function withFiles(vault: Vault, files: ReadonlyMap<string, Buffer>): Vault {
  const { today, signer, config, repository, integrity } = vault;
  return openVault(folderWith(vault.folder, files), {}, { today, signer, config, repository, integrity });
}
