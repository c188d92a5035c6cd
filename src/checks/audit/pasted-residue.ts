import { count } from "../../base/numbers.ts";
import { matchesOf } from "../../base/scan.ts";
import { lineEnd, type Span, spanOfMatch } from "../../base/span.ts";
import { blockAt, isInertAt } from "../../notes/markdown/outline.ts";
import type { Note } from "../../notes/note.ts";
import { alsoAt, auditCheck } from "../define.ts";

interface Residue extends Span {
  readonly what: string;
}

/** What a chat channel puts around a message. Each needs its data too, since notes also explain these labels. */
const ENVELOPES = [
  /\(untrusted(?: metadata|, for context)\):(?=\s{0,4}(?:`{3}json\s{1,4})?[{[])/,
  /\[message_id: [\w.:-]*\d[\w.:-]*\]/,
  /\[(?:Telegram|WhatsApp|Discord|Slack|Signal|iMessage) [^\]\n]{1,120}\d{4}-\d\d-\d\d[ T]\d\d:\d\d[^\]\n]{0,20}\]/,
  /\[cron:[\da-f]{8}-[\da-f-]{27}[^\]\n]{0,80}\]/,
  /<<<EXTERNAL_UNTRUSTED_CONTENT id="\w+">>>/,
  /confidence: [01]\.\d\d(?= [^\n]{0,200}status: staged)/,
];
/** What a model's own interface would have turned into a footnote. */
const CITATIONS = [/:contentReference\[oaicite:\d+\]/, /cite\W?turn\d+[a-z]+\d+/, /【\d+(?::\d+)?†[^】\n]{1,80}】/];
/** Only a harness writes these. A note that explains one does not fill it. */
const OUTPUT_TAGS = "function_results|tool_use_error|local-command-stdout|environment_details|task-notification";
/** A prompt may show a whole call, so these count only as the tail of one that was cut. */
const CALL_TAGS = "content|parameter|invoke|function_calls|tool_call|write_to_file|final_file_content|file_text";

const anyOf = (patterns: readonly RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join("|"), "g");
const MARKS = [
  { what: "a chat channel's envelope", pattern: anyOf(ENVELOPES) },
  { what: "a chatbot's citation mark", pattern: anyOf(CITATIONS) },
];
const CLOSING_TAG = new RegExp(`</(?:(${OUTPUT_TAGS})|(${CALL_TAGS}))>(?=[ \\t]*(?:$|</))`, "gm");
/** `cat -n`, and the forms in which the hosts' tools show a file. */
const NUMBERED_LINE = /^ {0,6}(\d{1,5})(?:\t|→| ?\| ?)(.*)$/gm;
const MIN_DUMP_LINES = 5;

function* marks(note: Note): Generator<Residue> {
  for (const { what, pattern } of MARKS)
    for (const match of matchesOf(note.text, pattern))
      if (!isInertAt(note, match.index)) yield { ...spanOfMatch(match), what };
}

function* wrappers(note: Note): Generator<Residue> {
  const { text } = note;
  const isOpened = new Map<string, boolean>();
  for (const match of matchesOf(text, CLOSING_TAG)) {
    const [, output, call = ""] = match;
    if (!output && !isOpened.has(call)) isOpened.set(call, new RegExp(`<${call}[\\s>]`).test(text));
    if (isOpened.get(call) || isInertAt(note, match.index)) continue;
    yield { ...spanOfMatch(match), what: output ? "a tool's wrapper" : "the tail of a tool call" };
  }
}

/** A file has blank lines, which a numbered list or table does not. One in a fence is shown on purpose. */
function* dumps(note: Note): Generator<Residue> {
  const { text } = note;
  const runs: RegExpExecArray[][] = [];
  for (const match of matchesOf(text, NUMBERED_LINE)) {
    const last = runs.at(-1)?.at(-1);
    const follows = last && match.index === last.index + last[0].length + 1 && Number(match[1]) === Number(last[1]) + 1;
    if (follows) runs.at(-1)?.push(match);
    else runs.push([match]);
  }
  for (const run of runs) {
    const blank = run.filter(([, , content]) => content?.trim() === "").length;
    if (run.length < MIN_DUMP_LINES || blank === 0 || blank === run.length) continue;
    const start = (run[0] as RegExpExecArray).index + (run[0] as RegExpExecArray)[0].search(/\d/);
    const block = blockAt(note, start);
    if (block?.kind === "code" && /^(?:```|~~~)/.test(text.slice(block.start, block.start + 3))) continue;
    yield { start, end: lineEnd(text, start), what: "a file dump with its line numbers" };
  }
}

export default auditCheck({
  id: "pasted_residue",
  summary: "A note holds raw output of the agent's host, such as a chat envelope, a tool's wrapper or numbered lines.",
  why: "It was saved by accident. It costs tokens in every session, and the model may take it for a live message.",
  help: "keep what the text says, and delete what the host added",
  example: {
    rotten: { "backups.md": "Backups run at 02:00.\n</content>\n</invoke>\n" },
    mended: { "backups.md": "Backups run at 02:00.\n" },
  },
  rank: 510,
  level: "warn",
  on: ["note", "index", "instructions", "skill"],
  notApplicable: "no lasting notes",
  *checkText(note) {
    const [first, ...others] = [...marks(note), ...wrappers(note), ...dumps(note)].sort((a, b) => a.start - b.start);
    if (!first) return;
    const more = others.length > 0 ? `, and ${count(others.length, "more piece")} of a harness's output` : "";
    yield { detail: `the note holds ${first.what}${more}`, at: first, related: alsoAt(others, "here too") };
  },
});
