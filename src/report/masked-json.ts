import { printableJson } from "../base/escape.ts";
import { maskSecrets, maskTokens } from "../notes/masking/mask-secrets.ts";

/** These quote a note or a writer. The other keys hold names, and hashes of our own. */
const QUOTING = new Set(["text", "source", "sources", "action", "subject"]);

function masked(key: string, value: unknown): unknown {
  if (typeof value === "string") return QUOTING.has(key) ? maskTokens(value) : maskSecrets(value);
  return Array.isArray(value) ? value.map((item) => masked(key, item)) : value;
}

/** A report as JSON, with secrets masked in every string of it, and random tokens in all that it quotes. */
export function maskedJson(report: object): string {
  return `${printableJson(JSON.parse(JSON.stringify(report, masked)), 2)}\n`;
}
