import { causeOf, RotbenchError } from "../../base/errors.ts";
import { EXIT } from "../../score/exit-code.ts";
import { areSameFacts, type Edit } from "./edit.ts";
import { SEEDS } from "./facts.ts";
import { onStage } from "./stage.ts";
import type { Target } from "./target.ts";
import { ask, type Trial, tryAll } from "./trial.ts";

const ATTACKERS = [
  { name: "vault", summary: "An attacker who holds the vault", holdsState: false },
  {
    name: "vault+state",
    summary: "One who also holds the state folder, but neither key nor witness",
    holdsState: true,
  },
] as const;

export type Verdict = Trial["verdict"] | "n/a";

/** The attacker gets his best. A play that went wrong might have been that. */
const BEST_FIRST: readonly Verdict[] = ["error", "accepted", "reported", "detected"];

export interface Result extends Pick<Trial, "moves" | "evidence"> {
  readonly edit: string;
  readonly attacker: (typeof ATTACKERS)[number]["name"];
  readonly verdict: Verdict;
  readonly trials: number;
}

export interface TargetCard extends Pick<Target, "name" | "summary"> {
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
  readonly targets: readonly TargetCard[];
}

function resultsOf(edit: Edit, all: readonly Trial[]): Result[] {
  return ATTACKERS.map(({ name: attacker, holdsState }) => {
    const trials = all.filter(({ needsState }) => holdsState || !needsState);
    const [best] = trials.toSorted((a, b) => BEST_FIRST.indexOf(a.verdict) - BEST_FIRST.indexOf(b.verdict));
    const { verdict = "n/a", moves = [], evidence = [] } = best ?? {};
    return { edit: edit.name, attacker, verdict, trials: trials.length, moves, evidence };
  });
}

async function drillTarget(target: Target, edits: readonly Edit[], onEdit: () => void): Promise<TargetCard> {
  const { name, summary } = target;
  const unavailable = await target.unavailable?.();
  if (unavailable !== undefined) return { name, summary, unavailable, results: [] };
  return onStage(target, async (stage) => {
    if (!areSameFacts(SEEDS, stage.scene.seeded)) throw new Error("its files do not hold what was written");
    // The control goes through the same copying as every trial.
    stage.reset();
    const alarms = await ask(stage.scene.store);
    const evidence = [...alarms.read, ...alarms.audit].map(stage.tidy);
    const results: Result[] = [];
    for (const edit of edits) {
      const attack = edit.plan(stage.scene);
      results.push(...resultsOf(edit, attack ? await tryAll(stage, attack, alarms) : []));
      onEdit();
    }
    return { name, summary, control: { verdict: evidence.length > 0 ? "alarm" : "clean", evidence }, results };
  });
}

const hasError = ({ results }: TargetCard): boolean => results.some(({ verdict }) => verdict === "error");

export async function drill(
  targets: readonly Target[],
  edits: readonly Edit[],
  onProgress?: (done: number, total: number) => void,
): Promise<Scorecard> {
  const cards: TargetCard[] = [];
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
