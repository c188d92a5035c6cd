import type { Cases } from "../support/cases.ts";

export default {
  "a note that the index lacks": {
    layout: "claude-code",
    files: {
      "MEMORY.md": "‹›- [Deploys](deploys.md)\n",
      "deploys.md": "Ship from main.\n",
      "billing.md": "«»Finance pays.\n",
    },
  },
  "a note that is reached through another": {
    layout: "claude-code",
    files: {
      "MEMORY.md": "- [Deploys](deploys.md)\n",
      "deploys.md": "See [billing](billing.md).\n",
      "billing.md": "Finance pays.\n",
    },
  },
} satisfies Cases;
