// Hashes notes from the last one back, until it is stopped. The main thread hashes from the first one on.
import { workerData } from "node:worker_threads";
import { type Hashing, SharedVersions } from "./cache/shared-versions.ts";
import { versionOf } from "./cache/version.ts";
import { LIMITS } from "./vault/limits.ts";
import { readBytes } from "./vault/read.ts";

const { root, files, memory } = workerData as Hashing;
const versions = new SharedVersions(memory);

for (let file = files.length - 1; file >= 0; file--) {
  const read = readBytes(`${root}/${files[file]}`, LIMITS.noteBytes);
  if (read.kind === "bytes") versions.set(file, versionOf(read.bytes));
}
