import { type Cases, distilled, note } from "../support/cases.ts";

export default {
  "a claim that cites its own note": distilled("- refund_limit: 500 EUR «(source: distilled/billing.md)»"),
  "two notes that list each other": {
    "a.md": note("source: «b.md»", "Tea is at four."),
    "b.md": note("source: ‹a.md›", "Lunch is at noon."),
  },
  "a chain that reaches a source": distilled("- refund_limit: 500 EUR (source: policy.md)"),
} satisfies Cases;
