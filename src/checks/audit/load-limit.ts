import { groupBy } from "../../base/group.ts";
import { number } from "../../base/numbers.ts";
import { lineEnd } from "../../base/span.ts";
import { isLimited, type Overflow, overflows } from "../../vault/load-budget.ts";
import { auditCheck } from "../define.ts";

const CONSEQUENCES = {
  tail: "all from here on is never loaded",
  middle: "its middle is cut out, from about here",
  file: "the whole file is skipped",
  nothing: "it still loads, but new entries are refused",
  unknown: "the rest may not be loaded",
} as const;

function detailOf({ limit, max, size, spent }: Overflow): string {
  const others = spent > 0 ? `, of which earlier files take ${number(spent)}` : "";
  return `the file has ${number(size)} ${limit.unit}, and ${limit.host} allows ${number(max)}${others}: ${CONSEQUENCES[limit.loses]}`;
}

const tips = (length: number): string => Array.from({ length }, (_, i) => `- Tip ${i + 1}\n`).join("");

export default auditCheck({
  id: "load_limit",
  summary: "A file is longer than its host loads.",
  why: "What lies past the limit never reaches the agent, and in an index that is the newest part. It is a warning where the host drops nothing, or where that is not known.",
  help: "shorten the file, and move the detail to notes that are read on demand",
  example: {
    layout: "claude-code",
    rotten: { "MEMORY.md": tips(201) },
    mended: { "MEMORY.md": "- [Tips](tips.md) — all 201\n", "tips.md": tips(201) },
  },
  rank: 600,
  level: "fail",
  kinds: { nothing: "warn", unknown: "warn" },
  newBy: "count",
  notApplicable: "the host has no limit on these files",
  appliesTo(note, vault) {
    const { store, path } = vault.member(note);
    return store.layout.loads?.some((limit) => isLimited(limit, path)) ?? false;
  },
  *checkVault(vault, notes) {
    for (const [store, group] of groupBy(notes, (note) => vault.member(note).store)) {
      for (const overflow of overflows(store, group, vault)) {
        const { note, limit, offset } = overflow;
        const { text } = note;
        yield {
          note,
          at: { start: offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1, end: lineEnd(text, offset) },
          kind: limit.loses,
          identity: limit.id,
          detail: detailOf(overflow),
          ...(limit.setting && {
            help: `shorten the file; or, if you have raised ${limit.setting.key}, set limits.${limit.id} in .rotbench/config.yaml`,
          }),
        };
      }
    }
  },
});
