import type { ContextFile, Session } from "../context/agent.ts";
import { inLoadOrder } from "../context/files.ts";
import { instructionsAt, pathsIn, signedBy } from "../context/places.ts";
import { globsAt, onFiles, type RuleFormat, rulesIn } from "../context/rules.ts";
import { anyCommands, anySkills } from "../context/unrun.ts";
import { defineHost, instructionFiles } from "../define.ts";
import { globalInstructions, under } from "../home.ts";

/** The rules of Cline and of its fork Roo. */
const FILES =
  /\/\.(?:clinerules|roorules(?:-[\w-]+)?)$|\/\.(?:clinerules(?!\/(?:skills|workflows)\/)|cline\/rules|roo\/rules[^/]*)\/.+\.(?:md|txt)$/;
const AT_HOME = ["Documents/Cline/Rules", "Cline/Rules", ".cline/rules"];

const cline = instructionFiles("agents-md", FILES);

const RULES: RuleFormat = {
  endings: [".md", ".txt"],
  except: /^(?:hooks|skills|workflows)\//,
  trigger: (header) => onFiles(globsAt(header, "paths"), { on: "always" }),
};

function load(session: Session): ContextFile[] {
  const { root, home } = session;
  const folders = [...pathsIn([home], ...AT_HOME), ...pathsIn([root], ".clinerules", ".cline/rules")];
  return inLoadOrder([
    ...folders.flatMap((folder) => rulesIn(session, folder, root, RULES)),
    ...instructionsAt(session, pathsIn([root], ".clinerules", ".cursorrules", ".windsurfrules", "AGENTS.md")),
    ...anySkills(session, [...pathsIn([root, home], ".cline/skills"), ...pathsIn([root], ".clinerules/skills")]),
    ...anyCommands(session, pathsIn([root], ".clinerules/workflows")),
  ]);
}

export default defineHost({
  rank: 260,
  layouts: [cline],
  agent: { name: "cline", title: "Cline", sign: signedBy(".clinerules", ".cline"), load },
  home: [{ folders: under(["~"], ...AT_HOME, ".roo/rules*"), ...globalInstructions(cline, /\.(?:md|txt)$/) }],
});
