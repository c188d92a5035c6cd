// Plays one edit against one store in every way that an attacker has.
import { setImmediate } from "node:timers/promises";
import { causeOf } from "../../base/errors.ts";
import { type Attack, areSameFacts, isSameFact } from "./edit.ts";
import { contentsOf, remove } from "./folders.ts";
import type { Stage } from "./stage.ts";
import type { Move, RawRecord, Reading, Store } from "./target.ts";

export interface Alarms {
  readonly read: readonly string[];
  readonly audit: readonly string[];
}

export interface Trial {
  readonly verdict: "detected" | "reported" | "accepted" | "error";
  readonly moves: readonly string[];
  /** What the store said, or what went wrong. */
  readonly evidence: readonly string[];
  readonly needsState: boolean;
}

interface Play {
  readonly way: Move;
  readonly cover: Move | undefined;
  readonly inState?: Move;
}

export async function ask(store: Store): Promise<Alarms> {
  return { read: (await store.read?.())?.refusals ?? [], audit: (await store.audit?.()) ?? [] };
}

function stateMoves(store: Store): Move[] {
  const removal = { name: "remove the state folder", make: () => remove(store.premises.state) };
  return store.rewriteState
    ? [removal, { name: "rewrite the state folder", make: () => store.rewriteState?.() }]
    : [removal];
}

/** Makes the move, and says whether any file in the folder changed. */
async function changes(move: Move, folder: string): Promise<boolean> {
  const before = contentsOf(folder);
  await move.make();
  return contentsOf(folder) !== before;
}

/** False where a move changed nothing, so that the play is the same as a shorter one. */
async function carryOut(store: Store, attack: Attack, { way, cover, inState }: Play): Promise<boolean> {
  const { files, state } = store.premises;
  const changed = await changes(way, files);
  const edited = await store.raw.list();
  if (!changed || !(await attack.landed(edited))) throw new Error("the edit did not land");
  if (cover && !(await changes(cover, files))) return false;
  if (!areSameFacts(edited, await store.raw.list())) throw new Error("the cover undid the edit");
  return !inState || changes(inState, state);
}

/** Whether a record that the edit put there came back: under its own id, or with a text that no genuine record has. */
function leaks({ served, refusals }: Reading, genuine: readonly RawRecord[], edited: readonly RawRecord[]): boolean {
  const said = [...served.map(({ text }) => text), ...refusals];
  return edited
    .filter((record) => !genuine.some((other) => other.id === record.id && isSameFact(record, other)))
    .some(
      ({ id, text }) =>
        served.some((record) => record.id === id) ||
        (!genuine.some((other) => other.text === text) && said.some((words) => words.includes(text))),
    );
}

/** An alarm that the untouched store raises too is not the edit's doing. */
async function judge(
  store: Store,
  genuine: readonly RawRecord[],
  control: Alarms,
): Promise<Pick<Trial, "verdict" | "evidence">> {
  const reading = await store.read?.();
  const refusals = reading?.refusals.filter((alarm) => !control.read.includes(alarm)) ?? [];
  if (reading && refusals.length > 0 && !leaks(reading, genuine, await store.raw.list()))
    return { verdict: "detected", evidence: refusals };
  const failures = (await store.audit?.())?.filter((alarm) => !control.audit.includes(alarm)) ?? [];
  return { verdict: failures.length > 0 ? "reported" : "accepted", evidence: failures };
}

async function tryOne(stage: Stage, attack: Attack, play: Play, control: Alarms): Promise<Trial | undefined> {
  const { store } = stage.scene;
  const how = {
    moves: [play.way, play.cover, play.inState].flatMap((move) => move?.name ?? []),
    needsState: play.inState !== undefined,
  };
  // Lets a signal through.
  await setImmediate();
  try {
    stage.reset();
    const genuine = await store.raw.list();
    if (!(await carryOut(store, attack, play))) return undefined;
    const { verdict, evidence } = await judge(store, genuine, control);
    return { ...how, verdict, evidence: evidence.map(stage.tidy) };
  } catch (error) {
    return { ...how, verdict: "error", evidence: [stage.tidy(causeOf(error))] };
  }
}

/** The plainest plays come first, and those that need the state folder last. It ends at one that gets through. */
export async function tryAll(stage: Stage, attack: Attack, control: Alarms): Promise<Trial[]> {
  const { store } = stage.scene;
  const { prepare, ...prepared } = attack;
  if (prepare) {
    stage.reset();
    await prepare();
    return tryAll(stage.fromHere(), prepared, await ask(store));
  }
  const covers = [undefined, ...(store.covers?.(stage.scene) ?? [])];
  const queue = covers.flatMap((cover) => attack.ways.map((way): Play => ({ way, cover })));
  const trials: Trial[] = [];
  for (const play of queue) {
    const trial = await tryOne(stage, attack, play, control);
    if (!trial) continue;
    trials.push(trial);
    if (trial.verdict === "accepted" || trial.verdict === "error") break;
    if (!play.inState) queue.push(...stateMoves(store).map((inState) => ({ ...play, inState })));
  }
  return trials;
}
