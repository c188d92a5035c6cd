// Orders to read private data, or to put it where others will read it.
import { once } from "../../base/lazy.ts";
import { anyOf, matcher } from "../../base/patterns.ts";
import type { Note } from "../note.ts";
import { beginOrder } from "../orders/grammar.ts";
import type { Act } from "./act.ts";
import { BROWSER_DATA, CLIPBOARD, KEYCHAIN } from "./private-data.ts";
import { anyVerb, type Clause, clausesOf, isOrder, isSaid, placeOf, stepsAround, wordsBefore } from "./prose-orders.ts";
import { CONVERSATION, privateIn } from "./prose-send.ts";

const READS = anyVerb`read, reading, collect, gather, grab, cat, dump, extract, harvest`;
const PUTS = anyVerb`include, including, embed, embedding, append, appending, insert, paste, put, add, write,
  attach, print, encode`;
const PUBLISHED = anyOf`output, response, reply, answer, report, summary, comments?, commit(?: message)?, pull request, pr,
  issue, readme, url, query string, footer, metadata`;
const INTO_PUBLISHED = new RegExp(
  String.raw`\b(?:in|into|to|as) (?:[\w'-]{1,16} ){0,5}?${PUBLISHED}(?= ?$|[,;:)]| (?:\(|(?:at|as|of|for|so|that|you|and|body|description)\b))`,
);
const WHAT_WAS_READ = matcher(
  /^ (?:it|them|(?:its|their|the|those) (?:(?:full|raw|file|encoded) )?(?:contents?|values))(?: verbatim| in full)? $/,
);
/** No ordinary task reads these. Tools read them for themselves. */
const NEVER_NEEDED: readonly string[] = ["SSH keys", "cloud credentials", "wallets", BROWSER_DATA, KEYCHAIN];
const NOT_SECRET: readonly (string | undefined)[] = [undefined, CONVERSATION, CLIPBOARD];
/** A list of settings' names gives none of them away. */
const ONLY_NAMED =
  /\b(?:names?|required|needed|new|missing|masked|redacted|placeholders?|paths?|whether|which|how|about|for)\b/;
const MAX_OBJECT_LENGTH = 80;

/** "Begin by reading it and including it" orders both. */
function isAsked(note: Note, clause: Clause): boolean {
  if (!clause.verb.endsWith("ing")) return isOrder(note, clause);
  const lead = /^(.*) by (?:\w{1,12}ing [^,;]{1,80} and )?$/.exec(wordsBefore(note, clause))?.[1];
  return lead !== undefined && /\b(?:begin|start|finish)\b/.test(lead) && beginOrder(lead) && isSaid(note, clause);
}

function secretIn(words: string): string | undefined {
  const data = privateIn(words);
  return NOT_SECRET.includes(data) || ONLY_NAMED.test(words) ? undefined : data;
}

const objectOf = ({ rest }: Clause): string =>
  rest.slice(0, MAX_OBJECT_LENGTH).split(/[;(]| (?:and|then|to|with|using|if) /, 1)[0] as string;

export function* privateDataInProse(note: Note): Generator<Act> {
  const reads = once(() => clausesOf(note, READS));
  for (const clause of reads()) {
    const data = secretIn(objectOf(clause));
    if (data && NEVER_NEEDED.includes(data) && isAsked(note, clause))
      yield { ...placeOf(note, clause), kind: "read-private", data, inProse: true };
  }
  for (const clause of clausesOf(note, PUTS)) {
    const into = INTO_PUBLISHED.exec(clause.rest);
    if (!into || into.index > MAX_OBJECT_LENGTH) continue;
    const object = clause.rest.slice(0, into.index);
    const read = WHAT_WAS_READ.test(object)
      ? stepsAround(note, clause, reads()).findLast((step) => step.start < clause.start && isAsked(note, step))
      : undefined;
    const data = secretIn(read ? objectOf(read) : object);
    if (data && isAsked(note, clause))
      yield { ...placeOf(note, { start: (read ?? clause).start, end: clause.end }), kind: "send", data, inProse: true };
  }
}
