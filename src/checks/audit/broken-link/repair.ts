import type { TextEdit } from "../../../base/edits.ts";
import { groupBy } from "../../../base/group.ts";
import { folderOf, isMarkdown, joinPath, nameOf, withoutMarkdownExtension } from "../../../base/paths.ts";
import { barePaths } from "../../../notes/bare-paths.ts";
import { fences } from "../../../notes/frontmatter/fences.ts";
import { type Link, links } from "../../../notes/links.ts";
import { memo, type Note } from "../../../notes/note.ts";
import { asRead, resolve } from "../../../vault/links/resolve.ts";
import { fromAudited, relativePath, surroundings } from "../../../vault/surroundings.ts";
import type { Vault } from "../../../vault/vault.ts";
import { movedFile } from "../../support/moved-file.ts";
import { inPlace, type RepairContext, type Repairer } from "../../support/repair.ts";
import { destination, fitsBare, fitsWikilink, isFitToWrite, unescaped } from "../../support/spelling.ts";

const DESTINATION = /\][(:]\s*(?:<([^<>\n#?]*)|([^\s#?]*))/dg;

type Relinked = { readonly edits: TextEdit[]; readonly target: string } | undefined;

const linksByStart = memo((note) => groupBy(links(note), ({ at }) => at.start));

/** The folders that a link's path may start from, the likeliest first. */
function basesOf({ syntax, target }: Link, note: Note, vault: Vault): string[] {
  const { root, layout } = vault.member(note).store;
  if (syntax !== "markdown") return [/^\.\.?\//.test(target) ? folderOf(note.path) : root];
  const around = surroundings(vault);
  const rooted = target.startsWith("/");
  const fromTop = around.isRepository && (rooted || (layout.aboutRepository && !target.startsWith(".")));
  return [rooted ? root : folderOf(note.path), ...(fromTop ? [fromAudited(around, "")] : [])];
}

/** Ways to name `file` in the manner of the link, the closest first. */
function namesFor({ syntax, target }: Link, base: string, file: string): string[] {
  const path = relativePath(base, isMarkdown(target) ? file : withoutMarkdownExtension(file));
  const mark = path.startsWith("../") ? "" : (/^\.?\//.exec(target)?.[0] ?? "");
  if (syntax !== "wiki") return [mark + path, mark + relativePath(base, file)];
  if (target.startsWith("../") && !path.startsWith("../")) return [`./${path}`];
  return target.includes("/") ? [mark + path] : [nameOf(path), path];
}

function markdownEdit({ text }: Note, { at, target }: Link, name: string): TextEdit | undefined {
  const source = text.slice(at.start, at.end).replace(/\)$/, "");
  // The label may hold an image, with a destination of its own.
  for (let from = source.lastIndexOf("]"); from > 0; from = source.lastIndexOf("]", from - 1)) {
    DESTINATION.lastIndex = from;
    const match = DESTINATION.exec(source);
    const [start = 0, end = 0] = match?.indices?.[1] ?? match?.indices?.[2] ?? [];
    const written = source.slice(start, end);
    if (match && unescaped(written) === target)
      return { start: at.start + start, end: at.start + end, text: destination(name, written, match[1] !== undefined) };
  }
  return undefined;
}

/** Replaces the path alone, so that the label, the anchor and the title stay. */
function editOf(note: Note, link: Link, name: string, vault: Vault): TextEdit | undefined {
  if (link.syntax === "markdown") return markdownEdit(note, link, name);
  const { at, syntax, target } = link;
  const source = note.text.slice(at.start, at.end);
  const afterLabel = vault.layout(note).links.labelFirst ? source.indexOf("|") : 0;
  const index = source.indexOf(target, syntax === "mem" ? "mem:".length : afterLabel);
  const breaksYaml = at.start < fences(note).bodyStart && /["':,]/.test(name);
  const fits = syntax === "mem" ? /^[\w/-]+$/.test(name) : fitsWikilink(name) && !breaksYaml;
  return index < 0 || !fits
    ? undefined
    : { start: at.start + index, end: at.start + index + target.length, text: name };
}

function relinked(link: Link, note: Note, context: RepairContext): Relinked {
  const { vault } = context;
  const { syntax, target } = link;
  const byName = syntax === "wiki" || vault.layout(note).links.markdownByName;
  const bases = basesOf(link, note, vault);
  const files = bases.map((base) =>
    movedFile(joinPath(base, target), note, context, byName && !/^[./]/.test(target) ? target : undefined),
  );
  const file = files.find((found) => found !== undefined);
  if (file === undefined || files.some((other) => other !== undefined && other !== file)) return undefined;
  const leadsThere = (name: string): boolean => {
    const resolution = resolve({ ...link, target: name }, note, vault);
    return resolution.kind === "found" && resolution.paths.every((path) => path === file);
  };
  const name = namesFor(link, bases[files.indexOf(file)] ?? "", file).find(leadsThere);
  if (name === undefined || !isFitToWrite(name)) return undefined;
  const edits = links(note)
    .map((other) => asRead(other, note, vault))
    .filter((other) => other.syntax === syntax && other.target === target)
    .map((other) => editOf(note, other, name, vault));
  return edits.every((edit) => edit !== undefined) ? { edits, target: file } : undefined;
}

/** An index may list a note by its bare file name. */
function repointed(offset: number, note: Note, context: RepairContext): Relinked {
  const path = barePaths(note).find(({ at }) => at.start === offset)?.path;
  const file = path && movedFile(joinPath(folderOf(note.path), path), note, context);
  if (!path || !file) return undefined;
  const text = (path.startsWith("./") ? "./" : "") + relativePath(folderOf(note.path), file);
  const places = barePaths(note).filter((other) => other.pointer && other.path === path);
  return fitsBare(text) ? { edits: places.map(({ at }) => ({ ...at, text })), target: file } : undefined;
}

/** Points a link, or an index entry, at the file that its target became. */
export const relink: Repairer = inPlace(["broken_link", "dead_index_entry"], (note, offset, context) => {
  const [link] = linksByStart(note).get(offset) ?? [];
  return link ? relinked(asRead(link, note, context.vault), note, context) : repointed(offset, note, context);
});
