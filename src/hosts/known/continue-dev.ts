import type { ContextFile, Session } from "../context/agent.ts";
import { inLoadOrder } from "../context/files.ts";
import { instructionsAt, pathsIn, signedBy } from "../context/places.ts";
import { globsAt, onFiles, type RuleFormat, rulesIn } from "../context/rules.ts";
import { anyCommands, anySkills } from "../context/unrun.ts";
import { defineHost, instructionFiles, type Layout } from "../define.ts";
import { globalInstructions } from "../home.ts";

const layout: Layout = {
  ...instructionFiles("agents-md", /\/\.continue\/rules\/.+\.(?:md|ya?ml)$|\/\.continuerules$/),
  looseKeys: ["globs"],
};

const RULES: RuleFormat = {
  endings: [".md"],
  trigger(header) {
    const always = header.text("alwaysApply");
    if (always === "true") return { on: "always" };
    const picked = header.text("description") ? "description" : "request";
    return onFiles(globsAt(header, "globs"), { on: always === "false" ? picked : "always" });
  },
};

function load(session: Session): ContextFile[] {
  const { root, home } = session;
  return inLoadOrder([
    ...instructionsAt(session, pathsIn([root], ".continuerules")),
    ...pathsIn([home, root], ".continue/rules").flatMap((folder) => rulesIn(session, folder, root, RULES)),
    ...anySkills(session, pathsIn([root, home], ".continue/skills")),
    ...anyCommands(session, pathsIn([root, home], ".continue/prompts")),
  ]);
}

export default defineHost({
  rank: 280,
  // A rule in YAML is data, and is checked only for what is dangerous.
  layouts: [
    { ...layout, role: (path) => layout.role(path) && (/\.ya?ml$/.test(path) ? "attachment" : "instructions") },
  ],
  agent: { name: "continue", title: "Continue", sign: signedBy(".continue", ".continuerules"), load },
  home: [{ folders: ["~/.continue"], ...globalInstructions(layout, /^rules\/.+\.md$/, ["rules"]) }],
});
