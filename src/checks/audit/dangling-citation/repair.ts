import { foldCase } from "../../../base/compare.ts";
import { folderOf, isMarkdown, nameOf, withoutMarkdownExtension } from "../../../base/paths.ts";
import { claims } from "../../../notes/claims.ts";
import { namedSources } from "../../../notes/named-sources.ts";
import type { Note } from "../../../notes/note.ts";
import { everywhere } from "../../../vault/links/file-index.ts";
import { namesakes } from "../../../vault/links/sources.ts";
import { relativePath } from "../../../vault/surroundings.ts";
import type { Vault } from "../../../vault/vault.ts";
import { inPlace, type Repairer } from "../../support/repair.ts";
import { isFitToWrite } from "../../support/spelling.ts";

const digitsOf = (path: string): string => nameOf(path).replace(/\D/g, "");

/** The one file of the source's name, or else one whose name is close. Another date or number is another source. */
export function likelySource(source: string, note: Note, vault: Vault): string | undefined {
  const [namesake, rival] = namesakes(vault, source).filter((path) => path !== note.path);
  if (namesake !== undefined) return rival === undefined ? namesake : undefined;
  const near = everywhere(vault).guesser().guess(source)?.path;
  const isOther = near !== undefined && near !== note.path && foldCase(nameOf(near)) !== foldCase(nameOf(note.path));
  return isOther && digitsOf(near) === digitsOf(source) ? near : undefined;
}

/** Only a person can say that a file backs a claim, so this is never more than a suggestion. */
export const recite: Repairer = inPlace(["dangling_citation"], (note, offset, { vault }, { identity }) => {
  const cited = [
    ...claims(note).flatMap(({ citations }) => citations.map(({ at, source }) => ({ at, path: source }))),
    ...namedSources(note).files,
  ].filter(({ path }) => path === identity);
  const file = cited.some(({ at }) => at.start === offset) ? likelySource(identity, note, vault) : undefined;
  if (file === undefined || !vault.folder.files.includes(file)) return undefined;
  const path = relativePath(identity.startsWith("../") ? folderOf(note.path) : vault.member(note).store.root, file);
  const text = isMarkdown(identity) ? path : withoutMarkdownExtension(path);
  // These would end the citation, or the YAML value that holds it.
  if (/[()[\]{}"'`,:#|\\]/.test(text) || !isFitToWrite(text)) return undefined;
  const starts = cited.flatMap(({ at }) => {
    const index = note.text.slice(at.start, at.end).lastIndexOf(identity);
    return index < 0 ? [] : at.start + index;
  });
  const edits = [...new Set(starts)].map((start) => ({ start, end: start + identity.length, text }));
  return { edits, target: file, isGuess: true };
});
