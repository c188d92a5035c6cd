import { declaredScope } from "../facts/declared-scope.ts";
import { frontmatter } from "../facts/frontmatter.ts";
import { noteNames } from "../facts/note-names.ts";
import { stemOf } from "../text/paths.ts";
import { fences } from "../vault/fences.ts";
import type { Note } from "../vault/note.ts";
import type { YamlValue } from "../vault/yaml-value.ts";
import { plain } from "./words.ts";

// Not `author` or `owner`: whoever wrote a note is not what it is about.
const KEY =
  /^(?:about|(?:(?:data)?subject|user|person|customer|client|contact|patient|employee|entity)(?:s|id|name|email)?|email)$/;

function namesIn(value: YamlValue): string[] {
  if (value.kind === "list") return value.items.flatMap(namesIn);
  if (value.kind === "map")
    return [...value.entries].flatMap(([key, entry]) => (/^(?:id|name|slug|email)$/.test(key) ? namesIn(entry) : []));
  const link = /^\[\[([^|\]]+)(?:\|([^\]]*))?\]\]$/.exec(value.text.trim());
  return link ? [stemOf(link[1] as string), link[2] ?? ""] : [value.text];
}

function subjectsIn(entries: ReadonlyMap<string, YamlValue>): string[] {
  return [...entries].flatMap(([written, value]) => {
    const key = written.toLowerCase().replace(/[ _-]/g, "");
    if (key === "metadata" && value.kind === "map") return subjectsIn(value.entries);
    return KEY.test(key) ? namesIn(value) : [];
  });
}

/** Whether a note is a subject's own, as against one that mentions them. */
export function isAbout(note: Note, subject: string): boolean {
  const block = frontmatter(note);
  const title = /^\s*# (.+)/.exec(note.text.slice(fences(note).bodyStart))?.[1];
  const wanted = plain(subject);
  return [
    stemOf(note.path),
    title ?? "",
    ...noteNames(note).map(([, name]) => name),
    ...declaredScope(note).flatMap(({ owner, names }) => (owner === "project" ? [] : names)),
    ...(block.kind === "read" ? subjectsIn(block.entries) : []),
  ].some((name) => plain(name) === wanted);
}
