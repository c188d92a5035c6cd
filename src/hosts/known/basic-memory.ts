import { field } from "../../notes/frontmatter/fields.ts";
import type { Note } from "../../notes/note.ts";
import { ARCHIVE_FOLDERS, defineHost, type Layout, roles, TEMPLATE_FOLDERS } from "../define.ts";
import { pathsIn, under } from "../home.ts";

const SETTINGS_FOLDERS = ["~/.basic-memory", "$XDG_CONFIG_HOME/basic-memory", "$BASIC_MEMORY_CONFIG_DIR"];
const OBSERVATION_OR_RELATION = /^[-*] (?:\[[^\]\n]{2,40}\] |[a-z_]{2,40} \[\[)/m;

const isOwn = (note: Note): boolean =>
  OBSERVATION_OR_RELATION.test(note.text) && field(note, "permalink") !== undefined;

const basicMemory: Layout = {
  name: "basic-memory",
  find: (survey) => [
    ...survey
      .at(/\/basic-memory\/$/, "it is a basic-memory folder")
      .filter(({ root }) => !root.startsWith("..") && !survey.isProject(root)),
    ...(!survey.isProject("") && survey.share("", isOwn) >= 0.25
      ? [{ root: "", why: "its notes have a permalink, and observations or relations" }]
      : []),
  ],
  role: roles(TEMPLATE_FOLDERS, ARCHIVE_FOLDERS),
  unique: [
    { key: "permalink", within: "store" },
    { key: "title", within: "folder" },
  ],
  links: { wikilinks: "planned", names: ["title", "permalink"], looseNames: true },
};

export default defineHost({
  rank: 110,
  layouts: [basicMemory],
  home: [
    {
      folders: ["~/basic-memory", "$BASIC_MEMORY_HOME"],
      settings: {
        files: under(SETTINGS_FOLDERS, "config.json"),
        format: "json",
        folders: (data) => pathsIn(data, "projects"),
      },
      layout: basicMemory,
    },
  ],
  inventoryOrder: 90,
});
