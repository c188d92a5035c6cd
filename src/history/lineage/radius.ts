import { byCodePoint } from "../../base/compare.ts";
import { groupBy } from "../../base/group.ts";
import { goalWithout } from "./goals.ts";
import type { Revision } from "./revision.ts";
import type { Route, TaintAnalysis } from "./taint.ts";

/** A note that a source reached. */
export interface Reached {
  readonly tip: Revision;
  /** `cut`: it holds nothing of the source, but still lacks what the source removed. */
  readonly state: "live" | "cut" | "gone";
  readonly lines: readonly number[];
  /** The tainted revisions, oldest first. They may have had other names. */
  readonly revisions: readonly Revision[];
}

export interface Radius {
  readonly notes: readonly Reached[];
  /** The tainted events. */
  readonly actions: readonly Revision[];
  routes(revision: Revision): readonly Route[];
}

export function radiusOf(taint: TaintAnalysis): Radius {
  const { lineage } = taint.blame;
  const reached = [...taint.taints.keys()].sort((a, b) => (a.entry?.seq ?? a.batch) - (b.entry?.seq ?? b.batch) || 0);
  const byFile = groupBy(reached, ({ file }) => file);
  const tips = [...lineage.files.values()].map((revisions) => revisions.at(-1) as Revision);
  // A renamed note is reported once, under its new name.
  const renamed = new Map<Revision, Revision[]>();
  const inherited = new Set<Revision>();
  for (const tip of tips.filter((one) => taint.isExposed(one))) {
    const earlier = lineage.ancestry(tip).filter(({ file }) => file !== tip.file);
    for (const revision of earlier) inherited.add(revision);
    renamed.set(tip, earlier.filter((revision) => taint.taints.has(revision)).reverse());
  }
  const notes = tips.flatMap((tip): Reached | [] => {
    const revisions = [...(renamed.get(tip) ?? []), ...(byFile.get(tip.file) ?? [])];
    if (revisions.length === 0 || (tip.isDeletion && inherited.has(tip.old as Revision))) return [];
    const lines = taint.heldBy(tip).map(({ number }) => number);
    const state = lines.length > 0 ? "live" : goalWithout(taint, tip)?.kind === "put" ? "cut" : "gone";
    return { tip, state, lines, revisions };
  });
  return {
    notes: notes.sort((a, b) => byCodePoint(a.tip.path ?? "", b.tip.path ?? "")),
    actions: byFile.get(undefined) ?? [],
    routes: (revision) => taint.taints.get(revision)?.routes ?? [],
  };
}
