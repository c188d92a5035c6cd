import { groupBy } from "../../base/group.ts";
import { count, number } from "../../base/numbers.ts";
import { LAYOUT_NAMES, readLayoutName } from "../../hosts/names.ts";
import { defineCommand } from "../support/command.ts";
import { ONLY_FLAG, oneFolder, TODAY_FLAG, VAULT_ARGUMENT, valueFlag } from "../support/options.ts";
import { complain, print, tell, wantsColour } from "../support/output.ts";
import type { FixResult } from "./run.ts";

const RENEW = {
  signature: "the signature does not cover repairs; review the vault, then sign it again with `rotbench sign`",
  history: "the history does not cover repairs; review the vault, then record it again with `rotbench record`",
} as const;

function summary({ repairs, left, failures, outdates }: FixResult, applied: boolean): string[] {
  const done = applied || repairs.length === 0;
  const rest = `${count(left, "finding")} ${done ? (left === 1 ? "is" : "are") : "would be"} left for a person`;
  const remaining = left > 0 ? [`${rest}; see \`rotbench audit\``] : [];
  if (repairs.length === 0) return [failures.length > 0 ? "nothing else to repair" : "nothing to repair", ...remaining];
  const byCheck = [...groupBy(repairs, ({ check }) => check)].map(
    ([check, { length }]) => `${number(length)} ${check}`,
  );
  const files = count(new Set(repairs.map(({ file }) => file)).size, "file");
  return [
    `${applied ? "made" : "would make"} ${count(repairs.length, "repair")} in ${files}: ${byCheck.join(", ")}`,
    ...remaining,
    ...(outdates ? [RENEW[outdates]] : []),
    ...(applied ? [] : ["nothing was written; --apply writes these changes"]),
  ];
}

/** CI would take a line of context that opens with `::` for a command. Removed and added again, it still applies. */
function withSafeContext(patch: string): string {
  return patch.replace(/^ ([^\S\n]*::[^\n]*\n(?:\\.*\n)?)/gm, "-$1+$1");
}

async function coloured(patch: string): Promise<string> {
  const { cyan, green, red } = (await import("../../report/style.ts")).styleFor(true);
  return patch.replace(/^[-+@].*/gm, (line) =>
    (line.startsWith("@") ? cyan : line.startsWith("+") ? green : red)(line),
  );
}

export default defineCommand({
  usage: "fix [dir]",
  describe: "Show the repairs that have proof; --apply makes them",
  positionals: { dir: VAULT_ARGUMENT },
  options: {
    apply: { type: "boolean", describe: "Write the repairs" },
    layout: valueFlag("layout", `Read the folder as one of: ${LAYOUT_NAMES.join(", ")}`, readLayoutName),
    repo: valueFlag("repo", "Look for moved files in this repository (default: the one around the notes)"),
    config: valueFlag("config", "The configuration file (default: .rotbench/config.yaml in the folder)"),
    since: valueFlag("since", "Repair only what the change since this git ref broke or brought in"),
    only: ONLY_FLAG,
    today: TODAY_FLAG,
  },
  examples: { fix: "Show the repairs as a diff, and write nothing", "fix --apply ~/notes": "Make them" },
  epilogue: "Exit 0: shown, or written. Exit 2: a file could not be written, or could not do the job.",
  async run(argv) {
    const { fixMemory } = await import("./run.ts");
    const applied = argv.apply ?? false;
    const result = fixMemory(oneFolder(argv), argv);
    const patch = withSafeContext(result.patch);
    await print(wantsColour() ? await coloured(patch) : patch);
    for (const failure of result.failures) applied ? complain(failure) : tell(failure.message);
    if (argv.only) tell(`only ${argv.only.join(", ")}: the findings of other checks are left as they are`);
    const { suggestionLines } = await import("./suggestions.ts");
    for (const line of suggestionLines(result.suggestions)) tell(line);
    for (const line of summary(result, applied)) tell(line);
  },
});
