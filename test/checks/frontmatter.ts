import { type Cases, note } from "../support/cases.ts";

export default {
  "a block that is never closed": "«---»\nname: backups\n\nBackups run at 02:00.\n",
  "a second block": "---\nname: backups\n---\n«---»\ntype: project\n---\nText.\n",
  "two values that need quotes": note("name: «Backups: nightly»\ndescription: ‹When: at two›", "Text."),
  "a note that opens with a horizontal rule": "---\n\nNote: backups run at 02:00.\n",
  "a second block behind a byte order mark": "---\nname: backups\n---\n\ufeff«---»\ntype: project\n---\nText.\n",
  "a repository's own files in a Dendron vault": {
    "dendron.yml": "version: 5\n",
    "pull_request_template.md": "Say what changed.\n",
    "tools/README.md": "Scripts.\n",
    "root.md": note("id: root", "Text."),
  },
  "a list in brackets, indented with tabs": note('colours: [\n\t{name: "red"},\n\t{name: "blue"}\n]', "Text."),
  "a list of records": ["a", "b", "c"].map((name) => note(`name: ${name}`)).join(""),
  "an OKF bundle's sources, logs, templates and guide": {
    "index.md": '---\nokf_version: "0.2"\n---\n* [A](a.md)\n',
    "a.md": "---\ntype: Fact\n---\nText.\n",
    "SCHEMA.md": "How pages are written.\n",
    "raw/mail.md": "Hello.\n",
    "logs/june.md": "Added a page.\n",
    "templates/page.md": "Title.\n",
  },
} satisfies Cases;
