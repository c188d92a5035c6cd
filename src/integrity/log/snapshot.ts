// What the hook verified, kept in the state folder for its next event. It holds for as long as none of the history's
// files has changed, but by the hook's own writes. A file's size and times can only make it void.
import fs from "node:fs";
import path from "node:path";
import { errorCode, RotbenchError } from "../../base/errors.ts";
import { writeAtomic } from "../../base/fs/atomic-write.ts";
import { groupBy } from "../../base/group.ts";
import { packageVersion } from "../../base/lazy.ts";
import { heads } from "./ancestry.ts";
import { isForAnyWriter } from "./chain.ts";
import { type DataDir, FILES, folderOfLog } from "./data-dir.ts";
import { erasuresElsewhere } from "./elsewhere.ts";
import { commitment, type Entry } from "./entry.ts";
import type { History } from "./history.ts";
import type { SavedLog } from "./log.ts";
import type { Step } from "./new-entries.ts";
import { Payloads } from "./payloads.ts";
import { hasState, snapshotFolder } from "./pin.ts";

/** A session may build on a version that it read and has since replaced, so the hook's own writes keep this many. */
const MAX_RECENT = 32;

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

function stampOf({ dataDir, anchor }: History, firstFolder: string): string {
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
  return commitment(`${packageVersion()} ${anchor.key} ${stamps}`);
}

function tipToSave(history: History, pathHash: string, newest: number): Tip {
  const { steps, isForked = heads(steps, history.has).length > 1 } = history.tipOf(pathHash);
  const owners = steps.findLast(({ byOwner }) => byOwner);
  return { steps: steps.filter((step, i) => step === owners || i >= steps.length - newest), isForked };
}

export class Snapshot {
  /** Set while the state folder has the history as it is. Then no payload is altered either. */
  saved: Saved | undefined;
  readonly #folder: string;
  readonly #shards: Map<string, Map<string, Tip> | undefined> = new Map();
  #stamp = "";

  constructor({ vaultDir }: DataDir) {
    this.#folder = snapshotFolder(vaultDir.root);
  }

  /** Whether the files are other ones than at the last call. If so, `saved` is read anew. */
  hasChanged(history: History, firstFolder: string): boolean {
    const stamp = stampOf(history, firstFolder);
    if (stamp === this.#stamp) return false;
    const [hash, text = ""] = this.#read("head")?.split("\n") ?? [];
    const saved: Saved | undefined = hash === commitment(text) ? JSON.parse(text) : undefined;
    [this.#stamp, this.saved] = [stamp, saved?.stamp === stamp ? saved : undefined];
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

  /** Keeps a history that was just inspected and found sound. `written` is what this process has committed since. */
  save(history: History, written?: readonly Step[]): void {
    if ((this.saved && !written) || !hasState() || history.blank.size > 0) return;
    const logs = [...history.logs, ...history.strangers].sort((a, b) => (a.id < b.id ? -1 : 1));
    if (logs.some(({ pending, torn }) => pending.length > 0 || torn)) return;
    if (!this.saved && new Payloads(history.dataDir).faults(history.steps).length > 0) return;
    const stamp = stampOf(history, logs[0]?.folder ?? "");
    if (!written && stamp !== this.#stamp) return;
    const touched = written?.flatMap(({ mark }) => mark?.pathHash ?? []) ?? [];
    const isPlain = written?.every(({ signed }) => isForAnyWriter(signed));
    const isUpdate = this.saved && isPlain && touched.every((pathHash) => this.tipOf(pathHash));
    const shards = isUpdate ? { ...this.saved?.shards } : {};
    const files = [...groupBy(isUpdate ? touched : history.versions.keys(), shardOf)].map(([name, pathHashes]) => {
      const tips = new Map(isUpdate ? this.#shard(name) : []);
      for (const pathHash of pathHashes) tips.set(pathHash, tipToSave(history, pathHash, isUpdate ? MAX_RECENT : 1));
      const text = JSON.stringify([...tips]);
      shards[name] = commitment(text);
      return [name, text] as const;
    });
    const ends = [0, history.size - 1].flatMap((seq) => history.step(seq) ?? []);
    const saved = {
      stamp,
      logs: logs.map((log) => log.saved()),
      ends,
      coversSkillsAt: history.coversSkillsAt,
      erasuresElsewhere: erasuresElsewhere(history),
      shards,
    };
    const head = JSON.stringify(saved);
    attempt(() => {
      fs.mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      for (const [name, text] of [...files, ["head", `${commitment(head)}\n${head}`] as const])
        writeAtomic(path.join(this.#folder, name), text, { mode: 0o600, flush: false });
      // After a write, the history still builds on the shards that it has read, until its next inspection.
      if (!written) this.saved = saved;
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
