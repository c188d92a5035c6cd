import { ARCHIVE_FOLDERS, defineHost, type Layout, roles } from "../define.ts";

const serena: Layout = {
  name: "serena",
  find: (survey) => survey.at(/\/\.serena\/memories\/$/, "Serena keeps its memory there"),
  // Serena's stock note on maintenance is full of example references.
  role: roles([/^memory_maintenance\.md$/, "template"], ARCHIVE_FOLDERS),
  usualFolder: /(?:^|\/)\.serena(?:$|\/memories(?:$|\/))/,
  aboutRepository: true,
  links: { wikilinks: "none", prefix: "mem:" },
};

export default defineHost({
  rank: 40,
  layouts: [serena],
  home: [{ folders: ["~/.serena/memories"], layout: { ...serena, aboutRepository: false } }],
  inventoryOrder: 80,
});
