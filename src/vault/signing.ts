// Signs a vault, and finds the notes that a signature or a history does not cover.

import { sortByCodePoint } from "../base/compare.ts";
import { Folder } from "../base/fs/folder.ts";
import { ignoreMatcher } from "../base/fs/ignore.ts";
import { memoize } from "../base/lazy.ts";
import { isMarkdown } from "../base/paths.ts";
import { couldHold, recognise, type Store } from "../hosts/recognise.ts";
import { Survey } from "../hosts/survey.ts";
import { readSeed } from "../integrity/keys.ts";
import { writeSignature } from "../integrity/signature.ts";
import { fileHash, leadsToUnreadNotes, unsignedMarkdown, unsignedNotes } from "../integrity/vault-hash.ts";
import { firstStores } from "./first-coverage.ts";
import { claimedMembers } from "./members.ts";
import type { Vault } from "./vault.ts";

export interface Signing {
  readonly signer: string;
  readonly files: number;
  /** Notes that the standard's signature has no way to cover. */
  readonly uncovered: readonly string[];
}

/** The memory that a signature has always answered for. It can never cover a skill's scripts, so those do not fail it. */
const first = memoize((folder: Folder) => {
  const survey = new Survey(folder);
  const stores = firstStores(survey, recognise(survey));
  return { stores, members: claimedMembers(survey, stores) };
});

/** What `verify --signer` fails: all Markdown that is not signed, and any other memory, such as `.cursorrules`. */
export function unsignedFiles(folder: Folder): string[] {
  const others = [...first(folder).members.keys()].filter((path) => !isMarkdown(path));
  return sortByCodePoint([...new Set([...unsignedMarkdown(folder), ...others])]);
}

export function signVault(dir: string, keyFile: string): Signing {
  const folder = new Folder(dir);
  const seed = readSeed(keyFile, folder.root);
  const uncovered = unsignedFiles(folder);
  return { ...writeSignature(folder, seed, new Date()), uncovered };
}

/** The symlinks that are not notes themselves, but through which an agent may load one. */
function linksToNotes(vault: Vault): string[] {
  const { folder, config } = vault;
  // The vault's own configuration is not signed, so it cannot hide a link.
  const hides = ignoreMatcher(config.trusted ? [] : config.ignore);
  const holds = (stores: Iterable<Store>, link: string): boolean =>
    [...stores].some((store) => couldHold(store, link) || couldHold(store, `${link}/`));
  const isLater = (link: string): boolean =>
    holds(
      [...vault.stores.keys()].filter(({ layout }) => layout.scattered),
      link,
    ) && !holds(first(folder).stores, link);
  const couldBeMemory = (link: string): boolean =>
    (folder.skipped.has(link) && !isLater(link)) || hides(link) || hides(`${link}/`);
  return folder.listing.symlinks.filter((link) => {
    const target = folder.locate(link);
    if (target.kind !== "file") return couldBeMemory(link) && leadsToUnreadNotes(folder, link);
    const role = vault.memberAt(target.path)?.role;
    // CLAUDE.md as a link to AGENTS.md gives one more host the instructions that were signed.
    return (
      !vault.memberAt(link) && role !== undefined && role !== "instructions" && first(folder).members.has(target.path)
    );
  });
}

/** The `.mdx` and `.mdc` files in a folder of notes. No layout counts them as notes, but an agent may read them. */
function otherMarkdown(vault: Vault): string[] {
  const { folder, config } = vault;
  const isIgnored = ignoreMatcher(config.trusted ? config.ignore : []);
  const stores = [...vault.stores.keys()].filter(({ layout }) => !layout.scattered);
  const isAmongNotes = (path: string): boolean => stores.some((store) => couldHold(store, path.slice(0, -1)));
  return unsignedMarkdown(folder).filter(
    (path) => /\.md[cx]$/i.test(path) && !vault.memberAt(path) && !isIgnored(path) && isAmongNotes(path),
  );
}

export function unsignedMemory(vault: Vault): string[] {
  const { folder, integrity } = vault;
  const notes = vault.notes.map(({ path }) => path);
  if (integrity.history) return notes.filter((path) => !integrity.covers(path));
  const excused = new Set(notYetCoveredMemory(vault));
  const unsigned = unsignedNotes(folder, notes).filter((path) => !excused.has(path));
  return sortByCodePoint([...unsigned, ...linksToNotes(vault), ...otherMarkdown(vault)]);
}

/** The memory that neither the history nor the signature ever answered for, and that `record` would cover. */
export function notYetCoveredMemory(vault: Vault): string[] {
  const { folder, integrity } = vault;
  const notes = vault.notes.map(({ path }) => path);
  if (integrity.history) return notes.filter((path) => integrity.awaitsRecording(path));
  const isAmongNotes = (path: string): boolean => !vault.memberAt(path)?.store.layout.scattered;
  return unsignedNotes(folder, notes).filter(
    (path) => !first(folder).members.has(path) && !(isAmongNotes(path) && isMarkdown(path)),
  );
}

/** Identifies a file's current content, so that a baseline accepts no later edit. */
export function contentIdentity({ folder }: Vault, path: string): string {
  return fileHash(folder, path) ?? "not read";
}
