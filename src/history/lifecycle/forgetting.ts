import type { Derived } from "./derived.ts";
import type { Bystander, Erasure, FileChange } from "./erasure.ts";
import type { Search } from "./remains.ts";
import type { Unreached } from "./unreached.ts";

/** What `forget` did, or would do. schema/forget-report.schema.json describes each key. */
export interface Forgetting extends Search {
  readonly version: 1;
  readonly applied: boolean;
  readonly hasHistory: boolean;
  readonly notes: readonly {
    readonly path: string;
    readonly file: boolean;
    readonly quarantined: number;
    readonly entries: readonly number[];
  }[];
  readonly indexes: readonly {
    readonly path: string;
    readonly lines: FileChange["lines"];
    readonly recorded: boolean;
  }[];
  readonly redacted: Forgetting["indexes"];
  readonly otherEntries: readonly Bystander[];
  readonly caches: number;
  readonly derived: readonly Derived[];
  readonly unreached: readonly Unreached[];
  readonly export: string | null;
  readonly receipt: string | null;
}

/** Call it before the history moves on. */
export function outlineOf(
  erasure: Erasure,
): Pick<Forgetting, "hasHistory" | "notes" | "indexes" | "redacted" | "otherEntries"> {
  const history = erasure.stores.casebook?.history;
  const outline = ({ file, lines }: FileChange): Forgetting["indexes"][number] => ({
    path: file.path,
    lines,
    recorded: history !== undefined && file.wasRecorded(history),
  });
  return {
    hasHistory: history !== undefined,
    notes: erasure.targets.map(({ path, file, held, steps }) => ({
      path,
      file: file !== undefined,
      quarantined: held.length,
      entries: steps.map(({ entry }) => entry.seq),
    })),
    indexes: erasure.indexes.map(outline),
    redacted: erasure.redacted.map(outline),
    otherEntries: erasure.bystanders,
  };
}
