import { addTo } from "../../base/group.ts";
import type { Span } from "../../base/span.ts";
import { type Claim, claims, hasCitations } from "../../notes/claims.ts";
import { outline } from "../../notes/markdown/outline.ts";
import { namedSources } from "../../notes/named-sources.ts";
import { closingNotes, type Note, type SummaryField, summaryField } from "../../notes/note.ts";
import { claimSource, findSource } from "../../vault/links/sources.ts";
import type { Vault } from "../../vault/vault.ts";
import { auditCheck, MAX_RELATED, sample } from "../define.ts";
import { lettersOf } from "./unsupported-claim/source-text.ts";

/** Whether a note has text besides its headings and the items of its lists. */
const hasProse: SummaryField<boolean> = summaryField(
  "hasProse",
  (note) => outline(note).blocks.some(({ kind, opensItem }) => kind !== "heading" && !opensItem),
  true,
);

/** Removes each of `seeds` from `left`, and in turn each node that `next` gives for a removed one. Returns them all. */
function spread<T>(left: Set<T>, seeds: readonly T[], next: (node: T) => readonly T[]): T[] {
  const taken = seeds.filter((seed) => left.delete(seed));
  for (const node of taken) for (const other of next(node)) if (left.delete(other)) taken.push(other);
  return taken;
}

/**
 * The loops from which no path leads out to an end, that is, to a node without edges.
 * Nodes that only lead into a loop are left out, and loops that are joined count as one.
 */
function closedLoops<T>(edges: ReadonlyMap<T, readonly T[]>): T[][] {
  const after = (node: T): readonly T[] => edges.get(node) ?? [];
  const incoming = new Map<T, T[]>();
  for (const [from, targets] of edges) for (const target of targets) addTo(incoming, target, from);
  const before = (node: T): readonly T[] => incoming.get(node) ?? [];

  const left = new Set([...edges.keys(), ...incoming.keys()]);
  const ends = [...left].filter((node) => after(node).length === 0);
  spread(left, ends, before);

  const waysIn = new Map([...left].map((node) => [node, before(node).filter((from) => left.has(from)).length]));
  const starts = [...left].filter((node) => waysIn.get(node) === 0);
  spread(left, starts, (node) => after(node).filter((to) => waysIn.set(to, (waysIn.get(to) ?? 0) - 1).get(to) === 0));

  const loops: T[][] = [];
  for (const node of left) loops.push(spread(left, [node], (other) => [...after(other), ...before(other)]));
  return loops;
}

/** A claim, or a whole note that lists its sources. */
interface Citer {
  /** Its note's. */
  readonly path: string;
  readonly at: Span;
  /** What another claim on the same matter would share with it. A whole note has none. */
  readonly topics: readonly string[];
  /** The paths of notes. Empty if it rests on anything else, or on nothing. */
  readonly cites: readonly string[];
}

interface Citers {
  readonly claims: readonly Citer[];
  readonly whole: Citer | undefined;
  /** Whether the note has text besides its claims, which could back a claim. */
  readonly hasProse: boolean;
}

/** A citer, or a group of them that is cited as one. */
type Node = Citer | readonly Citer[];

function allOrNone(notes: readonly (Note | undefined)[]): readonly string[] {
  return notes.every((note) => note !== undefined) ? notes.map(({ path }) => path) : [];
}

function claimCiter(vault: Vault, note: Note, claim: Claim): Citer {
  const { field, statement, citations } = claim;
  const sources = citations.map((citation) => claimSource(vault, note, claim, citation));
  return {
    path: note.path,
    at: citations[0]?.at ?? claim.at,
    topics: field ? [`:${lettersOf(field.name)}`, lettersOf(field.value)] : [lettersOf(statement)],
    cites: allOrNone(sources.map((source) => (source.kind === "note" ? source.note : undefined))),
  };
}

function wholeCiter(vault: Vault, note: Note): Citer | undefined {
  const { files, hasOthers } = namedSources(note);
  if (!files[0] || files[0].form === "mention" || hasOthers) return undefined;
  const sources = files.map((file) => findSource(vault, note, file));
  const cites = allOrNone(sources.map((source) => (source.kind === "found" ? source.note : undefined)));
  return { path: note.path, at: files[0].at, topics: [], cites };
}

function citersOf(note: Note, vault: Vault): Citers {
  const whole = wholeCiter(vault, note);
  if (!hasCitations(note)) return { claims: [], whole, hasProse: true };
  return { claims: claims(note).map((claim) => claimCiter(vault, note, claim)), whole, hasProse: hasProse(note) };
}

function citationGraph(byNote: ReadonlyMap<string, Citers>): Map<Node, readonly Node[]> {
  const edges = new Map<Node, readonly Node[]>();
  const byTopic = new Map<string, Citer[]>();
  for (const [path, { claims: own }] of byNote) {
    edges.set(own, own);
    for (const claim of own) for (const topic of claim.topics) addTo(byTopic, `${topic} ${path}`, claim);
  }
  for (const group of byTopic.values()) edges.set(group, group);
  const ground: Node = [];

  function backing(claim: Citer, cited: string): Node {
    if (cited === claim.path) return claim;
    const same = claim.topics.map((topic) => byTopic.get(`${topic} ${cited}`)).find((group) => group);
    const other = byNote.get(cited);
    return same ?? (other && !other.hasProse ? other.claims : ground);
  }

  for (const { claims: own, whole } of byNote.values()) {
    for (const claim of own)
      edges.set(
        claim,
        claim.cites.map((cited) => backing(claim, cited)),
      );
    if (whole)
      edges.set(
        whole,
        whole.cites.map((cited) => byNote.get(cited)?.whole ?? ground),
      );
  }
  return edges;
}

const limit = (source: string): string => sample("name: billing", `- refund_limit: 500 EUR (source: ${source})`);

export default auditCheck({
  id: "circular_citation",
  summary: "A claim's citations lead only back to itself.",
  why: "The claim looks sourced, but rests on nothing. Notes that list only each other under `sources` get a warning.",
  leftAlone: ["A chain of citations that also reaches a real source."],
  help: "cite the place that the fact first came from",
  example: {
    rotten: {
      "distilled/billing.md": limit("distilled/billing.md"),
      "policy.md": sample("name: policy", "Refunds stop at 500 EUR."),
    },
    mended: { "distilled/billing.md": limit("policy.md") },
  },
  reads: [claims, namedSources, hasProse],
  rank: 802,
  level: "fail",
  kinds: { notes: "warn" },
  on: ["note", "record"],
  notApplicable: "no citations",
  appliesTo: (note, vault) => hasCitations(note) || wholeCiter(vault, note) !== undefined,
  *checkVault(vault, notes) {
    const byNote = new Map(notes.map((note) => [note.path, closingNotes(() => citersOf(note, vault))]));
    const citesACiter = (citer: Citer | undefined): boolean => citer?.cites.some((path) => byNote.has(path)) ?? false;
    if (![...byNote.values()].some(({ whole, claims }) => citesACiter(whole) || claims.some(citesACiter))) return;
    for (const loop of closedLoops(citationGraph(byNote))) {
      const [first, ...others] = loop.filter((node) => "path" in node);
      if (!first) continue;
      const subject = first.topics.length > 0 ? "claim" : "note";
      yield {
        note: vault.note(first.path),
        at: first.at,
        kind: `${subject}s`,
        detail: `the ${subject}'s sources lead only back to itself`,
        related: others
          .slice(0, MAX_RELATED)
          .map(({ path, at }) => ({ note: vault.note(path), at, label: "part of the loop" })),
      };
    }
  },
});
