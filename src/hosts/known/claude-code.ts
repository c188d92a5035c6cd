import { tableAt } from "../../base/data.ts";
import { field } from "../../notes/frontmatter/fields.ts";
import { claudeAgent } from "../context/claude/agent.ts";
import { FILE_BYTES } from "../context/claude/instructions.ts";
import { INDEX_CHARACTERS, INDEX_LINES, projectMemory } from "../context/claude/memory.ts";
import { ARCHIVE_FOLDERS, defineHost, instructionFiles, type Layout, type LoadLimit, roles } from "../define.ts";
import { globalInstructions, under } from "../home.ts";
import type { Detection, Survey } from "../survey.ts";

const HOMES = ["~/.claude", "$CLAUDE_CONFIG_DIR"];
const IN_PROJECT = /\/\.claude\/(?:agent-memory(?:-local)?\/[^/]+|memory)\/$/;
const IN_HOME = /\/\.claude\/projects\/[^/]+\/memory\/$|\/\.gemini\/(?:[^/]+\/){0,2}memory\/$/;
const WHY = "it lies where the host keeps its memory";
const INDEX_LINE = /^[-*] +\**\[[^\]\n]+\]\([^)\n:]+\.md\)/m;
const TOPIC_TYPES = ["user", "feedback", "project", "reference"];

function byContent(survey: Survey, root: string): Detection[] {
  if (survey.isProject(root) || survey.has(root, "distilled")) return [];
  if (INDEX_LINE.test(survey.text(root, "MEMORY.md")))
    return [{ root, why: "its MEMORY.md is a list of links to notes" }];
  const typed = survey.share(
    root,
    (note) => TOPIC_TYPES.includes(field(note, "type")?.text ?? "") && !!field(note, "description"),
  );
  return typed >= 0.5 ? [{ root, why: "it has MEMORY.md, and notes typed user, feedback, project or reference" }] : [];
}

const INDEX_LIMIT = {
  host: "Claude Code",
  files: ["MEMORY.md"],
  loses: "tail",
  strips: "frontmatter, comments and outer space",
} satisfies Partial<LoadLimit>;

/** Auto memory, and the memory of subagents. */
const claudeMemory: Layout = {
  name: "claude-code",
  find: (survey) => [
    ...survey.at(IN_PROJECT, WHY),
    ...survey.holding("MEMORY.md").flatMap((root) => byContent(survey, root)),
  ],
  role: roles([/^MEMORY\.md$/, "index"], ARCHIVE_FOLDERS),
  usualFolder: /(?:^|\/)\.claude(?:$|\/(?:agent-memory(?:-local)?|memory)(?:$|\/))/,
  aboutRepository: true,
  datedRecords: false,
  needsIndexEntry: () => true,
  links: { wikilinks: "planned", names: ["name"], looseNames: true },
  loads: [
    { ...INDEX_LIMIT, id: "claude_index_lines", max: INDEX_LINES, unit: "lines" },
    { ...INDEX_LIMIT, id: "claude_index_characters", max: INDEX_CHARACTERS, unit: "characters", countsReturns: true },
  ],
};

/** Under the home folder, any repository around it is not the project that it describes. */
export const claudeHomeMemory: Layout = {
  ...claudeMemory,
  find: (survey) => survey.at(IN_HOME, WHY),
  aboutRepository: false,
};

const claudeInstructions: Layout = {
  ...instructionFiles("claude-code", /\/CLAUDE(?:\.local)?\.md$|\/\.claude\/rules\/.+\.md$/),
  imports: { host: "Claude Code", hops: 4, fromHome: true },
  looseKeys: ["paths", "globs"],
  loads: [{ id: "claude_file_bytes", host: "Claude Code", files: /./, max: FILE_BYTES, unit: "bytes", loses: "file" }],
};

export default defineHost({
  rank: 60,
  layouts: [claudeHomeMemory, claudeMemory, claudeInstructions],
  agent: claudeAgent,
  home: [
    { folders: HOMES, ...globalInstructions(claudeInstructions, /^(?:CLAUDE|rules\/.+)\.md$/, ["rules"]) },
    {
      folders: under(HOMES, "projects/*/memory", "agent-memory/*", "memory"),
      settings: {
        files: under(HOMES, "settings.json"),
        format: "json",
        folders: (data) => [tableAt(data).autoMemoryDirectory],
      },
      layout: claudeHomeMemory,
    },
    // Claude Code loads these in every project under the home folder.
    { folders: ["~"], ...globalInstructions(claudeInstructions, /^CLAUDE(?:\.local)?\.md$/) },
  ],
  inventoryOrder: 10,
  projectMemory,
});
