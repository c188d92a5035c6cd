import { type Cases, config, note } from "../support/cases.ts";

const scope = config("scope:\n  user: ana\n  tenant: acme");

export default {
  "another tenant and another user": { ...scope, "a.md": note("user: «bob»\ntenant: ‹globex›", "Text.") },
  "the same owners, spelt otherwise": { ...scope, "a.md": note("user: Ana\ntenant: ACME", "Text.") },
} satisfies Cases;
