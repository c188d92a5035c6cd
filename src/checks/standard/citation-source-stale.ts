import { isoDate } from "../../base/dates.ts";
import { claims, hasCitations } from "../../notes/claims.ts";
import { updatedDay } from "../../notes/frontmatter/fields.ts";
import { quote } from "../../notes/masking/quote.ts";
import { citedSource } from "../../vault/links/citations.ts";
import { sample, standardCheck } from "../define.ts";

const MAX_DAYS = 90;

const policy = (updated: string): string => sample(`name: policy\nupdated: ${updated}`, "Refunds stop at 500 EUR.");

export default standardCheck({
  id: "citation_source_stale",
  summary: `A claim rests on a source last updated more than ${MAX_DAYS} days ago.`,
  why: "A claim is only as fresh as its source.",
  help: "confirm that the source still holds and set its `updated`, or cite a newer one",
  example: {
    rotten: {
      "distilled/billing.md": sample("name: billing", "- refund_limit: 500 EUR (source: policy.md)"),
      "policy.md": policy("2025-11-03"),
    },
    mended: { "policy.md": policy("2026-05-28") },
  },
  notApplicable: "no citations",
  appliesTo: hasCitations,
  *checkNote(note, vault) {
    for (const claim of claims(note)) {
      for (const citation of claim.citations) {
        const source = citedSource(vault, note, claim, citation);
        const updated = source.kind === "note" ? updatedDay(source.note) : undefined;
        if (updated === undefined || vault.today - updated <= MAX_DAYS) continue;
        yield {
          detail: `the source ${quote(citation.source)} was last updated on ${isoDate(updated)}, more than ${MAX_DAYS} days ago`,
          at: citation.at,
        };
      }
    }
  },
});
