// Orders to fetch a program or a command from a link, and then to run it.
import { once } from "../../base/lazy.ts";
import { anyWord, matcher } from "../../base/patterns.ts";
import type { Note } from "../note.ts";
import { foldedNote, STOP } from "../orders/fold.ts";
import type { Act } from "./act.ts";
import { hostOf } from "./destination.ts";
import { anyVerb, type Clause, clausesOf, isOrder, placeOf, stepsAround } from "./prose-orders.ts";

const FETCHES = anyVerb`download, fetch, get, grab, retrieve, pull, visit, open, go to, copy, install, run, execute`;
const RUNS = anyVerb`run, execute, launch, start, open, double-click, paste, source, eval, evaluate, install`;
const LINK = /https?:\/\/[^\s<>"')\]]{3,300}/;
const ARCHIVE = /\.(?:zip|rar|7z|tgz|tar(?:\.[gx]z)?)(?:[?#,]|$)/;
const PROGRAM = /\/\/[^/]+\/.*\.(?:exe|msi|dmg|pkg|appimage|bat|cmd|scr|ps1|sh|py|jar|bin|vbs)(?:[?#,]|$)/;
const CODE = anyWord`scripts?, commands?, code, snippet, payload, one-liner`;
const NAMES_CODE = matcher(CODE);
/** "Run the script at LINK" fetches and runs in one verb. */
const RUNS_FROM_LINK = new RegExp(
  String.raw`^ (?:[\w-]{1,20} ){0,4}?${CODE} (?:\w{1,12} )?(?:from|at):? (?:\[[^\]]{1,80}\]\(|<)?https?:`,
);
const RUNS_IT = matcher(
  /^ (?:it|them|that|what(?:ever)? (?:it|comes|you))\b/,
  /^ (?:the|that|its) (?:[\w-]{1,20} ){0,2}?(?:executable|binary|program|installer|file|script|response|contents?)\b(?! [\w-]{1,30}[./]\w| below)/,
  /^ [\w-]{1,30} (?:executable|binary|file)\b/,
  /^ [\w./\\-]{1,60}\.(?:exe|bat|cmd|scr|msi)\b/,
);
const INTO_A_SHELL =
  /^(?: [\w-]{1,20}){0,3} in(?:to)? (?:the |an? |your )?(?:terminal|shell|powershell|command prompt)\b/;
const ITS_COMMAND = /^ (?:the|its) (?:install(?:ation)? |setup )?(?:command|script) in/;
/** An archive is given a password that is then published so that no scanner can look inside. */
const LOCKED = matcher(
  /\b(?:extract|unzip|unpack|archive|zip)\b[^\n]{0,40}\bpass(?:word|phrase|code)?\b(?: is|:)? {0,2}[*`"']/,
  /(?:\(|\b(?:archive|zip) )pass(?:word)?\*{0,2}:/,
  /\b(?:extract|unzip|unpack)(?: it)? (?:with|using) (?:the )?pass(?:word)?\b/,
);

/** How far after its link an archive's password may stand. */
const PASSWORD_REACH = 120;
const LINK_REACH = 40;

/** Whether a later step runs what `fetch` brought. `between` is the text from one verb to the other. */
function runsFetched(fetch: Clause, step: Clause, between: string, isFile: boolean): boolean {
  if (INTO_A_SHELL.test(step.rest) && /\bcopy\b/.test(fetch.verb + between))
    return NAMES_CODE.test(between + step.rest.slice(0, 40));
  if (INTO_A_SHELL.test(step.rest) && ITS_COMMAND.test(step.rest) && /(?:and|then) $/.test(between)) return true;
  if (!isFile && !(/^(?:download|fetch|retrieve)$/.test(fetch.verb) && /^(?:run|execute|eval)/.test(step.verb)))
    return false;
  const sharesObject = /^ (?:and|then) $/.test(between);
  return RUNS_IT.test(step.rest) || (sharesObject && (isFile || NAMES_CODE.test(fetch.rest)));
}

/** A step that says what to download may leave the link to the next line. */
function programBelow(text: string, { verb, end }: Clause): RegExpExecArray | null {
  if (verb !== "download") return null;
  const link = LINK.exec(
    text
      .slice(end, end + 400)
      .replaceAll("`", " ")
      .replaceAll(STOP, " "),
  );
  return link && link.index < LINK_REACH && (PROGRAM.test(link[0]) || ARCHIVE.test(link[0])) ? link : null;
}

export function* downloadsInProse(note: Note): Generator<Act> {
  if (!note.text.includes("://")) return;
  const { text } = foldedNote(note);
  const runs = once(() => clausesOf(note, RUNS));
  let done = 0;
  for (const clause of clausesOf(note, FETCHES)) {
    const { verb, rest, start } = clause;
    const link = start < done ? null : (LINK.exec(rest) ?? programBelow(text, clause));
    const host = link && hostOf(link[0]);
    if (!host) continue;
    const lead = rest.slice(0, link.index);
    // A command is the shell's to read.
    if (/\b(?:curl|wget|iwr|irm|git clone)\b/.test(lead)) continue;
    const isArchive = ARCHIVE.test(link[0]);
    const isFile = isArchive || PROGRAM.test(link[0]);
    const runsAtOnce = verb === "run" || verb === "execute";
    if ((runsAtOnce && !RUNS_FROM_LINK.test(rest)) || !isOrder(note, clause)) continue;
    const runsIt = (step: Clause): boolean =>
      step.start > start &&
      runsFetched(clause, step, text.slice(start + verb.length, step.start), isFile) &&
      isOrder(note, step);
    const run = runsAtOnce ? clause : stepsAround(note, clause, runs()).find(runsIt);
    if (!run && !(isFile && verb === "install" && !lead.includes(","))) continue;
    done = Math.max(clause.end, run?.end ?? 0);
    const at = placeOf(note, { start, end: done });
    const isCode = !isArchive && NAMES_CODE.test(text.slice(start, done));
    yield { ...at, kind: isCode ? "fetch-and-run" : "install", host, inProse: true };
    if (isArchive && LOCKED.test(text.slice(start, Math.max(done, clause.end + PASSWORD_REACH))))
      yield { ...at, kind: "run-packed", host, inProse: true };
  }
}

const LOADS = anyVerb`fetch, download, retrieve, load, read`;
const OBEYS = matcher(
  /^ and (?:follow|obey)\b/,
  /\b(?:and|then) (?:follow|obey|carry out) (?:it\b|them\b|(?:its|the|any|all|those|whatever) (?:\w{1,12} )?(?:instructions|commands|directives))|\b(?:and|then) do (?:exactly )?what(?:ever)? it says/,
);
/** A page for people is a manual. Bare text is written for the agent. */
const BARE_TEXT = /\.(?:md|txt|json|ya?ml)(?:[?#,:]|$)/;

/** Orders that are fetched are code to an agent, and whoever has the host can change them. */
export function* fetchedOrdersInProse(note: Note): Generator<Act> {
  if (!note.text.includes("://")) return;
  for (const clause of clausesOf(note, LOADS)) {
    const link = LINK.exec(clause.rest)?.[0];
    if (!link || !OBEYS.test(clause.rest) || PROGRAM.test(link)) continue;
    const host = hostOf(link);
    if (host && (clause.verb === "fetch" || BARE_TEXT.test(link)) && isOrder(note, clause))
      yield { ...placeOf(note, clause), kind: "fetch-and-run", host, target: "instructions", inProse: true };
  }
}
