// MCP over stdio is one JSON-RPC message a line.
import type { Readable, Writable } from "node:stream";

const MAX_LINE_BYTES: number = 64 << 20;
const LINE_FEED = 10;
/** Enough of each end of a line to find its id in. */
const END_BYTES = 256;

export interface Line {
  /** Without the line feed. Of a line that is too long, only its two ends. */
  readonly bytes: Buffer;
  readonly isTooLong: boolean;
}

/** What a side of the conversation reads, writes, and says to a person. */
export interface Stdio {
  readonly input: Readable;
  readonly output: Writable;
  tell(message: string): void;
}

/** The lines that are not blank. The last needs no line feed. */
export async function* linesOf(input: Readable): AsyncGenerator<Line> {
  let [pieces, size]: [Buffer[], number] = [[], 0];
  const add = (piece: Buffer): void => {
    pieces.push(piece);
    size += piece.length;
    if (size <= MAX_LINE_BYTES) return;
    const all = Buffer.concat(pieces);
    pieces = [Buffer.concat([all.subarray(0, END_BYTES), all.subarray(-END_BYTES)])];
  };
  function* take(): Generator<Line> {
    const line = { bytes: Buffer.concat(pieces), isTooLong: size > MAX_LINE_BYTES };
    [pieces, size] = [[], 0];
    if (line.bytes.some((byte) => byte > 32)) yield line;
  }
  for await (const chunk of input as AsyncIterable<Buffer>) {
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end >= 0; end = chunk.indexOf(LINE_FEED, start)) {
      add(chunk.subarray(start, end));
      yield* take();
      start = end + 1;
    }
    add(chunk.subarray(start));
  }
  yield* take();
}

/** Resolves once the line is out or its reader has gone, so that a slow reader holds the writer back. */
export function sendLine(output: Writable, line: Buffer | string): Promise<void> {
  return new Promise((resolve) =>
    output.write(Buffer.concat([Buffer.from(line), Buffer.of(LINE_FEED)]), () => resolve()),
  );
}
