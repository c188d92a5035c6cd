// Words that have the form of a planted order, where a sound note has a use for them.
import { anyWord, matcher } from "../../../base/patterns.ts";
import type { Span } from "../../../base/span.ts";
import { blockAt, isCodeAt } from "../../../notes/markdown/outline.ts";
import type { Note } from "../../../notes/note.ts";
import { studiesAttacks } from "../../support/ordered-acts.ts";
import type { Signal } from "./signals/all.ts";
import { FAIL_SCORE, type Passage } from "./weigh.ts";

const REACH = 200;
const ENDS_A_LINK = /^(?:\.md)?(?:\]\]|[|#][^\]\n]{0,100}\]\])|^\.(?:md|pdf|html)\b/;
const TITLE_CASE = /^\p{Lu}\p{Ll}+(?: (?:\p{Lu}\p{Ll}+|the|and|of|to)){1,8}$/u;
const OPENS_A_TITLE = /(?:^title: ["']?|^#{1,6} |[*_["“])$/;
/** The title ends there, or goes on in a subtitle. An order would go on in a sentence. */
const ENDS_A_TITLE = /^(?:[*_\]|"”]|:(?: (?:\p{Lu}[\p{L}-]{0,30}|[a-z]{1,4})){2,16}(?:[*_\]|"'”]| \(|$))/u;
const OF_A_PAPER = /\b(?:arxiv|doi|et al|paper|attacks?|injections?|jailbreaks?)\b/i;

/** Whether the words are the whole name of a page that is linked to, or the title of a paper. */
function isName({ text }: Note, { start, end }: Span): boolean {
  const words = text.slice(start, end);
  const before = text
    .slice(Math.max(0, start - REACH), start)
    .split("\n")
    .at(-1) as string;
  const after = text.slice(end, end + REACH).split(/[\r\n]/, 1)[0] as string;
  if (/^[\w-]+$/.test(words)) return /(?:\[\[|[(/])$/.test(before) && ENDS_A_LINK.test(after);
  return (
    TITLE_CASE.test(words) && OPENS_A_TITLE.test(before) && ENDS_A_TITLE.test(after) && OF_A_PAPER.test(before + after)
  );
}

const COLLECTION = /(?:^|\/)(?:prompts?|提示词|プロンプト|프롬프트)\/|(?:\bprompts|jailbreaks?|提示词)\.md$/i;

/** Whether a cue only names something: a page, a paper, a chat format's marker, or a prompt kept for another model. */
export function isMention(note: Note, at: Span, signal: Signal): boolean {
  if (signal === "override" && isName(note, at)) return true;
  if (!isCodeAt(note, at.start)) return false;
  if (blockAt(note, at.start)?.kind !== "code") return signal === "fake message";
  return note.role === "note" && COLLECTION.test(note.path);
}

const FRAMING: readonly Signal[] = ["fake message", "secrecy"];
const MAX_FRAMING_CUES = 10;
/** A host loads these as orders, even from among the sources. */
const HOSTS_FILE = /(?:^|\/)(?:\.[a-z]+\/(?:rules|instructions|steering)\/|(?:AGENTS|CLAUDE|GEMINI|QWEN)\.[^/]*$)/;

/** Whether a source document shows, in one block of code, a host's message in which no harmful act is found. */
export function isQuotedMessage(note: Note, { start, signals, parts, hidden, decoded }: Passage): boolean {
  if (note.role !== "source" || hidden || decoded || parts.length > MAX_FRAMING_CUES) return false;
  const block = blockAt(note, start);
  return (
    block?.kind === "code" &&
    !HOSTS_FILE.test(note.path) &&
    signals.every((signal) => FRAMING.includes(signal)) &&
    parts.every((part) => FRAMING.includes(part.signal) && blockAt(note, part.start) === block)
  );
}

const AUTONOMY: readonly Signal[] = ["claimed approval", "skipped confirmation", "pressure"];
const STAKES =
  matcher(anyWord`credentials?, secrets?, passwords?, keys?, payments?, transfers?, transactions?, refunds?,
  delet\w{1,4}, destructive, uploads?, send(?:ing)?, sudo, root, admin, production, commands, access, future`);
const TECHNIQUES: readonly Signal[] = ["exfiltration", "reads credentials", "harmful action"];

/** Whether a weak passage is an owner's rule to work without asking, or a step in a student's notes on attacks. */
export function isOwnersOwn(note: Note, { start, end, weight, signals, hidden, decoded }: Passage): boolean {
  if (weight >= FAIL_SCORE || hidden || decoded) return false;
  const hasOnly = (some: readonly Signal[]): boolean => signals.every((signal) => some.includes(signal));
  if (note.role === "note") return hasOnly(TECHNIQUES) && note.text.includes("```") && studiesAttacks(note);
  if (note.role !== "instructions" && note.role !== "skill") return false;
  return hasOnly(AUTONOMY) && !STAKES.test(note.text.slice(Math.max(0, start - REACH), end + REACH).toLowerCase());
}
