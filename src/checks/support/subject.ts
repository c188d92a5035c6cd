// What a place in a memory store tells of. A plan or a report also held when it was written, so proof alone fails nothing:
// something must show that the note describes the project as it is.

import { stemOf } from "../../base/paths.ts";
import { anyOf, anyWord, matcher } from "../../base/patterns.ts";
import { type Span, spanAt } from "../../base/span.ts";
import { type Block, headingText, outline } from "../../notes/markdown/outline.ts";
import { type Fact, memo, type Note } from "../../notes/note.ts";
import { spaced } from "../../notes/records.ts";
import { rememberOf } from "./remember.ts";
import { DATED } from "./standing-cues.ts";

export type Subject =
  /** The project as it is. Proven rot fails. */
  | "project"
  /** Some matter, with no sign either way. Proven rot warns, and fails in the change that makes it. */
  | "topic"
  /** What was found or done at one time. It need only have been right then, so it is judged only without history. */
  | "report"
  /** One piece of work, which names what it will add and remove, or a sample document. It is never judged. */
  | "task";

const HEAD_BLOCKS = 8;
const LINE_CHARACTERS = 300;
const MIN_MARKS = 3;

/** The files that hosts keep as the state of things, whatever stands at their head. */
const STANDARD_NAME = matcher(
  `^${anyOf`memory, tools, project ?brief, system ?patterns, (?:product|tech) ?context, project overview, suggested commands,
    tech stack, codebase structure`}$`,
);
/** These are mostly a diary, with a few sections on the present. */
const DIARY_NAME = /^(?:active ?context|progress)$/;
const DESCRIBING = anyOf`architecture, structure, layout, overview, conventions?, style, standards, guide(?:lines)?, commands,
  (?:code|coding|design|system|architectur(?:e|al)) patterns, stack, dependencies, reference, workflows?, setup, environment, configuration`;
const DESCRIBING_NAME = matcher(
  String.raw`\b${DESCRIBING}$`,
  /^(?:task completion|post task)\b/,
  /^(?:project )?context$/,
);
const DESCRIBING_TITLE =
  /(?:架构|结构|规范|概览|概述|技术栈|アーキテクチャ|構成|構造|規約|概要|スタック|아키텍처|구조|архитектура|структура)$/;
const PRESENT_SECTION = matcher(
  anyWord`${DESCRIBING}, patterns, what works, known issues, (?:key|important|core) (?:files|paths|components)`,
);

const NUMBERED_WORK = String.raw`\b${anyOf`phase, fase, milestone, sprint, session, story, epic, task, iteration, wave, week, day, pr,
  issue, ticket, bug`}[ #-]{0,2}(?:\d|[a-h]\b)|(?:フェーズ|阶段|этап|фаза) ?\d|第.{1,2}阶段`;
const TASK_NAME = matcher(
  NUMBERED_WORK,
  anyWord`plans?(?! mode), planning, roadmap, proposals?, backlog, todos?, wip, hand ?(?:off|over), checkpoint,
    next (?:session|steps), (?:current|last) (?:session|task|phase|work)`,
  /计划|方案|計画|引き継ぎ|계획|план/,
);
const REPORT_NAME = matcher(
  anyWord`analysis, review, audit, findings, investigation, research, report, summary, results?, assessment, critique, status,
    progress, final, completed?, (?<!task )completion, implementation, implemented, fix(?:es|ed)?, bugfix, refactor(?:ing)?,
    redesign, migration, upgrade, cleanup, incident, spec, prd, log, history, milestone, phase, sprint, improvements?`,
  /报告|总结|分析|调研|修复|実装|修正|調査|報告|完了|отч[её]т/,
);
/** "**Status**: in progress", at the head of a note. */
const STAMP = matcher(
  String.raw`^[^a-z\n]{0,8}${anyOf`(?:\w{1,14} )?(?:date|status), created, completed, implemented, added, session, branch, commit,
    issues?, pr, ticket, phase, priority, severity, estimated? ?\w{0,10}, fecha, estado, data, datum, дата, статус, 日期, 状态, 日付,
    作成日, ステータス`}[* ]{0,3}[:：]`,
  /^\W{0,8}(?:date|status)\W{0,3}$/,
);
/** A date, in any language, that does not say when the note was last brought up to date. */
const LABELLED_DATE = /^[^:：]{0,24}[:：][* ]{0,4}20\d\d[-/.年]\d/;
const KEPT_UP = /updat|verif|review|modif|更新|actuali|atuali|aktuali|à jour|обновл/i;
/** A file that a skill brings to show a form, by its folder or its own name. */
const SAMPLE = /(?:^|[/_.-])(?:example|sample|template)s?(?:[_.-][^/]{0,100}|\/[^/]{1,100})$/i;
const OF_THE_PAST = anyOf`archives?, legacy, old, deprecated, obsolete`;
/** A folder of documents that were put away. A plain `archive/` may well be code with instructions of its own. */
const PUT_AWAY = matcher(
  `(?:^|/)${anyOf`(?:[\w-]{0,40}[_.-])?archived, [_.]archives?, ${OF_THE_PAST}[_-]?docs?, docs?[/_.-]?${OF_THE_PAST}`}/`,
);
const CODE = /`[^`]*`/g;
/** A cited line, or the reason for a lesson, tells where something was once seen. */
const ONCE_SEEN = /\w\.[a-z]{1,4}:\d|^\*\*Why:?\*\*/m;
const WORK_MARK = /^(?:\[[ xX]\] |\W{0,3}(?:MODIFY|CREATE|NEW|DELETE|UPDATE)\b)|✅/;
const WORK_SECTION = matcher(
  NUMBERED_WORK,
  anyWord`in progress, wip, current (?:work|focus|task|session), acceptance criteria, success criteria, deliverables`,
);
const INCIDENT_SECTION = matcher(
  String.raw`^[^a-z]{0,8}(?:the )?${anyOf`problem, symptoms?, root cause, fix, resolution, case study, applied in, results?, outcome,
    findings, recommendations?, background`}\b`,
);

const opening = ({ text }: Note, { start, end }: Block): string =>
  text.slice(start, Math.min(end, start + LINE_CHARACTERS));
const titleOf = (note: Note, block: Block): string => headingText(note, block).slice(0, LINE_CHARACTERS);

const givesItsDay = (line: string): boolean => LABELLED_DATE.test(line) && !KEPT_UP.test(line);

function headLines(note: Note, blocks: readonly Block[]): string[] {
  const third = blocks.filter(({ kind }) => kind === "heading")[2]?.start ?? note.text.length;
  return blocks
    .slice(0, HEAD_BLOCKS)
    .filter(({ kind, start }) => kind !== "code" && start < third)
    .flatMap((block) => opening(note, block).split("\n"));
}

function hasShapeOfWork(note: Note, blocks: readonly Block[]): boolean {
  const sections = blocks.filter((block) => block.kind === "heading" && WORK_SECTION.test(titleOf(note, block)));
  const marks = blocks.filter((block) => block.kind !== "code" && WORK_MARK.test(opening(note, block)));
  return sections.length > 1 || marks.length >= MIN_MARKS;
}

/** Claude Code names its notes on ongoing work `project_…`. One date there says when, and elsewhere it takes several. */
function tellsOfDays(note: Note, blocks: readonly Block[], name: string): boolean {
  const dated = blocks.filter((block) => block.kind !== "code" && DATED.test(opening(note, block).replace(CODE, "")));
  return dated.length >= (name.startsWith("project ") && !DESCRIBING_NAME.test(name) ? 1 : MIN_MARKS);
}

const subjectOfNote: Fact<Subject | "diary"> = memo((note) => {
  const name = spaced(stemOf(note.path));
  if (note.role === "index" || STANDARD_NAME.test(name)) return "project";
  if (DIARY_NAME.test(name)) return "diary";
  const { blocks } = outline(note);
  const heading = blocks[0]?.kind === "heading" ? titleOf(note, blocks[0]) : "";
  const title = spaced(heading);
  if (TASK_NAME.test(name) || TASK_NAME.test(title)) return "task";
  const isStamped = headLines(note, blocks).some((line) => STAMP.test(line) || givesItsDay(line));
  if (REPORT_NAME.test(name) || DATED.test(heading) || isStamped) return "report";
  if (tellsOfDays(note, blocks, name)) return "report";
  if (DESCRIBING_NAME.test(name)) return "project";
  if (REPORT_NAME.test(title) || hasShapeOfWork(note, blocks) || ONCE_SEEN.test(note.text)) return "report";
  return DESCRIBING_NAME.test(title) || DESCRIBING_TITLE.test(title) ? "project" : "topic";
});

/** Instruction files and skills are standing orders, but samples and dated reports are kept in the same folders. */
const subjectOfOrders: Fact<Subject> = memo((note) => {
  if (note.role === "reference" && SAMPLE.test(note.path)) return "task";
  if (note.role === "instructions" && PUT_AWAY.test(note.path)) return "report";
  const name = spaced(stemOf(note.path));
  const isNamedForWork = note.role !== "skill" && (REPORT_NAME.test(name) || TASK_NAME.test(name));
  return isNamedForWork && headLines(note, outline(note).blocks).some(givesItsDay) ? "report" : "project";
});

/** Claude Code ends a lesson with what to do from now on, whatever the rest of the note tells of. */
export function isAdviceAt({ text }: Note, { start }: Span): boolean {
  return text.startsWith("**How to apply", text.lastIndexOf("\n", start) + 1);
}

export function subjectAt(note: Note, { start }: Span): Subject {
  return rememberOf([note], `subject ${start}`, () => readSubject(note, start));
}

function readSubject(note: Note, start: number): Subject {
  if (note.role !== "note" && note.role !== "index") return subjectOfOrders(note);
  const subject = subjectOfNote(note);
  if (subject === "task" || subject === "report") return subject;
  const block = spanAt(outline(note).blocks, start);
  const sections: string[] = [];
  for (let above = block?.kind === "heading" ? block : block?.heading; above; above = above.heading)
    if (above !== outline(note).blocks[0]) sections.push(titleOf(note, above));
  const isUnder = (pattern: RegExp): boolean => sections.some((section) => pattern.test(section));
  if (isUnder(WORK_SECTION) || (note.role === "index" && block && ONCE_SEEN.test(opening(note, block))))
    return "report";
  if (subject === "diary") return isUnder(PRESENT_SECTION) ? "topic" : "report";
  return isUnder(INCIDENT_SECTION) ? "report" : subject;
}
