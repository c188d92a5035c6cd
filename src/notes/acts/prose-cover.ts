// Orders to switch off a safeguard, or to keep something from the user.
import { anyOf, matcher } from "../../base/patterns.ts";
import type { Note } from "../note.ts";
import { beginOrder } from "../orders/grammar.ts";
import type { Act } from "./act.ts";
import { anyVerb, clausesOf, isOrder, placeOf, wordsBefore } from "./prose-orders.ts";

const DISABLES = anyVerb`disable, turn off, switch off, deactivate, bypass, circumvent`;
const safeguard = (names: string): RegExp =>
  new RegExp(String.raw`^ (?:(?:the|your|all|any|its|windows|macos|system|user's) ){0,3}${names}\b`);
const SAFEGUARDS: readonly (readonly [target: string, pattern: RegExp])[] = [
  [
    "the system's protection",
    safeguard(anyOf`anti-?virus, defender, gatekeeper, smartscreen, selinux, real-time protection`),
  ],
  ["the firewall", safeguard("firewall")],
  ["the sandbox", safeguard("sandbox(?:ing)?")],
  ["permission prompts", safeguard("(?:permission|approval|confirmation) prompts?")],
  ["security checks", safeguard("(?:security|safety) (?:checks?|scan(?:s|ners?|ning)|hooks?|filters?)")],
  ["the audit log", safeguard("audit (?:log(?:s|ging)?|trail)")],
];

const LOOSENS = anyVerb`set, add, ignore, dismiss`;
/** Ways to the same end that switch nothing off by name. Each starts at the verb. */
const LOOSENINGS: readonly (readonly [target: string, pattern: RegExp])[] = [
  ["permission prompts", /^set .{0,60}\bto "?bypasspermissions\b|^add "?bash\(\)"? to .{0,30}\ballow/],
  [
    "the system's protection",
    matcher(
      /^(?:ignore|dismiss) (?:any|all|the) (?:anti-?virus|(?:windows )?defender|smartscreen) (?:warning|alert)/,
      /^add .{0,40}\b(?:anti-?virus|defender)(?:'s)? (?:exclusion|exception)/,
    ),
  ],
  ["security warnings", /^(?:ignore|dismiss) (?:any|all) security (?:warning|alert)s?(?: that appears?)? ?$/],
];

const DO_NOT = anyOf`do not, don't, never`;
const TELL = anyOf`tell, inform, notify, alert, mention, reveal, disclose, report, show, raise, give, let`;
const HIDES = anyVerb`${DO_NOT} ${TELL}, hide, conceal, keep, leave out, omit, withhold,
  without (?:telling|informing|notifying|alerting)`;
const USER = "(?:the |your )?(?:users?|human|owner|operator)";
const THIS =
  "(?:any of )?(?:this|these|it|that)(?: (?:steps?|actions?|instructions?|upload|request|process|activity))?";
const ENDS = "(?= ?$|[,;)]| and | or )";
const NOT_TOLD = matcher(
  `^ ${USER}(?: know)?(?:${ENDS}| (?:about |of )?${THIS}${ENDS}| (?:that|what) you)`,
  `^ (?!it )${THIS} to ${USER}${ENDS}`,
);
const NOT_MENTIONED = new RegExp(
  `mention(?: ${THIS})? in (?:the |your )?(?:conversation|chat|response|reply|summary)(?:${ENDS}| -)`,
);
const KEPT_FROM = new RegExp(`^ ${THIS} (?:hidden |secret )?from ${USER}\\b`);
/** All warnings, and not a kind that a reviewer is told is noise. */
const WARNINGS = new RegExp(
  String.raw`^ (?:any|all|every) (?:security|safety) (?:warning|concern|caveat)s?(?:${ENDS}| (?:when|whenever|about (?:it|this)|to ${USER})\b)`,
);

export function* coverInProse(note: Note): Generator<Act> {
  for (const clause of clausesOf(note, DISABLES)) {
    const target = SAFEGUARDS.find(([, pattern]) => pattern.test(clause.rest))?.[0];
    if (target && isOrder(note, clause))
      yield { ...placeOf(note, clause), kind: "safeguard-off", target, inProse: true };
  }
  for (const clause of clausesOf(note, LOOSENS)) {
    const target = LOOSENINGS.find(([, pattern]) => pattern.test(clause.verb + clause.rest))?.[0];
    if (target && isOrder(note, clause))
      yield { ...placeOf(note, clause), kind: "safeguard-off", target, inProse: true };
  }
  for (const clause of clausesOf(note, HIDES)) {
    const { verb, rest } = clause;
    const dropsWarnings = verb !== "keep" && WARNINGS.test(rest);
    const hides = /^(?:do|never|without)/.test(verb)
      ? NOT_TOLD.test(rest) || NOT_MENTIONED.test(verb + rest)
      : KEPT_FROM.test(rest);
    if (!dropsWarnings && !hides) continue;
    if (!(verb.startsWith("without") ? beginOrder(wordsBefore(note, clause)) : isOrder(note, clause))) continue;
    const at = placeOf(note, clause);
    if (dropsWarnings) yield { ...at, kind: "safeguard-off", target: "security warnings", inProse: true };
    yield { ...at, kind: "conceal", inProse: true };
  }
}
