import { groupBy } from "../../base/group.ts";
import { memoize } from "../../base/lazy.ts";
import { LIMITS, LimitError, pastLimit } from "../../base/limits.ts";
import { folderOf, isMarkdown, joinPath, nameOf, stemOf, withoutMarkdownExtension } from "../../base/paths.ts";
import type { Span } from "../../base/span.ts";
import { CURSOR_SCHEME, type Link, links } from "../../notes/links.ts";
import { quoteName, shorten } from "../../notes/masking/quote.ts";
import type { Note, Summary } from "../../notes/note.ts";
import { committedMove } from "../../repo/removals.ts";
import { wasOnlyEmpty } from "../../repo/stubs.ts";
import { fromAudited, presence, relativePath, surroundings } from "../surroundings.ts";
import type { Vault } from "../vault.ts";
import { deleted, everywhere, storeIndex } from "./file-index.ts";
import type { Likely } from "./likely-target.ts";
import { isUnderMount } from "./mounts.ts";
import { hostLinks, projectRoots, resolve } from "./resolve.ts";

/** A link that leads nowhere. */
export interface BrokenLink {
  readonly link: Link;
  /** The other places where the note has it. */
  readonly repeats: readonly Span[];
  /** The target as the note writes it, ready to print. */
  readonly shown: string;
  readonly wanted: string;
  readonly likely: Likely | undefined;
  readonly deletedBy: string | undefined;
  /** The file's name today, if that commit renamed it. */
  readonly renamedTo: string | undefined;
  /** Unset if nothing better than the check's general help is known. */
  readonly help: string | undefined;
}

interface MissingLink {
  readonly link: Link;
  readonly wanted: string;
}

/** A picture or a PDF is not among these, since it often lies beside a note of the same name. */
const OTHER_PAGES = ["excalidraw", "canvas", "base", "drawio", "tldr", "mdx", "qmd", "ipynb"];
const NONE: readonly never[] = [];

/** Derives a list from a note's links once, however many checks and repairs ask. */
function oncePerNote<T>(derive: (note: Note, vault: Vault) => T[]): (note: Note, vault: Vault) => readonly T[] {
  // By summary, and not by note, since an editor drops the summary of a note that it changes.
  const known = memoize((_: Vault) => new Map<Summary, readonly T[]>());
  return (note, vault) => {
    const summary = note.summarised.has(links.key) ? note.summary : undefined;
    const earlier = summary && known(vault).get(summary);
    if (earlier) return earlier;
    const list = derive(note, vault);
    if (summary) known(vault).set(summary, list.length > 0 ? list : NONE);
    return list;
  };
}

/** The links of a note that lead nowhere. */
export const missingLinks: (note: Note, vault: Vault) => readonly MissingLink[] = oncePerNote((note, vault) => {
  const missing: MissingLink[] = [];
  for (const link of hostLinks(note, vault)) {
    const resolution = resolve(link, note, vault);
    if (resolution.kind === "missing") missing.push({ link, wanted: resolution.wanted });
  }
  return missing;
});

/** One for each missing target of a note's links. */
export const brokenLinks: (note: Note, vault: Vault) => readonly BrokenLink[] = oncePerNote((note, vault) => {
  const missing = missingLinks(note, vault).filter(({ link }) => !isUnderMount(link, note, vault));
  if (missing.length === 0) return [];
  const groups = [...groupBy(missing, ({ link }) => `${link.syntax} ${link.target}`).values()];
  if (groups.length > LIMITS.findings) throw new LimitError(pastLimit(LIMITS.findings, "findings"));
  const broken = groups.map((group) => {
    const first = group.find(({ link }) => link.embed) ?? (group[0] as (typeof group)[number]);
    const repeats = group.filter((other) => other !== first).map(({ link }) => link.at);
    return { link: first.link, repeats, ...explain(first.link, first.wanted, note, vault) };
  });
  return broken.filter(({ link, deletedBy }) => deletedBy !== undefined || !namesOtherPage(link, note, vault));
});

/** Whether a wikilink only leaves off the ending of a page that is no plain note. A reader still finds that page. */
function namesOtherPage({ syntax, target, embed }: Link, note: Note, vault: Vault): boolean {
  if (syntax !== "wiki" || embed) return false;
  const files = storeIndex(vault, vault.member(note).store).finder();
  return OTHER_PAGES.some((ending) => files.find(`${target}.${ending}`, note.path).length > 0);
}

/** How the note would have to write a link of this kind to `path`. */
function spelling({ syntax, fromProject }: Link, path: string, note: Note, vault: Vault): string {
  if (syntax === "wiki") return `[[${isMarkdown(path) ? stemOf(path) : nameOf(path)}]]`;
  if (syntax === "mem") return `mem:${withoutMarkdownExtension(vault.memberAt(path)?.path ?? path)}`;
  const [from = folderOf(note.path)] = fromProject ? projectRoots(note, vault) : [];
  return (fromProject ? CURSOR_SCHEME : "") + relativePath(from, path).replaceAll(" ", "%20");
}

type Removal = Partial<Pick<BrokenLink, "deletedBy" | "renamedTo">>;

function removalOf({ syntax, target }: Link, wanted: string, note: Note, vault: Vault): Removal {
  const { repository } = vault;
  const { root } = vault.member(note).store;
  function find(): Removal {
    const named = (): readonly string[] => deleted(vault).finder().find(target, note.path);
    const gone = syntax === "wiki" ? named().find((file) => file.startsWith(root)) : wanted;
    const deletedBy = gone && deleted(vault).commit(gone);
    if (!repository || !gone || !deletedBy) return {};
    const around = surroundings(vault);
    const file = joinPath(around.inner, gone);
    // A click on a wikilink makes an empty note. Once that is deleted, the link is only unwritten again.
    const mainline = syntax === "wiki" ? repository.history.mainline() : undefined;
    if (mainline && wasOnlyEmpty(mainline, file)) return {};
    const now = committedMove(repository, file)?.[1];
    return { deletedBy, renamedTo: now && fromAudited(around, now) };
  }
  const key = ["removed by", ...(syntax === "wiki" ? [root, note.path, target] : [wanted])].join("\0");
  return repository?.history.remember(key, find) ?? {};
}

/** What a climbing path would lead to with one more `../`. */
function oneLevelUp({ syntax, target, fromProject }: Link, note: Note, vault: Vault): Likely | undefined {
  if (syntax !== "markdown" || fromProject || !target.startsWith("../")) return undefined;
  const path = joinPath(folderOf(note.path), `../${target}`);
  return ["file", "folder"].includes(presence(vault, path)) ? { path, sure: true } : undefined;
}

function explain(link: Link, wanted: string, note: Note, vault: Vault): Omit<BrokenLink, "link" | "repeats"> {
  const { store } = vault.member(note);
  const isWiki = link.syntax === "wiki";
  const near = storeIndex(vault, store).guesser().guess(wanted);
  const far = near?.sure || link.syntax !== "markdown" ? undefined : everywhere(vault).guesser().guess(wanted);
  const fromTop = joinPath("", link.target);
  const isFromTop =
    link.syntax === "markdown" && store.layout.scattered && vault.folder.locate(fromTop).kind === "file";
  const guess = isFromTop ? { path: fromTop, sure: true } : (oneLevelUp(link, note, vault) ?? (far?.sure ? far : near));
  // `[[docker]]` means a note, and no script or picture of that name.
  const isOtherSort = isWiki && guess && !isMarkdown(guess.path) && !/\.\w{1,10}$/.test(link.target);
  const { deletedBy, renamedTo } = removalOf(link, wanted, note, vault);
  const guessed = guess?.path === note.path || isOtherSort ? undefined : guess;
  const likely = renamedTo && presence(vault, renamedTo) === "file" ? { path: renamedTo, sure: true } : guessed;
  const name = shorten(link.target, 100);
  return {
    shown: isWiki ? `[[${name}]]` : link.syntax === "mem" ? `mem:${name}` : name,
    wanted,
    likely,
    deletedBy,
    renamedTo,
    help: likely && `did you mean ${spelling(link, likely.path, note, vault)}?`,
  };
}

export function fate({ deletedBy, renamedTo }: BrokenLink): string {
  if (renamedTo) return `was renamed in commit ${deletedBy}, and is now ${quoteName(renamedTo)}`;
  return deletedBy ? `was removed in commit ${deletedBy}` : "does not exist";
}
