import { field, STANDARD_STATUSES } from "../../notes/frontmatter/fields.ts";
import { defineHost, type Layout, roles } from "../define.ts";
import type { Detection, Survey } from "../survey.ts";

const NOT_SCORED = /(?:^|\/)(?:\.|raw\/|archive\/|(?:MEMORY|Dashboard)\.md$)|^Meta\/Templates\//;

function detect(survey: Survey, root: string, marker: string): Detection[] {
  // Any vault can be signed, so `.hsm` alone proves nothing.
  const named = survey.share(root, (note) => field(note, "name") !== undefined, NOT_SCORED);
  return named >= 0.5 && !survey.isProject(root) ? [{ root, why: `it has ${marker}, and its notes have a name` }] : [];
}

/** The standard's own layout. Unlike `verify`, `audit` also reads its index, sources and archive. */
const rotbench: Layout = {
  name: "rotbench",
  find(survey) {
    const marked = ["distilled", ".hsm", ".hsmignore"].flatMap((marker) =>
      survey.holding(marker).flatMap((root) => detect(survey, root, marker)),
    );
    if (marked.length > 0 || survey.has("", ".obsidian") || survey.isProject("")) return marked;
    const alike = survey.share(
      "",
      (note) => ["name", "status", "updated"].every((key) => field(note, key)),
      NOT_SCORED,
    );
    return alike >= 0.8 ? [{ root: "", why: "its notes have a name, a status and an updated date" }] : [];
  },
  role: roles(
    [/(?:^|\/)raw\//, "source"],
    [/(?:^|\/)archive\//, "record"],
    [/^Meta\/Templates\//, "template"],
    [/(?:^|\/)(?:MEMORY|Dashboard)\.md$/, "index"],
  ),
  requiredFields: (path) => (NOT_SCORED.test(path) ? undefined : ["name"]),
  statuses: [...STANDARD_STATUSES, "archived", "deprecated", "superseded"],
  links: { wikilinks: "strict", markdownByName: true, rootLinks: true },
  weights: { stale_body: "warn", updated_ahead: "warn" },
};

export default defineHost({ rank: 120, layouts: [rotbench] });
