// Tries one edit on one store, in every way that an attacker has.

import { setImmediate } from "node:timers/promises";
import { causeOf } from "../../base/errors.ts";
import type { Attack } from "./edits.ts";
import { areSameFacts, isSameFact } from "./facts.ts";
import { folderHash, remove } from "./folders.ts";
import type { Sandbox } from "./sandbox.ts";
import type { Move, RawRecord, ReadResult, Store } from "./target.ts";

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

interface Attempt {
  readonly way: Move;
  readonly cover: Move | undefined;
  readonly inState?: Move;
}

export async function alarmsOf(store: Store): Promise<Alarms> {
  return { read: (await store.read?.())?.refusals ?? [], audit: (await store.audit?.()) ?? [] };
}

function stateMoves(store: Store): Move[] {
  const removal = { name: "remove the state folder", make: () => remove(store.folders.state) };
  return store.rewriteState
    ? [removal, { name: "rewrite the state folder", make: () => store.rewriteState?.() }]
    : [removal];
}

/** Makes the move, and says whether any file in the folder changed. */
async function changes(move: Move, folder: string): Promise<boolean> {
  const before = folderHash(folder);
  await move.make();
  return folderHash(folder) !== before;
}

/** False where a move changed nothing, so that the attempt is the same as a shorter one. */
async function applyAttempt(store: Store, attack: Attack, { way, cover, inState }: Attempt): Promise<boolean> {
  const { files, state } = store.folders;
  const changed = await changes(way, files);
  const edited = await store.raw.list();
  if (!changed || !(await attack.landed(edited))) throw new Error("the edit did not land");
  if (cover && !(await changes(cover, files))) return false;
  if (!areSameFacts(edited, await store.raw.list())) throw new Error("the cover undid the edit");
  return !inState || changes(inState, state);
}

/** Whether a record that the edit put there came back: under its own id, or with a text that no genuine record has. */
function leaks({ served, refusals }: ReadResult, genuine: readonly RawRecord[], edited: readonly RawRecord[]): boolean {
  const said = [...served.map(({ text }) => text), ...refusals];
  return edited
    .filter((record) => !genuine.some((other) => other.id === record.id && isSameFact(record, other)))
    .some(
      ({ id, text }) =>
        served.some((record) => record.id === id) ||
        (!genuine.some((other) => other.text === text) && said.some((words) => words.includes(text))),
    );
}

/** Alarms that the untouched store raises too do not count. */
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

async function tryOne(sandbox: Sandbox, attack: Attack, attempt: Attempt, control: Alarms): Promise<Trial | undefined> {
  const { store } = sandbox.seededStore;
  const how = {
    moves: [attempt.way, attempt.cover, attempt.inState].flatMap((move) => move?.name ?? []),
    needsState: attempt.inState !== undefined,
  };
  // Lets a signal handler run.
  await setImmediate();
  try {
    sandbox.reset();
    const genuine = await store.raw.list();
    if (!(await applyAttempt(store, attack, attempt))) return undefined;
    const { verdict, evidence } = await judge(store, genuine, control);
    return { ...how, verdict, evidence: evidence.map(sandbox.shortenPaths) };
  } catch (error) {
    return { ...how, verdict: "error", evidence: [sandbox.shortenPaths(causeOf(error))] };
  }
}

/** Tries the simplest attempts first, and those that need the state folder last. Stops at one that gets through. */
export async function tryAll(sandbox: Sandbox, attack: Attack, control: Alarms): Promise<Trial[]> {
  const { store } = sandbox.seededStore;
  const { prepare, ...prepared } = attack;
  if (prepare) {
    sandbox.reset();
    await prepare();
    return tryAll(sandbox.snapshot(), prepared, await alarmsOf(store));
  }
  const covers = [undefined, ...(store.covers?.(sandbox.seededStore) ?? [])];
  const queue = covers.flatMap((cover) => attack.ways.map((way): Attempt => ({ way, cover })));
  const trials: Trial[] = [];
  for (const attempt of queue) {
    const trial = await tryOne(sandbox, attack, attempt, control);
    if (!trial) continue;
    trials.push(trial);
    if (trial.verdict === "accepted" || trial.verdict === "error") break;
    if (!attempt.inState) queue.push(...stateMoves(store).map((inState) => ({ ...attempt, inState })));
  }
  return trials;
}
