import { valuesOfKey } from "../../base/data.ts";
import type { Role } from "../../notes/note.ts";
import { CHARACTERS, openclawAgent, START_UP } from "../context/openclaw/agent.ts";
import { defineHost, type Layout, type LoadLimit } from "../define.ts";
import { under } from "../home.ts";

const COMPANIONS = ["AGENTS.md", "USER.md", "MEMORY.md", "memory"];
const HOMES = ["~/.openclaw", "~/.openclaw-*", "$OPENCLAW_STATE_DIR"];
const SETTINGS = { file: "../openclaw.json", format: "json5", hostFolder: ".openclaw" } as const;
const LIMIT = {
  host: "OpenClaw",
  unit: "characters",
  loses: "middle",
  strips: "trailing space",
  keepsHead: (path) => (path === "AGENTS.md" ? 0.45 : 0.75),
} satisfies Partial<LoadLimit>;

function role(path: string): Role | undefined {
  // Its MEMORY.md is content, not an index.
  if (/^(?:MEMORY|USER|IDENTITY|TOOLS)\.md$/.test(path)) return "note";
  if (/^(?:AGENTS|SOUL|BOOTSTRAP|BOOT|HEARTBEAT)\.md$/.test(path)) return "instructions";
  if (path === "DREAMS.md") return "record";
  return /^memory\/(?!\.).+\.md$/i.test(path) ? "note" : undefined;
}

const openclaw: Layout = {
  name: "openclaw",
  find: (survey) => [
    ...survey.at(/\/\.openclaw\/workspace[^/]*\/$/, "it lies where OpenClaw keeps its workspace"),
    ...["SOUL.md", "IDENTITY.md"].flatMap((name) =>
      survey
        .holding(name)
        .filter(
          (root) =>
            (survey.has(root, "SOUL.md") && survey.has(root, "IDENTITY.md")) ||
            COMPANIONS.some((other) => survey.has(root, other)),
        )
        .map((root) => ({ root, why: `it has ${name} and other start-up files` })),
    ),
  ],
  role,
  mayBeEmpty: ["HEARTBEAT.md"],
  links: { wikilinks: "planned" },
  loads: [
    { ...LIMIT, id: "openclaw_user_characters", files: ["USER.md"], max: CHARACTERS.user },
    {
      ...LIMIT,
      id: "openclaw_file_characters",
      files: START_UP,
      max: CHARACTERS.file,
      setting: { key: "bootstrapMaxChars", ...SETTINGS },
    },
    {
      ...LIMIT,
      id: "openclaw_total_characters",
      files: START_UP,
      max: CHARACTERS.total,
      shared: "all",
      setting: { key: "bootstrapTotalMaxChars", ...SETTINGS },
    },
  ],
};

export default defineHost({
  rank: 20,
  layouts: [openclaw],
  agent: openclawAgent,
  home: [
    {
      folders: under(HOMES, "workspace*"),
      settings: {
        files: under(HOMES, "openclaw.json"),
        format: "json5",
        folders: (data) => valuesOfKey(data, "workspace"),
      },
      layout: openclaw,
      only: ["memory"],
    },
  ],
  inventoryOrder: 50,
});
