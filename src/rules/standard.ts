import type { SpecVersion } from "../api.ts";
import type { Rule } from "../checks/define.ts";
import badStatus from "../checks/standard/bad-status.ts";
import brokenLink from "../checks/standard/broken-link.ts";
import citationSourceStale from "../checks/standard/citation-source-stale.ts";
import danglingCitation from "../checks/standard/dangling-citation.ts";
import deadLink from "../checks/standard/dead-link.ts";
import deadLinkTruncated from "../checks/standard/dead-link-truncated.ts";
import deadLinkUnchecked from "../checks/standard/dead-link-unchecked.ts";
import duplicateScanSkipped from "../checks/standard/duplicate-scan-skipped.ts";
import duplicateValue from "../checks/standard/duplicate-value.ts";
import fallbackResilience from "../checks/standard/fallback-resilience.ts";
import fixtureMiss from "../checks/standard/fixture-miss.ts";
import fixtures from "../checks/standard/fixtures.ts";
import frontmatter from "../checks/standard/frontmatter.ts";
import indexDrift from "../checks/standard/index-drift.ts";
import ledgerChain from "../checks/standard/ledger-chain.ts";
import ledgerDrop from "../checks/standard/ledger-drop.ts";
import ledgerSignature from "../checks/standard/ledger-signature.ts";
import ledgerSignerUnpinned from "../checks/standard/ledger-signer-unpinned.ts";
import ledgerUncovered from "../checks/standard/ledger-uncovered.ts";
import ledgerUnsigned from "../checks/standard/ledger-unsigned.ts";
import notIndexed from "../checks/standard/not-indexed.ts";
import provenanceIntegrity from "../checks/standard/provenance-integrity.ts";
import requiredField from "../checks/standard/required-field.ts";
import selfContradiction from "../checks/standard/self-contradiction.ts";
import staleBody from "../checks/standard/stale-body.ts";
import temporalMismatch from "../checks/standard/temporal-mismatch.ts";
import uncitedClaim from "../checks/standard/uncited-claim.ts";
import unretiredDuplicate from "../checks/standard/unretired-duplicate.ts";
import updatedAhead from "../checks/standard/updated-ahead.ts";

const V1_1: readonly Rule[] = [
  { ...frontmatter, level: "fail", final: true },
  { ...selfContradiction, level: "fail" },
  { ...uncitedClaim, level: "fail" },
  { ...danglingCitation, level: "fail" },
  { ...duplicateValue, level: "fail" },
  { ...temporalMismatch, level: "fail" },
  { ...requiredField, level: "warn" },
  { ...badStatus, level: "warn" },
  { ...brokenLink, level: "warn" },
  { ...staleBody, level: "warn" },
  { ...updatedAhead, level: "warn" },
  { ...citationSourceStale, level: "warn" },
  {
    ...provenanceIntegrity,
    level: "fail",
    kinds: { changed: "warn", uncovered: "warn", unpinned: "warn" },
    deep: true,
  },
  { ...fallbackResilience, level: "fail", deep: true },
  { ...fixtureMiss, level: "fail", deep: true },
  { ...fixtures, level: "warn", deep: true },
  { ...notIndexed, level: "warn", deep: true },
  { ...indexDrift, level: "warn", deep: true },
];

/** The rules of an earlier version, with some replaced and some added. */
function amend(earlier: readonly Rule[], changes: readonly Rule[]): Rule[] {
  return [...new Map([...earlier, ...changes].map((rule) => [rule.id, rule])).values()];
}

const V1_2 = amend(V1_1, [
  { ...unretiredDuplicate, level: "warn", deep: true },
  { ...duplicateScanSkipped, level: "warn", deep: true },
]);

const V1_3 = amend(V1_2, [
  { ...ledgerChain, level: "fail", deep: true },
  { ...ledgerDrop, level: "fail", deep: true },
  // Before v1.5 a ledger that grew passes whatever it holds, and `--signer` does not reach the checkpoint.
  {
    ...ledgerSignature,
    level: "fail",
    deep: true,
    kinds: { rewritten: "info", foreign: "info", absent: "off" },
  },
  { ...ledgerUnsigned, level: "warn", deep: true },
  { ...deadLink, level: "fail", deep: true },
  { ...deadLinkUnchecked, level: "warn", deep: true },
  { ...deadLinkTruncated, level: "warn", deep: true },
]);

const V1_4 = amend(
  V1_3,
  [notIndexed, indexDrift, deadLinkUnchecked, deadLinkTruncated].map((check) => ({
    ...check,
    level: "warn",
    deep: true,
    advisory: true,
  })),
);

const V1_5 = amend(V1_4, [
  { ...ledgerChain, level: "fail" },
  { ...ledgerDrop, level: "fail" },
  { ...ledgerSignature, level: "fail" },
  { ...ledgerUnsigned, level: "warn", kinds: { pinned: "off" } },
  { ...ledgerSignerUnpinned, level: "warn", advisory: true },
  { ...ledgerUncovered, level: "warn", advisory: true },
]);

export const STANDARD: Readonly<Record<SpecVersion, readonly Rule[]>> = {
  "v1.1": V1_1,
  "v1.2": V1_2,
  "v1.3": V1_3,
  "v1.4": V1_4,
  "v1.5": V1_5,
};
