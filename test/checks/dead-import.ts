import { type Cases, project } from "../support/cases.ts";

export default {
  "a missing file": project("Before a release, follow «@docs/release.md»"),
  "a full stop that the host takes for part of the path": project("Follow «@docs/release.md.»", {
    "docs/release.md": "Tag it.\n",
  }),
  "a file that exists, an address and code": project(
    "Follow @docs/release.md\n\nMail ana@docs.example, or write `@docs/gone.md`.",
    { "docs/release.md": "Tag it.\n" },
  ),
} satisfies Cases;
