import { type Cases, distilled, note } from "../support/cases.ts";

export default {
  "a missing source, cited twice": distilled(
    "- refund_limit: 500 EUR «(source: gone.md)»",
    "- currency: EUR ‹(source: gone.md)›",
  ),
  "a missing source in the frontmatter": {
    "a.md": note("name: a\nsource: «calls/monday.md»", "Text."),
    "calls/friday.md": "Notes.\n",
  },
  "a source that exists": distilled("- refund_limit: 500 EUR (source: policy.md)"),
  "a URL and a sentence": note("sources:\n  - https://example.com/a.md\n  - a call with Ana", "Text."),
  "a source with a dot and a dash in its name": {
    "a.md": note('sources: ["raw/Next.js - routing.md", «"raw/Three.js - lights.md"»]', "Text."),
    "raw/Next.js - routing.md": "Routes are folders.\n",
  },
  "a source outside the repository": { commits: [], files: { "a.md": note("source: Drive/tax/2025.xlsx", "Text.") } },
  "a source whose folder was removed": {
    commits: [{ "calls/monday.md": "Notes.\n" }, { "calls/monday.md": null }],
    files: { "a.md": note("source: «calls/monday.md»", "Text.") },
    level: "fail",
  },
  "a source that git never had, with none like it": {
    commits: [],
    files: { "a.md": note("source: «calls/monday.md»", "Text."), "calls/friday.md": "Notes.\n" },
    level: "warn",
  },
  "sources that are never committed": {
    commits: [],
    files: {
      "a.md": note(`sources: [${[1, 2, 3, 4, 5].map((n) => `papers/${n}.pdf`)}]`, "Text."),
      "papers/list.md": "Five papers.\n",
    },
  },
  "a source with a comma in its name, in a list without quotes": {
    "a.md": note("sources: [Dear Sam, hello.md]", "Text."),
    "raw/Dear Sam, hello.md": "Hello.\n",
  },
} satisfies Cases;
