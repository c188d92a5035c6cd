import { nameOf } from "../../base/paths.ts";
import { defineHost, type Layout, type LoadLimit, roles } from "../define.ts";
import type { Detection, Survey } from "../survey.ts";

const SKILLS = [/^skills\//, undefined] as const;

function detections(survey: Survey): Detection[] {
  const holding = (marker: string): Detection[] =>
    survey.holding(marker).map((root) => ({ root, why: `it has ${marker}` }));
  return [
    ...survey.at(
      /\/\.letta\/(?:agents|lc-local-backend\/memfs)\/[^/]+\/memory\/$/,
      "it lies where Letta keeps an agent's memory",
    ),
    ...holding(".memfs.config.json"),
    ...holding("system/persona.md"),
    ...holding("persona.md").filter(({ root }) => survey.has(root, "MEMORY.md")),
  ];
}

function loads(alwaysLoaded: RegExp): LoadLimit[] {
  const limit = { host: "Letta", unit: "code points", loses: "nothing" } as const;
  const setting = (key: string) => ({ key, file: ".memfs.config.json", format: "json" }) as const;
  return [
    { ...limit, id: "letta_file_characters", files: /./, max: 20_000, setting: setting("maxFileCharacters") },
    {
      ...limit,
      id: "letta_loaded_characters",
      files: alwaysLoaded,
      max: 65_536,
      shared: "all",
      setting: setting("maxCoreMemoryCharacters"),
    },
  ];
}

const isIndex = (path: string): boolean => nameOf(path) === "MEMORY.md";

/** The second form, with a MEMORY.md in each folder. */
const lettaIndexed: Layout = {
  name: "letta",
  find: (survey) => detections(survey).filter(({ root }) => survey.has(root, "MEMORY.md")),
  role: roles(SKILLS, [/(?:^|\/)MEMORY\.md$/, "index"]),
  datedRecords: false,
  requiredFields: (path) => (isIndex(path) ? undefined : ["name", "description"]),
  forbidsFrontmatter: isIndex,
  needsIndexEntry: (path) => path.includes("/"),
  links: { wikilinks: "strict" },
  loads: loads(/^[^/]+$/),
};

/** The first form, which always loads `system/`. */
const lettaSystem: Layout = {
  name: "letta",
  find: detections,
  role: roles(SKILLS),
  datedRecords: false,
  requiredFields: (path) => (/^(?:system|reference)\//.test(path) ? ["description"] : undefined),
  links: { wikilinks: "strict", rootLinks: true },
  loads: loads(/^system\//),
};

export default defineHost({
  rank: 30,
  layouts: [lettaIndexed, lettaSystem],
  home: [
    {
      folders: ["~/.letta/agents/*/memory", "~/.letta/lc-local-backend/memfs/*/memory"],
      layout: lettaSystem,
      recognise: true,
    },
  ],
  inventoryOrder: 70,
});
