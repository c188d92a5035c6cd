import { defineHost, type Layout, type LoadLimit } from "../define.ts";
import { under } from "../home.ts";

const FILES = ["MEMORY.md", "USER.md"];
const SETTINGS = { file: "../config.yaml", format: "yaml", hostFolder: ".hermes" } as const;
const LIMIT = {
  host: "Hermes",
  unit: "code points",
  loses: "nothing",
  strips: "outer space",
} satisfies Partial<LoadLimit>;

const hermes: Layout = {
  name: "hermes",
  find: (survey) => [
    ...survey.at(/\/\.hermes\/(?:profiles\/[^/]+\/)?memories\/$/, "it lies where Hermes keeps its memory"),
    ...FILES.flatMap((name) =>
      survey
        .holding(name)
        .filter((root) => survey.text(root, name).includes("\n§\n"))
        .map((root) => ({ root, why: `its ${name} has entries divided by §` })),
    ),
  ],
  role: (path) => (FILES.includes(path) ? "note" : undefined),
  links: { wikilinks: "none" },
  loads: [
    {
      ...LIMIT,
      id: "hermes_memory_characters",
      files: ["MEMORY.md"],
      max: 2_200,
      setting: { key: "memory_char_limit", ...SETTINGS },
    },
    {
      ...LIMIT,
      id: "hermes_user_characters",
      files: ["USER.md"],
      max: 1_375,
      setting: { key: "user_char_limit", ...SETTINGS },
    },
  ],
};

export default defineHost({
  rank: 10,
  layouts: [hermes],
  home: [{ folders: under(["~/.hermes", "$HERMES_HOME"], "memories", "profiles/*/memories"), layout: hermes }],
  inventoryOrder: 60,
});
