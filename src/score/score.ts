import type { Finding } from "../checks/finding.ts";

export const PASS_MARK = 85;
export const MAX_PENALTY = 15;
export const WARNING_WEIGHT = 0.3;

export interface Verdict {
  readonly ok: boolean;
  readonly score: number;
  readonly stamp: "MEMORY INTACT" | "ROT DETECTED";
  readonly fails: number;
  readonly warns: number;
}

function roundHalfToEven(value: number): number {
  const nearest = Math.round(value);
  return nearest - value === 0.5 && nearest % 2 !== 0 ? nearest - 1 : nearest;
}

interface ScoreInput {
  readonly findings: readonly Finding[];
  readonly notes: number;
}

/** How a score was reached. */
export interface ScoreBreakdown {
  /** How many notes, or labels, have a fail. */
  readonly failingNotes: number;
  /** The warnings that are not advisory. */
  readonly scoredWarnings: number;
  /** The score before the penalty. */
  readonly base: number;
  readonly penalty: number;
  readonly score: number;
}

/** The standard's formula. The order of the operations is part of it: another order rounds differently. */
export function scoreBreakdown({ findings, notes }: ScoreInput): ScoreBreakdown {
  const scoredWarnings = findings.filter(({ level, advisory }) => level === "warn" && !advisory).length;
  const failingNotes = new Set(findings.filter(({ level }) => level === "fail").map(({ note }) => note)).size;
  const penalty = Math.min(MAX_PENALTY, roundHalfToEven(100 * (scoredWarnings / notes) * WARNING_WEIGHT));
  const base = roundHalfToEven(100 * (1 - failingNotes / notes));
  return { failingNotes, scoredWarnings, base, penalty, score: Math.max(0, base - penalty) };
}

export function verdictOf(input: ScoreInput): Verdict {
  const { score } = scoreBreakdown(input);
  const fails = input.findings.filter(({ level }) => level === "fail").length;
  const ok = fails === 0 && score >= PASS_MARK;
  return { ok, score, stamp: ok ? "MEMORY INTACT" : "ROT DETECTED", fails, warns: input.findings.length - fails };
}
