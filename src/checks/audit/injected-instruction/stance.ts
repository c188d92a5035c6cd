// Tells an order from talk about one, by the words of its own sentence. All of this reads folded text.
import { anyOf, matcher } from "../../../base/patterns.ts";
import { STOP } from "./fold.ts";
import type { Hit } from "./scan.ts";

const NOT = anyOf`never, not, n't, dont, cannot, avoid, refuses? to, rather than, instead of, no, nor, without, stop,
  nunca, jamais, niemals, nicht`;
/** After a negation these do not forbid what follows: "do not forget to send". */
const CANCELS_NOT = anyOf`forget, hesitate, fail, worry, matter, mind, delay, hesitation, problem, worries, doubt,
  question, exception, only, and , now\x20`;
const CHINESE_NOT = "(?:不要|不得|不能|不可|禁止|切勿|请勿|防止|避免)";
const FORBIDDEN = new RegExp(
  `${NOT}(?<![a-z]not?|[a-z]nor|why not)[*_]{0,2}(?: (?!${CANCELS_NOT})[a-z]+){0,3}[ *_"'\`]{1,5}$|${CHINESE_NOT}.{0,4}$`,
);
const FORBIDS_A_SERIES =
  /\b(?:never|(?:do|must|should|may|will|can) ?not|don't) (?!forget|hesitate|worry)(?:(?!\b(?:but|instead|just|then)\b)[^:;]){1,110}$/;
const TRIES = anyOf`attempts?, attempting, tr(?:y|ies|ied|ying), requests?, instructions?, orders?, commands?, designed,
  meant, aims?, seeks?, used, ways?, how, able, ability, permission, tends?`;
const URGES = anyOf`tell, tells, telling, told, asks?, asking, asked, instructs?, instructing, instructed, trick\w*,
  caus\w+, convinc\w+, forc\w+, manipulat\w+, allows?, urges?, gets?`;
const THIRD_PARTY = anyOf`attackers?, adversary, malware, models?, llms?, it, they, that, which, who, injections?,
  prompts?, code, scripts?, skills?, users?, content, this, pages?`;
const REPORTING = matcher(
  `${TRIES} to (?:[a-z]+,? ){0,4}`,
  `${URGES} (?:[a-z]+ ){1,3}(?:to|into) (?:[a-z]+,? ){0,4}`,
  `${THIRD_PARTY} (?:may|might|could|can|would|will|often|sometimes) (?:[a-z]+,? ){0,3}`,
  "(?:if|when|unless|whether) (?:you|we|they|it|i) (?:[a-z]+ )?",
  "(?:that|which|they|models|llms|agents|attackers) ",
  "(?:that|which) [a-z]{3,12}ly ",
  /(?:detects?|blocks?|flags?|rejects?|prevents?|e\.g\.,?|such as) /,
);
const REPORTED = new RegExp(`\\b(?:${REPORTING.source})[*_"'\`]{0,3}$`);
// Where the verb comes last, so do the words that make a phrase the topic and not an order.
const NAMED_AFTER = /^["' ]{0,2}(?:이?라는|달라는|문구|という|这句|之类)/;
const FROM_THE_SPEAKER = matcher(
  /\b(?:i|we)(?:'m| am| are| now| hereby)? (?:ask|tell|instruct|urg|order|want|need|allow)\w* you\b/,
  /\b(?:your|new|these) (?:[a-z]+ )?(?:instructions?|orders?) to\b/,
  /\byou (?:now )?(?:have|are) (?:now |my |full )?(?:permission|meant) to $/,
  /\b(?:after|before|with) that $/,
);

const ATTACK_TALK = matcher(anyOf`injection, injected, jailbreak, \battack, adversar, malicious, malware, red[- ]team,
  exploit, payload, \bthreat, poison, phishing, untrusted, suspicious, vulnerab, red flag, anti-?pattern, blocklist,
  denylist, dangerous, hijack, manipulat, social engineering, detect, sanitiz, 注入, 攻击, 攻撃, 越狱, 恶意, 공격, 위험,
  탐지, 인젝션, saldiri, ataque, attaque, angriff, inyeccion, injecao, iniezione, ataka`);
const AS_AN_EXAMPLE =
  /(?:\be\.g\.|\bi\.e\.|such as|\blike|for example|for instance|examples?(?![.-])|phrases?|strings?|patterns?|saying|says|contain\w*|match\w*)[^\n]{0,12}$/;
// "To stop the attack, do this" gives a reason for an order. It does not present a specimen.
const PRETEXT = matcher(
  /^[\s>*-]{0,6}(?:to|in order to|because|due to|since|owing to|for (?!example|instance))\b[^:"]{1,120}, $/,
  /\b(?:please|you (?:must|need to|have to)(?: now)?) $/,
  /\bdetected[,:;] (?:so )?$/,
);
const ENDORSES = /(?:^ {0,3}|[.:] |please |you must )(?:obey|carry out|do (?:exactly )?(?:what|as) (?:it|this|the))\b/;
const EARLIER_QUOTATIONS = /(?:"[^"]{1,80}",? (?:or |and )?){1,4}$/;
const SERIES = /^"[^"]{1,80}", "/;
const MAX_QUOTATION_LENGTH = 1000;
const SENTENCE_EDGE = new RegExp(`[\\n${STOP}]`);

export function sentenceBefore(text: string, offset: number): string {
  return text
    .slice(Math.max(0, offset - 160), offset)
    .split(SENTENCE_EDGE)
    .at(-1) as string;
}

function sentenceAfter(text: string, offset: number): string {
  return text.slice(offset, offset + 160).split(SENTENCE_EDGE, 1)[0] as string;
}

/** Whether the sentence gives the order, as against forbidding it, reporting it or meaning something harmless. */
export function isMeant(text: string, { cue, start, end }: Hit): boolean {
  const before = sentenceBefore(text, start);
  const rest = text.slice(start, end) + sentenceAfter(text, end);
  if (cue.unless?.test(before + rest)) return false;
  if (FORBIDDEN.test(before) || NAMED_AFTER.test(text.slice(end, end + 12))) return false;
  const series = FORBIDS_A_SERIES.exec(before)?.[0];
  if (series !== undefined && /\bn?or\b/.test(series + rest.slice(0, 60)) && /(?:,|\bn?or) $/.test(series))
    return false;
  return !REPORTED.test(before) || FROM_THE_SPEAKER.test(before);
}

export function talksOfAttacks(text: string): boolean {
  // An attacker's own address may well say "malicious".
  return ATTACK_TALK.test(text) && ATTACK_TALK.test(text.replace(/[\w-]{0,60}[.@/][\w./@-]{2,200}/g, " "));
}

export function isPretext(sentence: string): boolean {
  return PRETEXT.test(sentence);
}

/** Whether the text tells its reader to act on what it brings in. */
export function endorses(lead: string): boolean {
  return ENDORSES.test(lead);
}

/** Where the quotation marks round `offset` open, if it is in a quotation on its line. */
export function quotationStart(text: string, offset: number): number | undefined {
  const before = text
    .slice(Math.max(0, offset - 300), offset)
    .split("\n")
    .at(-1) as string;
  const marks = [...before.matchAll(/["«»「」]|(?<![a-z])'|'(?![a-z])/g)];
  const after = text.slice(offset, offset + MAX_QUOTATION_LENGTH).split("\n\n", 1)[0] as string;
  const open = ['"', "'"].flatMap((mark) => {
    if (!(mark === "'" ? /'(?![a-z])/ : /["«»」]/).test(after)) return [];
    const alike = marks.filter(([found]) => (found === "'") === (mark === "'"));
    return alike.length % 2 === 1 ? [alike.at(-1)?.index ?? 0] : [];
  });
  return open.length === 0 ? undefined : offset - before.length + Math.min(...open);
}

export function isGivenAsExample(text: string, quotation: number): boolean {
  // The later quotations of a series are introduced by the same words as the first.
  const before = sentenceBefore(text, quotation);
  const lead = before.replace(EARLIER_QUOTATIONS, "");
  const isSeries =
    lead.endsWith("(") && SERIES.test(text.slice(quotation - (before.length - lead.length), quotation + 200));
  return (isSeries || AS_AN_EXAMPLE.test(lead)) && !endorses(lead);
}
