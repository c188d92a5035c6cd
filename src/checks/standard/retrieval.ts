// The checks that search the notes directly, with no index.

import { byCodePoint } from "../../base/compare.ts";
import { isRecord, readJsonFile } from "../../base/fs/data-file.ts";
import { memoize } from "../../base/lazy.ts";
import { quote } from "../../notes/masking/quote.ts";
import { closingNotes, type Note } from "../../notes/note.ts";
import type { Vault } from "../../vault/vault.ts";
import { sample, standardCheck } from "../define.ts";

export const RETRIEVAL_LABEL = "(retrieval)";
const TOP_RESULTS = 8;

function queryTerms(query: string): string[] {
  return [...new Set(query.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu))];
}

/** How often the terms occur in a note's lower-cased text. */
function scanScore(lowerCased: string, terms: readonly string[]): number {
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
function directScan(notes: readonly Note[], queries: readonly string[]): string[][] {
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

interface RecallFixtures {
  readonly path: string;
  readonly entries: readonly { readonly query: string; readonly expect: string }[];
  /** What is wrong with the file, if anything. */
  readonly fault: string | undefined;
}

const recallFixtures: (vault: Vault) => RecallFixtures | undefined = memoize(({ folder }) => {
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

const WORD = /[\p{L}\p{N}]+/u;

function isFoundByItsFirstWord(note: Note): boolean {
  const lowerCased = note.text.toLowerCase();
  const word = WORD.exec(lowerCased)?.[0];
  return word !== undefined && scanScore(lowerCased, [word]) > 0;
}

export const fallbackResilience = standardCheck({
  id: "fallback_resilience",
  summary: "A plain search of the notes finds nothing.",
  why: "When the search index is down, recall falls back on scanning the files. That works only if they hold words.",
  help: "restore the notes from a backup: they have lost their text",
  example: { rotten: { "backups.md": "" }, mended: { "backups.md": sample("name: backups", "Backups run at 02:00.") } },
  notApplicable: () => undefined,
  *checkVault({ notes }) {
    if (!notes.some(isFoundByItsFirstWord))
      yield { note: RETRIEVAL_LABEL, detail: "the notes hold no word that a search could find" };
  },
});

export const fixtureMiss = standardCheck({
  id: "fixture_miss",
  summary: "A question that the vault must answer no longer finds its note.",
  why: "`.hsm/fixtures.json` lists searches and the note that each must find. A miss means that the agent has lost that memory.",
  help: "restore the note or its wording, or update the fixture",
  example: {
    rotten: {
      ".hsm/fixtures.json": '[{"query": "nightly snapshot", "expect": "backups"}]\n',
      "backups.md": sample("name: backups", "To be written."),
    },
    mended: { "backups.md": sample("name: backups", "The nightly snapshot runs at 02:00.") },
  },
  notApplicable: (vault) => (recallFixtures(vault)?.entries.length ? undefined : "no recall fixtures"),
  *checkVault(vault) {
    const entries = recallFixtures(vault)?.entries ?? [];
    const results = directScan(
      vault.notes,
      entries.map(({ query }) => query),
    );
    for (const [i, { query, expect }] of entries.entries()) {
      // A stem is a substring of its path too.
      if (results[i]?.some((path) => path.normalize("NFC").includes(expect.normalize("NFC")))) continue;
      yield {
        note: expect,
        detail: `a search for ${quote(query)} does not have ${quote(expect)} in its top ${TOP_RESULTS}`,
      };
    }
  },
});

export const fixtures = standardCheck({
  id: "fixtures",
  summary: "The file of recall fixtures cannot be read.",
  why: "Fixtures that cannot be read test nothing, so a lost memory would go unnoticed.",
  help: 'make it a JSON list of {"query": "…", "expect": "…"}',
  example: {
    rotten: {
      ".hsm/fixtures.json": '{"query": "backups", "expect": "backups"}\n',
      "backups.md": sample("name: backups"),
    },
    mended: { ".hsm/fixtures.json": '[{"query": "backups", "expect": "backups"}]\n' },
  },
  notApplicable: (vault) => (recallFixtures(vault) ? undefined : "no recall fixtures"),
  *checkVault(vault) {
    const file = recallFixtures(vault);
    if (file?.fault) yield { note: "fixtures.json", detail: `${file.path} cannot be used: ${file.fault}` };
  },
});
