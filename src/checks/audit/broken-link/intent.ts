// A link that never led anywhere may be meant so. How the rest of its store is kept tells which.
import { foldCase, looseKey } from "../../../base/compare.ts";
import { memoize, once } from "../../../base/lazy.ts";
import { isHiddenPath, isMarkdown, joinPath, nameOf, stemOf } from "../../../base/paths.ts";
import type { Layout } from "../../../hosts/define.ts";
import { ATTACHMENT } from "../../../hosts/known/obsidian.ts";
import type { Store } from "../../../hosts/recognise.ts";
import { isClipping } from "../../../notes/clipping.ts";
import type { Link } from "../../../notes/links.ts";
import { noteNames } from "../../../notes/names.ts";
import { closingNotes, type Note } from "../../../notes/note.ts";
import { type BrokenLink, missingLinks } from "../../../vault/links/broken-links.ts";
import { hostLinks, resolve } from "../../../vault/links/resolve.ts";
import { presence } from "../../../vault/surroundings.ts";
import type { Vault } from "../../../vault/vault.ts";
import { hasHistory, linksAreClaims, standingAt } from "../../support/link-claims.ts";
import { subjectAt } from "../../support/subject.ts";
import { isForOtherProject } from "../dead-code-reference/other-project.ts";

/** A wiki that misses a larger share of its pages links ahead by habit. */
const MAX_UNWRITTEN = 0.02;
/** So many attachments are not lost one by one. They were never committed. */
const [MIN_ABSENT, MIN_ABSENT_SHARE] = [3, 0.25];
const MIN_PASTED_PATHS = 3;
/** So many failing paths more likely follow a convention that we do not know. */
const [MIN_FAILING, MIN_FAILING_SHARE] = [10, 0.25];
/** So many notes that link to as many pages by title or slug alone show a tool that opens them so. */
const MIN_LOOSELY_NAMED = 10;

const TO_WRITE = /\b(?:todo|tbd|stub|planned|not yet|no page|to be (?:created|written|added))\b|待|未作成|예정/i;

interface Tally {
  all(): number;
  readonly missing: readonly { readonly target: string; readonly note: Note }[];
}

/** How a store's links of one sort fare. A note counts once for each target. */
function tallyOf(isCounted: (link: Link) => boolean): (vault: Vault) => (store: Store) => Tally {
  return memoize((vault: Vault) =>
    memoize((store: Store) => {
      const notes = (vault.stores.get(store) ?? []).filter((note) => !vault.unreadable.has(note));
      const counted = (note: Note): Link[] =>
        [...new Map(hostLinks(note, vault).map((link) => [link.target, link])).values()].filter(isCounted);
      const missingIn = (note: Note): Tally["missing"] => {
        const missing = new Set(missingLinks(note, vault).map(({ link }) => `${link.syntax} ${link.target}`));
        return missing.size === 0
          ? []
          : counted(note).flatMap(({ syntax, target }) => (missing.has(`${syntax} ${target}`) ? { target, note } : []));
      };
      return {
        all: once(() => notes.reduce((sum, note) => sum + closingNotes(() => counted(note).length), 0)),
        missing: notes.flatMap((note) => closingNotes(() => missingIn(note))),
      };
    }),
  );
}

const pages = tallyOf(({ syntax, target }) => syntax === "wiki" && !ATTACHMENT.test(target));
const attachments = tallyOf(({ target }) => ATTACHMENT.test(target));
const paths = tallyOf(({ syntax, target }) => syntax === "markdown" && target !== "" && !ATTACHMENT.test(target));

/** The slugs and titles of a store's notes, a line for each, if its links show that they are opened by those. */
const looseNames = memoize((vault: Vault) =>
  memoize((store: Store): string | undefined => {
    const notes = (vault.stores.get(store) ?? []).filter((note) => !vault.unreadable.has(note));
    const names = notes.flatMap((note) => [stemOf(note.path), ...noteNames(note).map(([, name]) => name)]);
    const keys = new Set(names.map(looseKey));
    const loose = pages(vault)(store).missing.filter(({ target }) => keys.has(looseKey(target)));
    const [targets, writers] = [new Set(loose.map(({ target }) => target)), new Set(loose.map(({ note }) => note))];
    return Math.min(targets.size, writers.size) >= MIN_LOOSELY_NAMED ? [...keys].join("\n") : undefined;
  }),
);

/** Such a tool may take a part of a name too. */
function opensLoosely({ syntax, target }: Link, note: Note, vault: Vault): boolean {
  if (syntax !== "wiki") return false;
  return looseNames(vault)(vault.member(note).store)?.includes(looseKey(target)) ?? false;
}

/** As in `- [[Page]] — what it holds`, which offers the page, where a sentence only mentions a topic. */
function isDescribedEntry({ text }: Note, { at }: Link): boolean {
  const [rest = ""] = text.slice(at.end, at.end + 300).split("\n", 1);
  return (
    /(?:^|\n)[-*+] \*{0,2}$/.test(text.slice(Math.max(0, at.start - 6), at.start)) &&
    /^\*{0,2} [—–-] \S/.test(rest) &&
    !TO_WRITE.test(rest)
  );
}

function isWrittenAhead(link: Link, note: Note, vault: Vault): boolean {
  const { store } = vault.member(note);
  const { name, links } = store.layout;
  if (links.wikilinks === "planned") return true;
  // Only history tells a page that was lost from one that never was.
  if (!links.linksAhead && !(name === "plain" && hasHistory(vault))) return false;
  if (!isDescribedEntry(note, link)) return true;
  const { all, missing } = pages(vault)(store);
  return missing.length > all() * MAX_UNWRITTEN;
}

/** GitHub's wikis and some editors open `tea-log.md` for `[[Tea log]]`, and a plain folder may be any of theirs. */
function opensBySlug({ syntax, target }: Link, file: string, { name }: Layout): boolean {
  const isSlug = foldCase(target).replaceAll(" ", "-") === foldCase(stemOf(file));
  return syntax === "wiki" && isSlug && (name === "plain" || name === "foam");
}

const allPathsFail = memoize((vault: Vault) =>
  memoize((note: Note) => {
    const own = hostLinks(note, vault).filter(({ syntax, target }) => syntax === "markdown" && target !== "");
    const isMany = new Set(own.map(({ target }) => target)).size >= MIN_PASTED_PATHS;
    return isMany && !own.some((link) => resolve(link, note, vault).kind === "found");
  }),
);

/** A notebook's page none of whose several paths leads anywhere was most likely pasted in, as another project's README is. */
function cameFromElsewhere(note: Note, vault: Vault): boolean {
  const { aboutRepository, links } = vault.layout(note);
  const isNotebook = note.role === "note" && !aboutRepository && links.wikilinks !== "none";
  return isNotebook && hasHistory(vault) && allPathsFail(vault)(note);
}

function keepsAttachmentsOut(note: Note, vault: Vault): boolean {
  if (!hasHistory(vault)) return false;
  const { all, missing } = attachments(vault)(vault.member(note).store);
  return missing.length >= MIN_ABSENT && missing.length >= all() * MIN_ABSENT_SHARE;
}

function followsUnknownConvention(note: Note, vault: Vault): boolean {
  const { store } = vault.member(note);
  if (store.layout.scattered || note.role === "skill" || !hasHistory(vault)) return false;
  const { all, missing } = paths(vault)(store);
  return missing.length >= MIN_FAILING && missing.length >= all() * MIN_FAILING_SHARE;
}

const isFromRoot = (target: string, { root }: Store, vault: Vault): boolean =>
  !target.startsWith(".") && presence(vault, joinPath(root, target)) === "file";

/** Whether a store's paths are written from its root by habit, which shows a tool that opens them so. */
const startsAtRoot = memoize((vault: Vault) =>
  memoize((store: Store): boolean => {
    const { all, missing } = paths(vault)(store);
    const { length } = missing.filter(({ target }) => isFromRoot(target, store, vault));
    return length >= MIN_FAILING && length >= all() * MIN_FAILING_SHARE;
  }),
);

function opensFromRoot({ syntax, target }: Link, note: Note, vault: Vault): boolean {
  const { store } = vault.member(note);
  return syntax === "markdown" && isFromRoot(target, store, vault) && startsAtRoot(vault)(store);
}

const folderNames = memoize(
  ({ folder }: Vault) => new Set(folder.listing.folders.map((path) => foldCase(nameOf(path)))),
);

/** As in `[[TCP/IP]]`, whose slash is part of a topic's name. History would show a folder that has gone. */
function isSlashedTopic({ syntax, target }: Link, vault: Vault): boolean {
  const [, first] = /^([^/.]+)\/[^/]+$/.exec(target) ?? [];
  return syntax === "wiki" && first !== undefined && hasHistory(vault) && !folderNames(vault).has(foldCase(first));
}

/** As in `f[i](x)`. A path has a folder or an extension. */
const namesNoFile = ({ target }: Link): boolean => !/[/\\]|\.[a-z]\w{0,9}$/i.test(target);

/** A tool makes the folders under its own hidden one on first use, and git keeps none that is empty. */
export const isMadeLater = ({ link, likely }: BrokenLink): boolean =>
  link.target.endsWith("/") && isHiddenPath(link.target.replace(/^(?:\.\.?\/)+/, "")) && !likely?.sure;

/** Whether the owner may well want the link as it is. */
export function mayBeMeant({ link, likely, deletedBy }: BrokenLink, note: Note, vault: Vault): boolean {
  if ((deletedBy || likely?.sure) && opensLoosely(link, note, vault)) return true;
  // A plan or a report may well name what existed in its day.
  if (deletedBy) return linksAreClaims(note, vault) && ["task", "report"].includes(subjectAt(note, link.at));
  if (link.syntax === "markdown" && isClipping(note)) return true;
  if (opensFromRoot(link, note, vault)) return true;
  if (likely?.sure && !isSlashedTopic(link, vault)) return opensBySlug(link, likely.path, vault.layout(note));
  if (isForOtherProject(note, vault)) return true;
  // A rule on how to write rules shows the syntax with files that are made up.
  if (link.fromProject && standingAt(note, link.at) === "hedged") return true;
  if (ATTACHMENT.test(link.target)) return keepsAttachmentsOut(note, vault);
  if (link.syntax === "markdown" && !link.embed) {
    if (namesNoFile(link) || cameFromElsewhere(note, vault) || followsUnknownConvention(note, vault)) return true;
  }
  const isToPage = link.syntax === "wiki" || (isMarkdown(link.target) && !!vault.layout(note).links.linksAhead);
  return isToPage && !link.embed && isWrittenAhead(link, note, vault);
}
