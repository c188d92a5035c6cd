import { printableJson } from "../text/escape.ts";
import { maskSecrets } from "../text/secrets/mask.ts";

/** A report as JSON, with secrets masked in every string of it. */
export function maskedJson(report: object): string {
  const masked = JSON.stringify(report, (_, value) => (typeof value === "string" ? maskSecrets(value) : value));
  return `${printableJson(JSON.parse(masked), 2)}\n`;
}
