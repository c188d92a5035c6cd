import { type Cases, distilled } from "../support/cases.ts";

export default {
  "a field with two values": distilled(
    "- region: ‹eu-west-1› (source: policy.md)",
    "- region: «eu-north-1» (source: policy.md)",
  ),
  "one field under two parents": distilled(
    "- staging:",
    "  - region: eu-west-1",
    "- production:",
    "  - region: eu-north-1",
  ),
} satisfies Cases;
