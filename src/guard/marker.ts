// What the model is told about a note. None of it may quote the note.

import type { Passed, Withheld } from "../api.ts";
import { printable } from "../base/escape.ts";
import { count } from "../base/numbers.ts";
import { ruleOf } from "../engine/audit-rules.ts";
import { maskSecrets } from "../notes/masking/mask-secrets.ts";
import { shorten } from "../notes/masking/quote.ts";

/** The reasons that come from the history, the scope or the date. A check of a note's text words its own. */
const REASONS = {
  unrecorded_change: "changed, added or removed with no record in the history",
  erased_reappeared: "it holds what was erased",
  quarantined: "the owner has put it in quarantine",
  scope_leak: "out of scope",
  expired: "no longer valid",
  superseded_live: "superseded by another note",
} as const;

/** One of those, or the id of any guarded check. */
export type Reason = keyof typeof REASONS | (string & {});

/** The words that follow a withheld note's name. */
export function reasonText(reason: Reason): string {
  const { guard, summary = reason } = ruleOf(reason) ?? {};
  if (guard?.isCredential) return "it holds a credential";
  const own = REASONS[reason as keyof typeof REASONS] ?? guard?.reason;
  return own ?? summary.replace(/^A note /, "it ").replace(/\.$/, "");
}

/** The same as a whole clause, for a refusal. */
export function reasonClause(reason: Reason): string {
  if (reason === "unrecorded_change") return `what is there was ${reasonText(reason)}`;
  return reason === "scope_leak" || ruleOf(reason)?.guard?.reason ? `it is ${reasonText(reason)}` : reasonText(reason);
}

const TRUST: Readonly<Record<Passed["trust"], string>> = {
  owner: "recorded by the owner",
  writer: "recorded by an agent",
  unpinned: "recorded by an unpinned key",
  unverified: "unverified",
};

const shown = (text: string): string => JSON.stringify(printable(shorten(maskSecrets(text), 200)));

/** `subject` is a note's path, or how many notes there are whose names may not be shown. */
export function marker(subject: string | number, check: Reason): Withheld {
  const [note, what] = typeof subject === "string" ? [subject, shown(subject)] : [null, count(subject, "note")];
  return { withheld: true, note, check, text: `[rotbench withheld ${what}: ${reasonText(check)} (${check})]` };
}

export function labelled(passed: Omit<Passed, "label" | "withheld">): Passed {
  const { note, source, date, trust, cautions } = passed;
  const parts = [
    `note ${shown(note)}`,
    `source: ${source === null ? "unknown" : shown(source)}`,
    `date: ${date ?? "unknown"}`,
    `trust: ${TRUST[trust]}`,
    ...(cautions.length > 0 ? [`caution: ${cautions.join(", ")}`] : []),
  ];
  return { withheld: false, ...passed, label: `[${parts.join("; ")}]` };
}
