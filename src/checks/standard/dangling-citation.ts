import { claims, hasCitations } from "../../notes/claims.ts";
import { quote } from "../../notes/masking/quote.ts";
import { citedSource } from "../../vault/links/citations.ts";
import { sample, standardCheck } from "../define.ts";

export default standardCheck({
  id: "dangling_citation",
  summary: "A citation does not lead to a Markdown file in the vault.",
  why: "The claim looks sourced, but nobody can check it. A source that is no path, such as `chat`, passes only when `.hsm/citations.json` has it on record.",
  help: "restore the source, or cite one Markdown file by its path from the vault's root",
  example: {
    rotten: {
      "distilled/billing.md": sample("name: billing", "- refund_limit: 500 EUR (source: policy.md)"),
      "finance/policy.md": sample("name: policy", "Refunds stop at 500 EUR."),
    },
    mended: { "distilled/billing.md": sample("name: billing", "- refund_limit: 500 EUR (source: finance/policy.md)") },
  },
  notApplicable: "no citations",
  appliesTo: hasCitations,
  *checkNote(note, vault) {
    for (const claim of claims(note)) {
      for (const citation of claim.citations) {
        const source = citedSource(vault, note, claim, citation);
        if (source.kind === "dangling")
          yield { detail: `the source ${quote(citation.source)} ${source.why}`, at: citation.at };
      }
    }
  },
});
