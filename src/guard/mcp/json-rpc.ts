// JSON-RPC over stdio, one message a line. The proxy cannot use the SDK for this, since it must forward exact bytes.

import type { Readable, Writable } from "node:stream";
import { isRecord } from "../../base/fs/data-file.ts";
import { hasUniqueKeys, tryParseJson } from "../../base/json.ts";

export type Message = Readonly<Record<string, unknown>>;
export type Id = string | number;

export const ERROR_CODES = { parse: -32700, invalid: -32600, internal: -32603 } as const;

export function isId(value: unknown): value is Id {
  return typeof value === "string" || typeof value === "number";
}

/** The messages of a line: one, or a batch. Undefined if it is anything else. */
export function messagesOf({ bytes, isTooLong }: Line): { list: Message[]; isBatch: boolean } | undefined {
  const text = isTooLong ? "" : bytes.toString();
  const value = tryParseJson(text);
  const list: unknown[] = Array.isArray(value) ? value : [value];
  return list.every(isRecord) && hasUniqueKeys(value, text) ? { list, isBatch: Array.isArray(value) } : undefined;
}

/** The id that a line which cannot be read seems to have, so that its sender need not wait for ever. */
export function likelyId({ bytes }: Line): Id | null {
  const ID = String.raw`"id"\s*:\s*(-?\d+|"[^"\\]*")`;
  const [, written = ""] =
    new RegExp(String.raw`^\s*\{[^{]*?${ID}`).exec(bytes.subarray(0, 256).toString()) ??
    new RegExp(String.raw`${ID}[^{}]*\}?\s*$`).exec(bytes.subarray(-256).toString()) ??
    [];
  const id = tryParseJson(written);
  return isId(id) ? id : null;
}

export function errorReply(id: Id | null, code: number, message: string): Message {
  return { jsonrpc: "2.0", id, error: { code, message } };
}

export function textResult(...texts: readonly string[]): { content: { type: "text"; text: string }[] } {
  return { content: texts.map((text) => ({ type: "text", text })) };
}

const MAX_LINE_BYTES: number = 64 << 20;
const LINE_FEED = 10;
/** Enough of each end of a line to find its id in. */
const END_BYTES = 256;

export interface Line {
  /** Without the line feed. Of a line that is too long, only its two ends. */
  readonly bytes: Buffer;
  readonly isTooLong: boolean;
}

/** The streams to the client, and a way to log for a person. */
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
