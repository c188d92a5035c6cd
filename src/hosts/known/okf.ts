import { folderOf, joinPath } from "../../base/paths.ts";
import { field } from "../../notes/frontmatter/fields.ts";
import { defineHost, type Layout, roles, TEMPLATE_FOLDERS } from "../define.ts";
import type { Detection, Survey } from "../survey.ts";

const NOT_A_CONCEPT = /(?:^|\/)(?:\.|(?:index|log|README)\.md$)/;
const INDEX_LINE = /^\* +\[[^\]\n]+\]\([^)\n]+\)/m;

function detect(survey: Survey, root: string): Detection[] {
  if (field(survey.note(joinPath(root, "index.md")), "okf_version"))
    return [{ root, why: "its index.md has okf_version" }];
  // The index of a subfolder is no bundle's root, and an LLM wiki may type its pages too.
  if ((root !== "" && survey.has(folderOf(root), "index.md")) || survey.has(root, "raw")) return [];
  if (!INDEX_LINE.test(survey.text(root, "index.md").replace(survey.has(root, "log.md") ? /$^/ : /^- /gm, "* ")))
    return [];
  const typed = survey.share(root, (note) => field(note, "type") !== undefined, NOT_A_CONCEPT);
  return typed >= 0.5 && (root === "" || typed >= 0.8)
    ? [{ root, why: "it has index.md, and its notes have a type" }]
    : [];
}

const role = roles(
  [/(?:^|\/)index\.md$/, "index"],
  [/(?:^|\/)log\.md$|^logs\//, "record"],
  [/^raw\//, "source"],
  TEMPLATE_FOLDERS,
  [/^README\.md$/, undefined],
);

/** The Open Knowledge Format. It forbids rejecting a bundle over a broken link. */
const okf: Layout = {
  name: "okf",
  find: (survey) => survey.holding("index.md").flatMap((root) => detect(survey, root)),
  role,
  // The format asks a type of every file, but owners keep sources, templates and a guide beside their concepts.
  requiredFields: (path) => (role(path) === "note" && !/^[A-Z_-]+\.md$/.test(path) ? ["type"] : undefined),
  statuses: ["draft", "stable", "deprecated"],
  statusesIn: { file: "index.md", key: "okf_version", versions: /^v?(?:0\.(?:[2-9]|[1-9]\d)|[1-9])/ },
  links: { wikilinks: "none", rootLinks: true },
  // The format's own sample keeps a deprecated note in its index.
  weights: { dead_index_entry: "warn", required_field: "fail", "superseded_live/indexed": "off" },
};

export default defineHost({ rank: 90, layouts: [okf] });
