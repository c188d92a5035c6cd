import type { Cases } from "../support/cases.ts";

export default {
  "a note that the index lacks": {
    layout: "claude-code",
    files: {
      "MEMORY.md": "‹›- [Deploys](deploys.md)\n",
      "deploys.md": "Ship from main.\n",
      "billing.md": "«»Finance pays.\n",
    },
  },
  "a note that is reached through another": {
    layout: "claude-code",
    files: {
      "MEMORY.md": "- [Deploys](deploys.md)\n",
      "deploys.md": "See [billing](billing.md).\n",
      "billing.md": "Finance pays.\n",
    },
  },
  "a note that the index names by its stem": {
    layout: "claude-code",
    files: { "MEMORY.md": "Older: `pay-days`.\n", "pay-days.md": "Finance pays on Fridays.\n" },
  },
  "a rotated log": {
    layout: "claude-code",
    files: { "MEMORY.md": "Be exact.\n", "log-2026-early.md": "Read the fares.\n" },
  },
  "an index that is far behind": {
    commits: [],
    level: "warn",
    files: {
      ".claude/memory/MEMORY.md": "‹›Facts are in `kept/`.\n",
      ".claude/memory/a.md": "«»Finance pays.\n",
      ...Object.fromEntries(Array.from({ length: 25 }, (_, n) => [`.claude/memory/kept/k${n}.md`, `Kept ${n}.\n`])),
      ...Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`.claude/memory/n${n}.md`, `Fact ${n}.\n`])),
    },
  },
  "a store that was archived whole": {
    "archive/.claude/memory/MEMORY.md": "- [Deploys](deploys.md)\n",
    "archive/.claude/memory/billing.md": "Finance pays.\n",
  },
  "notes that the project's instructions name or import": {
    "CLAUDE.md": "Read `.claude/memory/pay.md`.\n\n@.claude/memory/ship.md\n",
    ".claude/memory/pay.md": "Finance pays.\n",
    ".claude/memory/ship.md": "Ship from main.\n",
  },
  "notes that a command or a sibling index names": {
    ".claude/commands/ship.md": "Read `.claude/agent-memory/reviewer/fixes.md` first.\n",
    ".claude/agent-memory/explorer/MEMORY.md": "- Themes are done, see reviewer/themes.md\n",
    ".claude/agent-memory/reviewer/MEMORY.md": "Be exact.\n",
    ".claude/agent-memory/reviewer/fixes.md": "Sort the imports.\n",
    ".claude/agent-memory/reviewer/themes.md": "Dark is the default.\n",
  },
  "a project's folder that never had an index": {
    commits: [],
    files: { "CLAUDE.md": "Be brief.\n", ".claude/memory/pay.md": "Finance pays.\n" },
  },
  "an index that is a selection": {
    commits: [],
    files: {
      ".claude/memory/MEMORY.md": "- [One](n1.md)\n",
      ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`.claude/memory/n${n}.md`, `Fact ${n}.\n`])),
    },
  },
  "a folder that the index never lists, and one that it does": {
    layout: "llm-wiki",
    commits: [{ "log.md": "Begun.\n" }],
    files: {
      "index.md": `‹›${[..."abcdefgh"].map((name) => `- [[${name}]]\n`).join("")}`,
      ...Object.fromEntries([..."abcdefgh"].map((name) => [`concepts/${name}.md`, "A page.\n"])),
      ...Object.fromEntries([..."vwxyz"].map((name) => [`life/${name}.md`, "A note.\n"])),
      "concepts/i.md": "«»A page.\n",
    },
  },
  "a note that a skill names without its folder": {
    ".claude/skills/resume/SKILL.md": "Read `handoff.md` in the memory folder.\n",
    ".claude/memory/MEMORY.md": "‹›Be exact.\n",
    ".claude/memory/handoff.md": "The importer is half done.\n",
    ".claude/memory/pay.md": "«»Finance pays.\n",
  },
} satisfies Cases;
