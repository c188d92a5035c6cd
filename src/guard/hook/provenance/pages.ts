// The pages that a tool has fetched.
import { readPieces } from "../../../base/fs/read.ts";
import { maskTokens } from "../../../notes/masking/mask-secrets.ts";
import { stringsIn } from "../call.ts";
import type { HookEvent } from "../event.ts";
import { type Input, orNone } from "./journal.ts";
import { filterOf } from "./overlap.ts";

const MAX_PAGE_LENGTH = 1 << 18;
const MAX_URL_LENGTH = 500;
const MAX_URLS = 20;
const HIDDEN = "***";
const MARKUP = /<\/?[a-z][^<>]{0,500}>|\\[nrt]/gi;
/** Where the hosts put what the model is shown. */
const RESULT_FIELD = /^(?:result|stdout|text_?result_?for_?llm)$/i;

/** A URL without its login and fragment. Stars stand for its query, and for what may be a token in its path. */
export function publicUrl(typed: string): string | undefined {
  const text = typed.includes("://") ? typed : `http://${typed}`;
  if (!/^https?:/i.test(text) || !URL.canParse(text)) return undefined;
  const { origin, hostname, pathname, search } = new URL(text);
  if (!/^(?:[\w.-]+|\[.*\])$/.test(hostname)) return undefined;
  const plain = pathname.replace(/;[^/]*/g, HIDDEN).replace(/['()[\]]/g, escape);
  // Some secrets are known only by the host before them.
  const masked = maskTokens(origin + plain)
    .slice(origin.length)
    .replace(/\*{3,}/g, HIDDEN);
  const whole = `${origin}${masked}${search && `?${HIDDEN}`}`;
  return whole.length > MAX_URL_LENGTH ? whole.slice(0, MAX_URL_LENGTH) + HIDDEN : whole;
}

function startOf(file: string): string[] {
  let text = "";
  readPieces(file, (piece) => {
    text = piece.toString("utf8", 0, MAX_PAGE_LENGTH);
    return false;
  });
  return [text];
}

/** What came from these `addresses`: the call's result, and the `files` that it saved. */
export function pageInput({ response }: HookEvent, addresses: readonly string[], files: readonly string[]): Input[] {
  const urls = [...new Set(addresses.slice(0, MAX_URLS).flatMap((url) => publicUrl(url) ?? []))];
  if (urls.length === 0) return [];
  const shown = stringsIn(response).flatMap(({ field, text }) => (RESULT_FIELD.test(field) ? text : []));
  const text = [...shown, ...files.slice(0, MAX_URLS).flatMap((file) => orNone(() => startOf(file)))]
    .join("\n")
    .slice(0, MAX_PAGE_LENGTH);
  return [{ kind: "page", urls, filter: filterOf(text.replace(MARKUP, " ")) }];
}
