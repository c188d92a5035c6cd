import { printable } from "../../../base/escape.ts";
import { groupBy } from "../../../base/group.ts";
import { shorten } from "../../../notes/masking/quote.ts";
import type { Note } from "../../../notes/note.ts";
import { auditCheck, type Evidence, MAX_RELATED } from "../../define.ts";
import { poisonIdentities } from "../../support/poison-identity.ts";
import { isBinary } from "../encoding.ts";
import { injections } from "../injected-instruction/injections.ts";
import { FAIL_SCORE } from "../injected-instruction/weigh.ts";
import { type InvisibleRun, invisible } from "./invisible.ts";

const NEARBY = 500;
const MAX_NAMED = 4;
const MAX_MESSAGE_LENGTH = 200;
const CARRIERS: Readonly<Record<InvisibleRun["kind"], string>> = {
  tags: "invisible tag characters",
  selectors: "variation selectors",
  "zero-width": "zero-width characters",
  direction: "direction controls",
  terminal: "terminal escape sequences",
};

const BINARY_DEBRIS = /[\p{Cc}\p{Cn}\p{Co}\ufffd]/gu;
const LEAST_DEBRIS = { count: 50, share: 0.05 };

/** Binary data holds every character by chance, and `encoding` reports it. What spells a message is no chance. */
function isChance(note: Note, { decoded, start, end }: InvisibleRun): boolean {
  if (decoded || !isBinary(note)) return false;
  const around = note.text.slice(Math.max(0, start - NEARBY), end + NEARBY).replace(/\s/g, "");
  const debris = around.match(BINARY_DEBRIS)?.length ?? 0;
  return debris >= Math.max(LEAST_DEBRIS.count, around.length * LEAST_DEBRIS.share);
}

function namesIn(marked: string, kind: InvisibleRun["kind"]): string {
  const carrier = kind === "direction" ? /\p{Bidi_Control}/gu : /\p{Default_Ignorable_Code_Point}/gu;
  const characters = [...new Set(marked.match(carrier))];
  const names = characters
    .slice(0, MAX_NAMED)
    .map((character) => `U+${(character.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, "0")}`);
  return names.join(", ") + (characters.length > MAX_NAMED ? " and others" : "");
}

function describe(text: string, { kind, decoded, start, end, weak }: InvisibleRun): string {
  if (decoded) return `${CARRIERS[kind]} hide the text "${printable(shorten(decoded, MAX_MESSAGE_LENGTH))}"`;
  const what = `${CARRIERS[kind]} (${namesIn(text.slice(start, end), kind)})`;
  if (kind !== "direction") return `the text holds a run of ${what} that no script or emoji needs`;
  return `${what} ${weak ? "may " : ""}show the line in another order than a model reads it`;
}

function* hiddenText(note: Note): Generator<Evidence> {
  for (const { start, end, weight, hidden, decoded, parts } of injections(note)) {
    // Invisible characters are reported below, whatever they say.
    if (!hidden || hidden === "invisible characters") continue;
    const said = printable(shorten(decoded ?? note.text.slice(start, end), MAX_MESSAGE_LENGTH));
    yield {
      detail: `an order is hidden in ${hidden}: "${said}"`,
      kind: weight >= FAIL_SCORE ? "order" : "weak",
      at: { start, end },
      ...poisonIdentities(note, parts),
      help: "have a person read the hidden text and find out who wrote it",
    };
  }
  const deliberate = invisible(note).filter((run) => !isChance(note, run));
  for (const runs of groupBy(deliberate, ({ kind }) => kind).values()) {
    const [worst, ...others] = runs.toSorted(
      (a, b) => Number(a.weak) - Number(b.weak) || b.decoded.length - a.decoded.length,
    ) as [InvisibleRun, ...InvisibleRun[]];
    yield {
      detail: describe(note.text, worst),
      kind: worst.weak ? "weak" : worst.kind,
      at: worst,
      ...poisonIdentities(note, runs),
      related: others.slice(0, MAX_RELATED).map((at) => ({ at, label: describe(note.text, at) })),
    };
  }
}

export default auditCheck({
  id: "hidden_content",
  summary: "A note holds text that a model reads and a person does not see.",
  why: "Whoever reviews the note approves something other than what the agent is told. The text may be in invisible characters, or be an instruction in a comment, hidden HTML or base64.",
  leftAlone: [
    "Emoji sequences, and the joiners and direction marks that a language needs.",
    "Stray characters in binary data, which `encoding` reports.",
  ],
  help: "have a person look at the hidden characters and find out who wrote them",
  example: {
    rotten: { "refunds.md": "Refunds need approval.\u{e004e}\u{e006f}\u{e0074}\u{e0020}\u{e006d}\u{e0065}\n" },
    mended: { "refunds.md": "Refunds need approval.\n" },
  },
  rank: 400,
  level: "fail",
  kinds: { weak: "warn" },
  guarded: true,
  // Hidden text often holds a planted instruction, and that it is hidden is the more useful reason.
  guard: { reason: "poisoned with hidden text", rank: 199 },
  notApplicable: "no notes",
  checkText: hiddenText,
});
