import type { Cases } from "../support/cases.ts";

export default {
  "a heading that is gone, linked twice": {
    "a.md": "# A\n\nSee «[undo](b.md#undo)» and ‹[again](b.md#undo)›.\n",
    "b.md": "## Rolling back\n\nRevert.\n",
  },
  "a heading of the note itself": "# A\n\nGo «[down](#usage)».\n",
  "a heading that is there, and a link in code": "## Rolling back\n\n[Up](#rolling-back), not `[up](#undo)`.\n",
} satisfies Cases;
