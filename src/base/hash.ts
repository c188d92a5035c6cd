import { codeAt } from "./scan.ts";

const HIGH = 2 ** 32;

/** Spreads the bits of a 32-bit number. */
export function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

/** A fast 53-bit hash that fits a JSON number. It is no defence against an adversary. */
export function hashText(text: string, seed = 0): number {
  let low = 0xdeadbeef ^ seed;
  let high = 0x41c6ce57 ^ (seed / HIGH);
  for (let i = 0, { length } = text; i < length; i++) {
    const unit = codeAt(text, i);
    low = Math.imul(low ^ unit, 0x9e3779b1);
    high = Math.imul(high ^ unit, 0x5f356495);
  }
  return joinHalves(low, high);
}

/** One 53-bit hash from two running 32-bit ones. */
export function joinHalves(low: number, high: number): number {
  return (scramble(high ^ scramble(low)) >>> 11) * HIGH + scramble(low + scramble(high));
}

/** One hash for two, in their order. */
export function hashPair(first: number, second: number): number {
  return joinHalves(scramble(first) ^ second, scramble(first / HIGH + 1) ^ (second / HIGH));
}
