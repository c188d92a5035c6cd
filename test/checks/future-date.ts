import { type Cases, note } from "../support/cases.ts";

export default {
  "a field and a changelog entry": note("updated: «2062-05-20»", "## Changelog", "- ‹2062-05-21›: moved"),
  "tomorrow, and a deadline": note("updated: 2026-06-02\ndue: 2027-01-01", "Text."),
} satisfies Cases;
