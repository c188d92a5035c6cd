import { memoize } from "../../base/lazy.ts";
import type { Memory } from "../../vault/memory.ts";
import { Blame } from "./blame.ts";
import { Citations } from "./citations.ts";
import { Lineage } from "./lineage.ts";
import { type SourcePattern, sourcePattern } from "./source-pattern.ts";
import { Taint } from "./taint.ts";

export function taintOf(lineage: Lineage, patterns: readonly SourcePattern[]): Taint {
  return new Taint(new Blame(lineage), new Citations(lineage), patterns);
}

export const distrusted: (memory: Memory) => readonly SourcePattern[] = memoize(({ config }: Memory) =>
  config.distrust.map((text) => sourcePattern(text)),
);

/** What the sources that the configuration distrusts have reached. */
export const distrustedTaint: (memory: Memory) => Taint = memoize((memory: Memory) =>
  taintOf(new Lineage(memory.folder, memory.custody), distrusted(memory)),
);
