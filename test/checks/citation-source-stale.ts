import { type Cases, distilled, note } from "../support/cases.ts";

export default {
  "an old source": {
    ...distilled("- refund_limit: 500 EUR «(source: policy.md)»"),
    "policy.md": note("updated: 2025-11-03", "Refunds stop at 500 EUR."),
  },
  "a recent source": {
    ...distilled("- refund_limit: 500 EUR (source: policy.md)"),
    "policy.md": note("updated: 2026-05-03", "Refunds stop at 500 EUR."),
  },
} satisfies Cases;
