import { addTo } from "../../../base/group.ts";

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
export function closedLoops<T>(edges: ReadonlyMap<T, readonly T[]>): T[][] {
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
