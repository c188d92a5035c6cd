import { digest } from "../../../base/digest.ts";
import type { TextEdit } from "../../../base/edits.ts";
import { groupBy } from "../../../base/group.ts";
import { joinPath } from "../../../base/paths.ts";
import { decoded, type Link } from "../../../notes/links.ts";
import { headingText, outline } from "../../../notes/markdown/outline.ts";
import { Note } from "../../../notes/note.ts";
import type { Break, Proof } from "../../../repo/proof.ts";
import type { FileTree } from "../../../repo/tree.ts";
import { hostLinks, resolve } from "../../../vault/links/resolve.ts";
import { surroundings } from "../../../vault/surroundings.ts";
import type { Vault } from "../../../vault/vault.ts";
import type { Finding } from "../../finding.ts";
import { type Claim, proveClaims } from "../../support/claims.ts";
import { hasHistory } from "../../support/link-claims.ts";
import { inPlace, type Mended, offsetOf, type Repairer, withinLimits } from "../../support/repair.ts";
import { breakOf, followRenames, meansOldName } from "../../support/rewording.ts";
import { likeness } from "../../support/same-file.ts";
import { destination, fitsWikilink, isFitToWrite } from "../../support/spelling.ts";
import { only } from "../../support/successors.ts";
import { placesIn } from "./anchors.ts";
import { anchorTest, partsIn, readTarget } from "./targets.ts";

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

/** The link of a finding, as a claim about the one file that it leads to. */
interface Dangling extends Claim {
  readonly note: Note;
  readonly part: string;
  readonly path: string;
}

function fileOf(link: Link, note: Note, vault: Vault): string | undefined {
  const resolution = resolve(link, note, vault);
  return resolution.kind === "found" ? only(resolution.paths) : undefined;
}

function danglingAt(finding: Finding, vault: Vault): Dangling | undefined {
  const note = vault.note(finding.note);
  const offset = offsetOf(finding, note);
  const link = hostLinks(note, vault).find(({ at }) => at.start === offset);
  const [path, part] = [link && fileOf(link, note, vault), link?.part];
  if (!link || !part || part.startsWith("^") || path === undefined || !readTarget(path, vault)?.isQuotable)
    return undefined;
  return { ...link.at, ...anchorTest(path, part, vault), key: `${path}#${part}`, note, part, path };
}

function renamedHeading(
  { path, part }: Dangling,
  proof: Proof | undefined,
  vault: Vault,
): { heir?: string | undefined; likely?: string | undefined } {
  const { repository } = vault;
  if (!repository || (proof?.kind !== "broken" && proof?.kind !== "reworded")) return {};
  const file = joinPath(surroundings(vault).inner, path);
  const follow = (): string | undefined =>
    followRenames(part, breakOf(proof, repository), repository, {
      holds: (heading, tree) => anchorTest(path, heading, vault).holds(tree) === true,
      next: (heading, change) => overSameText(file, heading, change),
    });
  const key = ["heading", file, digest(repository.text(file) ?? ""), proof.commit, part].join("\n");
  return { heir: repository.history.remember(key, follow), likely: proof.replacement };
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

function mend(link: Dangling, proof: Proof | undefined, vault: Vault): Mended | undefined {
  const { note, path, part } = link;
  const target = readTarget(path, vault);
  if (!target) return undefined;
  const { headings } = target;
  const { heir, likely } = renamedHeading(link, proof, vault);
  const heading =
    [heir, likely].find((one) => one !== undefined && headings.includes(one)) ??
    partsIn(path, target, vault)(part).likely;
  if (heading === undefined || !isFitToWrite(heading)) return undefined;
  const slug = slugOf(heading);
  const same = hostLinks(note, vault).filter(
    (other) => other.part === part && fileOf(other, note, vault) === path && !meansOldName(note, other.at, `#${slug}`),
  );
  return {
    edits: same.flatMap((other) => reanchored(note, other, heading)),
    target: path,
    isGuess: heading !== heir || headings.filter((other) => slugOf(other) === slug).length > 1,
  };
}

/** Points a link at the heading that its section has now. History is asked about all the links at once. */
export const reanchor: Repairer = {
  checks: ["broken_anchor"],
  propose(findings, context) {
    const { vault } = context;
    const links = new Map(findings.map((finding) => [finding, withinLimits(() => danglingAt(finding, vault))]));
    const asked = hasHistory(vault) ? [...links.values()].filter((link) => link !== undefined) : [];
    const proofs = proveClaims(
      "broken_anchor",
      groupBy(asked, ({ note }) => note),
      vault,
    );
    return inPlace(reanchor.checks, (_note, _offset, _context, finding) => {
      const link = links.get(finding);
      return link && mend(link, proofs.get(link), vault);
    }).propose(findings, context);
  },
};
