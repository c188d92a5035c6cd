import { addTo } from "../../base/group.ts";
import { memoize } from "../../base/lazy.ts";
import type { Vault } from "../../vault/vault.ts";
import { Blame, closingFence, type Line } from "./blame.ts";
import { type Citation, Citations } from "./citations.ts";
import { Lineage } from "./lineage.ts";
import { isFiller, type Revision } from "./revision.ts";
import { type SourcePattern, sourcePattern } from "./source-pattern.ts";

/** One way in which a source reached a revision. */
export interface Route {
  /** `source`: it was recorded with that source. `itself`: the file is the source. */
  readonly via: "source" | "itself" | "derived" | "citation";
  /** The source, as it was recorded or cited at the start of the route. */
  readonly source: string;
  /** The revision that brought the taint to what this one read. Undefined if it came straight from the source. */
  readonly from: Revision | undefined;
}

export interface Taint {
  readonly routes: Route[];
  /** The lines that cite the source; undefined if the whole edit comes from it. */
  lines: Set<Line> | undefined;
}

/** What a source reached. An edit is tainted only by what its inputs held when it was made. */
export class TaintAnalysis {
  readonly blame: Blame;
  readonly taints: Map<Revision, Taint> = new Map();
  /** Revisions that are tainted or descend from a tainted one. Only these need a diff. */
  readonly #exposed: Set<Revision> = new Set();
  readonly #citations: Citations;
  readonly #patterns: readonly SourcePattern[];

  constructor(lineage: Lineage, patterns: readonly SourcePattern[]) {
    [this.blame, this.#citations, this.#patterns] = [new Blame(lineage), new Citations(lineage), patterns];
    for (const batch of lineage.batches.values()) this.#spread(batch);
  }

  isExposed(revision: Revision): boolean {
    return this.#exposed.has(revision);
  }

  has(line: Line): boolean {
    const mark = this.taints.get(line.origin);
    return mark !== undefined && (mark.lines?.has(line) ?? true);
  }

  /** The tainted lines that a revision holds, each with its number there. */
  heldBy(revision: Revision): { line: Line; number: number }[] {
    return (this.isExposed(revision) ? this.blame.lines(revision) : []).flatMap((line, i) =>
      this.has(line) && !isFiller(line.text) ? { line, number: i + 1 } : [],
    );
  }

  /** The newest tainted revision whose lines this one still holds, among those that a `reader` used. */
  #lastTainted(revision: Revision, reader?: Revision): Revision | undefined {
    if (!this.isExposed(revision)) return undefined;
    if (revision.file === undefined) return revision;
    const lines = reader ? this.blame.used(reader, revision) : this.blame.lines(revision);
    const origins = lines.flatMap((line) => (this.has(line) && !isFiller(line.text) ? line.origin : []));
    return origins.length === 0 ? undefined : origins.reduce((a, b) => (b.batch > a.batch ? b : a));
  }

  #spread(batch: readonly Revision[]): void {
    const { lineage } = this.blame;
    // A batch is sorted by path, so a revision may come before its input.
    const waiting = new Map<Revision, (() => void)[]>();
    const reached: Revision[] = [];
    for (const revision of this.#exposed.size > 0 ? batch : [])
      if (lineage.bases(revision).some((base) => this.isExposed(base))) this.#exposed.add(revision);
    for (const revision of batch.filter((one) => !one.isRestoration && !(one.byGit && one.old))) {
      const mark = (route: Route, citation?: Citation): void => {
        if (this.#mark(revision, route, citation)) reached.push(revision);
      };
      const follow = (input: Revision, via: Route["via"], citation?: Citation): void => {
        const from = this.#lastTainted(input, citation ? undefined : revision);
        const source = from && this.taints.get(from)?.routes[0]?.source;
        if (source !== undefined) mark({ via, source, from }, citation);
        else if (input.batch === revision.batch) addTo(waiting, input, () => follow(input, via, citation));
      };
      const { source, path } = revision;
      if (this.#isNamed(source)) mark({ via: "source", source, from: undefined });
      else if (this.#isSourceFile(path) && !revision.isDeletion) mark({ via: "itself", source: path, from: undefined });
      for (const parent of lineage.parents(revision)) follow(parent, "derived");
      for (const citation of this.#citations.of(revision)) {
        if (!citation.lines && !this.#citations.usedSource(revision, citation)) continue;
        const cited = citation.path === undefined ? undefined : lineage.asOf(citation.path, revision.batch);
        const isDirect = this.#isNamed(citation.source) || this.#isSourceFile(citation.path);
        if (cited && (!isDirect || this.#lastTainted(cited))) follow(cited, "citation", citation);
        else if (isDirect)
          mark({ via: "citation", source: citation.path ?? citation.source, from: undefined }, citation);
      }
    }
    for (const revision of reached) for (const resume of waiting.get(revision)?.splice(0) ?? []) resume();
  }

  #isNamed(source: unknown): source is string {
    return typeof source === "string" && this.#patterns.some((pattern) => pattern.names(source));
  }

  #isSourceFile(path: string | undefined): path is string {
    return path !== undefined && this.#patterns.some((pattern) => pattern.isFile(path));
  }

  /** Returns false if the citation is on lines that the revision did not write. */
  #mark(revision: Revision, route: Route, citation: Citation | undefined): boolean {
    const [first = 0, last] = citation?.lines ?? [];
    const backed = first > 0 ? this.blame.lines(revision).slice(first - 1, last) : undefined;
    const written = backed?.filter(({ origin }) => origin === revision);
    if (written?.length === 0) return false;
    const mark = this.taints.get(revision) ?? { routes: [], lines: new Set() };
    if (!mark.routes.some(({ via, from }) => via === route.via && from === route.from)) mark.routes.push(route);
    for (const line of written ?? []) mark.lines?.add(line);
    if (mark.lines && (!written || this.#coversAllContent(revision, mark.lines))) mark.lines = undefined;
    this.taints.set(revision, mark);
    this.#exposed.add(revision);
    return true;
  }

  /** A new note with nothing but tainted claims, a title and frontmatter is tainted as a whole. */
  #coversAllContent(revision: Revision, tainted: ReadonlySet<Line>): boolean {
    if (this.blame.lineage.bases(revision).some(({ isDeletion }) => !isDeletion)) return false;
    const isCleanContent = (line: Line): boolean =>
      !tainted.has(line) && !isFiller(line.text) && !/^#{1,6} /.test(line.text);
    const lines = this.blame.lines(revision);
    return lines.findLastIndex(isCleanContent) <= closingFence(lines);
  }
}

export const distrusted: (vault: Vault) => readonly SourcePattern[] = memoize(({ config }: Vault) =>
  config.distrust.map((text) => sourcePattern(text)),
);

/** The taint analysis for the sources that the configuration distrusts. */
export const distrustedTaint: (vault: Vault) => TaintAnalysis = memoize(
  (vault: Vault) => new TaintAnalysis(Lineage.of(vault.folder, vault.integrity), distrusted(vault)),
);
