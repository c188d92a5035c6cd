import type { Folder } from "../../base/fs/folder.ts";
import { once } from "../../base/lazy.ts";
import type { Version } from "../../integrity/log/content.ts";
import type { Entry } from "../../integrity/log/entry.ts";
import { versionAt } from "../../integrity/log/files.ts";
import type { History } from "../../integrity/log/history.ts";
import type { Details } from "../../integrity/log/payloads.ts";
import { entriesOf, type Integrity } from "../../vault/integrity.ts";

/** One state of a file, or an entry that is about no file. */
export interface Revision extends Omit<Details, "seq"> {
  /** Undefined for a file as it stands on disk, unrecorded. */
  readonly entry: Entry | undefined;
  /** What is unrecorded comes after every batch. */
  readonly batch: number;
  /** The same for all revisions of one path, even where that path is not known. */
  readonly file: string | undefined;
  readonly contentHash: string | undefined;
  readonly isDeletion: boolean;
  /** Whether the payload, which has the actor and the source, is here. */
  readonly isDetailed: boolean;
  bytes(): Buffer | undefined;
}

/** A restore or a release writes nothing new, whoever signs it. */
export function putsBack({ entry }: Revision): boolean {
  return entry?.reason === "restore" || entry?.reason === "release";
}

function onDisk(folder: Folder, path: string | undefined, more: Pick<Revision, "file"> & Partial<Revision>): Revision {
  return {
    entry: undefined,
    batch: Number.POSITIVE_INFINITY,
    path,
    contentHash: undefined,
    isDeletion: false,
    isDetailed: false,
    bytes: () => (path === undefined ? undefined : versionAt(folder, path)?.bytes),
    ...more,
  };
}

function recordedIn(folder: Folder, history: History, integrity: Integrity): Revision[] {
  const payloads = integrity.payloads();
  // A clone has no payloads, but its own files show some of the paths and contents.
  const present = once(() => new Map(entriesOf(folder).map((path) => [history.pathHash(path), path])));
  const standing = ({ path, contentHash }: Revision): Pick<Version, "bytes"> | undefined => {
    const version = path === undefined ? undefined : versionAt(folder, path);
    return history.contentHash(version?.digest) === contentHash ? { bytes: version?.bytes } : undefined;
  };
  const revisions = [...history.steps, ...history.pending].map(({ entry, mark }): Revision => {
    const details = payloads.details(entry);
    const isTrue = details?.path !== undefined && history.pathHash(details.path) === mark?.pathHash;
    const revision: Revision = {
      ...details,
      path: isTrue ? details.path : mark && present().get(mark.pathHash),
      entry,
      batch: entry.batch,
      file: mark?.pathHash,
      contentHash: mark?.contentHash,
      isDeletion: entry.op === "delete",
      isDetailed: details !== undefined,
      bytes: () => (details ? payloads.content(entry) : standing(revision)?.bytes),
    };
    return revision;
  });
  return revisions.filter((revision, seq) => seq < history.steps.length || (revision.path && standing(revision)));
}

/** What the history recorded, and then how the folder differs from it. With no history, that is every file. */
export function revisionsOf(folder: Folder, integrity: Integrity): Revision[] {
  const { history } = integrity;
  if (!history) return folder.listing.files.map((path) => onDisk(folder, path, { file: path, kind: "file" }));
  const unrecorded = integrity.changes().map(({ path, pathHash, digest, recorded }) =>
    onDisk(folder, path ?? (recorded && integrity.payloads().details(recorded.entry)?.path), {
      file: pathHash,
      contentHash: history.contentHash(digest),
      isDeletion: digest === undefined,
      kind: digest?.startsWith("link") ? "link" : "file",
    }),
  );
  return [...recordedIn(folder, history, integrity), ...unrecorded];
}
