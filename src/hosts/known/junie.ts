import type { ContextFile, Session } from "../context/agent.ts";
import { inLoadOrder } from "../context/files.ts";
import { below } from "../context/paths.ts";
import { instructionsAt, passedOver, pathsIn, signedBy } from "../context/places.ts";
import { rulesIn } from "../context/rules.ts";
import { anyCommands, anySkills, anySubagents } from "../context/unrun.ts";
import { defineHost, instructionFiles } from "../define.ts";
import { globalInstructions } from "../home.ts";

const junie = instructionFiles("agents-md", /\/\.junie\/(?:guidelines|playbook|(?:guidelines|rules)\/.+)\.md$/);

function load(session: Session): ContextFile[] {
  const { root, home } = session;
  const at = (...names: string[]): ContextFile[] => instructionsAt(session, pathsIn([root], ...names));
  const rules = (folder: string): ContextFile[] => rulesIn(session, below(root, folder), root, { endings: [".md"] });
  const choices = [
    at(".junie/AGENTS.md"),
    [...at("AGENTS.md", ".junie/playbook.md"), ...rules(".junie/rules")],
    [...at(".junie/guidelines.md"), ...rules(".junie/guidelines")],
  ];
  // Versions differ in which they prefer, so none is said to be hidden.
  const [first = [], ...others] = choices.filter((files) => files.length > 0);
  const why = "the host prefers other guidelines, unless its settings name this file";
  return inLoadOrder([
    ...instructionsAt(session, pathsIn([home], ".junie/AGENTS.md")),
    ...first,
    ...others.flat().map((file) => passedOver(file, why)),
    ...anySkills(session, pathsIn([root, home], ".junie/skills")),
    ...anySubagents(session, pathsIn([root, home], ".junie/agents")),
    ...anyCommands(session, pathsIn([root, home], ".junie/commands")),
  ]);
}

export default defineHost({
  rank: 270,
  layouts: [junie],
  agent: { name: "junie", title: "Junie", sign: signedBy(".junie"), load },
  home: [{ folders: ["~/.junie"], ...globalInstructions(junie, /^AGENTS\.md$/) }],
});
