import type { Layout } from "./define.ts";
import { Survey } from "./survey.ts";

/** A layout for the standing orders that a host finds by name, anywhere in a project. `pattern` sees a leading "/". */
export function instructionFiles(name: string, pattern: RegExp): Layout {
  const isOwn = (path: string): boolean => pattern.test(`/${path}`) && !Survey.isForeign(path);
  return {
    name,
    find(survey) {
      // The audited folder may itself be `.claude` or `.cursor/rules`.
      const inside = /\/(\.[a-z]+\/(?:(?:rules|instructions)\/.*)?)$/.exec(survey.location)?.[1] ?? "";
      const [first] = survey.folder.files
        .filter((file) => isOwn(inside + file))
        .sort((a, b) => a.split("/").length - b.split("/").length);
      const root = inside.replace(/[^/]+/g, "..").slice(0, -1);
      return first === undefined ? [] : [{ root, why: `it has ${first}` }];
    },
    role: (path) => (isOwn(path) ? "instructions" : undefined),
    scattered: true,
    aboutRepository: true,
    datedRecords: false,
    links: { wikilinks: "none" },
  };
}
