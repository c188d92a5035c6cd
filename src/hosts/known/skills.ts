import { defineHost, type Layout } from "../define.ts";
import { under } from "../home.ts";
import { CALLED_FOLDERS, skillRole, skillRoles, withinHostFolder } from "../skill-files.ts";

/** Skills, subagents, commands and prompts, of every host. */
export const skills: Layout = {
  name: "skills",
  find(survey) {
    const role = skillRoles(survey, withinHostFolder(survey));
    const first = [...survey.folder.files, ...survey.linkedFiles().keys()].find(role);
    return first === undefined ? [] : [{ root: "", why: `it has ${first}` }];
  },
  role: skillRole,
  roleIn: (survey) => skillRoles(survey, withinHostFolder(survey)),
  scattered: true,
  datedRecords: false,
  links: { wikilinks: "none" },
};

/** For a host's own folder, whose real path may have any name. */
const atHome: Layout = {
  ...skills,
  role: (path) => skillRole(`.claude/${path}`),
  roleIn: (survey) => skillRoles(survey, ".claude/"),
};

const CLAUDE = ["~/.claude", "$CLAUDE_CONFIG_DIR"];
const HOMES = [
  ...CLAUDE,
  ...under(["~"], ".agents", ".codex", ".gemini", ".copilot", ".cursor", ".cline", ".kiro", ".qwen", ".continue"),
  ...under(["~"], ".junie", ".roo", ".aws/amazonq", ".codeium/windsurf"),
  ...under(["~/.config", "$XDG_CONFIG_HOME"], "opencode", "devin"),
  "$CODEX_HOME",
];
const WITH_SESSIONS = ["~/.openclaw", "$OPENCLAW_STATE_DIR", "~/.hermes", "$HERMES_HOME", "~/.letta"];

export default defineHost({
  rank: 400,
  layouts: [skills],
  home: [
    { folders: HOMES, layout: atHome, only: ["skill", "skills", ...CALLED_FOLDERS] },
    { folders: [...WITH_SESSIONS, ...under(WITH_SESSIONS, "workspace*")], layout: atHome, only: ["skills"] },
    { folders: [...under(CLAUDE, "plugins/cache"), "~/.gemini/extensions"], layout: skills },
  ],
});
