import type { SpecVersion } from "../../api.ts";
import type { Rule } from "../define.ts";
import badStatus from "./bad-status.ts";
import brokenLink from "./broken-link.ts";
import { staleBody, updatedAhead } from "./changelog-dates.ts";
import citationSourceStale from "./citation-source-stale.ts";
import danglingCitation from "./dangling-citation.ts";
import { deadLink, deadLinkTruncated, deadLinkUnchecked } from "./dead-links.ts";
import duplicateValue from "./duplicate-value.ts";
import { duplicateScanSkipped, unretiredDuplicate } from "./duplicates.ts";
import frontmatter from "./frontmatter.ts";
import {
  ledgerChain,
  ledgerDrop,
  ledgerSignature,
  ledgerSignerUnpinned,
  ledgerUncovered,
  ledgerUnsigned,
} from "./ledger.ts";
import provenanceIntegrity from "./provenance-integrity.ts";
import { indexDrift, notIndexed } from "./qmd.ts";
import requiredField from "./required-field.ts";
import { fallbackResilience, fixtureMiss, fixtures } from "./retrieval.ts";
import selfContradiction from "./self-contradiction.ts";
import temporalMismatch from "./temporal-mismatch.ts";
import uncitedClaim from "./uncited-claim.ts";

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
