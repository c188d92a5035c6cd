import type { ContextFile, Session } from "../context/agent.ts";
import { inLoadOrder } from "../context/files.ts";
import { below } from "../context/paths.ts";
import { instructionsAt, pathsIn, signedBy } from "../context/places.ts";
import { rulesIn } from "../context/rules.ts";
import { anyCommands } from "../context/unrun.ts";
import { defineHost, instructionFiles } from "../define.ts";

function load(session: Session): ContextFile[] {
  const { cwd, home } = session;
  return inLoadOrder([
    ...instructionsAt(session, pathsIn([cwd], "AmazonQ.md", "AGENTS.md")),
    ...rulesIn(session, below(cwd, ".amazonq/rules"), cwd, { endings: [".md"], keepsFrontmatter: true }),
    ...anyCommands(session, [below(cwd, ".amazonq/prompts"), ...pathsIn([home], ".aws/amazonq/prompts")]),
  ]);
}

export default defineHost({
  rank: 275,
  layouts: [instructionFiles("agents-md", /\/\.amazonq\/rules\/.+\.md$|\/AmazonQ\.md$/)],
  agent: { name: "amazon-q", title: "Amazon Q", sign: signedBy(".amazonq", "AmazonQ.md"), load },
});
