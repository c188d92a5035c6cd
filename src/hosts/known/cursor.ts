import type { ContextFile, Session } from "../context/agent.ts";
import { inLoadOrder } from "../context/files.ts";
import { foldersDown } from "../context/paths.ts";
import { inSubfolders, instructionsAt, pathsIn, signedBy } from "../context/places.ts";
import { globsAt, onFiles, type RuleFormat, rulesIn } from "../context/rules.ts";
import { anyCommands, anySkills, anySubagents } from "../context/unrun.ts";
import { defineHost, instructionFiles } from "../define.ts";

// A misnamed rule is taken in too, so that it can be reported.
const FILES = /\/\.cursor\/rules\/(?!README\.md$).+\.mdc?$|\/\.cursorrules$/;
const FILE_BYTES = 102_400;

const RULES: RuleFormat = {
  endings: [".mdc"],
  strictEnding: true,
  // Some versions took a folder with a RULE.md for a rule.
  except: /\/RULE\.md$/,
  trigger(header) {
    if (header.text("alwaysApply") === "true") return { on: "always" };
    return onFiles(globsAt(header, "globs"), { on: header.text("description") ? "description" : "request" });
  },
};

function capped(file: ContextFile): ContextFile {
  const { read } = new TextEncoder().encodeInto(file.sent, new Uint8Array(FILE_BYTES));
  if (read === file.sent.length) return file;
  return { ...file, sent: file.sent.slice(0, read), cut: [{ start: read, end: file.sent.length }] };
}

function load(session: Session): ContextFile[] {
  const folders = foldersDown(session);
  const bases = [...folders, session.home];
  return inLoadOrder([
    ...folders.flatMap((base) => rulesIn(session, `${base}/.cursor/rules`, base, RULES)),
    ...instructionsAt(session, pathsIn(folders, "AGENTS.md", "CLAUDE.md", "CLAUDE.local.md")).map(capped),
    ...instructionsAt(session, pathsIn([session.root], ".cursorrules")),
    ...anySkills(session, pathsIn(bases, ".cursor/skills", ".claude/skills", ".codex/skills", ".agents/skills")),
    ...anySubagents(session, pathsIn(bases, ".cursor/agents", ".claude/agents")),
    ...anyCommands(session, pathsIn(bases, ".cursor/commands")),
    ...inSubfolders(session, ["AGENTS.md"], "all"),
  ]);
}

export default defineHost({
  rank: 240,
  layouts: [{ ...instructionFiles("agents-md", FILES), looseKeys: ["globs", "description"] }],
  agent: { name: "cursor", title: "Cursor", sign: signedBy(".cursor", ".cursorrules"), load },
});
