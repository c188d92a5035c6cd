import { type Link, links } from "../facts/links.ts";
import { holdNames } from "../facts/note-names.ts";
import { groupBy } from "../text/group.ts";
import { folderOf, isMarkdown, nameOf, stemOf, withoutMarkdownExtension } from "../text/paths.ts";
import { detached, type Span } from "../text/span.ts";
import { shorten } from "../text/words.ts";
import { LIMITS, LimitError, pastLimit } from "../vault/limits.ts";
import type { Note } from "../vault/note.ts";
import type { Likely } from "./likely-target.ts";
import type { Memory } from "./memory.ts";
import { asRead, resolve } from "./resolve.ts";
import { deleted, everywhere, storeIndex } from "./store-index.ts";
import { relativePath } from "./surroundings.ts";

const MOST_REPEATS = 20;
const NONE: readonly Suspect[] = [];

/** A link that no file's name satisfies, with the other places where the note has it. */
export interface Suspect {
  readonly link: Link;
  readonly repeats: readonly Span[];
}

export interface BrokenLink extends Suspect {
  /** The target as the note writes it, ready to print. */
  readonly shown: string;
  readonly wanted: string;
  readonly likely: Likely | undefined;
  readonly deletedBy: string | undefined;
  /** Unset if nothing better than the check's general help is known. */
  readonly help: string | undefined;
  /** Whether its host takes it for a note yet to be written, and nothing says otherwise. */
  readonly planned: boolean;
}

/** The first half of finding broken links, done while the note is open. Undefined if it has no links. */
export function suspects(note: Note, memory: Memory): readonly Suspect[] | undefined {
  if (memory.layout(note).links.wikilinks !== "none") holdNames(note);
  const all = links(note);
  if (all.length === 0) return undefined;
  const broken = all
    .map((link) => asRead(link, note, memory))
    .filter((link) => resolve(link, note, memory, false).kind === "missing");
  if (broken.length === 0) return NONE;
  const missing = [...groupBy(broken, ({ syntax, target }) => `${syntax} ${target}`).values()];
  if (missing.length > LIMITS.findings) throw new LimitError(pastLimit(LIMITS.findings, "findings"));
  return missing.map((group) => {
    const first = group.find(({ embed }) => embed) ?? (group[0] as Link);
    const link = {
      at: first.at,
      syntax: first.syntax,
      target: detached(first.target),
      ...(first.embed && { embed: first.embed }),
    };
    return {
      link,
      repeats: group
        .filter((other) => other !== first)
        .slice(0, MOST_REPEATS)
        .map(({ at }) => at),
    };
  });
}

/** How the note would have to write a link of this kind to `path`. */
function spelling({ syntax }: Link, path: string, note: Note, memory: Memory): string {
  if (syntax === "wiki") return `[[${isMarkdown(path) ? stemOf(path) : nameOf(path)}]]`;
  if (syntax === "mem") return `mem:${withoutMarkdownExtension(memory.memberAt(path)?.path ?? path)}`;
  return relativePath(folderOf(note.path), path).replaceAll(" ", "%20");
}

/** The second half: undefined if the link turns out to be sound. */
export function confirm(suspect: Suspect, note: Note, memory: Memory): BrokenLink | undefined {
  return memory.remember(note, `${suspect.link.syntax} link at ${suspect.link.at.start}`, () =>
    judge(suspect, note, memory),
  );
}

function judge(suspect: Suspect, note: Note, memory: Memory): BrokenLink | undefined {
  const { link } = suspect;
  const resolution = resolve(link, note, memory);
  if (resolution.kind !== "missing") return undefined;
  const { wanted } = resolution;
  const { store } = memory.member(note);
  const isWiki = link.syntax === "wiki";
  const near = storeIndex(memory, store).guesser().guess(wanted);
  const far = near?.sure || link.syntax !== "markdown" ? undefined : everywhere(memory).guesser().guess(wanted);
  const guess = far?.sure ? far : near;
  const likely = guess?.path === note.path ? undefined : guess;
  const gone = isWiki
    ? deleted(memory)
        .finder()
        .find(link.target, note.path)
        .find((file) => file.startsWith(store.root))
    : wanted;
  const deletedBy = gone === undefined ? undefined : deleted(memory).commit(gone);
  const name = shorten(link.target, 100);
  const isAttachment = /\.(?:png|jpe?g|gif|svg|webp|pdf|mp[34]|canvas|base)$/i.test(name);
  return {
    link,
    repeats: suspect.repeats,
    shown: isWiki ? `[[${name}]]` : link.syntax === "mem" ? `mem:${name}` : name,
    wanted,
    likely,
    deletedBy,
    help: likely && `did you mean ${spelling(link, likely.path, note, memory)}?`,
    planned:
      isWiki &&
      store.layout.links.wikilinks === "planned" &&
      !link.embed &&
      !isAttachment &&
      !likely?.sure &&
      !deletedBy,
  };
}

export function fate({ deletedBy }: BrokenLink): string {
  return deletedBy ? `was removed in commit ${deletedBy}` : "does not exist";
}

export function otherPlaces(note: Note, { repeats }: Suspect): { note: Note; at: Span; label: string }[] {
  return repeats.map((at) => ({ note, at, label: "here too" }));
}
