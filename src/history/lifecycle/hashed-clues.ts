// Clues as a tombstone keeps them, so that a later `forget` of the same subject still finds what the note once told.
import { createHmac } from "node:crypto";
import { addTo } from "../../base/group.ts";
import { hashText, scramble } from "../../base/hash.ts";
import { Memo } from "../../base/memo.ts";
import type { Clue, Kind, Strength } from "./clues.ts";

const CUE_BITS = 8;

/** A cue is a few bits of the first word. It spares an HMAC at nearly every word of a note. */
type HashedClue = readonly [hash: string, cue: number, words: number, kind: Kind, strength: Strength];

/** By the hash of a name that they can be asked for under. Without that name, no guess can be tested. */
export type HashedClues = Readonly<Record<string, readonly HashedClue[]>>;

/** A way to tell a clue's key, whether that is at hand or only its hash is. */
export interface Matcher extends Pick<Clue, "kind" | "strength"> {
  readonly length: number;
  matches(key: string): boolean;
}

function keyed(secret: string, ...parts: string[]): string {
  return createHmac("sha256", Buffer.from(secret, "hex"))
    .update(JSON.stringify(parts))
    .digest("base64url")
    .slice(0, 22);
}

const cueOf = (word: string): number => scramble(hashText(word) | 0) >>> (32 - CUE_BITS);

export function hashClues(secret: string, byRequest: ReadonlyMap<string, readonly Clue[]>): HashedClues {
  const entries = [...byRequest].map(([request, clues]) => {
    const distinct = new Map(clues.map((clue) => [`${clue.strength} ${clue.key}`, clue]));
    const hashed = [...distinct.values()].map(
      ({ key, words, kind, strength }): HashedClue => [
        keyed(secret, request, key),
        cueOf(words[0] ?? ""),
        words.length,
        kind,
        strength,
      ],
    );
    return [keyed(secret, request), hashed.sort()] as const;
  });
  // In the order of their hashes, which tells nothing of the text.
  return Object.fromEntries(entries.filter(([, hashed]) => hashed.length > 0).sort());
}

/** What earlier erasures kept under these names, by first word. That is "" for a phone number. */
export function recallClues(
  tombstones: readonly { readonly key: string; readonly clues?: HashedClues }[],
  requests: readonly string[],
): (word: string) => readonly Matcher[] {
  const byCue = new Map<number, Matcher[]>();
  for (const { key: secret, clues } of tombstones)
    for (const request of new Set(requests)) {
      const [hashes, hashOf] = [new Memo<string>(), (key: string): string => keyed(secret, request, key)];
      for (const [hash, cue, length, kind, strength] of clues?.[keyed(secret, request)] ?? [])
        addTo(byCue, cue, { kind, strength, length, matches: (key) => hashes.get(key, hashOf) === hash });
    }
  return (word) => (byCue.size > 0 && byCue.get(cueOf(word))) || [];
}
