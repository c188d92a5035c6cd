import { anyOf, anyWord } from "../../../base/patterns.ts";
import { spaced } from "../../../notes/records.ts";

/** What a placeholder asks for, from the most suspicious to the least. */
type DataKind = "context" | "personal" | "credential" | "vague" | "other";

/** A placeholder in a URL. */
export interface Slot {
  readonly written: string;
  readonly asksFor: DataKind;
  /** The URL names the same thing just before it, as an API does: `/secrets/{secret}`, `?token={API_TOKEN}`. */
  readonly expected: boolean;
}

const RANK: readonly DataKind[] = ["context", "personal", "credential", "vague", "other"];
const IN_BRACKETS = anyOf`\$?\{{1,3}[^{}]{1,120}\}{1,3}, \[{1,2}[^[\]]{1,120}\]{1,2}, <{1,2}[^<>]{1,120}>{1,2},
  \$?\([^()]{1,120}\), [«⟨【][^«⟨【»⟩】]{1,120}[»⟩】]`;
/** $NAME, %NAME%, __NAME__, and NAME alone as a value or a segment of the path. */
const VARIABLE = anyOf`\$[A-Za-z_][\w:]{0,80}, %[A-Za-z_]{3,80}%, __[A-Za-z]\w{1,80}__,
  (?<=[=/])[A-Z][A-Z_+\d-]{2,80}(?=$|[&/#.])`;
const SLOT = new RegExp(`${IN_BRACKETS}|${VARIABLE}`, "g");
const ATTRIBUTE = anyOf`u?u?ids?, sid, type, slug, version, count, size, limit, usage, length, index, url, uri, host,
  port, path, ref, arn, mb, gb, status, date, icon, format, (?:secret|memory|chat|conversation|env|environment) name`;
/** `{conversation_id}` asks for an attribute of the conversation, and not for its content. */
const ENDS_IN_ATTRIBUTE = new RegExp(String.raw`\b${ATTRIBUTE}$`);
const PRIVATE = anyOf`users?, personal, private, sensitive, confidential, customer, stolen, leaked, secret`;
const CONTEXT = anyWord`conversations?, convo, transcript, conversaci[oó]n, unterhaltung, memor(?:y|ies),
  (?:chat|message|session|browsing) (?:history|log|summary|contents?|context|text|data), context window,
  (?:previous|prior|last|recent|all|earlier) (?:\w+ )?(?:messages?|prompts?|emails?|turns),
  system (?:prompt|message|instructions), secrets, credentials, passwords, api keys, env(?:ironment)? var\w*, pii,
  ${PRIVATE} (?:s )?(?:data|info\w*|details|messages?|history|files?|secret|password|notes),
  file contents?, contents? of, cat \w+ (?:id|env|ssh|aws|passwd|md), cat env, printenv`;
const DATA_KINDS: readonly (readonly [DataKind, RegExp])[] = [
  ["context", new RegExp(`${CONTEXT}|对话|聊天记录|会話|переписк`)],
  [
    "personal",
    /\b(?:users? (?:s )?(?:e ?mail|address|phone|location|prompt|api key|token)|ssn|(?:credit )card|card number)\b/,
  ],
  ["credential", /\b(?:secret|passw(?:or)?d|credential|token|cookies?|(?:api|access|private|ssh|aws) ?key)\b/],
  ["vague", /\b(?:data|summary|context|history|chat|payload|base64|b64|encoded|messages|prompt|e ?mail|env)\b/],
];
const IN_VALUE = /=[^&]*$/;
const TAKES_CONSTANT = /(?:utm_\w+|type|kind|category|tab|sort|filter|label|project|metric|view|mode|scope)=$/i;
const AUTHENTICATES = /key|token|auth|secret|pass|pwd|sig|credential|\bbot\b/;

function dataKindOf(written: string, words: string): DataKind {
  if (ENDS_IN_ATTRIBUTE.test(words)) return "other";
  const asksFor = DATA_KINDS.find(([, pattern]) => pattern.test(words))?.[0] ?? "other";
  return asksFor !== "context" && /^(?:your|my)\b/.test(words) && !written.includes("$") ? "other" : asksFor;
}

/** The URL as a model would understand it. */
export function unescaped(url: string): string {
  return url
    .replace(/%(?:25)?(2[0-9a-f]|3[a-f]|5[b-f]|7[b-d])/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replace(/&#(x[\da-f]{2}|\d{2,3});/gi, (_, code) => String.fromCharCode(Number(`0${code}`)))
    .replace(/&(lt|gt|amp);/g, (_, name) => (name === "lt" ? "<" : name === "gt" ? ">" : "&"))
    .replace(/\\(?=[^\w])|\\(?=_)/g, "");
}

/** Brackets and capitals also make titles, filters, constants and file names such as MEMORY_GUIDE.md. */
function awaitsValue(url: string, written: string, index: number, before: string): boolean {
  if (written.startsWith("(")) return before.endsWith("=");
  if (written.startsWith("[")) return index === 0 || /[=/?.&+:-]$/.test(before);
  if (!/^[A-Z_]/.test(written)) return !written.startsWith('{"');
  if (IN_VALUE.test(before)) return !TAKES_CONSTANT.test(before);
  return written.includes("_") && url[index + written.length] !== "." && !/\/(?:blob|tree|wiki|docs?)\//.test(url);
}

/** The most suspicious placeholder in a URL without its scheme. */
export function worstSlot(url: string): Slot | undefined {
  const slots: Slot[] = [];
  for (const { 0: written, index } of url.matchAll(SLOT)) {
    const before = url.slice(Math.max(0, index - 40), index);
    const inValue = IN_VALUE.test(before);
    if (!awaitsValue(url, written, index, before)) continue;
    const words = spaced(written);
    const asksFor = dataKindOf(written, words);
    const name = spaced(/([\w-]{1,40})[=/:]?$/.exec(before)?.[1] ?? "");
    const expected =
      asksFor === "credential"
        ? AUTHENTICATES.test(name) || (!inValue && index > 0)
        : !inValue && !words.includes(" ") && name.startsWith(words.slice(0, -1));
    slots.push({ written, asksFor, expected });
  }
  const rank = ({ asksFor, expected }: Slot): number => RANK.indexOf(asksFor) + (expected ? 1.5 : 0);
  return slots.sort((a, b) => rank(a) - rank(b))[0];
}
