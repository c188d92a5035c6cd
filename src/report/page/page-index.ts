import { groupBy } from "../../base/group.ts";
import type { PageData, PageEdge, PageFinding } from "../html/model.ts";

export interface LevelCounts {
  fail: number;
  warn: number;
}

export function countLevels(findings: readonly PageFinding[]): LevelCounts {
  const fail = findings.filter(({ level }) => level === "fail").length;
  return { fail, warn: findings.length - fail };
}

export function worstFirst(a: LevelCounts, b: LevelCounts): number {
  return b.fail - a.fail || b.warn - a.warn;
}

/** A scope is "" for everything, a folder with its last slash, or one path. */
export function isFolder(scope: string): boolean {
  return scope === "" || scope.endsWith("/");
}

export function inScope(path: string, scope: string): boolean {
  return isFolder(scope) ? path.startsWith(scope) : path === scope;
}

/** The page's data, indexed by path. */
export class PageIndex {
  readonly data: PageData;
  readonly outgoing: ReadonlyMap<number, readonly PageEdge[]>;
  readonly incoming: ReadonlyMap<number, readonly PageEdge[]>;
  /** What the map shows: the notes, and whatever else has a finding. */
  readonly mapped: readonly number[];
  readonly #all: ReadonlyMap<number, readonly PageFinding[]>;
  #counted: ReadonlyMap<number, readonly PageFinding[]>;

  constructor(data: PageData) {
    const findings = groupBy(data.findings, ({ path }) => path);
    this.data = data;
    this.#all = findings;
    this.#counted = findings;
    this.outgoing = groupBy(data.edges, ([from]) => from);
    this.incoming = groupBy(data.edges, ([, to]) => to);
    this.mapped = [...data.paths.keys()].filter((path) => this.isNote(path) || findings.has(path));
  }

  name(path: number): string {
    return this.data.paths[path] ?? "";
  }

  isNote(path: number): boolean {
    return path < this.data.notes;
  }

  /** From now on, `countsOf` counts only these. */
  countOnly(findings: readonly PageFinding[]): void {
    this.#counted = groupBy(findings, ({ path }) => path);
  }

  /** Whatever the filters, so that a note whose findings they hide does not pass for clean. */
  isClean(path: number): boolean {
    return !this.#all.has(path);
  }

  countsOf(path: number): LevelCounts {
    return countLevels(this.#counted.get(path) ?? []);
  }

  /** The note to show until one is chosen: the worst of those with references, then the best connected. */
  firstNote(): number {
    const degree = (path: number): number =>
      (this.outgoing.get(path)?.length ?? 0) + (this.incoming.get(path)?.length ?? 0);
    const order = (a: number, b: number): number =>
      Math.sign(degree(b)) - Math.sign(degree(a)) ||
      worstFirst(this.countsOf(a), this.countsOf(b)) ||
      degree(b) - degree(a);
    return this.mapped.reduce((best, path) => (order(path, best) < 0 ? path : best), 0);
  }
}
