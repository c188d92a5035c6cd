import type { ContextFile, Session } from "../context/agent.ts";
import { inLoadOrder } from "../context/files.ts";
import { foldersDown } from "../context/paths.ts";
import { inSubfolders, instructionsAt, pathsIn, signedBy } from "../context/places.ts";
import { globsAt, onFiles, type RuleFormat, rulesIn } from "../context/rules.ts";
import { anyCommands, anySkills } from "../context/unrun.ts";
import { defineHost, instructionFiles, type Layout } from "../define.ts";
import { globalInstructions } from "../home.ts";

const FILES = /\/\.(?:windsurf|devin)\/rules\/.+\.md$|\/\.windsurfrules$|\/global_rules\.md$/;
const LIMIT = { host: "Windsurf", unit: "characters", loses: "unknown" } as const;

const windsurf: Layout = {
  ...instructionFiles("agents-md", FILES),
  looseKeys: ["globs"],
  loads: [
    { ...LIMIT, id: "windsurf_rule_characters", files: /(?<!global_rules\.md)$/, max: 12_000 },
    { ...LIMIT, id: "windsurf_global_characters", files: /global_rules\.md$/, max: 6_000 },
  ],
};

const RULES: RuleFormat = {
  endings: [".md"],
  trigger(header) {
    const trigger = header.text("trigger");
    if (trigger === "glob") return onFiles(globsAt(header, "globs"), { on: "request" });
    return { on: trigger === "model_decision" ? "description" : trigger === "manual" ? "request" : "always" };
  },
};

function load(session: Session): ContextFile[] {
  const { root, home } = session;
  const folders = foldersDown(session);
  const rules = (base: string): ContextFile[] =>
    pathsIn([base], ".devin/rules", ".windsurf/rules").flatMap((folder) => rulesIn(session, folder, base, RULES));
  return inLoadOrder([
    ...instructionsAt(session, pathsIn([home], ".codeium/windsurf/memories/global_rules.md")),
    ...instructionsAt(session, [...pathsIn([root], ".windsurfrules"), ...pathsIn(folders, "AGENTS.md")]),
    ...folders.flatMap(rules),
    ...anySkills(session, pathsIn([root], ".devin/skills", ".windsurf/skills", ".agents/skills")),
    ...anySkills(session, pathsIn([home], ".codeium/windsurf/skills", ".agents/skills")),
    ...anyCommands(session, pathsIn([root], ".devin/workflows", ".windsurf/workflows")),
    ...inSubfolders(session, ["AGENTS.md"], "all"),
  ]);
}

export default defineHost({
  rank: 230,
  layouts: [windsurf],
  agent: {
    name: "windsurf",
    title: "Windsurf",
    sign: signedBy(".windsurf", ".windsurfrules", ".devin/rules", ".devin/skills"),
    load,
  },
  home: [{ folders: ["~/.codeium/windsurf/memories"], ...globalInstructions(windsurf, /^global_rules\.md$/) }],
  inventoryOrder: 40,
});
