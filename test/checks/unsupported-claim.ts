import { type Cases, distilled, note } from "../support/cases.ts";

export default {
  "a figure that the source lacks": {
    ...distilled("- «refund_limit: 900 EUR (source: policy.md)»"),
    "policy.md": `‹›${note("name: policy", "Refunds stop at 500 EUR.")}`,
  },
  "an empty source": { ...distilled("- refund_limit: 500 EUR «(source: policy.md)»"), "policy.md": "\n" },
  "a figure that the source has": distilled("- refund_limit: 500 EUR (source: policy.md)"),
} satisfies Cases;
