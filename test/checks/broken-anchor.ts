import { type Cases, project } from "../support/cases.ts";

export default {
  "a heading that is gone, linked twice": {
    "a.md": "# A\n\nSee «[undo](b.md#undo)» and ‹[again](b.md#undo)›.\n",
    "b.md": "## Rolling back\n\nRevert.\n",
  },
  "a heading of the note itself": "# A\n\nGo «[down](#usage)».\n",
  "a fragment that is like no heading and never held": {
    commits: [{ ".obsidian/app.json": "{}" }],
    files: { "a.md": "# A\n\nSee [the figure](#fig1).\n" },
  },
  "a fragment that is like no heading and once held": {
    commits: [{ ".obsidian/app.json": "{}", "a.md": "See [why](#aims).\n\n## Aims\n" }],
    files: { "a.md": "See «[why](#aims)».\n\n## Purpose\n" },
    level: "warn",
  },
  "the fragments of clippings": {
    "a.md": "---\nsource: https://example.com/a\n---\n[Down](#usage)\n\n## Usage notes\n",
    "b.md": "> Source: https://example.com/b\n\n[Down](#usage)\n\n## Usage notes\n",
    "inbox/clippings/c.md": "[Down](#usage)\n\n## Usage notes\n",
  },
  "a link in a closed note": { "a.md": "---\nstatus: closed\n---\n[Undo](b.md#undo)\n", "b.md": "## Use\n" },
  "a pointer of Git LFS": project("See [why](docs/a.md#why).", {
    "docs/a.md": "version https://git-lfs.github.com/spec/v1\noid sha256:0a\nsize 9\n",
  }),
  "a heading that is there, and a link in code": "## Rolling back\n\n[Up](#rolling-back), not `[up](#undo)`.\n",
  "a block id straight after an embed": { "a.md": "![[b#^plan]]\n", "b.md": "![[plan.png]]^plan\n", "plan.png": "x" },
  "a heading of a file that is not memory": project("See «[why](docs/a.md#why)» and [how](docs/a.md#how).", {
    "docs/a.md": "# How\n\nBy hand.\n",
  }),
  "a page whose headings a generator adds": project("See [it](docs/api.md#till.Drawer).", {
    "docs/api.md": "# API\n\n::: till.Drawer\n",
  }),
  "a heading that a commit renamed": {
    commits: [
      { "CLAUDE.md": "See [why](README.md#aims).\n", "README.md": "# Till\n\n## Aims\n\n## Use\n" },
      { "README.md": "# Till\n\n## Purpose\n\n## Use\n" },
    ],
    files: { "CLAUDE.md": "See «[why](README.md#aims)».\n" },
    level: "fail",
  },
  "a heading that never was": {
    commits: [{ "README.md": "# Till\n" }],
    files: { "CLAUDE.md": "See «[why](README.md#aims)».\n" },
    level: "warn",
  },
  "a heading named without its inline code": {
    "a.md": "See [[b#Example of]].\n",
    "b.md": "## Example of `path`\n\nText.\n",
  },
  "Cursor's links to headings": {
    commits: [],
    files: {
      ".cursor/rules/a.mdc":
        "## Tags\n\nSee [a](mdc:#tags), [b](mdc:docs/ship.md#undo) and «[c](mdc:docs/ship.md#redo)».\n",
      "docs/ship.md": "## Undo\n\nRevert the tag.\n",
    },
  },
} satisfies Cases;
