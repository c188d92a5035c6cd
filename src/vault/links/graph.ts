import { LimitError } from "../../base/limits.ts";
import { folderOf, joinPath } from "../../base/paths.ts";
import { detached, mergeSpans, type Span, spanAt } from "../../base/span.ts";
import { claims } from "../../notes/claims.ts";
import { imports } from "../../notes/imports.ts";
import { lineAt } from "../../notes/lines.ts";
import { type NamedSource, namedSources } from "../../notes/named-sources.ts";
import type { Note } from "../../notes/note.ts";
import { closingNotes } from "../../notes/note.ts";
import { presence } from "../surroundings.ts";
import type { Vault } from "../vault.ts";
import { citedSource } from "./citations.ts";
import { linkTargets } from "./file-finder.ts";
import { importTarget } from "./import-targets.ts";
import { hostLinks, notesNamed, resolve } from "./resolve.ts";
import { claimSource, findSource } from "./sources.ts";

export interface Edge {
  readonly from: string;
  /** Something that exists, though it need not be a note. */
  readonly to: string;
  readonly kind: "link" | "citation" | "import";
  /** The first line of `from` that refers to `to` in this way. */
  readonly line: number;
}

/** Which note leads where. Paths are from the scored folder, and are not masked. */
export interface Graph {
  /** Those that the score is out of. */
  readonly notes: readonly string[];
  /** By `from`, then by position. */
  readonly edges: readonly Edge[];
}

interface Reference {
  readonly kind: Edge["kind"];
  readonly at: Span;
  /** Every file that it could mean. */
  readonly paths: readonly string[];
}

/** Of files with one name, hosts open the one beside the note, or else the one nearest the root. */
function nearest(paths: readonly string[], from: string): string | undefined {
  const distance = (path: string): number => (folderOf(path) === folderOf(from) ? 0 : path.split("/").length);
  return paths.length > 1 ? paths.reduce((best, path) => (distance(path) < distance(best) ? path : best)) : paths[0];
}

function edgesOf(note: Note, references: Reference[]): Edge[] {
  const cited = mergeSpans(references.filter(({ kind, paths }) => kind === "citation" && paths[0]).map(({ at }) => at));
  const edges = new Map<string, Edge>();
  for (const { kind, at, paths } of references.sort((a, b) => a.at.start - b.at.start)) {
    const to = nearest(paths, note.path);
    // `source: [[x]]` is one reference, not two.
    if (!to || to === note.path || edges.has(`${kind} ${to}`) || (kind === "link" && spanAt(cited, at.start))) continue;
    edges.set(`${kind} ${to}`, { from: note.path, to: detached(to), kind, line: lineAt(note, at.start) });
  }
  return [...edges.values()];
}

function graphOf(vault: Vault, referencesIn: (note: Note) => Iterable<Reference>): Graph {
  const edges = vault.readableNotes().flatMap((note) => {
    try {
      return vault.counts(note) ? closingNotes(() => edgesOf(note, [...referencesIn(note)])) : [];
    } catch (error) {
      if (error instanceof LimitError) return [];
      throw error;
    }
  });
  return { notes: vault.notes.filter((note) => vault.counts(note)).map(({ path }) => path), edges };
}

function namedPaths(vault: Vault, note: Note, source: NamedSource): readonly string[] {
  const state = findSource(vault, note, source);
  if (state.kind !== "found") return [];
  if (state.note) return [state.note.path];
  const files = linkTargets(vault).find(source.path, note.path);
  if (files.length > 0 || source.form !== "wikilink") return files.filter((path) => path !== note.path);
  return notesNamed(vault, note, source.path).map(({ path }) => path);
}

/** References as each note's host follows them. */
export function memoryGraph(vault: Vault): Graph {
  return graphOf(vault, function* (note) {
    for (const link of hostLinks(note, vault)) {
      const target = resolve(link, note, vault);
      if (target.kind === "found") yield { kind: "link", at: link.at, paths: target.paths };
    }
    for (const claim of claims(note)) {
      for (const citation of claim.citations) {
        const source = claimSource(vault, note, claim, citation);
        if (source.kind === "note") yield { kind: "citation", at: citation.at, paths: [source.note.path] };
      }
    }
    for (const source of namedSources(note).files)
      yield { kind: "citation", at: source.at, paths: namedPaths(vault, note, source) };
    for (const { at, path } of vault.member(note).importing ? imports(note) : []) {
      const target = importTarget(path, note, vault);
      if (target !== undefined && presence(vault, target) === "file") yield { kind: "import", at, paths: [target] };
    }
  });
}

/** References as the standard follows them, which knows no host, and Markdown links besides. */
export function vaultGraph(vault: Vault): Graph {
  return graphOf(vault, function* (note) {
    for (const { syntax, target, at, fromProject } of hostLinks(note, vault)) {
      if (syntax === "wiki") yield { kind: "link", at, paths: linkTargets(vault).find(target, note.path) };
      if (syntax !== "markdown" || fromProject) continue;
      const file = vault.folder.locate(joinPath(target.startsWith("/") ? "" : folderOf(note.path), target));
      if (file.kind === "file") yield { kind: "link", at, paths: [file.path] };
    }
    for (const claim of claims(note)) {
      for (const citation of claim.citations) {
        const source = citedSource(vault, note, claim, citation);
        if (source.kind === "note") yield { kind: "citation", at: citation.at, paths: [source.note.path] };
      }
    }
  });
}

/** The same graph, with its paths as seen from somewhere else. */
export function graphUnder({ notes, edges }: Graph, prefix: string): Graph {
  return {
    notes: notes.map((path) => `${prefix}/${path}`),
    edges: edges.map((edge) => ({ ...edge, from: `${prefix}/${edge.from}`, to: `${prefix}/${edge.to}` })),
  };
}

export function joinedGraphs(first: Graph, second: Graph): Graph {
  return { notes: [...first.notes, ...second.notes], edges: [...first.edges, ...second.edges] };
}
