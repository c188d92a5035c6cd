import { type Cases, distilled } from "../support/cases.ts";

export default {
  "a claim with no source": distilled("- refund_limit: 500 EUR (source: policy.md)", "- «currency: EUR»"),
  "a list in a note that is not distilled": "- currency: EUR\n",
} satisfies Cases;
