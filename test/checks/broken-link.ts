import type { Cases } from "../support/cases.ts";

export default {
  "a missing file, linked twice": "# Deploys\n\nFollow «[the steps](rollback.md)».\nOr ‹[these](rollback.md)›.\n",
  "columns count UTF-16 units": "# Deploys\n\n🚀 Follow «[the steps](rollback.md)».\n",
  "links to the web, in code and in comments": "[a](https://example.com/a.md) `[b](b.md)` <!-- [c](c.md) -->\n",
} satisfies Cases;
