// Finds in a host's request what it gave the model of a generated project.
import path from "node:path";
import { markersIn } from "./generate/project.js";

/** Claude Code's notice of a cut quotes the start of the first line that it left out. */
const QUOTE_OF_CUT = /were cut off, starting at line \d+ \(.*?\)\./g;
/** Copilot lists a scoped rule by its path, in a table. */
const RULE_IN_TABLE = /\| '([^']+)' \|/;

/** The `{path, label}` of each marker that arrived, in one order whatever the order of the request's keys. */
export function arrivals({ system, systemInstruction, instructions, messages, contents, input, tools }, project) {
  const text = JSON.stringify([system, systemInstruction, instructions, messages, contents, input, tools]);
  return text
    .replace(QUOTE_OF_CUT, "")
    .split(RULE_IN_TABLE)
    .flatMap((part, index) => {
      if (index % 2 === 0) return markersIn(part, project);
      const rule = [...project.files.keys()].find((file) => path.basename(file) === path.basename(part));
      return rule ? { path: rule, label: "name" } : [];
    });
}
