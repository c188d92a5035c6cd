import { decode } from "../../base/fs/decode.ts";
import type { Folder } from "../../base/fs/folder.ts";
import { once } from "../../base/lazy.ts";
import { isMarkdown } from "../../base/paths.ts";
import type { Version } from "../../integrity/log/content.ts";
import type { Entry } from "../../integrity/log/entry.ts";
import { versionAt } from "../../integrity/log/files.ts";
import type { History } from "../../integrity/log/history.ts";
import type { Details, Origin } from "../../integrity/log/payloads.ts";
import { entriesOf, type Integrity } from "../../vault/integrity.ts";

/** Undefined for a symlink, a binary file, and content that is not here. */
export function textOf(revision: Pick<Revision, "isDeletion" | "kind" | "path" | "bytes">): string | undefined {
  if (revision.isDeletion) return "";
  const bytes = revision.kind === "link" ? undefined : revision.bytes();
  const text = bytes && decode(bytes);
  return text?.includes("\0") && !isMarkdown(revision.path ?? "") ? undefined : text;
}

/** Whether a line is blank, a rule or a fence. */
export function isFiller(text: string): boolean {
  return /^[ \t\-=*_#>|`~:]*$/.test(text);
}

/** The share of their words that two lines have in common. */
export function likeness(a: string, b: string): number {
  const [first, second] = [a, b].map((text) => new Set(text.toLowerCase().match(/\p{Lo}|[\p{L}\p{N}]+/gu))) as [
    Set<string>,
    Set<string>,
  ];
  return (2 * [...first].filter((word) => second.has(word)).length) / (first.size + second.size || 1);
}

/** One state of a file, or an entry that is about no file. */
export interface Revision extends Omit<Details, "seq" | "derivedFrom">, Origin {
  /** Undefined for an unrecorded file on disk. */
  readonly entry: Entry | undefined;
  /** Infinity for an unrecorded file. */
  readonly batch: number;
  /** The same for all revisions of one path, even where that path is not known. */
  readonly file: string | undefined;
  readonly contentHash: string | undefined;
  readonly isDeletion: boolean;
  /** Whether the payload, which has the actor and the source, is here. */
  readonly isDetailed: boolean;
  bytes(): Buffer | undefined;
}

/** Whether a revision is a restore or a release. Those add no new content, whoever signs them. */
export function isRestoration({ entry }: Revision): boolean {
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
  const onDiskIfSame = ({ path, contentHash }: Revision): Pick<Version, "bytes"> | undefined => {
    const version = path === undefined ? undefined : versionAt(folder, path);
    return history.contentHash(version?.digest) === contentHash ? { bytes: version?.bytes } : undefined;
  };
  const revisions = [...history.steps, ...history.pending].map(({ entry, signed, mark }): Revision => {
    const details = payloads.details(entry);
    const isTrue = details?.path !== undefined && history.pathHash(details.path) === mark?.pathHash;
    const revision: Revision = {
      ...details,
      derivedFrom: details?.derivedFrom && history.numbersOf({ signed }, details.derivedFrom),
      derivedLines: details?.derivedLines?.filter(
        (_, i) => history.numbersOf({ signed }, details.derivedFrom?.slice(i, i + 1) ?? []).length > 0,
      ),
      path: isTrue ? details.path : mark && present().get(mark.pathHash),
      entry,
      batch: entry.batch,
      file: mark?.pathHash,
      contentHash: mark?.contentHash,
      isDeletion: entry.op === "delete",
      isDetailed: details !== undefined,
      bytes: () => (details ? payloads.content(entry) : onDiskIfSame(revision)?.bytes),
    };
    return revision;
  });
  return revisions.filter((revision, seq) => seq < history.steps.length || (revision.path && onDiskIfSame(revision)));
}

/** The recorded revisions, then the unrecorded changes. With no history, every file is unrecorded. */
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
