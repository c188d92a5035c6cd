// What the repairs of names share: the change that broke a claim, and which places may be given the new name.

import { inOrder, type TextEdit } from "../../base/edits.ts";
import { memoize } from "../../base/lazy.ts";
import { Memo } from "../../base/memo.ts";
import { lineEnd, type Span, spanAt } from "../../base/span.ts";
import { outline } from "../../notes/markdown/outline.ts";
import { type Fact, memo, type Note } from "../../notes/note.ts";
import type { Mainline } from "../../repo/mainline.ts";
import { type Break, lastHeld } from "../../repo/proof.ts";
import type { Repository } from "../../repo/repository.ts";
import type { FileTree } from "../../repo/tree.ts";
import type { Vault } from "../../vault/vault.ts";
import type { RotProof } from "../define.ts";
import { inPlace, type Mended, type Repairer } from "./repair.ts";
import { isFitToWrite } from "./spelling.ts";
import { subjectAt } from "./subject.ts";
import { MAX_RENAMES } from "./successors.ts";

/** How much of a long line is read on each side of a name. */
const REACH = 300;
const HISTORY_BEFORE =
  /(?:\b(?:renamed|formerly|previously|used to be|was (?:called|named)|moved from|ehemals|früher|anciennement|anteriormente)\b|ранее|原名|原为|旧称|旧名)[^.;|]{0,40}$/i;
const HISTORY_AFTER =
  /^\W{0,6}(?:(?:was|were|is|are|ha(?:s|ve) been) (?:renamed|moved|replaced|now)|renamed|became)\b/i;
const SPELLING_RULE = /\b(?:pascal|camel|kebab|snake)[ _-]?case\b/i;
const IN_URL = /:\/\/[^\s`)>|"]{0,300}$/;
const IN_FRAGMENT = /\](?:\(|: )[^\s#)]{0,300}#[^\s)]{0,300}$/;

interface Context {
  readonly note: Note;
  readonly vault: Vault;
  readonly repository: Repository;
  readonly proof: RotProof | undefined;
}

/** A repair of a check's claim. `mend` gets the claim that the finding marks, and all in the note with its key. */
export function claimRepairer<C extends Span & { readonly key: string }>(
  check: string,
  claimsOf: (note: Note, vault: Vault, repository: Repository) => readonly C[],
  mend: (claim: C, same: readonly C[], context: Context) => Mended | undefined,
): Repairer {
  const known = memoize((_: Vault) => new Memo<readonly C[]>());
  return inPlace([check], (note, offset, { vault }, { proof, place }) => {
    const { repository } = vault;
    if (!repository) return undefined;
    const claims = known(vault).get(note.path, () => claimsOf(note, vault, repository));
    // `make lint test` has two claims that start together.
    const marked = (claim: C): number => Math.abs(claim.end - offset - (place?.excerpt.marked.length ?? 0));
    const [claim] = claims.filter(({ start }) => start === offset).sort((a, b) => marked(a) - marked(b));
    const mended =
      claim &&
      mend(
        claim,
        claims.filter(({ key }) => key === claim.key),
        { note, vault, repository, proof },
      );
    return mended?.edits.some(({ start, end }) => start < (claim?.end ?? 0) && end > offset)
      ? { ...mended, edits: apart(mended.edits) }
      : undefined;
  });
}

/** Less each edit that overlaps an earlier one. */
function apart(edits: readonly TextEdit[]): TextEdit[] {
  const kept: TextEdit[] = [];
  for (const edit of inOrder(edits)) if (edit.start >= (kept.at(-1)?.end ?? 0)) kept.push(edit);
  return kept;
}

/** The change that came after the commit of this age. */
function changeAfter(age: number, mainline: Mainline, repository: Repository): Break {
  const commit = age === 0 ? undefined : mainline.commit(age - 1);
  return { commit, before: mainline.at(age), after: commit ? mainline.at(commit.age) : repository };
}

/** The trees on each side of the change that a proof names. */
export function breakOf(proof: RotProof | undefined, repository: Repository): Break | undefined {
  const mainline = proof && repository.history.mainline();
  if (!proof || !mainline) return undefined;
  let age = 0;
  if (proof.commit !== undefined) while ((mainline.commit(age++)?.id ?? proof.commit) !== proof.commit);
  return changeAfter(age, mainline, repository);
}

interface Renaming {
  holds(name: string, tree: FileTree): boolean;
  /** The name that a change surely gave the thing. */
  next(name: string, change: Break): string | undefined;
}

/** Follows a name from the change that broke it to one that holds now. */
export function followRenames(
  original: string,
  first: Break | undefined,
  repository: Repository,
  { holds, next }: Renaming,
): string | undefined {
  const mainline = repository.history.mainline();
  let [name, change]: [string, Break | undefined] = [original, first];
  for (let hops = 0; mainline && change && hops < MAX_RENAMES; hops++) {
    const heir = next(name, change);
    if (heir === undefined || holds(heir, repository)) return heir;
    const age: number | undefined =
      change.commit && lastHeld(mainline, { holds: (tree) => holds(heir, tree) }, change.commit.age);
    [name, change] = [heir, age === undefined ? undefined : changeAfter(age, mainline, repository)];
  }
  return undefined;
}

/** Whether `name` stands in `text`, and is no part of a longer name. */
export function hasName(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at >= 0 && name !== ""; at = text.indexOf(name, at + 1)) {
    const after = text.slice(at + name.length, at + name.length + 2);
    if (!/[\w-]/.test(text.charAt(at - 1)) && !/^(?:[\w-]|[.:/]\w)/.test(after)) return true;
  }
  return false;
}

/** What the line has on each side of a span. */
function around({ text }: Note, { start, end }: Span): [before: string, after: string] {
  const lead = text.slice(Math.max(0, start - REACH), start);
  const rest = text.slice(end, end + REACH);
  return [lead.slice(lead.lastIndexOf("\n") + 1), rest.slice(0, lineEnd(rest, 0))];
}

const definedLabels: Fact<ReadonlySet<string>> = memo((note) => {
  const definitions = outline(note).links.filter(({ kind }) => kind === "definition");
  return new Set(
    definitions.map(({ start }) => note.text.slice(start + 1, note.text.indexOf("]", start)).toLowerCase()),
  );
});

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** The links to the note's own headings, as in a table of contents. */
const ownAnchors: Fact<string> = memo((note) =>
  outline(note)
    .links.flatMap(({ url }) => (url.startsWith("#") ? lettersOf(url) : []))
    .join(" "),
);

/** Whether the words belong to a link that a new name would break, or would no longer describe. */
function isTiedToLink(note: Note, span: Span): boolean {
  const [before, after] = around(note, span);
  const link = spanAt(outline(note).links, span.start);
  if (IN_URL.test(before) || (link && (link.url.includes("://") || IN_FRAGMENT.test(before)))) return true;
  const isTitle = link?.url.startsWith("#") || spanAt(outline(note).blocks, span.start)?.kind === "heading";
  if (isTitle && ownAnchors(note).includes(lettersOf(note.text.slice(span.start, span.end)))) return true;
  const [open, close] = [before.lastIndexOf("["), after.indexOf("]")];
  if (open <= before.lastIndexOf("]") || close < 0) return false;
  if (before[open - 1] === "[" && after[close + 1] === "]") return !before.includes("|", open);
  const label = before.slice(open + 1) + note.text.slice(span.start, span.end) + after.slice(0, close);
  return after[close + 1] !== "(" && definedLabels(note).has(label.toLowerCase());
}

/** Whether the line tells of the change, has the new name too, or shows how names are spelled. */
export function meansOldName(note: Note, span: Span, name: string): boolean {
  const [before, after] = around(note, span);
  const line = `${before} ${after}`;
  return HISTORY_BEFORE.test(before) || HISTORY_AFTER.test(after) || SPELLING_RULE.test(line) || hasName(line, name);
}

/** Those of the edits that put a new name where the note speaks of the project as it is. */
export function renamings(note: Note, edits: readonly TextEdit[]): TextEdit[] {
  return edits.filter(
    (edit) =>
      edit.text !== note.text.slice(edit.start, edit.end) &&
      isFitToWrite(edit.text) &&
      subjectAt(note, edit) !== "task" &&
      subjectAt(note, edit) !== "report" &&
      !isTiedToLink(note, edit) &&
      !meansOldName(note, edit, edit.text),
  );
}
