// What OpenClaw keeps of a file that is past its budget. Its notices count against the budget, so their length matters.
import { mergeSpans, type Span } from "../../../base/span.ts";

export interface Shortened {
  /** The file's own text that is kept. */
  readonly sent: string;
  readonly cut: readonly Span[];
  /** How much of the budget it takes, with the host's notices. */
  readonly spent: number;
}

interface Excerpt {
  readonly text: string;
  readonly spans: readonly Span[];
  readonly isUrgent: boolean;
}

const DIGEST_LINE = 240;
const URGENT =
  /\b(?:agents\.md|before subtree|credential|do not|must|never|required|scoped|secret|security)\b|🔴|不得|切勿|嚴禁|禁止|絕不|絕對不/iu;
const RULE_LIKE =
  /^(?:#{1,6}|[-*+]|\d+[.)]) |\b(?:command|commit|github|owner|pr|push|test|validation)\b|一律|務必|必須|紅線/iu;

function keeping(text: string, head: number, tail: number, digest: readonly Excerpt[], spent: number): Shortened {
  const ends = [
    { start: 0, end: head },
    { start: text.length - tail, end: text.length },
  ];
  const kept = mergeSpans([...ends, ...digest.flatMap(({ spans }) => spans)]);
  const cut = kept
    .slice(1)
    .map(({ start }, i) => ({ start: (kept[i] as Span).end, end: start }))
    .filter(({ start, end }) => text.slice(start, end).trim() !== "");
  const parts = [text.slice(0, head), ...digest.map((excerpt) => excerpt.text), text.slice(text.length - tail)];
  return { sent: parts.filter(Boolean).join("\n").toWellFormed(), cut, spent };
}

function headAndTail(text: string, name: string, budget: number): Shortened {
  const long = (head: number, tail: number): number =>
    `\n[...truncated, read ${name} for full content...]\n…(truncated ${name}: kept ${head}+${tail} chars of ${text.length})…\n`
      .length;
  const isRoomy = budget - long(0, 0) >= 18;
  const notice = (head: number, tail: number): number =>
    isRoomy
      ? long(head, tail) + Math.sign(head) + Math.sign(tail)
      : `[…truncated ${head}+${tail}/${text.length}]`.length;
  let [head, tail] = [0, 0];
  // The notice gives the two lengths, which depend on its own.
  for (let round = 0; round < 3; round++) {
    const room = Math.max(0, budget - notice(head, tail));
    [head, tail] = [Math.floor(room * 0.75), Math.floor(room * 0.25)];
  }
  tail = Math.max(0, Math.min(tail, budget - head - notice(head, tail)));
  return keeping(text, head, tail, [], Math.min(budget, head + tail + notice(head, tail)));
}

/** Headings, list items and lines that sound like rules, each with the line of prose just before it. */
function ruleLikeLines(text: string): Excerpt[] {
  const excerpts: Excerpt[] = [];
  let lead: { text: string; span: Span } | undefined;
  let start = 0;
  for (const source of text.split("\n")) {
    const whole = source.trim().replace(/\s+/g, " ");
    const isLong = whole.length > DIGEST_LINE;
    const line = {
      text: isLong ? `${whole.slice(0, DIGEST_LINE - 1)}…` : whole,
      span: { start, end: start + (isLong ? DIGEST_LINE - 1 : source.length + 1) },
    };
    start += source.length + 1;
    const isProse = whole !== "" && !/^(?:```|~~~)/.test(whole);
    const isUrgent = URGENT.test(line.text);
    const isRule = isProse && (isUrgent || RULE_LIKE.test(line.text));
    if (isRule) {
      const lines = lead ? [lead, line] : [line];
      excerpts.push({ text: lines.map((one) => one.text).join("\n"), spans: lines.map((one) => one.span), isUrgent });
    }
    lead = isProse && !isRule ? line : undefined;
  }
  return excerpts;
}

function digestOf(excerpts: readonly Excerpt[], budget: number): Excerpt[] {
  const chosen = new Set<Excerpt>();
  let left = budget + 1;
  for (const excerpt of excerpts.toSorted((a, b) => Number(b.isUrgent) - Number(a.isUrgent))) {
    if (excerpt.text.length >= left) continue;
    chosen.add(excerpt);
    left -= excerpt.text.length + 1;
  }
  return excerpts.filter((excerpt) => chosen.has(excerpt));
}

function withDigest(text: string, budget: number): Shortened {
  const excerpts = ruleLikeLines(text);
  const share = (part: number): number => Math.floor(budget * part);
  let [head, room, tail] = [share(0.45), share(0.35), share(0.15)];
  let digest = digestOf(excerpts, room);
  function excess(): number {
    const lines = digest.map((excerpt) => excerpt.text).join("\n");
    const omitted = room > 0 ? excerpts.length - digest.length : 0;
    const middle = [
      "\n[...truncated, read AGENTS.md for full content...]",
      lines && `\n[Policy digest from AGENTS.md]\n${lines}`,
      omitted > 0 ? `\n[...${omitted} more policy lines omitted...]` : "",
      `\n…(truncated AGENTS.md: kept ${head}+policy ${lines.length}+${tail} chars of ${text.length})…`,
    ];
    return head + middle.join("").length + Math.sign(tail) + tail - budget;
  }
  // The notices are paid for by the tail, then the head, and last the digest.
  while (excess() > 0 && tail > 0) tail = Math.max(0, tail - excess());
  while (excess() > 0 && head > 1) head = Math.max(1, head - excess());
  while (excess() > 0 && room > 0) {
    room = Math.max(0, room - excess());
    digest = digestOf(excerpts, room);
  }
  return keeping(text, head, tail, digest, budget + Math.min(0, excess()));
}

export function shorten(written: string, name: string, budget: number): Shortened {
  const text = written.trimEnd();
  if (text.length <= budget) return { sent: text, cut: [], spent: text.length };
  return name === "AGENTS.md" ? withDigest(text, budget) : headAndTail(text, name, budget);
}
