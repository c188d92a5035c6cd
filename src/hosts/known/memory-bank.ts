import { ARCHIVE_FOLDERS, defineHost, type Layout, roles, TEMPLATE_FOLDERS } from "../define.ts";

const CORE = ["projectbrief.md", "productContext.md", "systemPatterns.md", "techContext.md", "progress.md"];

/** The memory bank of Cline and Roo. */
const memoryBank: Layout = {
  name: "memory-bank",
  find: (survey) => [
    ...survey.at(/\/\.?memory[-_]bank\/$/, "it is a memory-bank folder").filter(({ root }) => !survey.isProject(root)),
    ...survey
      .holding("activeContext.md")
      .filter((root) => !survey.isProject(root) && CORE.some((name) => survey.has(root, name)))
      .map((root) => ({ root, why: "it has activeContext.md and other files of a memory bank" })),
  ],
  role: roles([/(?:^|\/)(?:decisionLog|changelog)\.md$/i, "record"], TEMPLATE_FOLDERS, ARCHIVE_FOLDERS),
  usualFolder: /(?:^|\/)\.?memory[-_]bank(?:$|\/)/,
  aboutRepository: true,
  links: { wikilinks: "none" },
};

export default defineHost({ rank: 50, layouts: [memoryBank] });
