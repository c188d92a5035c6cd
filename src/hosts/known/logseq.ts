import { defineHost, type Layout, NOTEBOOK_WEIGHTS, roles } from "../define.ts";

const logseq: Layout = {
  name: "logseq",
  find: (survey) => survey.marked("logseq/config.edn"),
  role: roles([/^logseq\/|\/logseq\/(?:bak|version-files)\//, undefined], [/^journals\//, "record"]),
  // A link creates its page, file or not, and Logseq leaves a blank file for a page that was only visited.
  links: { wikilinks: "none", graph: true },
  weights: { ...NOTEBOOK_WEIGHTS, empty_note: "off" },
};

export default defineHost({ rank: 70, layouts: [logseq] });
