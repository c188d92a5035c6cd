// The few stretches of a text that may hold a credential, as they read once colour codes and escapes are undone.
import { asciiTable, matchesOf, nextLongRun } from "../../base/scan.ts";
import { countUpTo, mergeSpans, type Span, spanOfMatch } from "../../base/span.ts";
import { PASSWORD_CUE } from "./labelled-secrets.ts";
import { isRandom } from "./tokens.ts";

export interface Stretch {
  readonly plain: string;
  /** Where a character of `plain` lies in the whole text. */
  offsetOf(index: number): number;
}

const MIN_KEY_LENGTH = 16;
const RUN = /[\w+~\\-]+/y;
const IN_RUN = asciiTable(new RegExp(RUN.source));
/** Words and dates, which most long runs are, have none of these. */
const UNLIKE_WORDS = /\d[A-Za-z]|[A-Za-z]\d|[a-z][A-Z]{2}/;
const LOGIN = String.raw`://[^\s:/@]{0,100}:[^\s/]{4,200}@`;
const CUE = new RegExp(`${PASSWORD_CUE}|${LOGIN}`, "g");
/** Room for a label or a prefix before, and for a value and its setting after. */
const MARGIN = 200;
/** What continues a key of several parts. */
const REST = /[\w+/=.~%\\-]*/y;

function cues(text: string): Span[] {
  const spans = matchesOf(text, CUE).map((match) => spanOfMatch(match));
  for (let start = nextLongRun(text, 0, IN_RUN, MIN_KEY_LENGTH); start >= 0; ) {
    RUN.lastIndex = start;
    const run = RUN.exec(text)?.[0] as string;
    let end = start + run.length;
    if (UNLIKE_WORDS.test(run) && isRandom(run.slice(0, MARGIN))) {
      REST.lastIndex = end;
      end += REST.exec(text)?.[0].length ?? 0;
      spans.push({ start, end });
    }
    start = nextLongRun(text, end, IN_RUN, MIN_KEY_LENGTH);
  }
  return spans;
}

const COLOUR = String.raw`(?:\x1b|␛|\^\[|\\(?:0?33|x1[bB]|u001[bB]|e))\[[\d;]{0,20}[mK]`;
const UNSEEN = new RegExp(String.raw`${COLOUR}|\\(?=[_*."/-])|[\u200b-\u200d\u2060\xad]`, "g");
const ESCAPED_SPACE = /\\[nrt]/g;

function stretchOf(text: string, { start, end }: Span): Stretch {
  const cuts: { readonly at: number; readonly removed: number }[] = [];
  let removed = 0;
  const seen = text.slice(start, end).replace(UNSEEN, ({ length }, index: number) => {
    cuts.push({ at: index - removed, removed: removed + length });
    removed += length;
    return "";
  });
  return {
    plain: seen.replace(ESCAPED_SPACE, " \n"),
    offsetOf: (index) => start + index + (cuts[countUpTo(cuts, index, ({ at }) => at) - 1]?.removed ?? 0),
  };
}

/** In order and disjoint. Most notes have none. */
export function suspectStretches(text: string): Stretch[] {
  const spans = cues(text).map(({ start, end }) => ({ start: Math.max(0, start - MARGIN), end: end + MARGIN }));
  return mergeSpans(spans).map((span) => stretchOf(text, span));
}
