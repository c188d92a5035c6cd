import { blankOut, type Span } from "../../base/span.ts";
import { findSecrets, lintSecrets, type Secret } from "./secrets.ts";
import { findTokens } from "./tokens.ts";

/** A mask is as long as what it hides, so that columns still hold. */
export const MASK = "*";

export function secretParts(secrets: readonly Secret[]): Span[] {
  return secrets.map(({ body, end }) => ({ start: body, end }));
}

/** The text with every credential in it overwritten. Call it before cutting the text: half a token matches no rule. */
export function maskSecrets(text: string): string {
  return overwritten(text, findSecrets(text));
}

/** For text that is only hashed. Baselines store the hash, so what is masked here must not grow with our rules. */
export function maskForIdentity(text: string): string {
  return overwritten(text, lintSecrets(text));
}

function overwritten(text: string, secrets: readonly Secret[]): string {
  return secrets.length === 0 ? text : blankOut(text, { start: 0, end: text.length }, secretParts(secrets), MASK);
}

/** The id of a record, or that of a session as the hook records it, before any pages. */
const OWN_ID = /^(?:[A-Za-z ]+ session )?[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}(?=$|: https?:)/i;
const REST_OF_NOTE_PATH = /^[\w.-]*(?:\/.*)?\.(?:md|markdown)$/i;
const MAX_PATH_LENGTH = 1024;

/**
 * For text that is shown: credentials are overwritten, and so is every long random token. One in the name of a note or
 * of a record stays, since the reader must be able to find that.
 */
export function maskTokens(text: string): string {
  const masked = maskSecrets(text);
  const id = OWN_ID.exec(masked)?.[0] ?? "";
  const mayBePath = masked.length <= MAX_PATH_LENGTH && !/:\/\/|[?=]/.test(masked);
  const tokens = findTokens(masked).filter(
    ({ end }) => end > id.length && !(mayBePath && REST_OF_NOTE_PATH.test(masked.slice(end))),
  );
  return blankOut(masked, { start: 0, end: masked.length }, tokens, MASK);
}
