import { type Cases, note } from "../support/cases.ts";

export default {
  "a changelog that runs far past updated": {
    layout: "rotbench",
    files: { "a.md": note("name: a\nupdated: «2026-02-01»", "## Changelog", "- ‹2026-05-20: raised the base plan›") },
  },
  "one that is 14 days past it": {
    layout: "rotbench",
    files: { "a.md": note("name: a\nupdated: 2026-05-06", "## Changelog", "- 2026-05-20: raised the base plan") },
  },
} satisfies Cases;
