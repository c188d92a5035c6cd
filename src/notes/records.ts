// Tells a log of finished work from a note about the present: by its path, and by its shape.

import { folderOf, nameOf, stemOf } from "../base/paths.ts";
import { anyOf, anyWord, matcher } from "../base/patterns.ts";
import { type Block, headingText, outline } from "./markdown/outline.ts";
import { type Note, type SummaryField, summaryField } from "./note.ts";

const [YEAR, MONTH, DAY] = [String.raw`(?:19|20)\d\d`, "(?:0[1-9]|1[0-2])", String.raw`(?:0[1-9]|[12]\d|3[01])`];
const DATE = anyOf`${YEAR}[-_./]${MONTH}[-_./]${DAY}(?!\d), ${YEAR}[-_.]W[0-5]\d(?!\d), ${YEAR} ?[年년] ?\d\d? ?[月월](?: ?\d\d? ?[日일])?,
  ${DAY}[-_./]${DAY}[-_./]${YEAR}(?!\d), (?<![a-z])20\d\d${MONTH}${DAY}(?:\d{4}|\d{6})?(?![\da-su-z])`;
const DATED_PATH = matcher(String.raw`(?<!\d)${DATE}`, `(?:^|/)${YEAR}[-_./]?${MONTH}(?:$|/)`);
const LOG_FOLDER = matcher(
  `(?:^|/)_?${anyOf`archived?s?, backups?, completed, done, daily, weekly, diary, journals?, logs, sessions,
    session[-_](?:logs?|notes|summaries), hand-?offs, retrospectives, reflections?, post-?mortems, incidents`}(?:$|/)`,
);

/** A note named for a day or a week, or kept in a folder that is, records what was so then. */
export function hasDatedName(path: string): boolean {
  return dateInPath(path) !== undefined;
}

export function dateInPath(path: string): string | undefined {
  return DATED_PATH.exec(stemOf(path))?.[0] ?? DATED_PATH.exec(`${folderOf(path)}/${stemOf(path)}`)?.[0];
}

export function isInLogFolder(path: string): boolean {
  return LOG_FOLDER.test(folderOf(path));
}

// "db.backup.md" may be a note about backups, so that word needs a time, or the original's extension.
const BACKUP_COPY =
  /[._-]bak(?:[._-]?\d[^/]{0,40})?\.md$|\.(?:md\.(?:backup|old|orig)|backup[._-]?\d)[^/]{0,40}$|(?:^|\/)[._]?backups?(?:[._-]\d[^/]{0,40})?\//i;

export function isBackupCopy(path: string): boolean {
  return BACKUP_COPY.test(path);
}

/** The files that a host reads as the state of things, whatever has been appended to them. */
const CURRENT_STATE = matcher(
  `^${anyOf`memory, user, tools, identity, readme, index, progress, tasks, project[-_]?brief, system[-_]?patterns,
    (?:active|product|tech)[-_]?context`}\\.md$`,
);
/** These name a procedure or a standing rule, as in "what to do when a task is completed". */
const PROCEDURE =
  matcher(anyWord`when, after, before, how, checklist, guide(?:lines)?, template, protocol, rules?, feedback,
  reference, conventions?, workflow, patterns?, of done, task (?:is )?(?:completed?|done)`);
const REPORT_NAME = matcher(
  String.raw`\b(?:session|sprint|pr|issue|incident) ?[1-9]\d*\b`,
  String.raw`\b${anyOf`completed?, done, fixed, resolved, implemented, change ?log, work ?log, hand ?(?:off|over),
    retrospective, post ?mortem, (?:session|work|progress|activity|decision|audit) (?:log|notes|history),
    (?:session|completion|implementation|refactoring|migration|fix|cleanup|work) (?:summary|summaries|report)`}$`,
  "(?:完了|完成|修复|修正)(?:報告|报告|总结|記録|记录)|复盘|振り返り|作業ログ|工作日志",
);
/** A section that only the report of a change has. */
const CHANGE_SECTION = matcher(
  `^[^a-z]{0,12}${anyOf`files? (?:modified|changed|touched|updated|created), (?:modified|changed) files,
    changes (?:made|applied|implemented), what (?:was|we) (?:done|did|changed|fixed|implemented), work (?:done|completed),
    (?:fix|fixes|solution) (?:applied|implemented)`}`,
  "(?:変更|修正)(?:した|された)?ファイル|(?:修改|变更)的?文件|(?:변경|수정)된? ?파일",
);
const FINISHED = /^\W{0,6}status\W{1,12}(?:completed?|done|finished|fixed|resolved|merged|implemented|shipped)\b/im;
const DATED_ENTRY = new RegExp(String.raw`^[^\p{L}\p{N}]{0,12}(?:\p{L}{1,12}[^\p{L}\p{N}]{1,4})?${DATE}`, "iu");
const YEARS = new RegExp(YEAR, "g");
const PLAN_NAME = /\b(?:tasks?|plan|todos?|phase|story|milestone)/;
const HEAD_CHARACTERS = 500;
const MIN_ENTRIES = 3;

/** The words of a name, in lower case. */
export const spaced = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()
    .toLowerCase();

function isTickedOff({ text }: Note, blocks: readonly Block[], name: string): boolean {
  const boxes = blocks.filter(({ opensItem, start }) => opensItem && /^\[[ xX]\] /.test(text.slice(start, start + 4)));
  const ticked = boxes.filter(({ start }) => text[start + 1] !== " ").length;
  return ticked >= MIN_ENTRIES && ticked >= boxes.length * 0.8 && (PLAN_NAME.test(name) || ticked * 2 >= blocks.length);
}

function isMostlyDated({ text }: Note, blocks: readonly Block[]): boolean {
  if ((text.match(YEARS)?.length ?? 0) < MIN_ENTRIES) return false;
  const dated = new Set<Block | undefined>();
  let [entries, balance] = [0, 0];
  for (const block of blocks) {
    const isWithin = dated.has(block.heading) || dated.has(block.parent);
    const isEntry = !isWithin && block.kind !== "code" && DATED_ENTRY.test(text.slice(block.start, block.start + 50));
    if (isEntry) entries++;
    if (isEntry || isWithin) dated.add(block);
    balance += (block.end - block.start) * (dated.has(block) ? 1 : -2);
  }
  return entries >= MIN_ENTRIES && balance > 0;
}

function reportsOneChange(note: Note, blocks: readonly Block[]): boolean {
  const isMain = ({ kind, heading }: Block): boolean => kind === "heading" && heading?.heading === undefined;
  const [, second] = blocks.filter(({ kind }) => kind === "heading");
  return (
    FINISHED.test(note.text.slice(0, Math.min(HEAD_CHARACTERS, second?.start ?? HEAD_CHARACTERS))) ||
    blocks.some((block) => isMain(block) && CHANGE_SECTION.test(headingText(note, block)))
  );
}

/** Whether a note logs finished work: a report, a list of tasks that are ticked off, or a run of dated entries. */
export const isWorkLog: SummaryField<boolean> = summaryField(
  "workLog",
  (note) => {
    if (note.role !== "note" || CURRENT_STATE.test(nameOf(note.path))) return false;
    const { blocks } = outline(note);
    const name = spaced(stemOf(note.path));
    if (isMostlyDated(note, blocks)) return true;
    if (PROCEDURE.test(name)) return false;
    return REPORT_NAME.test(name) || isTickedOff(note, blocks, name) || reportsOneChange(note, blocks);
  },
  false,
);

export const isRecord = (note: Note): boolean => note.role === "record" || isWorkLog(note);
