import { collapseSpace } from "../../base/compare.ts";
import { maskSecrets, maskTokens } from "./mask-secrets.ts";

/** One line of at most `width` characters. Secrets and tokens are masked first, because half of one matches no rule. */
export function shorten(text: string, width = 80): string {
  return cut(maskTokens(text), width);
}

/** As `shorten`, for an id or a path, which may be random and must still be readable. */
export function shortName(name: string, width = 80): string {
  return cut(maskSecrets(name), width);
}

function cut(text: string, width: number): string {
  const line = collapseSpace(text);
  return line.length <= width ? line : `${line.slice(0, width - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

export function quote(text: string): string {
  return `"${shorten(text)}"`;
}

export function quoteName(name: string): string {
  return `"${shortName(name)}"`;
}
