// Writes an index's line for a note, from the note's own words and in the style of another entry.

import { collapseSpace } from "../../../base/compare.ts";
import { folderOf, isMarkdown, nameOf, stemOf, withoutMarkdownExtension } from "../../../base/paths.ts";
import { field } from "../../../notes/frontmatter/fields.ts";
import { headingText, outline } from "../../../notes/markdown/outline.ts";
import { findTokens } from "../../../notes/masking/tokens.ts";
import type { Note } from "../../../notes/note.ts";
import { resolve } from "../../../vault/links/resolve.ts";
import { relativePath } from "../../../vault/surroundings.ts";
import type { Vault } from "../../../vault/vault.ts";
import { destination, fitsBare, fitsWikilink, isFitToWrite } from "../../support/spelling.ts";
import type { Entry } from "./index-entries.ts";

const LONGEST = { title: 120, description: 300 };
/** What would start a link, a tag, code, a comment, a cell or an import. */
const ACTIVE = /[\\[\]<`|*]|%(?=%)|(?<![\p{L}\p{N}])[@_]|&(?=#?\w+;)/gu;
const SEPARATOR = /^[*_`]*(\s*[—–:]\s*|\s+(?:--?|→|->)\s+)\S/;
const DESCRIBES = /descr|summar|about|purpose|content/i;

function escaped(text: string): string {
  return text.replace(ACTIVE, "\\$&");
}

/** A lost character, or what may be a key, should not spread to the index. */
const isFitToCopy = (text: string): boolean => !text.includes("\ufffd") && findTokens(text).length === 0;

/** The first that fits on a line whole. To cut one short could change what it says. */
function firstFit(longest: number, texts: readonly (string | undefined)[]): string | undefined {
  return texts
    .map((text) => collapseSpace(text ?? ""))
    .find((text) => text && text.length <= longest && isFitToWrite(text) && isFitToCopy(text));
}

function fieldText(note: Note, key: string): string | undefined {
  const found = field(note, key);
  return found?.value.kind === "text" ? found.text : undefined;
}

function titleOf(note: Note): string {
  const heading = outline(note).blocks.find(({ level }) => level === 1);
  const [title, name] = [fieldText(note, "title"), fieldText(note, "name")];
  const written = heading && headingText(note, heading).replace(/[`*]/g, "");
  return firstFit(LONGEST.title, [title, name, written]) ?? stemOf(note.path);
}

export function descriptionOf(note: Note): string | undefined {
  return firstFit(
    LONGEST.description,
    ["description", "summary", "desc"].map((key) => fieldText(note, key)),
  );
}

function wikilink(note: Note, index: Note, { link }: Entry, vault: Vault): string | undefined {
  const spelt = (path: string): string => (isMarkdown(link?.target ?? "") ? path : withoutMarkdownExtension(path));
  const paths = [relativePath(folderOf(index.path), note.path), vault.member(note).path];
  const name = [...(link?.target.includes("/") ? [] : [nameOf(note.path)]), ...paths].map(spelt).find((target) => {
    const resolution = resolve({ at: { start: 0, end: 0 }, syntax: "wiki", target }, index, vault);
    return fitsWikilink(target) && resolution.kind === "found" && resolution.paths.every((path) => path === note.path);
  });
  if (name === undefined) return undefined;
  const title = titleOf(note);
  return link?.label !== undefined && fitsWikilink(title) ? `[[${name}|${title}]]` : `[[${name}]]`;
}

function markdownLink(note: Note, path: string, model: Entry | undefined): string {
  const [, ticks = "", old, angle = "", like] = /^\[(`?)(.*?)\1\]\((<?)([^\s>)]*)/.exec(model?.source ?? "") ?? [];
  const file = model?.file ?? "";
  const labels = new Map([
    [model?.link?.target, path],
    [nameOf(file), nameOf(note.path)],
    [stemOf(file), stemOf(note.path)],
  ]);
  const label = (old ? labels.get(old) : undefined) ?? titleOf(note);
  const shown = ticks && fitsBare(label) ? `\`${label}\`` : escaped(label);
  return `[${shown}](${angle}${destination(path, like, angle !== "")}${angle && ">"})`;
}

function reference(note: Note, index: Note, model: Entry | undefined, vault: Vault): string {
  const mark = /^\.?\//.exec(model?.link?.target ?? model?.source ?? "")?.[0] ?? "";
  const path = mark + (mark === "/" ? vault.member(note).path : relativePath(folderOf(index.path), note.path));
  if (model && !model.link && fitsBare(path)) return model.before.endsWith("`") ? `\`${path}\`` : path;
  const wiki = model?.link?.syntax === "wiki" ? wikilink(note, index, model, vault) : undefined;
  return wiki ?? markdownLink(note, path, model);
}

function row({ before, header = "" }: Entry, named: string, description: string): string {
  const cells = (line: string): string[] => line.replace(/^\s*\|/, "").split(/(?<!\\)\|/);
  const titles = cells(header.replace(/\|\s*$/, ""));
  const own = cells(before).length - 1;
  const about = titles.findIndex((title, i) => i !== own && (titles.length === 2 || DESCRIBES.test(title)));
  return `| ${titles.map((_, i) => (i === own ? named.replaceAll("|", "\\|") : i === about ? description : "")).join(" | ")} |`;
}

interface LineStyle {
  readonly model: Entry | undefined;
  /** How many lines were already added after the model, which a numbered list counts on from. */
  readonly added: number;
}

export function indexLine(
  note: Note,
  index: Note,
  { model, added }: LineStyle,
  vault: Vault,
  description = "",
): string {
  const named = reference(note, index, model, vault);
  const about = escaped(description);
  if (!model) return `- ${named}${about && ` — ${about}`}`;
  if (model.header !== undefined) return row(model, named, about);
  const [, marker = "- ", rest = ""] = /^(\s*(?:[-*+]|\d+[.)])\s+)(.*)/.exec(model.before) ?? [];
  const emphasis = /^([*_]{1,3})`?$/.exec(rest)?.[1] ?? "";
  const separator = SEPARATOR.exec(model.after)?.[1];
  const next = marker.replace(/\d+/, (number) => String(Number(number) + added + 1));
  return `${next}${emphasis}${named}${emphasis}${separator && about ? separator + about : ""}`;
}
