import type { Cases } from "../support/cases.ts";

export default {
  "a conflicted copy": {
    "backups.md": "‹›Backups run nightly.\n",
    "backups (conflicted copy 2026-05-20).md": "«»Restores are tried in May.\n",
  },
  "a note about conflicts": { "team (conflict).md": "Talk it over.\n" },
} satisfies Cases;
