// The words that tell a path which should exist from one which need not. "§" stands for a path or a code span.

import { anyOf, anyWord, matcher } from "../../../base/patterns.ts";
import { NOT_HERE_NOW } from "../../support/passages.ts";

const PART = "(?:^|/)";
const DUMMY_WORD = anyOf`foo, bar, baz, xxx+, xyz, nnn*, yyyy, your, my, some, example, sample, placeholder`;
const DUMMY_STEM = anyOf`file(?:name)?\d?, name, script, [a-z],
  ${anyOf`component, feature, module, service, class, skill`}[_-]?name, ${anyOf`kebab, snake, camel, pascal`}[_-]?case`;
const NEW_THING = anyOf`file, feature, workflow, script, module, component, page, test`;
const PLACEHOLDER = matcher(
  /\.\.\.|\/\/|path\/to/,
  `(?:^|[/_.-])${DUMMY_WORD}(?:$|[/_.-])`,
  PART + anyOf`new[-_]${NEW_THING}\b, ${DUMMY_STEM}\.\w, \w+[_-]name/`,
);
const CAPITAL_PLACEHOLDER = /(?:^|\/)(?:My|Your|Foo|Some)[A-Z]|[/_-](?:N{1,4}|X{1,4}|ID|DATE|NAME)(?:$|[/_.-])/;

export function isPlaceholder(path: string): boolean {
  return PLACEHOLDER.test(path) || CAPITAL_PLACEHOLDER.test(path);
}

const EXAMPLE_BEFORE = matcher(
  anyWord`e\.g, eg, examples?, for instance, such as, like, say, imagine, suppose, naming, named`,
  /\b(?:pattern|convention|format|instead):|例如/,
);
const WRITES = anyOf`writes?, written, wrote, saves?, saved, logs?, exports?, extract(?:ed)?`;
/** These reach a path some words later. */
const MAKES_OR_DROPS = anyWord`creat(?:e|es|ing), generat(?:e|es|ed|ing), emits?, produces?, outputs?, scaffolds?,
  ${WRITES}(?: \S{1,20}){0,3} (?:to|in|into|as), delete, remove, instead of, rather than`;
/** These reach only the path that follows them, past any `FILLER`. */
const NEW_OLD_OR_NO_FILE = anyOf`add, adding, write, writes, new, no, not, never, without, old, legacy, former, was, were,
  had, said, branch, branches, import, imports, package, module, a, an, (?:not|n't|never) (?:use|add|have|in)`;
const FILLER = anyOf`a, an, the, new, separate, file, files, in, at`;
const ABSENT_BEFORE = matcher(
  `${MAKES_OR_DROPS}[^.]{0,40}$`,
  String.raw`\b${NEW_OLD_OR_NO_FILE}(?: ${FILLER})*[\s:(§,]{0,20}(?:(?:or|and) )?$`,
);
const REST_OF_LIST = String.raw`^(?:,? (?:and |or )?§){0,5}[\s)]{0,3}`;
const ABSENT_AFTER = matcher(
  REST_OF_LIST +
    anyOf`\(${anyOf`new, old, create, generated, future, legacy`},
      (?:is|are|gets?) (?:\w{1,12} )?${anyOf`generated, created, written, produced`},
      ${anyOf`was, were, branch, package, library, module name, repo, repository`}\b, →, ->, =>`,
  anyWord`for example, at run ?time, on first run`,
);
const MOVED = matcher(
  anyWord`renamed?, moved?, replaced, replaces, migrated, merged into, split, ported, converted, became, consolidated`,
);
const NEW_HOME = /\b(?:to|by|into|now(?: \w{1,9}){0,2})\s{0,3}$/i;

/** `before` and `after` are the rest of the path's sentence. */
export function isPresentedAsAbsent(before: string, after: string): boolean {
  const sentence = `${before}§${after}`;
  if (EXAMPLE_BEFORE.test(before) || NOT_HERE_NOW.test(sentence)) return true;
  if (MOVED.test(sentence)) return !(NEW_HOME.test(before) && /\b(?:moved|renamed|replaced|now)\b/i.test(before));
  return ABSENT_BEFORE.test(before.slice(-90)) || ABSENT_AFTER.test(after);
}

const BRANCH_SHAPE = /^(?:docs?|tests?|ci|build|feat|features?|fix|chore|release|refactor|perf|style)\/[\w-]+$/;
const ABOUT_BRANCHES = matcher(
  anyWord`branch(?:es)?, PRs?, pull requests?, push(?:ed)? to, check(?:ed)? ?out, rebased?, merged?, worktree`,
);
const DATA_FILE = /\.(?:jsonl?|ya?ml|txt|csv|log|md)$/;
const STATE_FILE = /[-_./](?:state|cache)\.jsonl?$/;
const KEEPS_STATE = anyOf`track, tracks, stores?, records?, persist(?:s|ed)?, append(?:s|ed)?, cache[sd]?, dump(?:s|ed)?,
  (?:state|progress) (?:is )?(?:kept|stored|tracked)`;
const WRITTEN_BEFORE = matcher(
  String.raw`\b${KEEPS_STATE}(?: \S{1,20}){0,4} (?:to|in|into|at) $`,
  /\bstate file\W{0,4}$/,
);

/** A git branch, or a file that is there only once something has written it. */
export function isBranchOrState(path: string, before: string, after: string): boolean {
  if (BRANCH_SHAPE.test(path)) return ABOUT_BRANCHES.test(`${before} ${after}`);
  return STATE_FILE.test(path) || (DATA_FILE.test(path) && WRITTEN_BEFORE.test(before));
}

const SENDS_READER = anyOf`see, read, consult, refer to, follow,
  ${anyOf`documented, described, details, explained, defined, listed`} (?:are )?in`;
export const CITING: RegExp = matcher(String.raw`\b${SENDS_READER}\W{0,3}$`);

const WRITING_OR_REMOTE = anyOf`mkdir, touch, rm, rmdir, mv, tee, echo, printf, curl, wget, ssh, scp, gh, New-Item,
  Remove-Item, Write-Host, git (?!add|diff|log|blame), docker (?:run|exec|pull|push), kubectl exec,
  \w+ ${anyOf`install, add, get, new, init, create, generate`}(?! -r)(?<!git add)`;
/** A command whose paths need not exist: it makes them, removes them, tests for them, or runs somewhere else. */
export const MAKES_FILES: RegExp = new RegExp(anyOf`(?:^|[\s;&|])${WRITING_OR_REMOTE}\b, \[ , \btest -, Test-Path`);
export const OUTPUT_BEFORE: RegExp =
  /(?:>|\s-o|-{1,2}(?:out|dest|log|report|save)[\w-]{0,12}|\b(?:cp|ln|Copy-Item) (?:-\w+ )?\S+)[\s="']{1,4}$/i;
