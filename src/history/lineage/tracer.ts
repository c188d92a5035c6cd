import { Blame, type Line } from "./blame.ts";
import { type Citation, Citations } from "./citations.ts";
import { type Commit, NoteCommits } from "./commits.ts";
import { type Lineage, reachable } from "./lineage.ts";
import { isFiller, type Revision } from "./revision.ts";

/** A node of a trace. The nodes form a tree, listed in depth-first order. */
export interface TraceNode {
  readonly depth: number;
  readonly via?: "derived" | "citation";
  /** Undefined for a source that is no file of the vault. */
  readonly revision?: Revision;
  /** That source, as it is cited. */
  readonly cited?: string;
  /** Set where the history has no details and git does. */
  readonly commit?: Commit | undefined;
  /** It is followed elsewhere in the tree. */
  readonly isRepeat?: boolean;
  /** Its own citations, where not all of the revision's count. */
  readonly citations?: readonly Citation[];
}

/** Follows `derivedFrom` and citations back from a line, a note or an entry. */
export class Tracer {
  readonly blame: Blame;
  readonly #citations: Citations;
  readonly #git: NoteCommits;

  constructor(lineage: Lineage) {
    [this.blame, this.#citations, this.#git] = [
      new Blame(lineage),
      new Citations(lineage),
      new NoteCommits(lineage.folder),
    ];
  }

  ofLine(tip: Revision, number: number): TraceNode[] {
    const { origin } = this.blame.lines(tip)[number - 1] as Line;
    const own = this.#citations.of(tip).filter(({ lines }) => lines && lines[0] <= number && number <= lines[1]);
    const citations = own.length > 0 ? own : this.#citations.of(origin).filter(({ lines }) => !lines);
    const commit = origin.isDetailed ? undefined : this.#git.ofLine(tip.path ?? "", number);
    return this.#follow([{ depth: 0, revision: origin, citations, commit }]);
  }

  /** Its origin, and every change since. */
  ofNote(tip: Revision): TraceNode[] {
    const { lineage } = this.blame;
    const all = reachable([tip], (revision) => lineage.previous(revision));
    const changes = all.flatMap((revision) => (revision.byGit && all.length > 1 ? [] : { depth: 0, revision }));
    return this.#follow(lineage.history ? changes.reverse() : this.#committed({ depth: 0, revision: tip }));
  }

  ofEntry(revision: Revision): TraceNode[] {
    return this.#follow([{ depth: 0, revision }]);
  }

  /** A file's commits, and then the file itself if it differs from the last. */
  #committed(node: TraceNode): TraceNode[] {
    const path = node.revision?.path ?? "";
    const nodes = this.#git.ofNote(path).map((commit): TraceNode => ({ ...node, commit }));
    const all = this.#git.isCommitted(path) && nodes.length > 0 ? nodes : [...nodes, node];
    return all.map((one, i) => (i < all.length - 1 ? { ...one, citations: [] } : one));
  }

  #follow(roots: readonly TraceNode[]): TraceNode[] {
    const nodes: TraceNode[] = [];
    const seen = new Set<Revision>();
    const stack = roots.toReversed();
    for (let node = stack.pop(); node; node = stack.pop()) {
      const { revision, depth, citations } = node;
      // The note's own changes are all followed at the top.
      const isRepeat = revision !== undefined && depth > 0 && seen.has(revision);
      nodes.push({ ...node, isRepeat });
      if (!revision || isRepeat) continue;
      if (!node.commit || citations?.length !== 0) seen.add(revision);
      for (const input of this.#inputs(revision, citations ?? this.#usedCitations(revision), depth + 1).reverse())
        stack.push(input);
    }
    return nodes;
  }

  #usedCitations(revision: Revision): Citation[] {
    return (revision.isRestoration ? [] : this.#citations.of(revision)).filter((citation) => {
      if (!citation.lines) return this.#citations.usedSource(revision, citation);
      const backed = this.blame.lines(revision).slice(citation.lines[0] - 1, citation.lines[1]);
      return backed.some(({ origin }) => origin === revision);
    });
  }

  #inputs(revision: Revision, citations: readonly Citation[], depth: number): TraceNode[] {
    const { lineage } = this.blame;
    const inputs = new Map<Revision | string, TraceNode>();
    const add = (read: Revision, via: "derived" | "citation"): void => {
      for (const author of this.#authors(read, via === "derived" ? revision : read))
        if (!inputs.has(author)) inputs.set(author, { depth, via, revision: author });
    };
    for (const parent of lineage.parents(revision)) add(parent, "derived");
    for (const { source, path } of citations) {
      const read =
        path === undefined ? undefined : (lineage.asOf(path, revision.batch) ?? lineage.revisionsAt(path)[0]);
      if (read) add(read, "citation");
      else inputs.set(source, { depth, via: "citation", cited: source });
    }
    return [...inputs.values()].flatMap((node) => (node.revision && !lineage.history ? this.#committed(node) : node));
  }

  /** The revisions that wrote the lines which `reader` used, oldest first. The last edit need not be the one that matters. */
  #authors(read: Revision, reader: Revision): Revision[] {
    const lines = read.file === undefined ? [] : this.blame.used(reader, read);
    const authors = new Set(lines.flatMap(({ text, origin }) => (isFiller(text) ? [] : origin)));
    return authors.size === 0 ? [read] : [...authors].sort((a, b) => a.batch - b.batch);
  }
}
