import type { Agent, ContextFile, Session } from "../agent.ts";
import { inLoadOrder, signAmong, subfoldersWith } from "../files.ts";
import { below } from "../paths.ts";
import { instructions } from "./instructions.ts";
import { listings } from "./listings.ts";
import { CLAUDE_IMPORTS } from "./markdown.ts";
import { autoMemory } from "./memory.ts";

const NESTED = /\/(?:(?:CLAUDE|CLAUDE\.local|AGENTS)\.md$|\.claude\/)/;

/** Files that are often taken for the host's memory. */
function lookAlikes(session: Session): ContextFile[] {
  const why = "the host keeps its memory elsewhere, and nothing imports this file";
  return ["MEMORY.md", ".claude/memory/MEMORY.md"]
    .map((name) => below(session.root, name))
    .filter((path) => session.kind(path) === "file")
    .map((path) => ({ path, kind: "memory", when: "never", why, sent: "" }));
}

export const claudeAgent: Agent = {
  name: "claude-code",
  title: "Claude Code",
  ran: "2.1.358",
  imports: CLAUDE_IMPORTS,
  sign: (session) => signAmong(session, ["CLAUDE.md", "CLAUDE.local.md", ".claude"]),
  load(session) {
    const subfolders = subfoldersWith(session, NESTED);
    return inLoadOrder([
      ...instructions(session, subfolders),
      ...autoMemory(session),
      ...listings(session, subfolders),
      ...lookAlikes(session),
    ]);
  },
};
