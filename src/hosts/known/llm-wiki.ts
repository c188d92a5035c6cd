import { folderOf, nameOf } from "../../base/paths.ts";
import { ARCHIVE_FOLDERS, defineHost, type Layout, roles, TEMPLATE_FOLDERS } from "../define.ts";
import type { Detection, Survey } from "../survey.ts";

const LOG_ENTRY = /^#{1,3} \[?\d{4}-\d\d-\d\d\]? +\S+ \|/m;
const GUIDE = /(?:^|\/)(?:README|LICENSE|CONTRIBUTING|CHANGELOG|SCHEMA|[A-Z-]*GUIDE|overview|dashboard|hot)\.md$/i;

function detect(survey: Survey, folder: string): Detection[] {
  const hasLog = survey.has(folder, "log.md");
  if (nameOf(folder) === "wiki" && (hasLog || survey.has(folderOf(folder), "raw"))) {
    const parent = folderOf(folder);
    return [
      {
        root: survey.isProject(parent) && !survey.has(parent, "raw") ? folder : parent,
        why: "it has wiki/index.md, with a log or raw/",
      },
    ];
  }
  if (survey.has(folder, "raw") && (hasLog || survey.has(folder, "wiki")))
    return [{ root: folder, why: "it has index.md and raw/" }];
  const named = folder === "" && survey.location.endsWith("/wiki/");
  return hasLog && (named || LOG_ENTRY.test(survey.text(folder, "log.md")))
    ? [{ root: folder, why: "it has index.md and a wiki's log.md" }]
    : [];
}

const COMMON = {
  name: "llm-wiki",
  role: roles(
    [/^raw\//, "source"],
    [/^(?:wiki\/)?log\.md$/, "record"],
    [/(?:^|\/)_?index\.md$/, "index"],
    TEMPLATE_FOLDERS,
    ARCHIVE_FOLDERS,
  ),
  links: {
    wikilinks: "strict",
    linksAhead: true,
    names: ["title"],
    looseNames: true,
    markdownByName: true,
    rootLinks: true,
  },
  weights: { conflicting_facts: "off" },
} satisfies Partial<Layout>;

const detections = (survey: Survey): Detection[] =>
  survey.holding("index.md").flatMap((folder) => detect(survey, folder));

/** Pages under `wiki/`. What else lies beside that folder is no page. */
const nestedWiki: Layout = {
  ...COMMON,
  find: (survey) => detections(survey).filter(({ root }) => survey.has(root, "wiki")),
  role: (path) => (/^(?:(?:wiki|raw)\/|(?:index|log)\.md$)/.test(path) ? COMMON.role(path) : undefined),
  needsIndexEntry: (path) => !GUIDE.test(path),
};

const flatWiki: Layout = { ...COMMON, find: detections, needsIndexEntry: (path) => !GUIDE.test(path) };

export default defineHost({ rank: 100, layouts: [nestedWiki, flatWiki] });
