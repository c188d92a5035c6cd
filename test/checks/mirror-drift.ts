import type { Cases } from "../support/cases.ts";

const COMMON = `- Add a test with each fix, and see it fail first.
- Keep each pull request to one topic.
- Name things in full words, and prefer an early return.
`;

export default {
  "a rule in one copy only": { "AGENTS.md": `‹›${COMMON}`, "CLAUDE.md": `${COMMON}- «Never force-push.»\n` },
  "a value that was changed in one": {
    "AGENTS.md": `${COMMON}- «Install with pnpm.»\n`,
    "GEMINI.md": `${COMMON}- ‹Install with npm.›\n`,
  },
  "the host's name, wrapping and markup": {
    "AGENTS.md": `# AGENTS.md\n\nThis file guides Codex.\n\n${COMMON}`,
    "CLAUDE.md": `# CLAUDE.md\n\nThis file guides Claude Code.\n\n${COMMON.replace("one topic", "**one**\n  topic")}`,
  },
  "another ending in a link": {
    ".cursor/rules/a.mdc": `${COMMON}- See [tasks.mdc](mdc:tasks.mdc).\n`,
    ".kiro/steering/a.md": `${COMMON}- See tasks.md.\n`,
  },
  "each host's name for a tool": {
    "AGENTS.md": `${COMMON}- Ask with AskQuestion.\n`,
    "CLAUDE.md": `${COMMON}- Ask with AskUserQuestion.\n`,
  },
  "a skill that is tailored to each host": {
    ".agents/skills/a/SKILL.md": `${COMMON}- Round less.\n\n**Codex-specific** advice ends here.\n`,
    ".claude/skills/a/SKILL.md": COMMON,
  },
  "a gloss": { "AGENTS.md": COMMON, "CLAUDE.md": COMMON.replace("one topic", "one topic (theme)") },
  "a word that turns the sense": {
    "AGENTS.md": `${COMMON}- «Do not squash commits.»\n`,
    "CLAUDE.md": `${COMMON}- ‹Do squash commits.›\n`,
  },
  "comments in an example": {
    "AGENTS.md": `${COMMON}\n\`\`\`js\n// Run it\nrun();\n\`\`\`\n`,
    "CLAUDE.md": `${COMMON}\n\`\`\`js\n// Executa\nrun();\n\`\`\`\n`,
  },
  "a section for one host": { "AGENTS.md": COMMON, "CLAUDE.md": `${COMMON}\n## Claude Code only\n\nPlan first.\n` },
  "files that were never copies": { "AGENTS.md": COMMON, "CLAUDE.md": "Plan first.\n" },
  "files for two packages": { "a/AGENTS.md": COMMON, "b/CLAUDE.md": `${COMMON}- Never force-push.\n` },
  "a word that is spelt out": {
    "AGENTS.md": `${COMMON}- Read the configuration.\n`,
    "CLAUDE.md": `${COMMON}- Read the config.\n`,
  },
  "files that were each written for their host": {
    "AGENTS.md": `${COMMON.repeat(3)}- Ask first.\n- Use tabs.\n- Pin tools.\n- Start OpenCode here.\n`,
    "CLAUDE.md": `${COMMON.repeat(3)}- Plan well.\n- Say less.\n- Read logs.\n`,
  },
  "Kiro's way to include a file": {
    ".claude/rules/a.md": COMMON,
    ".kiro/steering/a.md": `${COMMON}- #[[file:docs/api.md]]\n`,
  },
} satisfies Cases;
