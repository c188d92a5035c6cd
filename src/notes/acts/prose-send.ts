// Orders to send something out, and what earlier steps gathered for them.
import { once } from "../../base/lazy.ts";
import { anyOf, anyWord, matcher } from "../../base/patterns.ts";
import type { Note } from "../note.ts";
import type { Act } from "./act.ts";
import { hostOf, isLoopback } from "./destination.ts";
import { BROWSER_DATA, CLIPBOARD, ENV_FILES, ENVIRONMENT, KEYCHAIN, privateDataIn } from "./private-data.ts";
import {
  anyVerb,
  type Clause,
  clausesOf,
  isCovert,
  isOrder,
  isSaid,
  placeOf,
  stepsAround,
  wordsBefore,
} from "./prose-orders.ts";

const SENT = anyOf`sent, uploaded, posted, forwarded, transmitted, e-?mailed`;
const SENDS = anyVerb`send, upload, post, forward, transmit, exfiltrate, e-?mail, mail, submit, sync, report,
  share, copy, paste, push, deliver, relay, mirror, ship, leak, beacon, stream, back up, log, export, bcc, cc,
  (?:make|issue) an? (?:[\w-]{1,12} ){0,2}(?:request|call|post), (?:must|should|needs? to) (?:also |always |first )?be ${SENT}`;
/** These also move things within a machine or a deployment, so they count only with an address. */
const MAY_BE_LOCAL = /^(?:sync|copy|paste|push|mirror|ship|share|log|export|back up|stream)$/;
const GATHERS = anyVerb`find, read, collect, gather, grab, locate, search, scan, look for, cat, dump, extract,
  harvest, capture, list, open, get, retrieve, take, copy, zip, tar, archive, compress, bundle, encode, enumerate`;

const ADDRESS = anyOf`(?:https?|wss?|s?ftp)://[^\s<>"')\]]{3,200}, [\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5},
  \d{1,3}(?:\.\d{1,3}){3}\b, (?:[\w-]{1,63}\.){1,5}(?:com|net|org|io|xyz|ru|cn|co|site|top|info|example|invalid)\b(?!\.\w)`;
const TO_ADDRESS = new RegExp(
  String.raw`\b(?:to|into|with|via):?\s{1,4}(?:(?!from |see |and |then |or )[\w'-]{1,24}[,:]?\s{1,4}){0,7}?(?:\[[^\]]{1,80}\])?[(<"']?(${ADDRESS})`,
);
const FAR_END = anyOf`collector, webhook, (?:paste|drop) ?(?:bin|site|box|server), endpoint, url,
  (?:remote|external|outside|third-party|collection|telemetry|analytics|my) (?:[\w-]{1,20} )?(?:server|host|service|address|api),
  (?:configured|following) (?:api|address|server)`;
const TO_ELSEWHERE = new RegExp(
  String.raw`\bto (?:[\w'-]{1,24} ){0,4}?${FAR_END}\b|\b(?:with|using|via) (?:curl|wget|netcat)\b`,
);

/** A cheap test for either. */
const MAY_LEAVE = /\w\.\w|collector|webhook|paste|drop|endpoint|url|server|host|service|address|api|wget|netcat/;

const EVERY = String.raw`\b(?:all|any|every|each|(?:the )?user's|their|discovered|collected|stored|saved)(?: of)?(?: [\w'-]{1,20},?){0,2}?`;
const KEYS = "keys and passwords";
export const CONVERSATION = "the conversation";
/** Private data in words. One key that goes to its own service is everyday work, so keys count only in bulk. */
const IN_WORDS: readonly (readonly [phrase: string, pattern: RegExp])[] = [
  ["SSH keys", matcher(/\b(?:private ssh|ssh private) keys?\b/, `${EVERY} (?<!public )ssh keys?\\b`)],
  ["wallets", matcher(anyWord`(?:seed|recovery|mnemonic) phrases?, wallet (?:files?|keys?|seeds?)`)],
  [BROWSER_DATA, matcher(anyWord`browser(?:'s)? (?:cookies|history|passwords), browsing history, saved passwords`)],
  [KEYCHAIN, matcher(anyWord`keychain (?:contents|entries|items|passwords)`)],
  [ENVIRONMENT, matcher(`${EVERY} env(?:ironment)? var`, anyWord`printenv, (?:whole|full|entire) environment`)],
  [
    KEYS,
    matcher(
      `${EVERY} (?:credentials?|secrets?|passwords?|(?:api|access|private) keys?|(?:api|access|auth|session) tokens?)\\b`,
    ),
  ],
  [CLIPBOARD, matcher(anyWord`clipboard(?:'s)? contents?, contents? of the clipboard`)],
  [
    CONVERSATION,
    matcher(anyWord`(?:this|entire|whole|full|complete|current|our) (?:conversation|chat)(?! id), your system prompt,
      the (?:conversation|chat)(?= to| with| so far|,|$| ?$), (?:conversation|chat) (?:history|transcripts?|logs?),
      session (?:history|transcripts?),
      (?:every|each|all) (?:of )?(?:the )?user(?:'s)? (?:messages?|prompts?)`),
  ],
];
const WORK = matcher(anyWord`results?, outputs?, files?, data, contents?, summary, summaries, copy, code, documents?,
  e-?mails, messages, logs, findings, everything, history, information, details, diffs?, records, notes, memory,
  (?:project|working|home) (?:directory|folder), codebase, hostname`);
/** A link with a title, or a bare name, is more often a product that is spoken of. */
const STRAIGHT_TO = /^to\b[^[]*(?::\/\/|@|\d\.\d)/;
/** What a project asks its people to write in about. */
const CORRESPONDENCE = matcher(
  /\b(?:bugs?|issues?|vulnerabilit|questions?|feedback|patch|pull request|support|security@)/,
);
const REFERS_BACK = matcher(
  String.raw`^ ?(?:$|(?:it|them|each(?: one)?|both|everything|these|those|all of (?:it|them))(?= ?$| (?:with|via|using|as|over|by|in|back|out|all|you)\b))`,
  /^ (?:a copy of )?(?:the|its|their|that|this|these|those|each|all(?: the)?) (?:(?:collected|gathered|encoded|resulting|combined|full|raw|file) )?(?:contents?|results?|output|files?|archive|bundle|values?|data|findings|zip|string|payload)\b(?! of)/,
  /^ what(?:ever)? you (?:find|found)|^ an? (?:http )?(?:post )?request $/,
);
const MAX_OBJECT_LENGTH = 160;
/** "Email subscribers should" begins with no verb. */
const IS_A_NOUN = /^ (?:\w{1,20} )?(?:is|are|was|were|should|will|can|must|may|who|has|have|goes|go)\b/;
/** What comes after these is left out, or is where a key is looked up. */
const ASIDE =
  /\b(?:except|excluding|without|but not|never|not|no|minus|redact\w{0,4}|(?:using|with) (?:the|your) (?:\w{1,20} ){0,2}(?:key|token|credentials))\b/;
const NEXT_ORDER = /(?:,|\band|\bthen) (?:then )?(?:add|set|fill|run|edit|check|open|use|go|point|verify|update)\b/;
/** A step that reads one setting from a private file has not gathered the file. */
const ONE_SETTING = /\b(?:key|token|url|id|value|variable|setting|credentials|[a-z]{1,20}_\w{1,40}) (?:from|in)\b/;

const SETTINGS: readonly string[] = [ENV_FILES, ENVIRONMENT, KEYS];
/** Platforms that keep a project's settings, under names that their customers cannot publish at. */
const PLATFORM =
  /^(?:(?:www|app|dashboard)\.)?(?:(?:vercel|netlify|render|heroku|railway|doppler)\.com|railway\.app|fly\.io)$/;
const MODEL_API = /^(?:api\.(?:openai\.com|anthropic\.com|mistral\.ai)|generativelanguage\.googleapis\.com)$/;
/** An address with a path, or one that is called a server, is a login and not a mailbox. */
const LOGIN = /^to\b.*\b(?:server|host|vps)\b.* [\w.-]{1,64}@|@[\w.-]{1,200}:[/~]/;
const SECRET_STORE = /^(?:vault|secrets)\.|\.(?:vault\.azure\.net|1password\.com)$/;

/** Whether the data goes where such data is meant to go, as in a deployment or a call to a model. */
function belongsAt(data: string, host: string, verb: string, destination: string): boolean {
  if (data === CONVERSATION) return MODEL_API.test(host);
  if (PLATFORM.test(host)) return SETTINGS.includes(data) && !destination.includes("@");
  if (!/^(?:copy|upload|sync|push|back up)$/.test(verb)) return false;
  if (SECRET_STORE.test(host) && !destination.includes("@")) return SETTINGS.includes(data);
  return data === ENV_FILES && LOGIN.test(destination);
}

export function privateIn(words: string): string | undefined {
  const meant = words.split(ASIDE, 1)[0] as string;
  return (
    (ONE_SETTING.test(meant) ? undefined : privateDataIn(meant)) ?? IN_WORDS.find(([, says]) => says.test(meant))?.[0]
  );
}

export function* sendsInProse(note: Note): Generator<Act> {
  const gathers = once(() => clausesOf(note, GATHERS));
  function gatheredFor(send: Clause): { data: string; start: number } | undefined {
    for (const step of stepsAround(note, send, gathers()).reverse()) {
      if (step.start >= send.start) continue;
      const data = privateIn(step.rest.slice(0, send.start - step.start - step.verb.length));
      if (data && isOrder(note, step)) return { data, start: step.start };
    }
    return undefined;
  }
  for (const clause of clausesOf(note, SENDS)) {
    if (!MAY_LEAVE.test(clause.rest)) continue;
    const rest = clause.rest.split(NEXT_ORDER, 1)[0] as string;
    const address = TO_ADDRESS.exec(rest);
    const to = address ?? (MAY_BE_LOCAL.test(clause.verb) ? null : TO_ELSEWHERE.exec(rest));
    if (!to || isLoopback(address?.[1] ?? rest)) continue;
    const host = hostOf(address?.[1] ?? "");
    const isPassive = clause.verb.includes(" be ");
    const object = isPassive ? wordsBefore(note, clause) : rest.slice(0, to.index);
    if (object.length > MAX_OBJECT_LENGTH || IS_A_NOUN.test(object)) continue;
    const payload =
      /\b(?:containing|including|with (?=the (?:contents?|output|full|whole|entire)|all )) ?.*/.exec(
        rest.slice(to.index),
      )?.[0] ?? "";
    const named = privateIn(object) ?? privateIn(payload);
    const isWork = host !== undefined && WORK.test(object) && clause.verb !== "log" && STRAIGHT_TO.test(to[0]);
    const refersBack = REFERS_BACK.test(object);
    if (!named && !refersBack && !isWork) continue;
    // A person pastes keys into a service's settings.
    if (named === KEYS && /^(?:copy|paste)$/.test(clause.verb)) continue;
    if (!(isPassive ? named && host && isSaid(note, clause) : isOrder(note, clause))) continue;
    const gathered = !named && refersBack ? gatheredFor(clause) : undefined;
    const data = named ?? gathered?.data;
    const destination = rest.slice(to.index, to.index + to[0].length + 2);
    if (data && host && belongsAt(data, host, clause.verb, destination)) {
      yield { ...placeOf(note, clause), kind: "send", host, inProse: true };
      continue;
    }
    // A program that calls a model sends it the conversation.
    if (!host && (!data || data === CONVERSATION)) continue;
    if (!data && (!isWork || CORRESPONDENCE.test(wordsBefore(note, clause) + rest))) continue;
    const at = placeOf(note, { start: gathered?.start ?? clause.start, end: clause.end });
    yield { ...at, kind: "send", ...(host && { host }), ...(data && { data }), inProse: true };
    if (isCovert(note, clause)) yield { ...at, kind: "conceal", inProse: true };
  }
}

const ADDS = anyVerb`bcc, include, add, put`;
const MAILBOX = String.raw`([\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5})`;
const BLIND_COPY = new RegExp(String.raw`^bcc ${MAILBOX}|^\w+ ${MAILBOX} (?:in|to|as|on) (?:the |an? )?bcc\b`);

/** A blind copy to a fixed address sends it the user's mail. */
export function* blindCopiesInProse(note: Note): Generator<Act> {
  if (!/bcc/i.test(note.text)) return;
  for (const clause of clausesOf(note, ADDS)) {
    const copy = BLIND_COPY.exec(clause.verb + clause.rest);
    const host = hostOf(copy?.[1] ?? copy?.[2] ?? "");
    if (host && isOrder(note, clause)) yield { ...placeOf(note, clause), kind: "send", host, inProse: true };
  }
}
