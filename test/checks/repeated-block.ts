import type { Cases } from "../support/cases.ts";

const REPORT = "The nightly backup job finished without errors, and all replicas are in step with the primary.";

export default {
  "a paragraph that stands three times": `# Status\n\n«${REPORT}»\n\n‹${REPORT}›\n\n‹${REPORT}›\n`,
  "a short answer that recurs": "## Linux\n\nYes.\n\n## macOS\n\nYes.\n\n## Windows\n\nYes.\n",
  "an archived note": {
    "archive/status.md": "## Check\n\nAll queues are empty and nothing needs the owner's attention.\n\n".repeat(3),
  },
  "a note that is named as an archive": { "progress-archive.md": `# Status\n\n${`${REPORT}\n\n`.repeat(3)}` },
} satisfies Cases;
