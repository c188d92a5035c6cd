// Reads many blobs with few runs of `git cat-file`.

/** Starting git costs more than reading a few small blobs, so these are tried without first asking their sizes. */
const FEW_BLOBS = 400;
const FEW_BLOBS_BYTES = 1 << 23;
const BATCH_BYTES = 1 << 26;

/** What `git cat-file` prints for these ids. Undefined if it failed, or needed more than `maxBytes`. */
type CatFile = (mode: "--batch" | "--batch-check", ids: readonly string[], maxBytes?: number) => Buffer | undefined;

function* blobsIn(output: Buffer | undefined, maxBytes: number): Iterable<[id: string, bytes: Buffer]> {
  for (let offset = 0; output && offset < output.length; ) {
    const start = output.indexOf("\n", offset) + 1 || output.length;
    const [id = "", type, size] = output.toString("latin1", offset, start - 1).split(" ");
    // An object that the clone lacks has no size, and nothing after its line.
    offset = size === undefined ? start : start + Number(size) + 1;
    if (type === "blob" && Number(size) <= maxBytes) yield [id, output.subarray(start, offset - 1)];
  }
}

/** The blobs that are small enough, in batches of about `BATCH_BYTES`. */
function* batches(sizes: Buffer | undefined, maxBytes: number): Iterable<string[]> {
  let [batch, bytes]: [string[], number] = [[], 0];
  for (const [, id = "", size] of sizes?.toString().matchAll(/^(\w+) blob (\d+)$/gm) ?? []) {
    if (Number(size) > maxBytes) continue;
    batch.push(id);
    bytes += Number(size);
    if (bytes <= BATCH_BYTES) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

/** By id, less those of more than `maxBytes`. */
export function readBlobs(catFile: CatFile, ids: readonly string[], maxBytes: number): Map<string, Buffer> {
  if (ids.length === 0) return new Map();
  const few = ids.length <= FEW_BLOBS ? catFile("--batch", ids, FEW_BLOBS_BYTES) : undefined;
  const outputs = few
    ? [few]
    : [...batches(catFile("--batch-check", ids), maxBytes)].map((batch) => catFile("--batch", batch));
  return new Map(outputs.flatMap((output) => [...blobsIn(output, maxBytes)]));
}
