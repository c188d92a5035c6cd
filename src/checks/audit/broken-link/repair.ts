import type { TextEdit } from "../../../base/edits.ts";
import { groupBy } from "../../../base/group.ts";
import { memoize } from "../../../base/lazy.ts";
import { Memo } from "../../../base/memo.ts";
import { folderOf, isMarkdown, joinPath, nameOf, withoutMarkdownExtension } from "../../../base/paths.ts";
import { barePaths } from "../../../notes/bare-paths.ts";
import { fences } from "../../../notes/frontmatter/fences.ts";
import { type Link, links } from "../../../notes/links.ts";
import { memo, type Note } from "../../../notes/note.ts";
import { brokenLinks } from "../../../vault/links/broken-links.ts";
import { storeIndex } from "../../../vault/links/file-index.ts";
import { asRead, projectRoots, resolve } from "../../../vault/links/resolve.ts";
import { fromAudited, relativePath, surroundings } from "../../../vault/surroundings.ts";
import type { Vault } from "../../../vault/vault.ts";
import type { Finding } from "../../finding.ts";
import { movedFile } from "../../support/moved-file.ts";
import { inPlace, type Mended, type RepairContext, type Repairer } from "../../support/repair.ts";
import { meansOldName } from "../../support/rewording.ts";
import { destination, fitsBare, fitsWikilink, isFitToWrite, unescaped } from "../../support/spelling.ts";
import { only, provenSuccessor } from "../../support/successors.ts";

const DESTINATION = /\][(:]\s*(?:<(?:mdc:)?([^<>\n#?]*)|(?:mdc:)?([^\s#?]*))/dg;

const LABEL = /^(\[[`*]{0,3})([^\s`*[\]]{1,300})[`*]{0,3}\]\(/;

/** A link's new target as it is written, and the file's old and new paths from the top of the repository. */
interface Destination {
  readonly name: string;
  readonly from: string;
  readonly to: string;
}

/** The file that a finding's help guesses at, by the start of its link. */
const likelyIn = (note: Note, vault: Vault): Map<number, string | undefined> =>
  new Map(brokenLinks(note, vault).map(({ link, likely }) => [link.at.start, likely?.path]));
const likelyTargets = memoize((_: Vault) => new Memo<ReturnType<typeof likelyIn>>());

const linksByStart = memo((note) => groupBy(links(note), ({ at }) => at.start));

/** The folders that a link's path may start from, the likeliest first. */
function basesOf({ syntax, target, fromProject }: Link, note: Note, vault: Vault): string[] {
  if (fromProject) return projectRoots(note, vault);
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

/** A label that is the path, or the file's name, would go on naming the old file. */
function relabelled({ text }: Note, { at, syntax, target }: Link, { name, from, to }: Destination): TextEdit[] {
  const match = syntax === "markdown" ? LABEL.exec(text.slice(at.start, at.end)) : null;
  const [, opening = "", label = ""] = match ?? [];
  const renamed = new Map([
    [from, to],
    [target.replace(/^\.\//, ""), name.replace(/^\.\//, "")],
    [target, name],
    [nameOf(from), nameOf(to)],
  ]).get(label);
  const start = at.start + opening.length;
  const isPath = /\/|\.\w/.test(label) && renamed !== undefined && renamed !== label && fitsBare(renamed);
  return isPath ? [{ start, end: start + label.length, text: renamed }] : [];
}

/** Git knows of no folders, so one is followed only where a proof shows that the link led to it. */
function movedFolder(wanted: string, vault: Vault): string | undefined {
  const around = surroundings(vault);
  const now = vault.repository && provenSuccessor(vault.repository, joinPath(around.inner, wanted));
  return now === undefined ? undefined : fromAudited(around, now);
}

function relinked(link: Link, note: Note, context: RepairContext, { proof }: Finding): Mended | undefined {
  const { vault } = context;
  const { syntax, target } = link;
  const byName = syntax === "wiki" || vault.layout(note).links.markdownByName;
  const bases = basesOf(link, note, vault);
  // As in `src/app.ts:12`.
  const [, path = target, lines = ""] = (syntax === "markdown" && /^(.+)(:\d[\d:-]{0,20})$/.exec(target)) || [];
  const files = bases.map(
    (base) =>
      movedFile(joinPath(base, path), note, context, byName && !/^[./]/.test(path) ? path : undefined) ??
      (proof && movedFolder(joinPath(base, path), vault)),
  );
  const meant = only(files.filter((found) => found !== undefined));
  const file =
    meant ??
    likelyTargets(vault)
      .get(note.path, () => likelyIn(note, vault))
      .get(link.at.start);
  if (file === undefined) return undefined;
  const base = bases[Math.max(0, files.indexOf(file))] ?? "";
  const leadsThere = (name: string): boolean => {
    const resolution = resolve({ ...link, target: name }, note, vault);
    return resolution.kind === "found" && resolution.paths.every((each) => each === file);
  };
  const name = namesFor({ ...link, target: path }, base, file)
    .map((each) => each + (path.endsWith("/") ? "/" : lines))
    .find(leadsThere);
  if (name === undefined || !isFitToWrite(name)) return undefined;
  const { inner } = surroundings(vault);
  const to = { name, from: joinPath(inner, joinPath(base, path)), to: joinPath(inner, file) };
  const same = links(note)
    .map((other) => asRead(other, note, vault))
    .filter((other) => other.syntax === syntax && other.fromProject === link.fromProject && other.target === target)
    .filter((other) => !meansOldName(note, other.at, name.includes("/") || syntax === "markdown" ? name : `[[${name}`));
  const edits = same.map((other) => editOf(note, other, name, vault));
  if (!edits.every((edit) => edit !== undefined)) return undefined;
  return {
    edits: [...edits, ...same.flatMap((other) => relabelled(note, other, to))],
    target: file,
    isGuess: meant === undefined,
  };
}

/** An index may list a note by its bare file name. */
function repointed(offset: number, note: Note, context: RepairContext): Mended | undefined {
  const { vault } = context;
  const path = barePaths(note).find(({ at }) => at.start === offset)?.path;
  if (!path) return undefined;
  const wanted = joinPath(folderOf(note.path), path);
  const meant = movedFile(wanted, note, context);
  const file = meant ?? storeIndex(vault, vault.member(note).store).guesser().guess(wanted)?.path;
  if (file === undefined || file === note.path) return undefined;
  const text = (path.startsWith("./") ? "./" : "") + relativePath(folderOf(note.path), file);
  const places = barePaths(note).filter(
    (other) => other.pointer && other.path === path && !meansOldName(note, other.at, text),
  );
  return fitsBare(text)
    ? { edits: places.map(({ at }) => ({ ...at, text })), target: file, isGuess: meant === undefined }
    : undefined;
}

/** Points a link, or an index entry, at the file that its target became. */
export const relink: Repairer = inPlace(["broken_link", "dead_index_entry"], (note, offset, context, finding) => {
  const [link] = linksByStart(note).get(offset) ?? [];
  return link ? relinked(asRead(link, note, context.vault), note, context, finding) : repointed(offset, note, context);
});
