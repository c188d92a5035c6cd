import { type Cases, note } from "../support/cases.ts";

export default {
  "updated far past the changelog": {
    layout: "rotbench",
    files: { "a.md": note("name: a\nupdated: «2026-05-20»", "## Changelog", "- ‹2026-02-01: first prices›") },
  },
  "updated 30 days past it": {
    layout: "rotbench",
    files: { "a.md": note("name: a\nupdated: 2026-05-31", "## Changelog", "- 2026-05-01: first prices") },
  },
} satisfies Cases;
