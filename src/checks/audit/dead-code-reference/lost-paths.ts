// Where a change is audited, the paths that it removed are known. So a note is searched for them in any form and place.

import { joinPath, nameOf } from "../../../base/paths.ts";
import type { Span } from "../../../base/span.ts";
import { fences } from "../../../notes/frontmatter/fences.ts";
import type { Note } from "../../../notes/note.ts";
import { lostNames } from "../../../repo/removals.ts";
import type { Repository } from "../../../repo/repository.ts";
import { currentBlocks, passages, standingOf } from "../../support/passages.ts";
import { BEFORE_LABEL, NOT_NOW, RETIRING_COMMENT, RULED_OUT_BEFORE } from "../../support/standing-cues.ts";
import { LEGACY_BEFORE, MAKES_FILES } from "./path-cues.ts";
import type { PathMention } from "./path-mentions.ts";
import { isCommonName, isConventional, LOCAL_ONLY, PRODUCT } from "./path-shapes.ts";

/** A path that continues no longer one, address or variable. */
const PATH =
  /(?<![\p{L}\p{N}_./\\~$@}>*-])[\p{L}\p{N}_.](?:[\p{L}\p{N}_./-]|(?<=\/)[([][\w.-]{1,40}[)\]](?=\/)|(?<=[^\w]\.|^\.)\\){2,300}/gu;
const MAX_LINE = 500;
const NEARBY = 80;
/** In YAML, a comment, or a pattern that excludes. */
const LEFT_OUT = /(?:^|\s)#|!$/;
/** A longer block is no one counterexample, and is often prose under a fence that was never closed. */
const MAX_SAMPLE = 3000;

/** A bare word is a path only with an extension or a last slash, and this project's only if few others have it. */
function isTelling(path: string): boolean {
  if (LOCAL_ONLY.test(path) || PRODUCT.test(path) || isConventional(joinPath("", path))) return false;
  return joinPath("", path).includes("/") || (/.\.\w+$|\/$/.test(path) && !isCommonName(path));
}

function* pathsIn(text: string, offset: number, names: ReadonlySet<string>): Iterable<PathMention> {
  for (const { 0: word, index } of text.matchAll(PATH)) {
    const path = word.replace(/(?<!\.)\.{1,3}$/, "").replace("\\", "/");
    const start = offset + index;
    if (names.has(nameOf(joinPath("", path))) && isTelling(path))
      yield { start, end: start + path.length, path, form: "prose", stance: "hedged" };
  }
}

function* inProse(note: Note, names: ReadonlySet<string>): Iterable<PathMention> {
  for (const passage of passages(note).filter(({ shell }) => !shell))
    for (const mention of pathsIn(passage.text, passage.start, names)) {
      const [start, end] = [mention.start - passage.start, mention.end - passage.start];
      // A link's label is judged by its target.
      const isLabel = /^`?\]\(/.test(note.text.slice(mention.end, mention.end + 3));
      const isLegacy = LEGACY_BEFORE.test(passage.text.slice(Math.max(0, start - 12), start).replace(/`$/, ""));
      if (!isLabel && !isLegacy && standingOf(passage, start, end) !== "not-current") yield mention;
    }
}

function* inCode(note: Note, names: ReadonlySet<string>): Iterable<PathMention> {
  for (const block of currentBlocks(note).filter(({ kind, lang }) => kind === "code" && lang !== "diff")) {
    const code = note.text.slice(block.start, block.end);
    if (BEFORE_LABEL.test(code) || (code.length <= MAX_SAMPLE && code.includes("❌"))) continue;
    for (const { 0: line, index } of code.matchAll(/.+/g)) {
      const found = line.length <= MAX_LINE ? [...pathsIn(line, block.start + index, names)] : [];
      const words = found.reduce((rest, { path }) => rest.replace(path, "§"), line);
      if (found.length > 0 && ![NOT_NOW, RETIRING_COMMENT, MAKES_FILES].some((cue) => cue.test(words))) yield* found;
    }
  }
}

/** A skill's description names files, and so do the paths for which a rule is loaded. */
function* inFrontmatter(note: Note, names: ReadonlySet<string>): Iterable<PathMention> {
  const found = fences(note);
  if (found.kind !== "closed" || note.role === "note") return;
  const { start, end } = found.yaml;
  for (const { 0: line, index } of note.text.slice(start, end).matchAll(/.+/g))
    for (const mention of pathsIn(line, start + index, names)) {
      const [from, to] = [mention.start - start - index, mention.end - start - index];
      const [before, after] = [line.slice(Math.max(0, from - NEARBY), from), line.slice(to, to + NEARBY)];
      const words = `${before}§${after}`.replace(/[\w.*-]*\/[\w./*-]*/g, "§");
      if (!LEFT_OUT.test(before) && !RULED_OUT_BEFORE.test(before) && !NOT_NOW.test(words)) yield mention;
    }
}

/** The mentions of what the change removed, but for those that overlap one that is `known`. */
export function lostPathMentions(note: Note, repository: Repository, known: readonly Span[]): PathMention[] {
  const names = lostNames(repository);
  if (names.size === 0 || pathsIn(note.text, 0, names)[Symbol.iterator]().next().done) return [];
  return [...inFrontmatter(note, names), ...inProse(note, names), ...inCode(note, names)].filter(
    ({ start, end }) => !known.some((other) => other.start < end && start < other.end),
  );
}
