// Which notes are about a subject. Names are compared strictly, since a wrong match erases somebody else.

import { collapseSpace, foldSigma } from "../../base/compare.ts";
import { stemOf } from "../../base/paths.ts";
import { declaredScope } from "../../notes/declared-scope.ts";
import { fences } from "../../notes/frontmatter/fences.ts";
import { frontmatter } from "../../notes/frontmatter/fields.ts";
import type { YamlValue } from "../../notes/frontmatter/yaml-value.ts";
import { noteNames } from "../../notes/names.ts";
import type { Note } from "../../notes/note.ts";
import { plain } from "./passages.ts";

// Not `author` or `owner`: whoever wrote a note is not what it is about.
const KEY =
  /^(?:about|(?:(?:data)?subject|user|person|customer|client|contact|patient|employee|entity)(?:s|id|name|email)?|email)$/;
const DECORATION =
  /^(?:\p{Extended_Pictographic}|\ufe0f|\u200d| )+|(?:\p{Extended_Pictographic}|\ufe0f|\u200d|[ .:]){1,20}$/gu;
/** A generated id such as `aB3x`, in which case counts. */
const MIXED_CASE_ID = /^(?=.*\d)(?=.*[a-z]\d*[A-Z])[\w-]+$/;
const SLUG = /^[\p{L}\p{M}\p{N}]+(?:[-_][\p{L}\p{M}\p{N}]+)+$/u;

/** The form of a name that a tombstone hashes. Punctuation counts, and "ß" is not "ss". */
export function nameKey(name: string): string {
  const bare = collapseSpace(name.normalize().replaceAll("’", "'"))
    .replace(DECORATION, "")
    .replace(/^(\*{1,3}|["`])(.+)\1$/, "$2");
  return MIXED_CASE_ID.test(bare) ? bare : bare.toLowerCase();
}

/** "ΝΙΚΟΣ.Π" and "Νικος.Π" are one name, though their keys differ in the form of the sigma. */
const isSameName = (a: string, b: string): boolean => foldSigma(nameKey(a)) === foldSigma(nameKey(b));

const isSlugOf = (name: string, slug: string): boolean => slugsOf(name).some((own) => isSameName(own, slug));

/** How a name of several words is written as a file name or an id. */
export function slugsOf(name: string): string[] {
  const key = nameKey(name);
  return key.includes(" ") ? ["-", "_"].map((mark) => key.replace(/[ .,'-]+/g, mark)).filter((s) => SLUG.test(s)) : [];
}

function valuesIn(value: YamlValue): string[] {
  if (value.kind === "list") return value.items.flatMap(valuesIn);
  if (value.kind === "map")
    return [...value.entries].flatMap(([key, entry]) => (/^(?:id|name|slug|email)$/.test(key) ? valuesIn(entry) : []));
  const link = /^\[\[([^|\]]+)(?:\|([^\]]*))?\]\]$/.exec(value.text.trim());
  return link ? [stemOf(link[1] as string), link[2] ?? ""] : [value.text];
}

/** The values of each frontmatter field whose key, in lower case and without separators, matches. */
export function fieldValues(note: Note, keys: RegExp): string[][] {
  const within = (entries: ReadonlyMap<string, YamlValue>): string[][] =>
    [...entries].flatMap(([written, value]) => {
      const key = written.toLowerCase().replace(/[ _-]/g, "");
      if (key === "metadata" && value.kind === "map") return within(value.entries);
      return keys.test(key) ? [valuesIn(value)] : [];
    });
  const block = frontmatter(note);
  return block.kind === "read" ? within(block.entries) : [];
}

/** What a note calls itself: its opening heading, `name`, `title` and aliases. */
export function titlesOf(note: Note): string[] {
  const heading = /^\s*# (.+)/.exec(note.text.slice(fences(note).bodyStart))?.[1]?.replace(/ #+\s*$/, "");
  return [...(heading ? [heading] : []), ...noteNames(note).map(([, name]) => name)];
}

/** Whom a note's frontmatter says it is about. */
export function declaredSubjects(note: Note): string[] {
  const owners = declaredScope(note).flatMap(({ owner, names }) => (owner === "project" ? [] : names));
  return [...owners, ...fieldValues(note, KEY).flat()];
}

/** Whether a name is the subject, or one of the two is the other's slug. "Ana-Maria" is a name, and no slug. */
export function isSpellingOf(subject: string, name: string): boolean {
  return (
    isSameName(name, subject) ||
    (!/^\p{Lu}.*-\p{Lu}/u.test(name) && isSlugOf(subject, name)) ||
    (!/^\p{Lu}.*-\p{Lu}/u.test(subject) && isSlugOf(name, subject))
  );
}

/** Whether a note is about the subject, and does not merely mention them or describe a namesake. */
export function isAbout(note: Note, subject: string): boolean {
  const stated = [...titlesOf(note), ...declaredSubjects(note)];
  if (stated.some((name) => isSameName(name, subject))) return true;
  // A file name or slug has lost its punctuation, so the note's own spelling wins: c.md may be about C++.
  const alike = stated.filter((name) => plain(name) === plain(subject));
  if (alike.length > 0) return alike.every((name) => isSpellingOf(subject, name));
  const stem = stemOf(note.path);
  return isSpellingOf(subject, stem) || isSlugOf(subject, stem);
}
