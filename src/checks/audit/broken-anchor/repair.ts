import type { TextEdit } from "../../../base/edits.ts";
import { joinPath } from "../../../base/paths.ts";
import { decoded, type Link } from "../../../notes/links.ts";
import { headingText, outline } from "../../../notes/markdown/outline.ts";
import { Note } from "../../../notes/note.ts";
import type { Break } from "../../../repo/proof.ts";
import type { FileTree } from "../../../repo/tree.ts";
import { hostLinks, resolve } from "../../../vault/links/resolve.ts";
import { surroundings } from "../../../vault/surroundings.ts";
import type { Vault } from "../../../vault/vault.ts";
import { proveClaims } from "../../support/claims.ts";
import { hasHistory } from "../../support/link-claims.ts";
import { inPlace, type Repairer } from "../../support/repair.ts";
import { breakOf, followRenames, meansOldName } from "../../support/rewording.ts";
import { likeness } from "../../support/same-file.ts";
import { destination, fitsWikilink, isFitToWrite } from "../../support/spelling.ts";
import { only } from "../../support/successors.ts";
import { closestAmong, placesIn } from "./anchors.ts";
import { anchorTest, readTarget } from "./targets.ts";

const MIN_SAME_TEXT = 0.8;
/** A shorter section, such as "TODO", is like many. */
const MIN_CHARACTERS = 12;
const MAX_SECTIONS = 500;

interface Section {
  readonly heading: string;
  /** With its subsections, less their headings, which may have been renumbered too. */
  readonly text: string;
}

function sectionsIn(tree: FileTree, file: string): Section[] {
  const note = Note.ofText(file, tree.text(file) ?? "");
  const headings = outline(note).blocks.filter(({ kind }) => kind === "heading");
  return headings.slice(0, MAX_SECTIONS).map((block, i) => {
    const next = headings.find((other, j) => j > i && other.level <= block.level);
    return {
      heading: headingText(note, block),
      text: note.text
        .slice(block.end, next?.start)
        .replace(/^#+ .*/gm, "")
        .trim(),
    };
  });
}

const isNamedBy = (part: string, heading: string): boolean => placesIn({ headings: [heading], ids: [] })(part);

/** The one new heading that stands over the text of the section that `part` named. */
function overSameText(file: string, part: string, { before, after }: Break): string | undefined {
  const [old, now] = [sectionsIn(before, file), sectionsIn(after, file)];
  const text = old.find(({ heading }) => isNamedBy(part, heading))?.text ?? "";
  const changed = (sections: Section[], others: Section[]): string[] =>
    sections
      .filter(
        (one) => !others.some(({ heading }) => heading === one.heading) && likeness(text, one.text) >= MIN_SAME_TEXT,
      )
      .map(({ heading }) => heading);
  const [gone, added] = [changed(old, now), changed(now, old)];
  return text.length >= MIN_CHARACTERS && gone.length === 1 && added.length === 1 ? added[0] : undefined;
}

function renamedHeading(
  link: Link,
  path: string,
  note: Note,
  vault: Vault,
): { heir?: string | undefined; likely?: string | undefined } {
  const [{ repository }, part] = [vault, link.part ?? ""];
  if (!repository || !hasHistory(vault)) return {};
  const claim = { ...link.at, ...anchorTest(path, part, vault), key: `${path}#${part}` };
  const proof = proveClaims("broken_anchor", note, [claim], vault).get(claim);
  if (proof?.kind !== "broken" && proof?.kind !== "reworded") return {};
  const file = joinPath(surroundings(vault).inner, path);
  const heir = followRenames(part, breakOf(proof, repository), repository, {
    holds: (heading, tree) => anchorTest(path, heading, vault).holds(tree) === true,
    next: (heading, change) => overSameText(file, heading, change),
  });
  return { heir, likely: proof.replacement };
}

/** As GitHub makes it. */
function slugOf(heading: string): string {
  const rendered = heading.replace(/\]\([^()]*\)|<[^<>]*>/g, "").replace(/\b_|_\b/g, "");
  return rendered
    .trim()
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}_ -]/gu, "")
    .replaceAll(" ", "-");
}

/** The part is written as the old one was: as a slug, or as the heading's own words. A label of those words follows. */
function reanchored({ text }: Note, { at, syntax, part = "" }: Link, heading: string): TextEdit[] {
  const source = text.slice(at.start, at.end);
  const match = [
    ...source.matchAll(syntax === "wiki" ? /#([^|\]\\]+)/g : /#((?<=<[^<>]{0,300})[^<>]+|[^\s()<>]+)/g),
  ].findLast(([, written = ""]) => decoded(written).trim() === part.trim());
  const isSlug = syntax === "wiki" ? /^[^\s\p{Lu}]*-[^\s\p{Lu}]*$/u.test(part) : !/\s/.test(part);
  const name = isSlug ? slugOf(heading) : heading;
  if (!match?.[1] || !isNamedBy(name, heading) || (syntax === "wiki" && !fitsWikilink(name))) return [];
  const start = at.start + match.index + 1;
  const written = syntax === "wiki" ? name : destination(name, match[1], source.includes("(<"));
  const label = syntax === "markdown" ? /^\[([^[\]]+)\]\(#/.exec(source)?.[1] : undefined;
  const isContents = label !== undefined && slugOf(label) === part && !/[[\]<>\\]/.test(heading);
  return [
    { start, end: start + match[1].length, text: written },
    ...(isContents ? [{ start: at.start + 1, end: at.start + 1 + label.length, text: heading }] : []),
  ];
}

/** Points a link at the heading that its section has now. */
export const reanchor: Repairer = inPlace(["broken_anchor"], (note, offset, { vault }) => {
  const fileOf = (link: Link): string | undefined => {
    const resolution = resolve(link, note, vault);
    return resolution.kind === "found" ? only(resolution.paths) : undefined;
  };
  const all = hostLinks(note, vault);
  const link = all.find(({ at }) => at.start === offset);
  const path = link && fileOf(link);
  const target = path === undefined ? undefined : readTarget(path, vault);
  if (!link?.part || link.part.startsWith("^") || path === undefined || !target?.isQuotable) return undefined;
  const { heir, likely } = renamedHeading(link, path, note, vault);
  const heading =
    [heir, likely].find((one) => one !== undefined && target.headings.includes(one)) ??
    closestAmong(target.headings)(link.part);
  if (heading === undefined || !isFitToWrite(heading)) return undefined;
  const same = all.filter(
    (other) =>
      other.part === link.part && fileOf(other) === path && !meansOldName(note, other.at, `#${slugOf(heading)}`),
  );
  const namesakes = target.headings.filter((other) => slugOf(other) === slugOf(heading));
  return {
    edits: same.flatMap((other) => reanchored(note, other, heading)),
    target: path,
    isGuess: heading !== heir || namesakes.length > 1,
  };
});
