// The little of JSON-RPC that is needed where the SDK does not read the line for us.
import { isRecord } from "../../base/fs/data-file.ts";
import { isWhole, parseJson } from "../json.ts";
import type { Line } from "./lines.ts";

export type Message = Readonly<Record<string, unknown>>;
export type Id = string | number;

export const ERROR_CODES = { parse: -32700, invalid: -32600, internal: -32603 } as const;

export function isId(value: unknown): value is Id {
  return typeof value === "string" || typeof value === "number";
}

/** The messages of a line: one, or a batch. Undefined if it is anything else. */
export function messagesOf({ bytes, isTooLong }: Line): { list: Message[]; isBatch: boolean } | undefined {
  const text = isTooLong ? "" : bytes.toString();
  const value = parseJson(text);
  const list: unknown[] = Array.isArray(value) ? value : [value];
  return list.every(isRecord) && isWhole(value, text) ? { list, isBatch: Array.isArray(value) } : undefined;
}

/** The id that a line which cannot be read seems to have, so that its sender need not wait for ever. */
export function likelyId({ bytes }: Line): Id | null {
  const ID = String.raw`"id"\s*:\s*(-?\d+|"[^"\\]*")`;
  const [, written = ""] =
    new RegExp(String.raw`^\s*\{[^{]*?${ID}`).exec(bytes.subarray(0, 256).toString()) ??
    new RegExp(String.raw`${ID}[^{}]*\}?\s*$`).exec(bytes.subarray(-256).toString()) ??
    [];
  const id = parseJson(written);
  return isId(id) ? id : null;
}

export function errorReply(id: Id | null, code: number, message: string): Message {
  return { jsonrpc: "2.0", id, error: { code, message } };
}

export function textResult(...texts: readonly string[]): { content: { type: "text"; text: string }[] } {
  return { content: texts.map((text) => ({ type: "text", text })) };
}
