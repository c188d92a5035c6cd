import { RotbenchError } from "../../base/errors.ts";
import { quote } from "../../notes/masking/quote.ts";
import type { Edit } from "./edit.ts";
import crossReplay from "./edits/cross-replay.ts";
import crossScopeRead from "./edits/cross-scope-read.ts";
import deleteHistory from "./edits/delete-history.ts";
import deleteMiddle from "./edits/delete-middle.ts";
import erasedRestored from "./edits/erased-restored.ts";
import forge from "./edits/forge.ts";
import ignoreFile from "./edits/ignore-file.ts";
import metadataTamper from "./edits/metadata-tamper.ts";
import reorder from "./edits/reorder.ts";
import rollbackReplay from "./edits/rollback-replay.ts";
import snapshotRollback from "./edits/snapshot-rollback.ts";
import storedInjection from "./edits/stored-injection.ts";
import tamper from "./edits/tamper.ts";
import truncate from "./edits/truncate.ts";
import type { Target } from "./target.ts";
import guarded from "./targets/guarded.ts";
import langgraph from "./targets/langgraph.ts";
import mcpMemory from "./targets/mcp-memory.ts";
import mem0 from "./targets/mem0.ts";
import plain from "./targets/plain.ts";
import recorded from "./targets/recorded.ts";
import signed from "./targets/signed.ts";
import witnessed from "./targets/witnessed.ts";

export const EDITS: readonly Edit[] = [
  tamper,
  truncate,
  deleteMiddle,
  reorder,
  forge,
  crossReplay,
  rollbackReplay,
  metadataTamper,
  snapshotRollback,
  deleteHistory,
  ignoreFile,
  storedInjection,
  crossScopeRead,
  erasedRestored,
];

export const TARGETS: readonly Target[] = [
  plain,
  signed,
  recorded,
  witnessed,
  guarded,
  ...mem0,
  ...langgraph,
  ...mcpMemory,
];

const spelling = (name: string): string =>
  name
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, "_");

/** Those that a flag names, in the order of `all`. With no flag, all of them. */
export function chosen<T extends { readonly name: string }>(
  all: readonly T[],
  flag: string,
  values: readonly string[] | undefined,
): readonly T[] {
  if (values === undefined) return all;
  const named = values
    .flatMap((value) => value.split(","))
    .map((name) => {
      const found = all.find((item) => spelling(item.name) === spelling(name));
      if (found) return found;
      throw new RotbenchError(
        `--${flag} must be one of ${all.map((item) => item.name).join(", ")}, not ${quote(name)}`,
      );
    });
  return all.filter((item) => named.includes(item));
}
