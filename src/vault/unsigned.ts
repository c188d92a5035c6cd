// The memory that a pinned signer's signature or history does not vouch for.
import { fileHash, leadsToUnreadNotes, unsignedNotes } from "../integrity/vault-hash.ts";
import { sortByCodePoint } from "../base/compare.ts";
import { ignoreMatcher } from "../base/fs/ignore.ts";
import type { Memory } from "./memory.ts";

/** The symlinks that are no notes themselves, but through which an agent may load one. */
function linksToNotes(memory: Memory): string[] {
  const { folder, config } = memory;
  // The vault's own configuration is not signed, so it cannot hide a link.
  const hides = ignoreMatcher(config.trusted ? [] : config.ignore);
  const couldBeMemory = (link: string): boolean => folder.skipped.has(link) || hides(link) || hides(`${link}/`);
  return folder.listing.symlinks.filter((link) => {
    const target = folder.locate(link);
    if (target.kind !== "file") return couldBeMemory(link) && leadsToUnreadNotes(folder, link);
    const role = memory.memberAt(target.path)?.role;
    // CLAUDE.md as a link to AGENTS.md gives one more host the instructions that were signed.
    return !memory.memberAt(link) && role !== undefined && role !== "instructions";
  });
}

export function unsignedMemory(memory: Memory): string[] {
  const { folder, custody } = memory;
  const notes = memory.notes.map(({ path }) => path);
  if (custody.history) return notes.filter((path) => !custody.covers(path));
  return sortByCodePoint([...unsignedNotes(folder, notes), ...linksToNotes(memory)]);
}

/** Stands for a file as it is now, so that a baseline accepts no later edit. */
export function contentIdentity({ folder }: Memory, path: string): string {
  return fileHash(folder, path) ?? "not read";
}
