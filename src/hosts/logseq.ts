import { type Layout, roles } from "./define.ts";

export const logseq: Layout = {
  name: "logseq",
  find: (survey) => survey.marked("logseq/config.edn"),
  role: roles([/^logseq\//, undefined], [/^journals\//, "record"]),
  // A link creates its page, file or not, and Logseq leaves a blank file for a page that was only visited.
  links: { wikilinks: "none" },
  weights: { empty_note: "off" },
};
