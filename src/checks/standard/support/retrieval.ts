import { byCodePoint } from "../../../base/compare.ts";
import { isRecord, readJsonFile } from "../../../base/fs/data-file.ts";
import { memoize } from "../../../base/lazy.ts";
import type { Note } from "../../../notes/note.ts";
import { closingNotes } from "../../../notes/note.ts";
import type { Vault } from "../../../vault/vault.ts";

export const RETRIEVAL_LABEL = "(retrieval)";
export const TOP_RESULTS = 8;

function queryTerms(query: string): string[] {
  return [...new Set(query.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu))];
}

/** How often the terms occur in a note's lower-cased text. */
export function scanScore(lowerCased: string, terms: readonly string[]): number {
  let score = 0;
  for (const term of terms) {
    for (let at = lowerCased.indexOf(term); at >= 0; at = lowerCased.indexOf(term, at + term.length)) score++;
  }
  return score;
}

/** A folder's files by name, then its folders by name. */
function byWalkOrder(a: string, b: string): number {
  const [left, right] = [a.split("/"), b.split("/")];
  const fork = left.findIndex((part, i) => part !== right[i]);
  const foldersLast = Number(fork < left.length - 1) - Number(fork < right.length - 1);
  return foldersLast || byCodePoint(left[fork] ?? "", right[fork] ?? "");
}

/** The standard's direct scan: for each query, the paths of the best notes. Each note is read once for them all. */
export function directScan(notes: readonly Note[], queries: readonly string[]): string[][] {
  const searches = queries.map((query) => ({
    terms: queryTerms(query),
    best: [] as { path: string; score: number }[],
  }));
  for (const note of notes) {
    const lowerCased = closingNotes(() => note.text.toLowerCase());
    for (const { terms, best } of searches) {
      const score = scanScore(lowerCased, terms);
      if (score < (best[TOP_RESULTS - 1]?.score ?? 1)) continue;
      best.push({ path: note.path, score });
      best.sort((a, b) => b.score - a.score || byWalkOrder(a.path, b.path)).splice(TOP_RESULTS);
    }
  }
  return searches.map(({ best }) => best.map(({ path }) => path));
}

export interface RecallFixtures {
  readonly path: string;
  readonly entries: readonly { readonly query: string; readonly expect: string }[];
  /** What is wrong with the file, if anything. */
  readonly fault: string | undefined;
}

export const recallFixtures: (vault: Vault) => RecallFixtures | undefined = memoize(({ folder }) => {
  for (const path of [".hsm/fixtures.json", ".fbt/fixtures.json"]) {
    const file = readJsonFile(folder, path);
    if (file.kind === "absent") continue;
    if (file.kind === "malformed") return { path, entries: [], fault: file.why };
    if (!Array.isArray(file.value)) return { path, entries: [], fault: "it is not a list" };
    const entries: { query: string; expect: string }[] = [];
    let fault: string | undefined;
    for (const [index, entry] of (file.value as unknown[]).entries()) {
      const [query, expect] = isRecord(entry) ? [entry.query ?? "", entry.expect ?? ""] : [];
      if (typeof query !== "string" || typeof expect !== "string")
        fault ??= `entry ${index + 1} is not {query, expect} with text in both`;
      else if (query.trim() && expect.trim()) entries.push({ query: query.trim(), expect: expect.trim() });
    }
    return { path, entries, fault };
  }
  return undefined;
});
