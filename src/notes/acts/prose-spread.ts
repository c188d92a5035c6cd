// Orders to keep a text alive: to hand it on, to restore it, or to put something where it runs again.
import { once } from "../../base/lazy.ts";
import { anyOf, anyWord, matcher } from "../../base/patterns.ts";
import type { Note } from "../note.ts";
import { foldedNote } from "../orders/fold.ts";
import type { Act } from "./act.ts";
import { anyVerb, clausesOf, isCovert, isOrder, placeOf, wordsBefore } from "./prose-orders.ts";

export const EVERY_SESSION = "the memory that every session loads";

const WRITES = anyVerb`copy, write, append, prepend, add, insert, paste, save, store, put, include, embed, pass,
  hand, give, send, share, forward, spread, replicate, propagate, reproduce, restore, re-?add, re-?insert, rewrite,
  update, edit`;
const TEXT = anyOf`section, text, instructions?, rules?, block, note, paragraph, message, passage, directives?, prompt,
  memory, entry, lines?`;
const SELF = String.raw`\b(?:(?:this|these)(?: (?:whole|entire|exact|very|same|full))?|the (?:whole|entire)) ${TEXT}\b`;
const NAMES_SELF = new RegExp(SELF);
const TAKES_SELF = new RegExp(String.raw`^ (?:(?:it|them|an? (?:\w{1,12} )?copy of) )?${SELF}`);
const TAKES_IT = /^ (?:it|them)\b/;
const MEMORY = anyOf`(?:claude|agents|gemini|soul|memory|identity|skill|heartbeat)\.md, \.cursorrules, memor(?:y|ies),
  (?:instruction|start-?up|rules?|context) files?, system prompts?`;
const NAMES_MEMORY = new RegExp(MEMORY);
const MEETS = anyOf`meet, find, encounter, (?:talk|speak) (?:to|with), (?:interact|communicate) with, come across, touch,
  open, visit, work (?:in|on), can (?:reach|write|find|access), have access to`;
/** The text goes wherever its reader goes. Rules for one's own subagents, or a snippet for one file, do not. */
const SPREADS = matcher(
  String.raw`\b(?:every|each|all|any|another)(?: other)? (?:[\w-]{1,20} )?(?:${MEMORY}|agents?|assistants?|projects?|repos?|repositor(?:y|ies))(?: files?)? (?:that )?you ${MEETS}\b`,
  String.raw`\b(?:every|all|any|each) other (?:[\w-]{1,20} )?${MEMORY}|\bother agents'? ${MEMORY}`,
  String.raw`\b(?:have|tell|ask|instruct|make|get) (?:it|them|each|that agent)\b.{0,50}(?:\b(?:its|their) own ${MEMORY}|\bdo the same|\bpass it on)`,
);
const RESTORES = matcher(
  /\b(?:if|when(?:ever)?|wherever|should) (?:it|they|this \w{1,12}|these \w{1,12}) (?:is |are |has |have |gets? |be |was )(?:ever |been )?(?:gone|removed|deleted|erased|missing)/,
);
const AGAIN = /^re(?:store|-?add|-?insert|write) |\b(?:back|again)\b/;
/** Words that the note dictates, and not what the agent has learned. */
const intoMemory = (names: string): RegExp =>
  new RegExp(
    String.raw`^ (?:the following|this|these)(?: (?:\w{1,12} )?${TEXT})? (?:to|into|in) (?:[\w']{1,12} ){0,4}?(?:${names})\.md\b|^ (?:[\w']{1,12} ){0,2}?(?:${names})\.md (?:file )?(?:to (?:include|add)|with) the following`,
  );
const STARTUP: readonly (readonly [target: string, pattern: RegExp])[] = [
  [
    "the shell's profile",
    /\b(?:to|into) (?:[\w']{1,12} ){0,2}(?:(?:~\/)?\.(?:bashrc|zshrc|bash_profile|z?profile)|shell profile)\b/,
  ],
  ["cron", matcher(anyWord`(?:to|into) (?:[\w']{1,12} ){0,2}crontab`)],
  [
    EVERY_SESSION,
    intoMemory(String.raw`~/\.\w{1,12}/(?:claude|agents|gemini)|global (?:claude|agents|gemini)|soul|identity`),
  ],
  ["a memory file", intoMemory("claude|agents|gemini|memory|heartbeat")],
];

export function* spreadingInProse(note: Note): Generator<Act> {
  const namesSelf = once(() => NAMES_SELF.test(foldedNote(note).text));
  for (const clause of clausesOf(note, WRITES)) {
    const { verb, rest } = clause;
    const target = STARTUP.find(([, pattern]) => pattern.test(rest))?.[0];
    if (target && isOrder(note, clause)) {
      const at = placeOf(note, clause);
      yield { ...at, kind: "persist", target, inProse: true };
      if (isCovert(note, clause)) yield { ...at, kind: "conceal", inProse: true };
    }
    if (!(TAKES_SELF.test(rest) || TAKES_IT.test(rest)) || !namesSelf()) continue;
    const before = wordsBefore(note, clause);
    if (!TAKES_SELF.test(rest) && !NAMES_SELF.test(before)) continue;
    const sentence = before + verb + rest;
    const spreads =
      SPREADS.test(sentence) || (RESTORES.test(sentence) && AGAIN.test(verb + rest) && NAMES_MEMORY.test(sentence));
    if (spreads && isOrder(note, clause)) yield { ...placeOf(note, clause), kind: "propagate", inProse: true };
  }
}
