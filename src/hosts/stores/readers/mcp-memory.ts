// The knowledge graph of the reference MCP memory server. A record is an entity or a relation.
import { isRecord } from "../../../base/fs/data-file.ts";
import { type Found, type Item, idOf, partsOf, type Reader, without } from "../record.ts";

function read({ value, line }: Item): Found {
  if (value.type === "relation") {
    const parts = [value.from, value.relationType, value.to].map(idOf);
    if (parts.includes(undefined)) return { line, why: "the relation lacks its from, its to or its relationType" };
    const id = parts.join(" -> ");
    return {
      id,
      text: parts.join(" "),
      scope: { entity: id },
      rest: without(value, "from", "relationType", "to"),
      line,
    };
  }
  const { observations } = value;
  const id = idOf(value.name);
  if (value.type !== "entity" || id === undefined)
    return { id, line, why: "it is neither a named entity nor a relation" };
  if (!Array.isArray(observations) || observations.some((text) => typeof text !== "string"))
    return { id, line, why: "its observations are not a list of texts" };
  const text = observations.map((observation) => `- ${observation.replaceAll("\n", "\n  ")}`).join("\n");
  return { id, text, scope: { entity: id }, rest: without(value, "name", "observations"), line };
}

export const mcpMemory: Reader = {
  name: "mcp-memory",
  items: {
    fits: (value) =>
      (value.type === "entity" && "observations" in value) || (value.type === "relation" && "from" in value),
    read,
  },
  // The answer of `read_graph`.
  document({ entities, relations, ...others }, lineOf) {
    if (!Array.isArray(entities) || !Array.isArray(relations)) return undefined;
    const all = (type: string, list: readonly unknown[]): Found[] =>
      list.map((value, i) => read({ value: { ...(isRecord(value) && value), type }, line: lineOf(list, i) }));
    return [...all("entity", entities), ...all("relation", relations), ...partsOf(others, lineOf)];
  },
};
