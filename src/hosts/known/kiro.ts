import type { ContextFile, Session } from "../context/agent.ts";
import { inLoadOrder } from "../context/files.ts";
import { type ImportSyntax, withImports } from "../context/imports.ts";
import { resolve } from "../context/paths.ts";
import { instructionsAt, pathsIn, signedBy } from "../context/places.ts";
import { globsAt, onFiles, type RuleFormat, rulesIn } from "../context/rules.ts";
import { anySkills, anySubagents } from "../context/unrun.ts";
import { defineHost, instructionFiles, type Layout } from "../define.ts";
import { globalInstructions } from "../home.ts";

const kiro: Layout = {
  ...instructionFiles("agents-md", /\/\.kiro\/steering\/.+\.md$/),
  looseKeys: ["fileMatchPattern"],
};

const STEERING: RuleFormat = {
  endings: [".md"],
  trigger(header) {
    const inclusion = header.text("inclusion");
    if (inclusion === "fileMatch") return onFiles(globsAt(header, "fileMatchPattern"), { on: "request" });
    return { on: inclusion === "auto" ? "description" : inclusion === "manual" ? "request" : "always" };
  },
};

/** `#[[file:path]]`, whose path starts at the project's root. */
function references(root: string): ImportSyntax {
  const find = (text: string) =>
    [...text.matchAll(/#\[\[file:([^\]\n]{1,500})\]\]/g)].map(({ 0: whole, 1: path = "", index }) => ({
      at: { start: index, end: index + whole.length },
      path: resolve(root, path.trim()),
    }));
  return { find, hops: 1 };
}

function load(session: Session): ContextFile[] {
  const { root, home } = session;
  const steering = pathsIn([home, root], ".kiro/steering").flatMap((folder) =>
    rulesIn(session, folder, root, STEERING),
  );
  return inLoadOrder([
    ...steering.flatMap((file) => (file.when === "start" ? withImports(session, file, references(root)) : file)),
    ...instructionsAt(session, pathsIn([root], "AGENTS.md")),
    ...anySkills(session, pathsIn([root, home], ".kiro/skills")),
    ...anySubagents(session, pathsIn([root, home], ".kiro/agents")),
  ]);
}

export default defineHost({
  rank: 265,
  layouts: [kiro],
  agent: { name: "kiro", title: "Kiro", sign: signedBy(".kiro"), load },
  home: [{ folders: ["~/.kiro"], ...globalInstructions(kiro, /^steering\/.+\.md$/, ["steering"]) }],
});
