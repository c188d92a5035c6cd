// What git has of a vault and its logs. Git can explain why a state is an older one, but it vouches for nothing.
import { hash } from "node:crypto";
import path from "node:path";
import { readBytes } from "../../base/fs/read.ts";
import { pathWithin } from "../../base/fs/real-path.ts";
import type { VaultDir } from "../../base/fs/write-whole.ts";
import { LIMITS } from "../../base/limits.ts";
import { repositoryRootAround } from "../../repo/checkout.ts";
import { Git } from "../../repo/git.ts";
import type { TreeEntry } from "../../repo/git-entries.ts";
import { addedUnder, blobsOfFile, everyBlob } from "../../repo/path-log.ts";
import { type Checkpoint, parseCheckpoint } from "./checkpoint.ts";
import { fileDigest, linkVersion } from "./content.ts";
import { FILES, folderOfLog } from "./data-dir.ts";

/** The stage of the index that has HEAD's side of a conflict. */
export const OURS = 2;
const MAX_VERSIONS = 50;
const MAX_LOG_BYTES = 1 << 28;
/** A stash is a merge, which shows no change to a file that only its other parents have. */
const ELSEWHERE = ["--no-merges", "--all", "--reflog", "--not", "HEAD"];

const checkpointOf = (log: string): string => `.rotbench/${folderOfLog(log)}/checkpoint`;

function isBlobOf(id: string, text: string): boolean {
  return hash(id.length === 40 ? "sha1" : "sha256", `blob ${Buffer.byteLength(text)}\0${text}`) === id;
}

/** Git does not say here whether a blob is a file or a symlink's target. */
export const digestsOf = (blob: Buffer): string[] => [fileDigest(blob), linkVersion(blob).digest];

export class Tracking {
  readonly git: Git;
  readonly #prefix: string;
  #logs: { readonly time: number; readonly blobs: ReadonlyMap<string, string> } | undefined;

  private constructor(git: Git, prefix: string) {
    [this.git, this.#prefix] = [git, prefix];
  }

  /** Undefined outside git, and for a store's file, which git cannot merge. */
  static of({ root, holdsOnlyHistory }: VaultDir): Tracking | undefined {
    const top = holdsOnlyHistory ? undefined : repositoryRootAround(root);
    const git = top === undefined ? undefined : Git.at(top);
    return git && new Tracking(git, pathWithin(top ?? root, root) ?? "");
  }

  fromTop(file: string): string {
    return path.posix.join(this.#prefix, file);
  }

  /** The blob of each log's checkpoint in the index. */
  #stagedLogs(): ReadonlyMap<string, string> {
    const time = this.git.indexTime();
    if (this.#logs?.time === time) return this.#logs.blobs;
    const folder = this.fromTop(`.rotbench/${FILES.history}`);
    const blobs = [...this.git.stagedAt(folder)].flatMap(([file, id]): [string, string][] =>
      file.endsWith("/checkpoint") ? [[file.slice(folder.length + 1, -"/checkpoint".length), id]] : [],
    );
    this.#logs = { time, blobs: new Map(blobs) };
    return this.#logs.blobs;
  }

  hasLog(log: string): boolean {
    return this.#stagedLogs().has(log);
  }

  /** Whether the index has a log just as it is on disk, where `checkpoint` is undefined for one that is absent. */
  agreesOn(log: string, checkpoint: Checkpoint | undefined): boolean {
    const id = this.#stagedLogs().get(log);
    return id === undefined || checkpoint === undefined ? !id && !checkpoint : isBlobOf(id, checkpoint.text);
  }

  /** The checkpoints in the index that differ from those on disk. */
  otherCheckpoints(onDisk: (log: string) => Checkpoint | undefined): Checkpoint[] {
    const ids = [...this.#stagedLogs()].flatMap(([log, id]) => (isBlobOf(id, onDisk(log)?.text ?? "") ? [] : id));
    return [...this.git.blobs(ids).values()].flatMap((blob) => parseCheckpoint(blob.toString()) ?? []);
  }

  /** Whether a file of the history is gone, or is not as the index has it. */
  differsFromIndex(root: string): boolean {
    return [...this.git.stagedAt(this.fromTop(`.rotbench/${FILES.history}`))].some(([file, id]) => {
      const read = readBytes(path.join(root, path.posix.relative(this.#prefix, file)), MAX_LOG_BYTES);
      return read.kind !== "bytes" || !isBlobOf(id, Buffer.from(read.bytes).toString());
    });
  }

  everHadLog(log: string): boolean {
    return this.git.everHeld([this.fromTop(checkpointOf(log))]) === true;
  }

  /** The logs that any commit up to these revisions added. */
  logsUpTo(revisions: readonly string[]): Set<string> {
    const added = addedUnder(this.git, this.fromTop(`.rotbench/${FILES.history}`), revisions);
    return new Set(added.map((file) => path.posix.basename(path.posix.dirname(file))));
  }

  /** Whether a commit took away some log, along with the newest one's arrival or after it. */
  hasDroppedLog({ log, text }: Checkpoint): boolean {
    const folder = this.fromTop(`.rotbench/${FILES.history}`);
    const ids = this.hasLog(log) ? blobsOfFile(this.git, folder, ["HEAD"], MAX_VERSIONS) : [];
    return ids
      .slice(
        0,
        Math.max(
          0,
          ids.findIndex((id) => isBlobOf(id, text)),
        ),
      )
      .some((id) => /^0+$/.test(id));
  }

  /** Whether another branch or a stash has a file, and this line of commits never had it. */
  liesElsewhere(file: string): boolean {
    const had = (revisions: string[]): boolean => blobsOfFile(this.git, this.fromTop(file), revisions, 1).length > 0;
    return this.checkedOut(file) === undefined && !had(["HEAD"]) && had(ELSEWHERE);
  }

  logLiesElsewhere(log: string): boolean {
    return this.liesElsewhere(checkpointOf(log));
  }

  /** A file's content in the index. */
  checkedOut(file: string, stage: 0 | typeof OURS = 0): Buffer | undefined {
    const id = this.git.stagedAt(this.fromTop(file), stage).get(this.fromTop(file));
    return id === undefined ? undefined : this.git.blobs([id], LIMITS.noteBytes).get(id);
  }

  /** The contents that a file lately had, up to a commit. Undefined stands for its deletion. */
  pastVersions(file: string, commit: string): (Buffer | undefined)[] {
    const ids = blobsOfFile(this.git, this.fromTop(file), [commit], MAX_VERSIONS);
    const blobs = this.git.blobs(ids, LIMITS.noteBytes);
    return ids.flatMap((id) => (/^0+$/.test(id) ? [undefined] : (blobs.get(id) ?? [])));
  }

  /** Each content that any commit gave a file of the vault, by its path there. */
  everyBlob(): TreeEntry[] {
    const start = this.#prefix.length && this.#prefix.length + 1;
    return everyBlob(this.git, this.fromTop(".")).map((blob) => ({ ...blob, path: blob.path.slice(start) }));
  }

  pastDigests(file: string, commit: string): (string | undefined)[] {
    return this.pastVersions(file, commit).flatMap((blob) => (blob ? digestsOf(blob) : [undefined]));
  }
}
