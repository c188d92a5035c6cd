// The memory that a pinned signer's signature or history does not vouch for.

import { sortByCodePoint } from "../base/compare.ts";
import { ignoreMatcher } from "../base/fs/ignore.ts";
import { fileHash, leadsToUnreadNotes, unsignedNotes } from "../integrity/vault-hash.ts";
import type { Vault } from "./vault.ts";

/** The symlinks that are no notes themselves, but through which an agent may load one. */
function linksToNotes(vault: Vault): string[] {
  const { folder, config } = vault;
  // The vault's own configuration is not signed, so it cannot hide a link.
  const hides = ignoreMatcher(config.trusted ? [] : config.ignore);
  const couldBeMemory = (link: string): boolean => folder.skipped.has(link) || hides(link) || hides(`${link}/`);
  return folder.listing.symlinks.filter((link) => {
    const target = folder.locate(link);
    if (target.kind !== "file") return couldBeMemory(link) && leadsToUnreadNotes(folder, link);
    const role = vault.memberAt(target.path)?.role;
    // CLAUDE.md as a link to AGENTS.md gives one more host the instructions that were signed.
    return !vault.memberAt(link) && role !== undefined && role !== "instructions";
  });
}

export function unsignedMemory(vault: Vault): string[] {
  const { folder, integrity } = vault;
  const notes = vault.notes.map(({ path }) => path);
  if (integrity.history) return notes.filter((path) => !integrity.covers(path));
  return sortByCodePoint([...unsignedNotes(folder, notes), ...linksToNotes(vault)]);
}

/** Stands for a file as it is now, so that a baseline accepts no later edit. */
export function contentIdentity({ folder }: Vault, path: string): string {
  return fileHash(folder, path) ?? "not read";
}
