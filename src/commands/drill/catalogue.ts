import { RotbenchError } from "../../base/errors.ts";
import { quote } from "../../notes/masking/quote.ts";
import type { Target } from "./target.ts";
import { GIT_TARGETS } from "./targets/git.ts";
import { LANGGRAPH_TARGETS } from "./targets/langgraph.ts";
import { MCP_MEMORY_TARGETS } from "./targets/mcp-memory.ts";
import { MEM0_TARGETS } from "./targets/mem0.ts";
import { VAULT_TARGETS } from "./targets/vaults.ts";

export const TARGETS: readonly Target[] = [
  ...VAULT_TARGETS,
  ...GIT_TARGETS,
  ...MEM0_TARGETS,
  ...LANGGRAPH_TARGETS,
  ...MCP_MEMORY_TARGETS,
];

const normalise = (name: string): string =>
  name
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, "_");

/** The targets or edits that a flag names, in the order of `all`. With no flag, all of them. */
export function selectByName<T extends { readonly name: string }>(
  all: readonly T[],
  flag: string,
  values: readonly string[] | undefined,
): readonly T[] {
  if (values === undefined) return all;
  const named = values
    .flatMap((value) => value.split(","))
    .map((name) => {
      const found = all.find((item) => normalise(item.name) === normalise(name));
      if (found) return found;
      throw new RotbenchError(
        `--${flag} must be one of ${all.map((item) => item.name).join(", ")}, not ${quote(name)}`,
      );
    });
  return all.filter((item) => named.includes(item));
}
