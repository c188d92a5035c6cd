import { ARCHIVE_FOLDERS, type Layout, roles, TEMPLATE_FOLDERS } from "./define.ts";

const CORE = ["projectbrief.md", "productContext.md", "systemPatterns.md", "techContext.md", "progress.md"];

/** The memory bank of Cline and Roo. */
export const memoryBank: Layout = {
  name: "memory-bank",
  find: (survey) => [
    ...survey.at(/\/\.?memory[-_]bank\/$/, "it is a memory-bank folder").filter(({ root }) => !survey.isProject(root)),
    ...survey
      .holding("activeContext.md")
      .filter((root) => !survey.isProject(root) && CORE.some((name) => survey.has(root, name)))
      .map((root) => ({ root, why: "it has activeContext.md and other files of a memory bank" })),
  ],
  role: roles([/(?:^|\/)(?:decisionLog|changelog)\.md$/i, "record"], TEMPLATE_FOLDERS, ARCHIVE_FOLDERS),
  aboutRepository: true,
  links: { wikilinks: "none" },
};
