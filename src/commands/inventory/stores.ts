import { groupBy } from "../../base/group.ts";
import { isMarkdown } from "../../base/paths.ts";
import type { Gap, OpenPlace } from "../../engine/places/place.ts";
import { plain } from "../../hosts/known/plain.ts";
import { skills } from "../../hosts/known/skills.ts";
import { couldHold, isMostlyNotes, LAYOUTS, type Store } from "../../hosts/recognise.ts";
import { isFollowedLink } from "../../hosts/skill-files.ts";
import { Survey } from "../../hosts/survey.ts";
import type { Note } from "../../notes/note.ts";
import { WHY_SKIPPED } from "../../notes/standard-notes.ts";

/** One store with its files. Paths are from the place. */
export interface FoundStore {
  readonly store: Store;
  /** Those that the vault's own settings ignore are among them, since its host loads them all the same. */
  readonly notes: readonly Note[];
  /** The topmost folder of the store that lies within the place. */
  readonly top: string;
}

/** What was not read, with the store that it belongs to or, failing that, the layout that its name suggests. */
export interface UnreadPath extends Gap {
  /** It could not be read, as against a symlink that is not followed. */
  readonly failed: boolean;
  readonly owner: Store | string | undefined;
}

const MEMORY_MARKERS = ["MEMORY.md", ".hsm", ".hsmignore", ".rotbench"];

/** `audit` reads any Markdown that it is pointed at. A project's README and manual are no memory, though. */
function isJustDocuments({ folder, vault, layout }: OpenPlace, stores: readonly Store[]): boolean {
  if (layout || vault.config.layout || stores.some(({ layout }) => layout !== plain && layout !== skills)) return false;
  const survey = new Survey(folder);
  const isMarked = !survey.isProject("") && MEMORY_MARKERS.some((name) => survey.has("", name));
  return !isMarked && !isMostlyNotes(survey, 1);
}

export function storesIn(place: OpenPlace): FoundStore[] {
  const byStore = groupBy(place.vault.notes, (note) => place.vault.member(note).store);
  const leavesDocuments = isJustDocuments(place, [...byStore.keys()]);
  return [...byStore]
    .filter(([{ layout }]) => !leavesDocuments || layout !== plain)
    .map(([store, notes]) => ({ store, notes, top: store.root.startsWith("..") ? "" : store.root }));
}

export function unreadPathsIn(
  { folder, vault, layout: expected }: OpenPlace,
  allFound: readonly FoundStore[],
): UnreadPath[] {
  const innermostFirst = allFound.toSorted((a, b) => b.top.length - a.top.length).map(({ store }) => store);
  const layouts = expected ? [expected] : LAYOUTS.filter(({ scattered }) => scattered);

  function ownerOf(path: string): UnreadPath["owner"] {
    const mayBeFolder = !isMarkdown(path) && folder.locate(path).kind !== "file";
    const fits = (store: Pick<Store, "root" | "layout">): boolean =>
      couldHold(store, path) || (mayBeFolder && couldHold(store, `${path}/`));
    const holder = vault.memberAt(path)?.store;
    return (
      innermostFirst.find((store) => (holder ? store === holder : fits(store))) ??
      layouts.find((layout) => fits({ layout, root: "" }))?.name ??
      (expected || Survey.isForeign(path)
        ? undefined
        : LAYOUTS.find(({ usualFolder }) => usualFolder?.test(path))?.name)
    );
  }

  const unfollowed = [...folder.listing.symlinks, ...folder.listing.special].flatMap((path) => {
    const { kind } = folder.locate(path);
    if (kind === "file" || isFollowedLink(folder, path)) return [];
    // A symlink into a folder that was not entered looks special too.
    const isLink = kind === "special" && !folder.listing.special.includes(path);
    return { path, why: isLink ? "it is a symlink, and is not followed" : WHY_SKIPPED[kind], failed: false };
  });
  const failed = [...folder.failures].map(([path, why]) => ({ path, why, failed: true }));
  return [...failed, ...unfollowed].map((unreadPath) => ({ ...unreadPath, owner: ownerOf(unreadPath.path) }));
}
