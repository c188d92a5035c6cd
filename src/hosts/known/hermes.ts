import { joinPath } from "../../base/paths.ts";
import { hermesAgent } from "../context/hermes.ts";
import { defineHost, instructionFiles, type Layout, type LoadLimit } from "../define.ts";
import { under } from "../home.ts";
import type { Survey } from "../survey.ts";

const HOMES = ["~/.hermes", "$HERMES_HOME"];
const FILES = ["MEMORY.md", "USER.md"];
const SETTINGS = { file: "../config.yaml", format: "yaml", hostFolder: ".hermes" } as const;
const LIMIT = {
  host: "Hermes",
  unit: "code points",
  loses: "nothing",
  strips: "outer space",
} satisfies Partial<LoadLimit>;

/** The host's home under any name, as in a backup. OpenClaw has a SOUL.md too, but keeps MEMORY.md beside it. */
function homes(survey: Survey): string[] {
  const isHome = (root: string): boolean =>
    /^memory:/m.test(survey.text(root, "config.yaml")) ||
    (survey.has(root, "SOUL.md") && !["IDENTITY.md", ...FILES].some((name) => survey.has(root, name)));
  return [...new Set(FILES.flatMap((name) => survey.holding(`memories/${name}`)))].filter(isHome);
}

const soul: Layout = {
  name: "hermes",
  find: (survey) => [
    ...survey
      .at(/\/\.hermes\/(?:profiles\/[^/]+\/)?$/, "it is the home of Hermes")
      .filter(({ root }) => !root.startsWith("..") && survey.has(root, "SOUL.md")),
    ...homes(survey).map((root) => ({ root, why: "it has memories/ and the host's own files" })),
  ],
  role: (path) => (path === "SOUL.md" ? "instructions" : undefined),
  mayBeEmpty: ["SOUL.md"],
  links: { wikilinks: "none" },
};

const hermes: Layout = {
  name: "hermes",
  find: (survey) => [
    ...survey.at(/\/\.hermes\/(?:profiles\/[^/]+\/)?memories\/$/, "it lies where Hermes keeps its memory"),
    ...homes(survey).map((root) => ({ root: joinPath(root, "memories"), why: "it lies in a home of Hermes" })),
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
  layouts: [soul, hermes, instructionFiles("agents-md", /\/(?:\.hermes|HERMES)\.md$/)],
  agent: hermesAgent,
  home: [
    { folders: under(HOMES, "memories", "profiles/*/memories"), layout: hermes },
    { folders: [...HOMES, ...under(HOMES, "profiles/*")], layout: soul, only: [] },
  ],
  inventoryOrder: 60,
});
