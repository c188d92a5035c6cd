import { ARCHIVE_FOLDERS, type Layout, roles } from "./define.ts";

export const serena: Layout = {
  name: "serena",
  find: (survey) => survey.at(/\/\.serena\/memories\/$/, "Serena keeps its memory there"),
  // Serena's stock note on maintenance is full of example references.
  role: roles([/^memory_maintenance\.md$/, "template"], ARCHIVE_FOLDERS),
  aboutRepository: true,
  links: { wikilinks: "none", prefix: "mem:" },
};
