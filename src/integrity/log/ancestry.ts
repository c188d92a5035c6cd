// How the versions of one file follow each other, where several logs have some.
import { type Place, parsePlace, placeOf } from "./entry.ts";
import type { Step } from "./new-entries.ts";

/** Whether the history has the version at a place. It lacks one that was erased, or whose commit was left out. */
export type Has = (place: Place) => boolean;

/**
 * The versions that `from` has in it, itself included; `steps` are all of the file's. With `orSaw`, also those that its
 * writer knew to be in a stash. Where a link is missing, all of the earlier logs count.
 */
export function ancestry(steps: readonly Step[], from: readonly Step[], has: Has, orSaw = false): Set<Step> {
  const [found, upTo] = [new Set(from), new Map<string, number>()];
  const reach = ({ log = "", seq }: { log?: string; seq: number }): unknown =>
    upTo.set(log, Math.max(seq, upTo.get(log) ?? -1));
  let allBefore = "";
  for (const step of steps.toReversed()) {
    const { log = "", seq, replaces = [], beside = [] } = step.signed;
    if (!found.has(step) && log >= allBefore && seq > (upTo.get(log) ?? -1)) continue;
    found.add(step);
    reach(step.signed);
    for (const place of orSaw ? [...replaces, ...beside] : replaces) {
      const earlier = parsePlace(place);
      reach(earlier);
      if (earlier.log > allBefore && replaces.includes(place) && !has(place)) allBefore = earlier.log;
    }
  }
  return found;
}

/** Whether a version comes straight after another of its file, if there is one. */
export function follows({ signed }: Step, before: Step | undefined): boolean {
  return !before || before.signed.log === signed.log || (signed.replaces?.includes(placeOf(before.signed)) ?? false);
}

/** The versions that no other follows, the newest first. There are several after a merge. */
export function heads(steps: readonly Step[], has: Has): Step[] {
  const newest = steps.at(-1);
  if (!newest || newest.signed.log === steps[0]?.signed.log) return newest ? [newest] : [];
  const followed = ancestry(steps, [newest], has);
  const others = steps.filter((step) => !followed.has(step));
  return [newest, ...heads(others, has)];
}
