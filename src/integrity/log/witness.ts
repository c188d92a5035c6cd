// A witness is a folder of checkpoints on other storage. They are only ever added, each in a file named by its log and size.

import fs from "node:fs";
import path from "node:path";
import { errorCode, ioError, RotbenchError, withIoError } from "../../base/errors.ts";
import { writeAtomic } from "../../base/fs/atomic-write.ts";
import { pathWithin, plannedRealPath } from "../../base/fs/real-path.ts";
import { type Checkpoint, MAX_CHECKPOINT_BYTES, parseCheckpoint } from "./checkpoint.ts";
import { smallText, syncFolder } from "./disk.ts";

const NAME = /^(?:[\w-]+\.)?\d+\.checkpoint$/;

export interface Witness {
  /** As the user named it. */
  readonly folder: string;
  /** The oldest first. */
  readonly checkpoints: readonly Checkpoint[];
  /** A file that should be a checkpoint, and is not. */
  readonly damaged: string | undefined;
}

/** A folder that is not there is an empty witness. `root` is the real path of the vault. */
export function readWitness(folder: string, root: string): Witness {
  if (pathWithin(root, plannedRealPath(folder)) !== undefined)
    throw new RotbenchError(`the witness ${folder} is inside the vault, and would be put back along with it`);
  try {
    const names = fs.readdirSync(folder).filter((name) => NAME.test(name));
    const read = names.map((name) => parseCheckpoint(smallText(path.join(folder, name), MAX_CHECKPOINT_BYTES) ?? ""));
    const checkpoints = read.flatMap((checkpoint) => checkpoint ?? []).sort((a, b) => a.size - b.size);
    return { folder, checkpoints, damaged: names[read.indexOf(undefined)] };
  } catch (error) {
    if (errorCode(error) === "ENOENT") return { folder, checkpoints: [], damaged: undefined };
    throw ioError("read the witness", folder, error);
  }
}

export function publish(folder: string, { log, size, text }: Checkpoint): void {
  withIoError("write to the witness", folder, () => {
    fs.mkdirSync(folder, { recursive: true });
    try {
      writeAtomic(path.join(folder, `${log && `${log}.`}${String(size).padStart(12, "0")}.checkpoint`), text, {
        exclusive: true,
      });
    } catch (error) {
      if (errorCode(error) !== "EEXIST") throw error;
    }
    syncFolder(plannedRealPath(folder));
  });
}
