import { byCodePoint } from "../../base/compare.ts";
import { currentStep } from "../../integrity/log/changes.ts";
import { memoryGraph } from "../../vault/links/graph.ts";
import type { Erasure } from "./erasure.ts";

export interface Derived {
  readonly path: string;
  /** `history`: its writer had read the note. `citation`: it names the note as a source. Either may be at some remove. */
  readonly by: "history" | "citation";
}

/** The notes that stay, and that may say in other words what the erased ones said. */
export function derivedNotes({ stores: { vault, casebook }, targets, paths }: Erasure): Derived[] {
  const found = new Map<string, Derived["by"]>();
  const tainted = new Set(targets.flatMap(({ steps }) => steps.map(({ entry }) => entry.seq)));
  // A parent may come later in the same batch, so it goes round until nothing is added.
  for (let size = 0; size < tainted.size; ) {
    size = tainted.size;
    for (const { seq, path, derivedFrom } of casebook?.all() ?? []) {
      if (!derivedFrom?.some((parent) => tainted.has(parent))) continue;
      tainted.add(seq);
      if (path !== undefined && currentStep(casebook?.history.stepsOf(path))) found.set(path, "history");
    }
  }
  const citations = memoryGraph(vault).edges.filter(({ kind }) => kind === "citation");
  const sources = new Set([...paths, ...found.keys()]);
  for (const source of sources) {
    for (const { from, to } of citations) {
      if (to !== source || sources.has(from)) continue;
      sources.add(from);
      found.set(from, "citation");
    }
  }
  return [...found]
    .filter(([path]) => !paths.has(path))
    .map(([path, by]) => ({ path, by }))
    .sort((a, b) => byCodePoint(a.path, b.path));
}
