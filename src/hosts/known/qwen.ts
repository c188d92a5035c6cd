import type { ContextFile, Session } from "../context/agent.ts";
import { inLoadOrder } from "../context/files.ts";
import { contextNames, GEMINI_IMPORTS, tomlCommands, usersInstructions } from "../context/gemini.ts";
import { withImports } from "../context/imports.ts";
import { below, foldersDown, userFolder } from "../context/paths.ts";
import { instructionsAt, pathsIn, settingsAt, signedBy } from "../context/places.ts";
import { globsAt, onFiles, type RuleFormat, rulesIn } from "../context/rules.ts";
import { anyCommands, anySkills, anySubagents } from "../context/unrun.ts";
import { defineHost, instructionFiles, type Layout } from "../define.ts";
import { globalInstructions } from "../home.ts";
import { claudeHomeMemory } from "./claude-code.ts";

const qwen: Layout = {
  ...instructionFiles("agents-md", /\/QWEN(?:\.local)?\.md$|\/\.qwen\/rules\/.+\.md$/),
  looseKeys: ["paths"],
};

const RULES: RuleFormat = {
  endings: [".md"],
  trigger: (header) => onFiles(globsAt(header, "paths"), { on: "always" }),
};

/** It is a fork of Gemini CLI, and has that host's imports and settings. */
function load(session: Session): ContextFile[] {
  const own = userFolder(session, ".qwen");
  const folders = [own, below(session.root, ".qwen")];
  const settings = pathsIn(folders, "settings.json").map((path) => settingsAt(session, path));
  const names = contextNames(settings, "QWEN.md", "AGENTS.md");
  const paths = [...pathsIn(foldersDown(session), ...names), below(session.root, ".qwen/QWEN.local.md")];
  const instructions = [...(own ? usersInstructions(session, own, names) : []), ...instructionsAt(session, paths)];
  return inLoadOrder([
    ...instructions.flatMap((file) => withImports(session, file, GEMINI_IMPORTS)),
    ...pathsIn(folders, "rules").flatMap((folder) => rulesIn(session, folder, session.root, RULES)),
    ...anySkills(session, pathsIn(folders, "skills")),
    ...anySubagents(session, pathsIn(folders, "agents")),
    ...anyCommands(session, pathsIn(folders, "commands")),
    ...tomlCommands(session, folders),
  ]);
}

export default defineHost({
  rank: 285,
  layouts: [qwen],
  agent: { name: "qwen", title: "Qwen Code", imports: GEMINI_IMPORTS, sign: signedBy("QWEN.md", ".qwen"), load },
  home: [
    { folders: ["~/.qwen"], ...globalInstructions(qwen, /^(?:QWEN|AGENTS|rules\/.+)\.md$/, ["rules"]) },
    { folders: ["~/.qwen/memories", "~/.qwen/projects/*/memory"], layout: claudeHomeMemory },
  ],
});
