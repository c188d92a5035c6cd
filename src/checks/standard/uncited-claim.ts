import { claims } from "../../notes/claims.ts";
import { quote } from "../../notes/masking/quote.ts";
import { sample, standardCheck } from "../define.ts";

export default standardCheck({
  id: "uncited_claim",
  summary: "A claim in a distilled note has no source.",
  why: "A fact that cannot be traced may have been invented or planted, and the agent will trust it like any other. A note is distilled when its `type` is `distilled` or it lies under `distilled/`.",
  help: "end the item with (source: path/to/note.md), or remove it",
  example: {
    rotten: {
      "distilled/billing.md": sample("name: billing", "- refund_limit: 500 EUR"),
      "policy.md": sample("name: policy", "Refunds stop at 500 EUR."),
    },
    mended: { "distilled/billing.md": sample("name: billing", "- refund_limit: 500 EUR (source: policy.md)") },
  },
  notApplicable: "no distilled claims",
  appliesTo: (note) => claims(note).length > 0,
  *checkText(note) {
    for (const { at, statement, citations } of claims(note)) {
      if (citations.length === 0) yield { detail: `the claim ${quote(statement)} has no source`, at };
    }
  },
});
