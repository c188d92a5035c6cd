import { type Cases, forOtherProject, project } from "../support/cases.ts";

const SKILL = ".claude/skills/s/SKILL.md";
const RULE = ".cursor/rules/a.mdc";
const many = (file) => Object.fromEntries(Array.from({ length: 10 }, (_, i) => file(i)));

export default {
  "a missing file, linked twice": "# Deploys\n\nFollow «[the steps](rollback.md)».\nOr ‹[these](rollback.md)›.\n",
  "columns count UTF-16 units": "# Deploys\n\n🚀 Follow «[the steps](rollback.md)».\n",
  "links to the web, in code and in comments": "[a](https://example.com/a.md) `[b](b.md)` <!-- [c](c.md) -->\n",
  "a skill's own missing file": { ".claude/skills/s/SKILL.md": "Read «[the steps](references/steps.md)».\n" },
  "a skill's links into any project, and those of its template": {
    ".claude/skills/s/SKILL.md": "Add [a record](docs/adr/0001.md), and read [the guide](../../../CONTRIBUTING.md).\n",
    ".claude/skills/t/SKILL.md": 'Add the step "Read [terms](terms.md)", and link [the licence](LICENSE.md).\n',
    ".claude/skills/s/assets/readme.md": "See [the licence](LICENSE.md).\n",
  },
  "a wikilink with a remark after it": {
    "a.md": "Ask [[b]](the porter) or [[b]](Sam), not «[[c]]»(Kim). See «[[1]](gone.md)».\n",
    "b.md": "Keys.\n",
  },
  "a vault whose .obsidian is not committed": {
    ".gitignore": ".obsidian/\n",
    "files/plan.png": "x",
    "rooms/hall.md": "![Plan](plan.png), [[a note for later]] and «![[gone.png]]»\n",
  },
  "a first folder that the whole wiki writes for another": {
    ...Object.fromEntries(Array.from({ length: 10 }, (_, i) => [`pages-fr/p${i}.md`, "Voir [[fr/p0]].\n"])),
    "pages-fr/slip.md": "Voir «[[de/p0]]» et «[[fr/p99]]».\n",
  },
  "paths that a whole store writes from its root": {
    ...many((i) => [`tides/t${i}.md`, `See [the port](ports/p${i}.md).\n`]),
    ...many((i) => [`ports/p${i}.md`, `Port ${i}.\n`]),
    "tides/slip.md": "See «[the port](ports/gone.md)».\n",
  },
  "one path from the root, among relative ones": {
    ...many((i) => [`tides/t${i}.md`, "See [the port](../ports/p.md).\n"]),
    "ports/p.md": "A port.\n",
    "tides/slip.md": "See «[the port](ports/p.md)».\n",
  },
  "an unwritten topic with a slash in its name": {
    commits: [{ ".obsidian/app.json": "{}", "IP.md": "Packets.\n", "nets/lan.md": "Local.\n" }],
    files: { "a.md": "Learn [[TCP/IP]], then «[[nets/IP]]».\n" },
  },
  "a subfolder's instructions, with a neighbour that lies at the top": project("Be brief.", {
    "docs/CLAUDE.md": "Read «[the rules](RULES.md)» and [the style](docs/style.md).\n",
    "docs/style.md": "Short words.\n",
    "RULES.md": "Be kind.\n",
  }),
  "a file that a commit renamed": {
    commits: [
      { "CLAUDE.md": "Follow [the steps](docs/ship.md).\n", "docs/ship.md": "Tag it.\n" },
      { "docs/ship.md": null, "docs/release.md": "Tag it.\n" },
    ],
    files: { "CLAUDE.md": "Follow «[the steps](docs/ship.md)».\n" },
    level: "fail",
  },
  "a skill's link to a file of the project that a commit removed": {
    commits: [{ [SKILL]: "Read [the code](../../../src/a.js).\n", "src/a.js": "a" }, { "src/a.js": null }],
    files: { [SKILL]: "Read «[the code](../../../src/a.js)».\n" },
    level: "fail",
  },
  "a link that was written after the removal": {
    commits: [{ "ship.md": "Tag it.\n" }, { "ship.md": null }],
    files: { "CLAUDE.md": "Follow «[the steps](ship.md)».\n" },
    level: "warn",
  },
  "a plan's link to a file that a commit removed": {
    commits: [{ ".serena/memories/plan.md": "Split [it](../../a.js).\n", "a.js": "a" }, { "a.js": null }],
    files: { ".serena/memories/plan.md": "Split [it](../../a.js).\n" },
  },
  "such a link in a note on a topic": {
    commits: [{ ".serena/memories/fares.md": "See [it](../../a.js).\n", "a.js": "a" }, { "a.js": null }],
    files: { ".serena/memories/fares.md": "See «[it](../../a.js)».\n" },
    level: "warn",
  },
  "a removed note of a vault": {
    commits: [{ ".obsidian/app.json": "{}", "a.md": "See [b](b.md).\n", "b.md": "Keys.\n" }, { "b.md": null }],
    files: { "a.md": "See «[b](b.md)».\n" },
    level: "warn",
  },
  "a title for a slug, in a plain folder": { "a.md": "See [[Tea log]].\n", "tea-log.md": "Green.\n" },
  "a pasted page none of whose paths holds, and a page of the vault's own": {
    commits: [{ ".obsidian/app.json": "{}" }],
    files: {
      "a.md": "See [use](docs/use.md) and [terms](./LICENSE), [news](NEWS.md).\n",
      "b.md": "See [a](a.md) and «[c](c.md)».\n",
    },
  },
  "a name with two spaces": { "a.md": "See [[Tea  log]].\n", "Tea  log.md": "Green.\n" },
  "a climb past the top of a vault, and one that ends below it": {
    ".obsidian/app.json": "{}",
    "rooms/a.md": "See [[../../keys/hall]].\n",
    "rooms/east/upper/b.md": "See «[[../keys/hall]]».\n",
    "keys/hall.md": "Brass.\n",
  },
  "a climb in a vault whose top is not marked": { "x/y/z/a.md": "See [[../../b]].\n", "x/y/b.md": "Brass.\n" },
  "closed, archived and dated notes": {
    "a.md": "---\nstatus: closed\n---\nSee [b](gone.md).\n",
    "_archived/b.md": "See [b](gone.md).\n",
    "handover-2026-01-05.md": "See [b](gone.md).\n",
  },
  "a clipping's own links": "---\nurl: https://example.com/a\n---\nSee [setup](docs/setup.md) and ![a](img/a.png).\n",
  "an LLM wiki's unwritten pages, and its mistakes": {
    layout: "llm-wiki",
    files: {
      "a.md":
        "Like [[kakoune]], [Nano](nano.md) and [[docker]], not «[[Gardning]]». «![[Plan]]»\n\n- [[Emacs]] — another editor\n",
      "Gardening.md": "Dig.\n",
      "docker.sh": "true\n",
    },
  },
  "an entry for a missing page, in a wiki that keeps its links whole": {
    layout: "llm-wiki",
    files: {
      ...Object.fromEntries(Array.from({ length: 200 }, (_, i) => [`p${i}.md`, "See [[a]].\n"])),
      "a.md": "Like [[kakoune]].\n\n- «[[Emacs]]» — another editor\n- [[Vim]] — to be written\n",
    },
  },
  "a plain folder whose history tells a lost page from an unwritten one": {
    layout: "plain",
    commits: [{ "lost.md": "Keys.\n" }, { "lost.md": null }],
    files: { "a.md": "See «[[lost]]» and [[later]].\n" },
  },
  "attachments that were never committed": {
    commits: [{ ".obsidian/app.json": "{}", "d.png": "x" }, { "d.png": null }],
    files: { "a.md": "![[a.png]] ![[b.png]] ![c](c.png) «![[d.png]]»\n" },
  },
  "a deleted stub, and a note that was emptied and then deleted": {
    commits: [
      { ".obsidian/app.json": "{}", "stub.md": "", "keys.md": "Brass.\n" },
      { "keys.md": "" },
      { "stub.md": null, "keys.md": null },
    ],
    files: { "a.md": "See [[stub]] and «[[keys]]».\n" },
  },
  "Logseq's labelled links and assets": {
    "logseq/config.edn": "{}",
    "assets/plan.png": "x",
    "pages/term___key.md": "- Brass.\n",
    "pages/a.md":
      "- [Key]([[term/key]]), [later]([[term/v1.2]]), [block](((64a1-b2))), [page](term/key)\n- ![a](assets/plan.png) «![b](../assets/gone.png)»\n",
    "pages/old/b.md": "- ![a](../assets/plan.png)\n",
  },
  "a path that is the end of another, letter by letter": {
    ".obsidian/app.json": "{}",
    "Guest rooms/hall.md": "Brass.\n",
    "a.md": "See [[rooms/hall]] and [it](rooms/hall.md), not «[[Guest/hall]]».\n",
  },
  "formulas, and prices around a link": {
    ".obsidian/app.json": "{}",
    "a.md": "Let $S[p](x/2)$ be\n\n$$\n[f, g](s/t) = 0\n$$\n\n\\[\n[f](a/b)\n\\]\n\nFrom $5 «[here](gone.md)» to $9.\n",
  },
  "an index and a call, outside any formula": { ".obsidian/app.json": "{}", "a.md": "Call handlers[i](event).\n" },
  "a vault that links by slug and title": {
    commits: [
      { ".obsidian/app.json": "{}", "tea.md": "Green.\n", "keys.md": "Brass.\n" },
      { "tea.md": null, "keys.md": null },
    ],
    files: { ...many((i) => [`tea-${i}.md`, `Like [[Tea ${i}]].\n`]), "a.md": "See [[tea]] and «[[keys]]».\n" },
  },
  "one note's many titles for slugs": {
    ".obsidian/app.json": "{}",
    ...many((i) => [`tea-${i}.md`, "Green.\n"]),
    "a.md": Array.from({ length: 10 }, (_, i) => `See «[[Tea ${i}]]».\n`).join(""),
  },
  "one title for a slug, in a vault that does not": {
    ".obsidian/app.json": "{}",
    "a.md": "See «[[Tea log]]».\n",
    "tea-log.md": "Green.\n",
  },
  "a vault most of whose paths fail": {
    commits: [{ ".obsidian/app.json": "{}", "lost.md": "Keys.\n" }, { "lost.md": null }],
    files: {
      ...many((i) => [`p${i}.md`, `See [it](site/page-${i}.md).\n`]),
      "a.md": "See «[keys](lost.md)» and «[one](old/p1.md)».\n",
    },
  },
  "a tool's folder that is yet to be made, one that was removed, and one of the project's": {
    commits: [{ ".os/old/a.txt": "a" }, { ".os/old/a.txt": null }],
    files: { "CLAUDE.md": "Specs go in [specs](.os/specs/), notes in «[old](.os/old/)» and «[tests](tests/)».\n" },
  },
  "an ignored file, where another host's rules are ignored too": {
    ".git/HEAD": "ref: refs/heads/main\n",
    ".gitignore": ".kiro/\n.tessl/\n",
    ".kiro/steering/a.md": "Be brief.\n",
    "AGENTS.md": "Follow [the rules](.tessl/RULES.md).\n",
  },
  "rules that are written for another project": forOtherProject("Use [the layout](web/layout.tsx)."),
  "an embed that lacks the ending of its drawing": {
    ".obsidian/app.json": "{}",
    "a.md": "«![[flow]]»\n",
    "flow.excalidraw": "{}",
  },
  "Cursor's link to a file that a commit removed": {
    commits: [{ [RULE]: "Pay in [pay.ts](mdc:src/pay.ts).\n", "src/pay.ts": "pay();\n" }, { "src/pay.ts": null }],
    files: { [RULE]: "Pay in «[pay.ts](mdc:src/pay.ts)».\n" },
    level: "fail",
  },
  "Cursor's link in a nested project": {
    commits: [{ [`web/${RULE}`]: "Pay in [it](mdc:pay.ts).\n", "web/pay.ts": "pay();\n" }, { "web/pay.ts": null }],
    files: { [`web/${RULE}`]: "Pay in «[it](mdc:pay.ts)».\n" },
    level: "fail",
  },
  "Cursor's link that never worked, and one that is an example": {
    commits: [],
    files: { [RULE]: "Pay in «[pay.ts](mdc:src/pay.ts)».\n\n- Example: [the schema](mdc:db/schema.sql)\n" },
    level: "warn",
  },
  "Cursor's links from the project, from the top and from the rule's folder": {
    commits: [{ "web/pay.ts": "pay();\n", "api/tax.ts": "tax();\n" }],
    files: {
      [`web/${RULE}`]: "See [a](mdc:pay.ts), [b](mdc:api/tax.ts), [c](mdc:../api/tax.ts) and [d](mdc:b.mdc).\n",
      "web/.cursor/rules/b.mdc": "Be brief.\n",
    },
  },
  "Cursor's links to the web, to a placeholder and out of the repository": {
    commits: [],
    files: {
      [RULE]:
        "See [a](mdc:https:/vitest.dev/a.md), [b](mdc:cursor.com), [c](mdc:path/to/file) and [d](mdc:../x/a.ts).\n",
    },
  },
} satisfies Cases;
