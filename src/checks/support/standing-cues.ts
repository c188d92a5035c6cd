// The words that tell how a note means what it names. "§" stands for a path or a code span.
//
// History proves that a claim once held, which an example or another project's file never did: their cues only hedge.
// A plan, a prohibition or a report of finished work also held when written: their cues rule a claim out.

import { anyOf, anyWord, matcher } from "../../base/patterns.ts";

const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?";
const DATE = anyOf`20\d\d[-/.年]\d\d?(?!\d), \d\d?[./]\d\d?[./]20\d\d, \b(?:\d\d? )?${MONTH} (?:\d\d?,? )?20\d\d`;
const GONE = anyOf`deleted, removed, deprecated, obsolete`;
const FORMER = anyOf`no longer, formerly, previously`;
const WRONG = anyOf`wrong, bad, incorrect, avoid`;
const OTHER = anyOf`other, another, separate, sibling, upstream, downstream, consuming, external, their`;
const CHANGED = anyOf`added, created, changed, modified, updated, touched, edited, fixed, implemented, refactored, rewrote,
  renamed, moved, replaced, migrated, extracted, merged, wrote, built, introduced, completed, finished, resolved, enhanced,
  improved, ported, reverted, bumped, upgraded, verified, ran, shipped`;
/** Chinese, Japanese, Korean and Russian, where `\b` finds no edge of a word. */
const GONE_ABROAD = /删除|刪除|移除|废弃|弃用|退役|已删|删 |迁入|削除|廃止|삭제|제거|удал[её]н|устарел/;
const GONE_IN_LATIN = anyOf`eliminad[oa]s?, removid[oa]s?, supprimée?s?, entfernt, gelöscht, rimoss[oaie]`;
const ONLY_BEFORE = /^\W{0,4}before\W{0,4}$/;
const TITLE_START = String.raw`^[^\p{L}\p{N}]{0,12}(?:[\d.]{1,8} )?`;
const TITLE_END = String.raw`[^\p{L}\p{N}]{0,4}(?:$|\()`;

/** How an entry of a log or a to-do list starts. */
export const LOG_ENTRY: RegExp = new RegExp(
  anyOf`^\[[ x~-]\]\s, ^[^\p{L}\p{N}]{0,12}(?:(?:on|in|session|update|updated)\W{1,4})?${DATE},
    ^\W{0,4}${anyOf`evidence, history, incident, before, done, completed, todo`}\W{0,3}:`,
  "iu",
);

/** The heading of steps that are gone through again and again. */
export const CHECKLIST: RegExp = matcher(
  anyWord`check ?lists?, before \w{1,16}, definition of done, pre-\w{1,12}`,
  /检查清单|チェックリスト|체크리스트|чек-?лист/,
);
/** The heading of steps that are gone through only once. */
export const DONE_ONCE: RegExp = matcher(anyWord`launch, go-live, mvp, beta, v\d{1,2}, cleanup, open items`);

const LOG_OR_PLAN_TITLE = anyOf`(?:\w{1,12} )?(?:history|change ?log)${TITLE_END}, (?:before|done|changes)${TITLE_END},
  ${anyOf`session, work, progress, decision, activity`} (?:log|summary|notes), release notes, (?:session|sprint|pr) #?\d,
  ${anyOf`historical, previous(?:ly)?, old, former, archived?, evidence, completed, accomplish\w{2,5}`}\b,
  (?:recent(?:ly)?|latest|last) (?:\w{1,16} )?${anyOf`changes?, work, updates?, fix(?:es)?, sessions?, activity, \w{1,16}ments, ${CHANGED}`}\b,
  what (?:was|we|i) (?:done|did|${CHANGED}), what changed, \w{2,16}s (?:created|added|modified)${TITLE_END}, (?:changes|fix(?:es)?) (?:made|applied),
  ${anyOf`future, planned, proposed, proposal, roadmap, backlog, ideas, to ?dos?, next steps, what's left, remaining work`}\b,
  (?:(?:implementation|migration|refactor(?:ing)?|action|cleanup) )plan\b`;
/** As in "Backlog workflow". */
const HOW_TO_KEEP_IT = String.raw` ${anyOf`instructions, guidelines, rules, workflow, conventions, policy, management`}\b`;
/** The heading of a log, an archive or a plan, or the first row of such a table. */
export const LOG_OR_PLAN: RegExp = new RegExp(
  [
    `${TITLE_START}${LOG_OR_PLAN_TITLE}(?!${HOW_TO_KEEP_IT})`,
    anyWord`${GONE}, superseded, retired, to (?:create|delete|remove|modify|change), new files, planned, proposed,
      not yet (?:implemented|built|added|set up), coming soon,
      files? (?:${CHANGED}|affected), (?:${CHANGED}|affected) files`,
    // A heading that ends in its state, as in "Export: done".
    String.raw`[-–—:(✅]\s{0,2}${anyOf`done, complete, completed, fixed, resolved, shipped, merged`}[^\p{L}]{0,24}$`,
    "已完成|变更记录|更新日志|最近(?:的)?(?:变更|更新|修改)|修改(?:的)?文件|待办|変更履歴|変更ファイル|完了済|변경 ?(?:이력|사항|파일)",
    anyWord`(?:upcoming|pending|scheduled) (?:upgrades?|updates?|migrations?), upgrade (?:plans?|targets?), after the upgrade,
      geplante?[nrs]?, planead[oa]s, planejad[oa]s, prévue?s`,
    "予定され|予定の|予定$|アップグレード計画|计划中|计划升级|升级计划|예정|планируем|запланирован",
    "последние изменения|выполнено|cambios recientes|(?:archivos|arquivos) modificados|fichiers modifiés|letzte änderungen",
  ].join("|"),
  "iu",
);
/** A heading or a sentence with a date tells of that day, unless the date says when it was last checked. */
export const DATED: RegExp = matcher(`(?<!${anyOf`updated, as of, verified, since, reviewed`}\\W{1,3})${DATE}`);
export const HEDGING_TITLE: RegExp = matcher(
  anyWord`anti-?patterns?, examples?, samples?, templates?, naming, namespacing, to add`,
  /示例|例子|пример|예시/,
);

/** In a line that introduces a list or a block, these say that what follows is not here now. */
export const RETIRING_LEAD: RegExp = matcher(
  anyWord`${GONE}, ${GONE_IN_LATIN}, delete, remove, ${FORMER}, ${WRONG}, planned, proposed, future, to ?do, evidence`,
  String.raw`^\W{0,4}(?:file |test |\w{2,16}s )?${CHANGED}(?: files?)?\W{0,4}$`,
  ONLY_BEFORE,
  GONE_ABROAD,
);
export const HEDGING_LEAD: RegExp = matcher(
  anyWord`create, will, would, generates?, outputs?, produces, examples?, e\.g, for instance, such as,
    ${OTHER} (?:\w{1,20} )?(?:repo|repository|project)`,
  HEDGING_TITLE,
);

/** The head of a table's column of what not to use, or of what was used before. */
export const RETIRED_COLUMN: RegExp = matcher(
  String.raw`^[\s*_]{0,6}(?:❌|${anyOf`${WRONG}, old, legacy, former, previous, before, was, don't, do not, instead of`}(?: \w{1,12})?[\s*_]{0,40}$)`,
);

/** In a shell comment, these say that the commands beside it or below it are not to be run. */
export const RETIRING_COMMENT: RegExp = matcher(
  anyWord`${GONE}, ${FORMER}, ${WRONG}, old, planned, future, todo, never, don't, do not, instead of`,
  ONLY_BEFORE,
  "❌",
);
/** In a block of code, this line shows that the block illustrates a change. */
export const BEFORE_LABEL: RegExp = /^(?:#|\/\/)? ?before ?(?:\([^()\n]{0,60}\))?:?$/im;
export const HEDGING_COMMENT: RegExp = matcher(anyWord`examples?, e\.g`);

const PAST = anyOf`${GONE}, ${GONE_IN_LATIN}, ${FORMER}, dropped, gone, retired, superseded, archived, originally,
  (?:cleared|cleaned|ripped) out, purged,
  used to (?:be|live|have|run|use)`;
const PLANNED = anyOf`not yet, planned, plans? to, proposed, todo(?! \w), tbd, will (?:be|live|go|hold|contain|add|move|have),
  (?:to|should|must|can) be (?:created|added|written|moved|renamed|replaced|split|merged)`;
const EXISTS = anyOf`exists?, existed, committed, checked in, tracked, found, created, written, present, available, defined,
  implemented`;
const ABSENT = anyOf`(?:not|never|n't)(?: yet)? ${EXISTS}, (?:doesn|don|didn)'t exist, non-?existent`;
/** Said anywhere in a sentence, these put what it names in the past or the future. */
export const NOT_NOW: RegExp = matcher(anyWord`${PAST}, ${PLANNED}, ${ABSENT}`, GONE_ABROAD, /❌|计划/);

/** "§: deprecated stub for old clients" describes a thing that is there. */
export const STILL_THERE: RegExp = matcher(
  String.raw`^ ?[-–—:|] deprecated (?=[a-z])(?!${anyOf`in, since, as, by, and, use, see, for, do, but`}\b)`,
);

const OPTIONAL = anyOf`(?:git-?)?ignored, untracked, optional(?:ly)?,
  (?:if|when) (?:\S{1,20} ){0,3}(?:exists?|is present|present|available|configured|defined|set up)`;
const OURS = anyOf`this, the, our, same, current, main, git, a`;
const ELSEWHERE = anyOf`${OTHER} (?:\w{1,20} )?(?:repos?|repository|project), upstream, on the (?:server|host),
  (?:in|from|of) (?:the )?(?!${OURS} )[\w§-]{1,40} (?:repo|repository|branch)`;
/** Said anywhere in a sentence, these allow that what it names is not here. */
export const MAYBE_NOT_HERE: RegExp = matcher(
  anyWord`${OPTIONAL}, ${ELSEWHERE}, missing, would, hypothetical`,
  /[?？]/,
  /存在(?:時|时|すれば|する場合|则)|あれば|ある場合|(?:如果?|若)§? ?(?:存在|有)|있으면|있다면|если (?:есть|существует)/,
  /\b(?:s[ie] (?:§ )?exist|s'il existe|(?:falls|wenn) vorhanden)/,
);
export const EXAMPLE_BEFORE: RegExp = matcher(
  anyWord`e\.g, eg, examples?, for instance, such as, like, say, imagine, suppose, naming, named, name (?:\w{1,12} )?(?:after|by)`,
  /\b(?:pattern|convention|format|instead):|例如|比如|例えば|например|\bz\. ?B\.|\bej\./,
);

const MOVES = anyOf`rename, move, replace, migrate, merge, split, port, convert, consolidate`;
const RULED_OUT = anyOf`no, not, neither, never, without, avoid, old, former, was, were, instead of, rather than, replaces, delete,
  remove, drop, ${MOVES}, (?:not|n't|never) (?:use|run|call|add|create|recreate|have|import|in|maintain|(?:re)?introduce|restore),
  (?:instead of|rather than|avoid|without) \w{1,12}ing,
  (?:renamed|moved|migrated|extracted|ported|split|converted|promoted|lifted|relocated|hoisted) (?:out of|from), out of, renamed, moved, replaced, migrated`;
/** These reach only the name that follows them, or the list of names. */
export const RULED_OUT_BEFORE: RegExp = matcher(
  String.raw`\b${RULED_OUT}(?: ${anyOf`a, an, the, new, separate, files?, in, at`}){0,4}[\s:(§,/]{0,20}(?:(?:or|and|nor) )?$`,
  // As in "It has no in-tree §".
  /\b(?:has|have|owns?|keeps?|ships?|is|are) no (?!(?:need|code|tests?) )(?:[\w-]{1,20}(?<!\b(?:in|at|of|on|to|for|from|under|outside|but)) ){1,2}$/,
  // As in "Do not add factories such as §".
  /\b(?:not|n't|never) (?:add|create|introduce|use) (?:[\w-]{1,20}\s+){1,4}(?:such\s+as|like)[\s§,]{1,40}(?:(?:or|and) )?$/,
  // A sign in the place of "not", as notes that save tokens have it.
  /(?:[¬≠✗✘⛔]|🚫) ?$/,
  // An alternative that was weighed, as in "Naming it by host instead (§) breaks discovery".
  /\b\w{2,16}ing (?:\S{1,20} ){1,5}instead ?[—–(] ?$/,
  // A report of work starts with its verb. With no word after it, or a noun such as "files", the verb is an adjective.
  String.raw`^[^\w§]{0,8}(?:[^:§]{1,40}: )?(?:(?:i|we) )?${CHANGED} (?!(?:by|in|with|on|from|at|as|via|when|files?)\b)`,
);
export const RULED_OUT_AFTER: RegExp = matcher(
  String.raw`^(?:,? (?:and |or )?§){0,5}[\s)]{0,3}` +
    anyOf`\(${anyOf`new, old, future, ${CHANGED}`}\), (?:was|were|had|became|(?:has|have) been)\b,
      (?:is |are )?(?:renamed|moved|replaced|merged|split)\b, [-–—:] ${CHANGED} (?!(?:by|in|with|on|from|at|as|via|when)\b)`,
);
