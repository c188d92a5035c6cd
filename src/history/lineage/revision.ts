import { decode } from "../../base/fs/decode.ts";
import { isMarkdown } from "../../base/paths.ts";
import type { Change } from "../../integrity/log/changes.ts";
import type { Version } from "../../integrity/log/content.ts";
import type { Entry } from "../../integrity/log/entry.ts";
import type { Step } from "../../integrity/log/new-entries.ts";
import type { Origin } from "../../integrity/log/payloads.ts";
import type { Contents } from "./contents.ts";

/** One state of a file, or an entry that is about no file. */
export class Revision {
  /** Undefined for a file on disk that no entry holds. */
  readonly entry: Entry | undefined;
  /** Infinity where there is no entry. */
  readonly batch: number;
  /** The same for all revisions of one path, even where that path is not known. */
  readonly file: string | undefined;
  readonly contentHash: string | undefined;
  readonly isDeletion: boolean;
  /** Set where git merged recorded edits, or checked out an older state. */
  readonly byGit: Change["byGit"];
  /** Whether the payload, which has the next six, is here. */
  readonly isDetailed: boolean = false;
  readonly actor: string | undefined;
  readonly source: string | undefined;
  readonly action: string | undefined;
  readonly derivedFrom: readonly number[] | undefined;
  readonly derivedLines: Origin["derivedLines"];
  /** The path as the payload gives it, unchecked. An erasure must find it even where the mark is gone. */
  readonly statedPath: string | undefined;
  /** The revisions of its path that it was made from, the newest first. A merge has several. */
  readonly replaces: readonly Revision[];
  readonly #kind: Version["kind"] | undefined;
  readonly #contents: Contents;

  constructor(contents: Contents, of: Step | Change, replaces: readonly Revision[]) {
    const { history, payloads } = contents.sources;
    [this.#contents, this.replaces] = [contents, replaces];
    if (!("entry" in of)) {
      [this.batch, this.file, this.contentHash] = [Infinity, of.pathHash, history?.contentHash(of.digest)];
      [this.isDeletion, this.byGit] = [of.digest === undefined, of.byGit];
      this.#kind = of.digest?.startsWith("link") ? "link" : "file";
      if (of.path !== undefined) contents.names.set(of.pathHash, of.path);
      return;
    }
    const { entry, mark } = of;
    [this.entry, this.batch, this.file, this.contentHash] = [entry, entry.batch, mark?.pathHash, mark?.contentHash];
    this.isDeletion = entry.op === "delete";
    const details = payloads().details(entry);
    if (!details) return;
    [this.isDetailed, this.actor, this.source, this.action] = [true, details.actor, details.source, details.action];
    this.derivedFrom = details.derivedFrom && history?.numbersOf(of, details.derivedFrom);
    const isHere = (i: number): unknown => history?.numbersOf(of, details.derivedFrom?.slice(i, i + 1) ?? []).length;
    this.derivedLines = details.derivedLines?.filter((_, i) => isHere(i));
    [this.statedPath, this.#kind] = [details.path, details.kind];
  }

  get path(): string | undefined {
    return this.file === undefined ? undefined : this.#contents.pathOf(this.file);
  }

  /** Undefined for a deletion, and for content that is not here. */
  get kind(): Version["kind"] | undefined {
    return this.#kind ?? (this.isDetailed ? undefined : this.#elsewhere()?.kind);
  }

  /** The version that was at its path before, unless there was no file. */
  get old(): Revision | undefined {
    return this.replaces.find(({ isDeletion }) => !isDeletion);
  }

  /** Whether it is a restore or a release. Those add no new content, whoever signs them. */
  get isRestoration(): boolean {
    return this.entry?.reason === "restore" || this.entry?.reason === "release";
  }

  bytes(): Buffer | undefined {
    if (!this.entry && !this.byGit) return this.#contents.onDisk(this.path)?.bytes;
    return this.entry && this.isDetailed
      ? this.#contents.sources.payloads().content(this.entry)
      : this.#elsewhere()?.bytes;
  }

  /** Any bytes as text: "" for a deletion, and undefined if they are not here. */
  text(): string | undefined {
    const bytes = this.isDeletion ? Buffer.alloc(0) : this.bytes();
    return bytes && decode(bytes);
  }

  #elsewhere(): Version | undefined {
    const [contents, { file, contentHash }] = [this.#contents, this];
    if (file === undefined || contentHash === undefined) return undefined;
    const now = contents.onDisk(this.path);
    return contents.sources.history?.contentHash(now?.digest) === contentHash ? now : contents.inGit(file, contentHash);
  }
}

export type Recorded = Revision & { readonly entry: Entry };

/** Undefined for a symlink, a binary file, and content that is not here. */
export function textOf(revision: Pick<Revision, "kind" | "path" | "text">): string | undefined {
  const text = revision.kind === "link" ? undefined : revision.text();
  return text?.includes("\0") && !isMarkdown(revision.path ?? "") ? undefined : text;
}

/** Whether a line is blank, a rule or a fence. */
export function isFiller(text: string): boolean {
  return /^[ \t\-=*_#>|`~:]*$/.test(text);
}
