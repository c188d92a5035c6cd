import { type Cases, type Files, note, project } from "../support/cases.ts";

const skill = (name: string): Files => ({
  [`.claude/skills/${name}/SKILL.md`]: note(`name: ${name}\ndescription: Helps.`, "Read on."),
});
const HAVE = { ...skill("style"), ...skill("ship-it"), ".claude/commands/db/reset.md": "Reset it.\n" };
const GONE = { ".claude/skills/triage/SKILL.md": null };

export default {
  "in a list of the project's own": project("The skills of this repository:\n\n- `/style`\n- `«/testing»`", HAVE),
  "in a table whose other rows exist": project(
    "| Skill | Use |\n| - | - |\n| `style` | Always |\n| `ship-it` | Fridays |\n| `«triage»` | Mondays |",
    HAVE,
  ),
  "in a sentence": project("Use this project's `«release-notes»` skill.", HAVE),
  "all are there": project("The skills of this repository:\n\n- `/style`\n- `/db:reset`\n- `/compact`", HAVE),
  "a skill that may be anyone's": project("Use the `brainstorming` skill first.", HAVE),
  "a route, and a plugin's skill": project("The probe is at `/healthz`. Run `/atlas:maps` for a map.", HAVE),
  "the skills of the product": project("Skills:\n\n- `a-b`\n- `c-d`\n- `in-code`", {
    "src/skills/a-b/SKILL.md": "Help.\n",
    "src/skills/c-d/SKILL.md": "Help.\n",
  }),
  "one that is said to be gone": project("We removed this project's `release-notes` skill.", HAVE),
  "one that a commit removed": {
    commits: [{ "CLAUDE.md": "Use the `triage` skill.\n", ...skill("triage") }, GONE],
    files: { "CLAUDE.md": "Use the `«triage»` skill.\n" },
    level: "fail",
  },
  "one whose name is a word of the past, and one that a plan names": {
    commits: [
      { "CLAUDE.md": "Run `/old-style`.\n\nWe will delete `/triage`.\n", ...skill("old-style"), ...skill("triage") },
      { ...GONE, ".claude/skills/old-style/SKILL.md": null },
    ],
    files: { "CLAUDE.md": "Run `«/old-style»`.\n\nWe will delete `/triage`.\n" },
    level: "fail",
  },
  "one that a plugin may now provide": {
    commits: [{ "CLAUDE.md": "Use the `triage` skill.\n", ...skill("triage") }, GONE],
    files: { "CLAUDE.md": "Use the `«triage»` skill.\n", ".claude/settings.json": '{"enabledPlugins":{"a@b":true}}' },
    level: "warn",
  },
  "one that was named only after its removal": {
    commits: [skill("triage"), GONE],
    files: { "CLAUDE.md": "Use the `triage` skill.\n" },
  },
  "a skill that left in the commit that enabled a plugin": {
    commits: [
      { ...skill("triage"), "CLAUDE.md": "Use the `triage` skill.\n" },
      { ...GONE, ".claude/settings.json": '{ "enabledPlugins": { "tools@acme": true } }' },
    ],
    files: { "CLAUDE.md": "Use the `triage` skill.\n" },
  },
} satisfies Cases;
