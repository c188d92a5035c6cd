import { type Cases, note } from "../support/cases.ts";

export default {
  "one fact in another order": {
    "releases.md": note("type: project", "«Releases are tagged by hand after the smoke tests pass.»"),
    "tagging.md": note("type: project", "‹After the smoke tests pass, releases are tagged by hand.›"),
  },
  "two facts about one subject": {
    "releases.md": "Releases are tagged by hand after the smoke tests pass.\n",
    "notes.md": "Release notes are written by whoever is on call that week.\n",
  },
} satisfies Cases;
