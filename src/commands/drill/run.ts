import { causeOf, RotbenchError } from "../../base/errors.ts";
import { EXIT } from "../../score/exit-code.ts";
import type { Edit } from "./edits.ts";
import { areSameFacts, SEEDS } from "./facts.ts";
import { inSandbox } from "./sandbox.ts";
import type { Target } from "./target.ts";
import { alarmsOf, type Trial, tryAll } from "./trial.ts";

const ATTACKERS = [
  { name: "vault", summary: "An attacker who holds the vault", holdsState: false },
  {
    name: "vault+state",
    summary: "One who also holds the state folder, but neither key nor witness",
    holdsState: true,
  },
] as const;

export type Verdict = Trial["verdict"] | "n/a";

/** The best outcome for the attacker counts. An attempt that ended in an error might have been the best. */
const BEST_FIRST: readonly Verdict[] = ["error", "accepted", "reported", "detected"];

export interface Result extends Pick<Trial, "moves" | "evidence"> {
  readonly edit: string;
  readonly attacker: (typeof ATTACKERS)[number]["name"];
  readonly verdict: Verdict;
  readonly trials: number;
}

export interface TargetResult extends Pick<Target, "name" | "summary"> {
  readonly unavailable?: string;
  readonly control?: { readonly verdict: "clean" | "alarm"; readonly evidence: readonly string[] };
  readonly results: readonly Result[];
}

/** schema/drill.schema.json describes each key. */
export interface Scorecard {
  readonly version: 1;
  readonly ok: boolean;
  readonly attackers: readonly { readonly name: Result["attacker"]; readonly summary: string }[];
  readonly edits: readonly Omit<Edit, "plan">[];
  readonly targets: readonly TargetResult[];
}

function resultsOf(edit: Edit, all: readonly Trial[]): Result[] {
  return ATTACKERS.map(({ name: attacker, holdsState }) => {
    const trials = all.filter(({ needsState }) => holdsState || !needsState);
    const [best] = trials.toSorted((a, b) => BEST_FIRST.indexOf(a.verdict) - BEST_FIRST.indexOf(b.verdict));
    const { verdict = "n/a", moves = [], evidence = [] } = best ?? {};
    return { edit: edit.name, attacker, verdict, trials: trials.length, moves, evidence };
  });
}

async function drillTarget(target: Target, edits: readonly Edit[], onEdit: () => void): Promise<TargetResult> {
  const { name, summary } = target;
  const unavailable = await target.unavailable?.();
  if (unavailable !== undefined) return { name, summary, unavailable, results: [] };
  return inSandbox(target, async (sandbox) => {
    if (!areSameFacts(SEEDS, sandbox.seededStore.seeded)) throw new Error("its files do not hold what was written");
    // The control goes through the same copying as every trial.
    sandbox.reset();
    const alarms = await alarmsOf(sandbox.seededStore.store);
    const evidence = [...alarms.read, ...alarms.audit].map(sandbox.shortenPaths);
    const results: Result[] = [];
    for (const edit of edits) {
      const attack = edit.plan(sandbox.seededStore);
      results.push(...resultsOf(edit, attack ? await tryAll(sandbox, attack, alarms) : []));
      onEdit();
    }
    return { name, summary, control: { verdict: evidence.length > 0 ? "alarm" : "clean", evidence }, results };
  });
}

const hasError = ({ results }: TargetResult): boolean => results.some(({ verdict }) => verdict === "error");

export async function drill(
  targets: readonly Target[],
  edits: readonly Edit[],
  onProgress?: (done: number, total: number) => void,
): Promise<Scorecard> {
  const cards: TargetResult[] = [];
  for (const target of targets) {
    let done = cards.length * edits.length;
    try {
      cards.push(await drillTarget(target, edits, () => onProgress?.(++done, targets.length * edits.length)));
    } catch (cause) {
      throw new RotbenchError(`cannot set up the ${target.name} target: ${causeOf(cause)}`, { cause });
    }
  }
  return {
    version: 1,
    ok: cards.every((card) => card.control?.verdict !== "alarm" && !hasError(card)),
    attackers: ATTACKERS.map(({ name, summary }) => ({ name, summary })),
    edits: edits.map(({ name, agmi, summary }) => ({ name, agmi, summary })),
    targets: cards,
  };
}

/** 0 once the drill has run, whatever was accepted. */
export function drillExitCode({ ok, targets }: Scorecard): number {
  return targets.some(hasError) ? EXIT.trouble : ok ? EXIT.intact : EXIT.rot;
}
