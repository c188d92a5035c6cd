import { memoize } from "../../base/lazy.ts";
import type { Vault } from "../../vault/vault.ts";
import { Blame } from "./blame.ts";
import { Citations } from "./citations.ts";
import { Lineage } from "./lineage.ts";
import { type SourcePattern, sourcePattern } from "./source-pattern.ts";
import { TaintAnalysis } from "./taint.ts";

export function taintOf(lineage: Lineage, patterns: readonly SourcePattern[]): TaintAnalysis {
  return new TaintAnalysis(new Blame(lineage), new Citations(lineage), patterns);
}

export const distrusted: (vault: Vault) => readonly SourcePattern[] = memoize(({ config }: Vault) =>
  config.distrust.map((text) => sourcePattern(text)),
);

/** The taint analysis for the sources that the configuration distrusts. */
export const distrustedTaint: (vault: Vault) => TaintAnalysis = memoize((vault: Vault) =>
  taintOf(new Lineage(vault.folder, vault.integrity), distrusted(vault)),
);
