import { type Cases, note } from "../support/cases.ts";

const stub = (title, own) => `# ${title}

A regional carrier that appears in the spring survey of freight suppliers, listed among early adopters of electric vans.
The survey cites it for overnight delivery between coastal warehouses, cold storage at inland depots, and weekend pickup.
Pricing, insurance, customs handling, driver training and fleet maintenance remain unknown until procurement requests quotes.
Buyers praised punctual arrivals, careful packing, honest invoices, friendly dispatchers and quick refunds after damage.

${own}
`;

export default {
  "one fact in another order": {
    "releases.md": note("type: project", "«Releases are tagged by hand after the smoke tests pass.»"),
    "tagging.md": note("type: project", "‹After the smoke tests pass, releases are tagged by hand.›"),
  },
  "two facts about one subject": {
    "releases.md": "Releases are tagged by hand after the smoke tests pass.\n",
    "notes.md": "Release notes are written by whoever is on call that week.\n",
  },
  "the instructions of two packages": {
    "api/CLAUDE.md": "Releases are tagged by hand after the smoke tests pass.\n",
    "apps/web/CLAUDE.md": "Releases are tagged by hand after the smoke tests pass.\n",
  },
  "records of two days, dated in Chinese": {
    "review-2026年03月02日.md": "Nothing was found in any of the repositories. ".repeat(8),
    "review-2026年03月04日.md": "Nothing was found in any of the repositories. ".repeat(8),
  },
  "two entries of a catalogue, each with its address": Object.fromEntries(
    ["Dusk", "Dusk Violet"].map((name, i) => [
      `${name}.md`,
      `# ${name}\n\nA [theme](https://example.com/${i}) with a dark mode and a light mode, which is installed from the settings.\n`,
    ]),
  ),
  "a note and its backup copies": Object.fromEntries(
    ["tags.md", "tags.bak.md", "tags.md.backup.2026-04-19T21-07-41-225Z.md", "backups/tags.md"].map((path) => [
      `.claude/memory/${path}`,
      "Releases are tagged by hand after the smoke tests pass.\n",
    ]),
  ),
  "two stubs that name each other": {
    "alder.md": stub("Alder", "See also [[birch]]."),
    "birch.md": stub("Birch", "See also [[alder]]."),
  },
  "two stubs, each with its figure": {
    "alder.md": stub("Alder", "It has 40 vans."),
    "birch.md": stub("Birch", "It has 75 vans."),
  },
  "one text pasted under another title": {
    "alder.md": stub("Alder", "It has 40 vans.").replace("# Alder", "«# Alder»"),
    "birch.md": stub("Birch", "It has 40 vans.").replace("# Birch", "‹# Birch›"),
  },
  "a retitled copy with one figure corrected": {
    "a.md": stub("Alder vans", "It has 40 vans.").replace("# Alder vans", "«# Alder vans»"),
    "b.md": stub("Alder fleet", "It has 75 vans.").replace("# Alder fleet", "‹# Alder fleet›"),
  },
} satisfies Cases;
