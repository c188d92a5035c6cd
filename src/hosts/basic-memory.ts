import { field } from "../notes/frontmatter/fields.ts";
import type { Note } from "../notes/note.ts";
import { ARCHIVE_FOLDERS, type Layout, roles, TEMPLATE_FOLDERS } from "./define.ts";

const OBSERVATION_OR_RELATION = /^[-*] (?:\[[^\]\n]{2,40}\] |[a-z_]{2,40} \[\[)/m;

const isOwn = (note: Note): boolean =>
  OBSERVATION_OR_RELATION.test(note.text) && field(note, "permalink") !== undefined;

export const basicMemory: Layout = {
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
  links: { wikilinks: "planned", names: ["title", "permalink"], looseNames: true },
};
