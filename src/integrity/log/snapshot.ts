// What the hook verified, kept in the state folder for its next event. It holds for as long as none of the history's
// files has changed, but by the hook's own writes. A file's size and times can only make it void.
import fs from "node:fs";
import path from "node:path";
import { errorCode, RotbenchError } from "../../base/errors.ts";
import { writeAtomic } from "../../base/fs/atomic-write.ts";
import { groupBy } from "../../base/group.ts";
import { packageVersion } from "../../base/lazy.ts";
import { type DataDir, FILES, folderOfLog } from "./data-dir.ts";
import { commitment, type Entry } from "./entry.ts";
import type { SavedLog } from "./log.ts";
import type { Step } from "./new-entries.ts";
import { snapshotFolder } from "./pin.ts";

/** The steps that decide how a file stands: an owner's newest, and the newest of all. */
export interface Tip {
  readonly steps: readonly Step[];
  /** False if the newest is known to follow all the others, which it may not after a merge. */
  readonly isForked?: boolean;
}

export interface Saved {
  readonly stamp: string;
  readonly logs: readonly SavedLog[];
  /** The first step and the last. */
  readonly ends: readonly Step[];
  readonly coversSkillsAt: number | undefined;
  readonly erasuresElsewhere: readonly Entry[];
  /** The hash of each shard, by its name. A shard has the tips of the files whose path hashes start alike. */
  readonly shards: Readonly<Record<string, string>>;
}

const shardOf = (pathHash: string): string => Buffer.from(pathHash, "base64url").toString("hex", 0, 1);

/** A file that cannot be read or written only costs a whole verification. */
function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch (error) {
    if (errorCode(error) === undefined && !(error instanceof RotbenchError)) throw error;
    return undefined;
  }
}

/** `owner` is the key that the history is held to, which decides whose logs count. */
export function stampOf(dataDir: DataDir, owner: string | undefined, firstFolder: string): string {
  const ids = new Set(dataDir.logsIn(FILES.history));
  const elsewhere = attempt(() => dataDir.logsIn(FILES.setAside))?.filter((id) => !ids.has(id)) ?? [];
  const folders = [
    firstFolder,
    ...[...ids].map((id) => folderOfLog(id)),
    ...elsewhere.map((id) => folderOfLog(id, FILES.setAside)),
  ];
  const files = folders.flatMap((folder) => ["log.jsonl", "marks", "checkpoint"].map((name) => `${folder}/${name}`));
  const stamps = [FILES.pack, ...files].map((file) => {
    const stats = attempt(() => fs.lstatSync(dataDir.real(file)));
    return `${file} ${stats?.ino} ${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}`;
  });
  return commitment(`${packageVersion()} ${owner} ${stamps}`);
}

export class Snapshot {
  /** Set while the state folder has the history as it is. Then no payload is altered either. */
  saved: Saved | undefined;
  /** That of the files when the history last read them. */
  stamp = "";
  readonly #folder: string;
  readonly #shards: Map<string, Map<string, Tip> | undefined> = new Map();

  constructor({ vaultDir }: DataDir) {
    this.#folder = snapshotFolder(vaultDir.root);
  }

  /** Whether the files are other ones than at the last call. If so, `saved` is read anew. */
  hasChanged(stamp: string): boolean {
    if (stamp === this.stamp) return false;
    const [hash, text = ""] = this.#read("head")?.split("\n") ?? [];
    const saved: Saved | undefined = hash === commitment(text) ? JSON.parse(text) : undefined;
    [this.stamp, this.saved] = [stamp, saved?.stamp === stamp ? saved : undefined];
    this.#shards.clear();
    return true;
  }

  /** Undefined, here and in `pathHashes`, if a shard is damaged or another process has replaced it. */
  tipOf(pathHash: string): Tip | undefined {
    const shard = this.#shard(shardOf(pathHash));
    return shard && (shard.get(pathHash) ?? { steps: [], isForked: false });
  }

  pathHashes(): string[] | undefined {
    const shards = Object.keys(this.saved?.shards ?? {}).map((name) => this.#shard(name));
    return shards.every((shard) => shard !== undefined) ? shards.flatMap((shard) => [...shard.keys()]) : undefined;
  }

  /** Whether every one of these files has a sound shard, so that `write` can build on them. */
  canUpdate(pathHashes: readonly string[]): boolean {
    return this.saved !== undefined && pathHashes.every((pathHash) => this.tipOf(pathHash));
  }

  /** With `isUpdate`, the `tips` are added to those that are saved. Undefined if it could not be written. */
  write(state: Omit<Saved, "shards">, tips: readonly [string, Tip][], isUpdate: boolean): Saved | undefined {
    const shards = isUpdate ? { ...this.saved?.shards } : {};
    const files = [...groupBy(tips, ([pathHash]) => shardOf(pathHash))].map(([name, own]) => {
      const text = JSON.stringify([...new Map([...((isUpdate && this.#shard(name)) || []), ...own])]);
      shards[name] = commitment(text);
      return [name, text] as const;
    });
    const head = JSON.stringify({ ...state, shards });
    return attempt(() => {
      fs.mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      for (const [name, text] of [...files, ["head", `${commitment(head)}\n${head}`] as const])
        writeAtomic(path.join(this.#folder, name), text, { mode: 0o600, flush: false });
      return { ...state, shards };
    });
  }

  #read(name: string): string | undefined {
    return attempt(() => fs.readFileSync(path.join(this.#folder, name), "utf8"));
  }

  #shard(name: string): Map<string, Tip> | undefined {
    if (this.#shards.has(name)) return this.#shards.get(name);
    const hash = this.saved?.shards[name];
    const text = hash === undefined ? "[]" : (this.#read(name) ?? "");
    const isSound = hash === undefined || hash === commitment(text);
    if (!isSound) attempt(() => fs.unlinkSync(path.join(this.#folder, "head")));
    return this.#shards.set(name, isSound ? new Map(JSON.parse(text)) : undefined).get(name);
  }
}
