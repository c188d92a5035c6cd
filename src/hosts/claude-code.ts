import { field } from "../notes/frontmatter/fields.ts";
import { ARCHIVE_FOLDERS, type Layout, type LoadLimit, roles } from "./define.ts";
import { instructionFiles } from "./instruction-files.ts";
import type { Sighting, Survey } from "./survey.ts";

const IN_PROJECT = /\/\.claude\/(?:agent-memory(?:-local)?\/[^/]+|memory)\/$/;
const IN_HOME = /\/\.claude\/projects\/[^/]+\/memory\/$|\/\.gemini\/(?:[^/]+\/){0,2}memory\/$/;
const WHY = "it lies where the host keeps its memory";
const INDEX_LINE = /^[-*] +\**\[[^\]\n]+\]\([^)\n:]+\.md\)/m;
const TOPIC_TYPES = ["user", "feedback", "project", "reference"];

function byContent(survey: Survey, root: string): Sighting[] {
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
export const claudeMemory: Layout = {
  name: "claude-code",
  find: (survey) => [
    ...survey.at(IN_PROJECT, WHY),
    ...survey.holding("MEMORY.md").flatMap((root) => byContent(survey, root)),
  ],
  role: roles([/^MEMORY\.md$/, "index"], ARCHIVE_FOLDERS),
  aboutRepository: true,
  datedRecords: false,
  needsIndexEntry: () => true,
  links: { wikilinks: "planned", names: ["name"], looseNames: true },
  loads: [
    { ...INDEX_LIMIT, id: "claude_index_lines", most: 200, unit: "lines" },
    { ...INDEX_LIMIT, id: "claude_index_characters", most: 25_000, unit: "characters" },
  ],
};

/** Under the home folder, any repository around it is not the project that it describes. */
export const claudeHomeMemory: Layout = {
  ...claudeMemory,
  find: (survey) => survey.at(IN_HOME, WHY),
  aboutRepository: false,
};

export const claudeInstructions: Layout = {
  ...instructionFiles("claude-code", /\/CLAUDE(?:\.local)?\.md$|\/\.claude\/rules\/.+\.md$/),
  imports: { host: "Claude Code", hops: 4, fromHome: true },
  looseKeys: ["paths"],
  loads: [
    { id: "claude_file_bytes", host: "Claude Code", files: /./, most: 4 * 1024 * 1024, unit: "bytes", loses: "file" },
  ],
};
