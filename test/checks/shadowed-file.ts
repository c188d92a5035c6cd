import type { Cases } from "../support/cases.ts";

const TEAM = "Never edit a migration that has shipped.\n";
const MINE = "My database listens on port 5544.\n";

export default {
  "a personal file hides the team's": { "AGENTS.md": `«»${TEAM}`, "CLAUDE.local.md": `‹›${MINE}` },
  "an import, which Codex does not follow": {
    "AGENTS.md": `«»${TEAM}`,
    "AGENTS.override.md": `‹›@AGENTS.md\n\n${MINE}`,
  },
  "in a package": { "a/AGENTS.md": `«»${TEAM}`, "a/AGENTS.override.md": `‹›${MINE}`, ".git/HEAD": "" },
  "an import that Claude Code follows": { "AGENTS.md": TEAM, "CLAUDE.md": `@AGENTS.md\n\n${MINE}` },
  "words that send the reader on": { "AGENTS.md": TEAM, "AGENTS.override.md": `Read AGENTS.md first.\n\n${MINE}` },
  "a full guide for the one host": { "AGENTS.md": TEAM, "CLAUDE.md": MINE.repeat(80) },
  "a copy": { "AGENTS.md": TEAM, "CLAUDE.md": `${TEAM}\n${MINE}` },
  "a hidden file that only points at the other": { "AGENTS.md": "Everything is in CLAUDE.md.\n", "CLAUDE.md": TEAM },
  "a workspace's own file": {
    "SOUL.md": "Be kind.\n",
    "USER.md": "Likes tea.\n",
    "AGENTS.md": TEAM,
    "CLAUDE.md": MINE,
  },
} satisfies Cases;
