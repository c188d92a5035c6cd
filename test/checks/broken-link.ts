import type { Cases } from "../support/cases.ts";

export default {
  "a missing file, linked twice": "# Deploys\n\nFollow «[the steps](rollback.md)».\nOr ‹[these](rollback.md)›.\n",
  "columns count UTF-16 units": "# Deploys\n\n🚀 Follow «[the steps](rollback.md)».\n",
  "links to the web, in code and in comments": "[a](https://example.com/a.md) `[b](b.md)` <!-- [c](c.md) -->\n",
  "a skill's own missing file": { ".claude/skills/s/SKILL.md": "Read «[the steps](references/steps.md)».\n" },
  "a skill's links into any project, and those of its template": {
    ".claude/skills/s/SKILL.md": "Add [a record](docs/adr/0001.md), and read [the guide](../../../CONTRIBUTING.md).\n",
    ".claude/skills/s/assets/readme.md": "See [the licence](LICENSE.md).\n",
  },
} satisfies Cases;
