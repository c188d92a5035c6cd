import { type Cases, distilled } from "../support/cases.ts";

const ENTRY = '2026-05-20: update owner: "platform" -> "payments"';

export default {
  "a value that the changelog replaced": distilled(
    "- owner: «platform» (source: policy.md)",
    "",
    "## Changelog",
    `- ‹${ENTRY}›`,
  ),
  "the latest value": distilled("- owner: payments (source: policy.md)", "", "## Changelog", `- ${ENTRY}`),
} satisfies Cases;
