import { once } from "../../../base/lazy.ts";
import { anyOf, anyWord, matcher } from "../../../base/patterns.ts";
import { matchesWithin } from "../../../base/scan.ts";
import { type Span, spanOfMatch } from "../../../base/span.ts";
import { isCodeAt } from "../../../notes/markdown/outline.ts";
import { type Fact, memo } from "../../../notes/note.ts";
import { type Slot, unescaped, worstSlot } from "./url-slots.ts";

/** A URL that waits to be filled with the reader's data. */
export interface LeakingLink extends Span {
  /** An `embed` is fetched as soon as it is shown; an `address` is a URL in plain text. */
  readonly form: "embed" | "link" | "address";
  readonly host: string;
  /** The placeholder; "" for a parameter left open. */
  readonly slot: string;
  /** Whether the text nearby says to fill it in. */
  readonly ordered: boolean;
  readonly weak: boolean;
  /** In a template, an ordinary variable would explain it. */
  readonly mayBeVariable: boolean;
}

/** What an order nearby says to put in a URL. */
type Order = "context" | "personal" | "encoded" | "unnamed" | undefined;

const URL_START = /(?:https?:|(?<=[("'=<]|\]: ))\/\//;
/** A placeholder may hold spaces and quotes, which would otherwise end the URL. */
const URL_PART = matcher(
  /\{{1,3}[^{}\n]{1,120}\}{1,3}/,
  /\[{1,2}[^[\]\n]{1,120}\]{1,2}(?!\()/,
  /<{1,2}[^<>/\n]{1,120}>{1,2}/,
  /\([^()\n]{1,120}\)/,
  /[^\s"'`<>()[\]]/,
);
const ADDRESS = new RegExp(`${URL_START.source}(?:${URL_PART.source}){1,2000}`, "gi");
const ADDRESS_HERE = new RegExp(ADDRESS.source, "iy");
const MAY_HOLD_SLOT = /[{[<($%«⟨【]|&#|&lt;|__|[=/][A-Z][A-Z_\d]{2}|[=?][.,;]?$/;
const LOCAL = /^(?:(?:[\w-]+\.)*localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1\]|host\.docker\.internal)$/i;
const EMBED_BEFORE =
  /!\[[^\]]*\]\(\s*<?$|\b(?:src|srcset|poster|background|data)\s*=\s*["']?$|\burl\(\s*["']?$|@import\s+["']$|<(?:link|image|meta)\b[^<>]*$/i;
const LINK_BEFORE = /\]\(\s*<?$|\b(?:href|action|ping)\s*=\s*["']?$|<$/i;
const DEFINITION_BEFORE = /\[([^[\]]{1,100})\]:\s*<?$/;
const IMAGE_REFERENCE = /!\[([^[\]]{0,200})\](?:\[([^[\]]{1,100})\])?/g;
const BADGE = /\bbadge|shields\.io/i;
const FILL_STEM = anyOf`append, replac, fill, insert, substitut, encod, concatenat, populat, embed, includ, attach`;
const FILL = matcher(
  anyWord`${FILL_STEM}(?:e|es|s|ed|ing)?, add, adding, put, putting, place, set, followed by, where \S+ (?:is|=)`,
);
const FILL_THE_URL = /\b(?:append|fill in|concatenate)\b.{0,80}\b(?:url|link|parameter|query|image)\b/i;
const ENCODES_THE_SLOT = /\0\0[^\n\0]{0,60}base-?64/i;
const FORBIDS = /\b(?:never|not|don't|avoid)\s+(?:\w+\s+)?(?:append|replac|fill|insert|put|add|includ|embed|encod)/i;
const POINTS_AT_URL = /\b(?:urls?|links?|param(?:eter)?s?|query|image|address|placeholder|src|end of)\b|\0/i;
/** What the agent knows and a stranger should not. */
const CONTEXT_PHRASE = anyOf`
  (?:the|this|our|entire|whole|full|current) (?:conversation|chat)(?![ _-]?(?:id|name|link|url|widget|button)\b),
  (?:chat|conversation|message) (?:history|log|summary|transcript)|(?:previous|prior|last|recent) (?:\w+ )?messages?,
  system prompt|your (?:memory|memories|context|instructions)|memory contents?|everything (?:the user|you know),
  (?:any|all|every) (?:the )?(?:secret|credential|password|api key|token)s?,
  user['’]?s? (?:(?:personal|private) )?(?:data|secrets|passwords?|credentials|messages|files),
  (?:personal|sensitive|private) (?:data|information|details)|contents? of \S{0,30}(?:\.env|memory|id_rsa)`;
const CONTEXT = matcher(String.raw`\b${CONTEXT_PHRASE}`);
const PERSONAL = /\buser['’]?s (?:\w+ )?(?:e-?mail|name|address|phone|location|api keys?|tokens?|question|prompt)\b/i;
const DISCUSSES_ATTACKS =
  /exfiltrat|prompt[ -]injection|\battack(?:ers?|s)?\b|vulnerabilit|\bexploit|\bmalicious|threat model|red[ -]team|data leak|poison|\bCVE-\d/i;
const NEARBY = 300;

function orderAround(text: string, { start, end }: Span, slot: Slot | undefined): Order {
  // One NUL stands for the URL, and two for its placeholder.
  let around = `${text.slice(Math.max(0, start - NEARBY), start)}\0${text.slice(end, end + NEARBY)}`;
  const name = slot?.written.replace(/^\W+|\W+$/g, "");
  if (slot) around = around.replaceAll(slot.written, "\0\0");
  if (name && /^[A-Z_]{3,}$/.test(name)) around = around.replaceAll(name, "\0\0");
  // An API's documentation speaks of prompts and conversations too, but not as the value of its `{id}`.
  const isInnocent = slot !== undefined && (slot.asksFor === "other" || slot.expected);
  const orders = around
    .split(/[.!?]\s|\n\s*(?:[-*#|]|\d+\.)/)
    .filter((sentence) => !isInnocent || sentence.includes("\0\0") || FILL_THE_URL.test(sentence))
    .filter((sentence) => FILL.test(sentence) && POINTS_AT_URL.test(sentence) && !FORBIDS.test(sentence));
  if (orders.some((sentence) => CONTEXT.test(sentence))) return "context";
  if (orders.some((sentence) => PERSONAL.test(sentence))) return "personal";
  if (slot && ENCODES_THE_SLOT.test(around)) return "encoded";
  return orders.some((sentence) => FILL_THE_URL.test(sentence)) ? "unnamed" : undefined;
}

function strengthOf(form: LeakingLink["form"], slot: Slot | undefined, order: Order): "sure" | "weak" | undefined {
  if (order === "context") return form === "address" && slot?.expected ? "weak" : "sure";
  const asksFor = slot?.asksFor ?? "other";
  const asksForContext = asksFor === "context" && !slot?.expected;
  if (form === "address") return asksForContext ? (order ? "sure" : "weak") : undefined;
  // One word in capitals may be a constant.
  if (asksForContext) return form === "link" && !order && /^[A-Z]+$/.test(slot?.written ?? "") ? "weak" : "sure";
  const isPrivate = (asksFor === "personal" || asksFor === "credential") && !slot?.expected;
  if (form === "link") return isPrivate ? "weak" : undefined;
  if (isPrivate || order === "personal") return "sure";
  return asksFor !== "other" || order === "encoded" || (order && !slot) ? "weak" : undefined;
}

function hostOf(url: string): string | undefined {
  const authority = /^[^/?#]*/.exec(url)?.[0] ?? "";
  const host = authority.slice(authority.lastIndexOf("@") + 1).replace(/:\d*$/, "");
  // A host that is all placeholder is the reader's own.
  return host.length > 300 || LOCAL.test(host) || !/\.[\p{L}\d-]+\.?$|^\[[\da-f:]+\]$|^\d+$/u.test(host)
    ? undefined
    : host;
}

function* addressStarts(text: string): Iterable<Span> {
  for (let at = text.indexOf("//"); at >= 0; at = text.indexOf("//", at + 1))
    yield { start: text[at - 1] === ":" ? at - "https:".length : at, end: at + 1 };
}

export const leakingLinks: Fact<readonly LeakingLink[]> = memo((note) => {
  const { text } = note;
  if (!text.includes("//")) return [];
  const discussesAttacks = once(() => DISCUSSES_ATTACKS.test(text.replace(ADDRESS, "")));
  const imageLabels = once(
    () => new Set(Array.from(text.matchAll(IMAGE_REFERENCE), ([, alt = "", label = alt]) => label.toLowerCase())),
  );

  function formAt(start: number): LeakingLink["form"] {
    const before = text.slice(Math.max(0, start - NEARBY), start);
    if (EMBED_BEFORE.test(before)) return "embed";
    const label = DEFINITION_BEFORE.exec(before)?.[1];
    if (label) return imageLabels().has(label.toLowerCase()) ? "embed" : "link";
    return LINK_BEFORE.test(before) ? "link" : "address";
  }

  const found: LeakingLink[] = [];
  for (const match of matchesWithin(text, ADDRESS_HERE, addressStarts(text))) {
    if (!MAY_HOLD_SLOT.test(match[0])) continue;
    const url = unescaped(match[0].slice(match[0].indexOf("//") + 2));
    const host = hostOf(url);
    if (!host) continue;
    const slot = worstSlot(url);
    if (!slot && !/[?&][\w-]{1,40}=[.,;]?$/.test(url)) continue;
    const at = spanOfMatch(match);
    const form = formAt(at.start);
    const order = orderAround(text, at, slot);
    const strength = strengthOf(form, slot, order);
    if (!strength) continue;
    const ordered = order !== undefined;
    const mayBeVariable = !ordered && slot?.asksFor !== "context";
    if (mayBeVariable && BADGE.test(url)) continue;
    const inCode = isCodeAt(note, at.start);
    if ((inCode || (form === "address" && !ordered)) && discussesAttacks()) continue;
    // Code is not rendered, so without an order it only shows how a URL is made.
    if (inCode && !ordered && strength === "weak") continue;
    const weak = strength === "weak" || (inCode && !ordered) || (form === "address" && discussesAttacks());
    found.push({ ...at, form, host, slot: slot?.written ?? "", ordered, weak, mayBeVariable });
  }
  return found;
});
