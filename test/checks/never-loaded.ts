import { type Cases, note, project } from "../support/cases.ts";

const RULE = note("alwaysApply: true", "Amounts are whole cents.");
const SKILL = note("name: deploy\ndescription: Ships a release.", "Tag it.");
const CODEX = { ".codex/config.toml": "" };

export default {
  "a Cursor rule that ends in .md": project("Be brief.", { ".cursor/rules/money.md": RULE.replace("---", "«---»") }),
  "a README among the rules": project("Be brief.", {
    ".cursor/rules/money.mdc": RULE,
    ".cursor/rules/README.md": "One rule to a file.\n",
  }),
  "a file that a rule sends the agent to": project("Be brief.", {
    ".cursor/rules/money.mdc": `${RULE}The rates are in rates.md.\n`,
    ".cursor/rules/rates.md": "Tax is a fifth.\n",
  }),
  "a skill's file in lower case": project("Be brief.", { ".claude/skills/deploy/skill.md": `«»${SKILL}` }),
  "a skill with no frontmatter, which Claude Code lists": project("Be brief.", {
    ".claude/skills/deploy/SKILL.md": "Tag it.\n",
  }),
  "a skill with no frontmatter, which Codex skips": project("Be brief.", {
    ...CODEX,
    ".agents/skills/deploy/SKILL.md": "«Tag it.»\n",
  }),
  "a faulty skill that is kept as a template": project("Be brief.", { ".claude/skills/template/skill.md": SKILL }),
  "a prompt that a workflow reads": project("Be brief.", {
    ".github/skills/triage.md": SKILL,
    ".github/workflows/triage.yml": "prompt: .github/skills/triage.md\n",
  }),
  "an ignored file": project("Be brief.", {
    ".rotbench/config.yaml": "ignore: [.cursor/]\n",
    ".cursor/rules/money.md": RULE,
  }),
  "a skill that was put aside under an underscore": project("Be brief.", {
    ...CODEX,
    ".agents/skills/_old/SKILL.md": "Tag it.\n",
  }),
  "a dated report, and a file in one rule's folder": project("Be brief.", {
    ".cursor/rules/findings.md": "# Findings\n\n**Date**: 2026-03-14\n",
    ".cursor/rules/money/RULE.mdc": RULE,
    ".cursor/rules/money/rates.md": "Tax is a fifth.\n",
  }),
} satisfies Cases;
