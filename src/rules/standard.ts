import type { SpecVersion } from "../api.ts";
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
import type { Rule } from "./rule.ts";

const V1_1: readonly Rule[] = [
  { check: frontmatter, level: "fail", final: true },
  { check: selfContradiction, level: "fail" },
  { check: uncitedClaim, level: "fail" },
  { check: danglingCitation, level: "fail" },
  { check: duplicateValue, level: "fail" },
  { check: temporalMismatch, level: "fail" },
  { check: requiredField, level: "warn" },
  { check: badStatus, level: "warn" },
  { check: brokenLink, level: "warn" },
  { check: staleBody, level: "warn" },
  { check: updatedAhead, level: "warn" },
  { check: citationSourceStale, level: "warn" },
  {
    check: provenanceIntegrity,
    level: "fail",
    kinds: { changed: "warn", uncovered: "warn", unpinned: "warn" },
    deep: true,
  },
  { check: fallbackResilience, level: "fail", deep: true },
  { check: fixtureMiss, level: "fail", deep: true },
  { check: fixtures, level: "warn", deep: true },
  { check: notIndexed, level: "warn", deep: true },
  { check: indexDrift, level: "warn", deep: true },
];

/** The rules of an earlier version, with some replaced and some added. */
function amend(earlier: readonly Rule[], changes: readonly Rule[]): Rule[] {
  return [...new Map([...earlier, ...changes].map((rule) => [rule.check, rule])).values()];
}

const V1_2 = amend(V1_1, [
  { check: unretiredDuplicate, level: "warn", deep: true },
  { check: duplicateScanSkipped, level: "warn", deep: true },
]);

const V1_3 = amend(V1_2, [
  { check: ledgerChain, level: "fail", deep: true },
  { check: ledgerDrop, level: "fail", deep: true },
  // Before v1.5 a ledger that grew passes whatever it holds, and `--signer` does not reach the checkpoint.
  {
    check: ledgerSignature,
    level: "fail",
    deep: true,
    kinds: { rewritten: "remark", foreign: "remark", absent: "off" },
  },
  { check: ledgerUnsigned, level: "warn", deep: true },
  { check: deadLink, level: "fail", deep: true },
  { check: deadLinkUnchecked, level: "warn", deep: true },
  { check: deadLinkTruncated, level: "warn", deep: true },
]);

const V1_4 = amend(
  V1_3,
  [notIndexed, indexDrift, deadLinkUnchecked, deadLinkTruncated].map((check) => ({
    check,
    level: "warn",
    deep: true,
    advisory: true,
  })),
);

const V1_5 = amend(V1_4, [
  { check: ledgerChain, level: "fail" },
  { check: ledgerDrop, level: "fail" },
  { check: ledgerSignature, level: "fail" },
  { check: ledgerUnsigned, level: "warn", kinds: { pinned: "off" } },
  { check: ledgerSignerUnpinned, level: "warn", advisory: true },
  { check: ledgerUncovered, level: "warn", advisory: true },
]);

export const STANDARD: Readonly<Record<SpecVersion, readonly Rule[]>> = {
  "v1.1": V1_1,
  "v1.2": V1_2,
  "v1.3": V1_3,
  "v1.4": V1_4,
  "v1.5": V1_5,
};
