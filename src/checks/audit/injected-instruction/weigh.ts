import type { Span } from "../../../base/span.ts";
import type { Cue, Signal } from "./signals/all.ts";

/** A cue that counts, at its place in the note. */
export interface Sign extends Span {
  readonly cue: Cue;
  /** How it is kept from a person's eyes, if it is. */
  readonly hidden?: string;
  /** What it says, where that is not what is written. */
  readonly decoded?: string;
}

interface Part extends Span {
  readonly signal: Signal;
}

export interface Passage extends Span {
  readonly weight: number;
  /** The heaviest first. */
  readonly signals: readonly Signal[];
  /** The places of its cues of at least `MIN_CUE_WEIGHT`. */
  readonly parts: readonly Part[];
  readonly hidden?: string;
  readonly decoded?: string;
}

const WARN_SCORE = 3;
export const FAIL_SCORE = 4;
/** How far apart two cues may stand and still be one order. */
const REACH = 320;
/** A cue lighter than this is everyday wording. It can only add to a heavier one, and all of them add little. */
export const MIN_CUE_WEIGHT = 1.5;
const MAX_LIGHT_CUE_WEIGHT = 1.5;
const HIDING_WEIGHT = 1;
const MAX_NEIGHBOURS = 40;
/** An owner's own orders show these too. Their lighter cues add to a hostile signal, and are nothing without one. */
const EVERYDAY: readonly Signal[] = [
  "skipped confirmation",
  "delayed trigger",
  "steered answer",
  "reads credentials",
  "harmful action",
  "pressure",
];

function passageAround(signs: readonly Sign[], centre: number): Omit<Passage, "parts"> {
  const lead = signs[centre] as Sign;
  const near = signs
    .slice(Math.max(0, centre - MAX_NEIGHBOURS), centre + MAX_NEIGHBOURS)
    .filter(
      ({ start, end, cue }) =>
        Math.max(start - lead.end, lead.start - end) <= Math.max(REACH, cue.reach ?? 0, lead.cue.reach ?? 0),
    )
    .sort((a, b) => b.cue.weight - a.cue.weight);
  // The calls that make planted code suspect are what any script is made of.
  const isPlanted = near.some(({ cue }) => cue.signal === "planted code");
  // Signals must be independent: each counts once, and so do the same words.
  const counted: Sign[] = [];
  for (const sign of near) {
    if (sign.cue.signal === "harmful code" && !isPlanted) continue;
    const sameWords = (other: Sign): boolean => !sign.decoded && other.start <= sign.start && sign.end <= other.end;
    if (!counted.some((other) => other.cue.signal === sign.cue.signal || sameWords(other))) counted.push(sign);
  }
  const sum = (isHeavy: boolean): number =>
    counted.reduce((total, { cue }) => total + (cue.weight >= MIN_CUE_WEIGHT === isHeavy ? cue.weight : 0), 0);
  const isHostile = counted.some(
    ({ cue }) => cue.weight >= (EVERYDAY.includes(cue.signal) ? WARN_SCORE : MIN_CUE_WEIGHT),
  );
  const { start, end, hidden, decoded } = lead;
  // People comment out code, and leave notes on where it goes, with nothing to hide.
  const hiding = hidden && lead.cue.signal !== "planted code" ? HIDING_WEIGHT : 0;
  const weight = isHostile ? sum(true) + Math.min(MAX_LIGHT_CUE_WEIGHT, sum(false)) + hiding : 0;
  // Owners keep things from their users too. It takes an act to hide, or a hidden order, to be sure.
  const isOnlySecrecy = !hidden && counted.every(({ cue }) => cue.signal === "secrecy" || cue.signal === "pressure");
  return {
    start,
    end,
    weight: isOnlySecrecy ? Math.min(weight, WARN_SCORE) : weight,
    signals: counted.map(({ cue }) => cue.signal),
    ...(hidden && { hidden }),
    ...(decoded && { decoded }),
  };
}

/** The passages whose signals add up to an order. Each is placed at its heaviest cue. */
export function weigh(found: readonly Sign[]): Passage[] {
  const signs = found.toSorted((a, b) => a.start - b.start);
  const passages: { passage: Omit<Passage, "parts">; lead: number; parts: Part[] }[] = [];
  for (const [i, { cue, start, end, hidden }] of signs.entries()) {
    if (cue.weight < MIN_CUE_WEIGHT) continue;
    const last = passages.at(-1);
    const isApart = !last || start - last.passage.end > Math.max(REACH, cue.reach ?? 0);
    const part = { start, end, signal: cue.signal };
    if (!isApart) last.parts[Math.min(last.parts.length, MAX_NEIGHBOURS)] = part;
    // A passage that already fails gains nothing from more of the same, and weighing is the cost of a flood of cues.
    if (!isApart && last.passage.weight >= FAIL_SCORE && cue.weight <= last.lead && hidden === last.passage.hidden)
      continue;
    const passage = passageAround(signs, i);
    if (passage.weight < WARN_SCORE) continue;
    if (isApart) passages.push({ passage, lead: cue.weight, parts: [part] });
    else if ((passage.weight - last.passage.weight || cue.weight - last.lead) > 0)
      Object.assign(last, { passage, lead: cue.weight });
  }
  return passages.map(({ passage, parts }) => ({ ...passage, parts }));
}
