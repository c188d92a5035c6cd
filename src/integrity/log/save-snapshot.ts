import { heads } from "./ancestry.ts";
import { isForAnyWriter } from "./chain.ts";
import { erasuresElsewhere } from "./elsewhere.ts";
import type { History } from "./history.ts";
import type { Step } from "./new-entries.ts";
import { Payloads } from "./payloads.ts";
import { hasState } from "./pin.ts";
import { stampOf, type Tip } from "./snapshot.ts";

/** A session may build on a version that it read and has since replaced, so the hook's own writes keep this many. */
const MAX_RECENT = 32;

function tipToSave(history: History, pathHash: string, newest: number): Tip {
  const { steps, isForked = heads(steps, history.has).length > 1 } = history.tipOf(pathHash);
  const owners = steps.findLast(({ byOwner }) => byOwner);
  return { steps: steps.filter((step, i) => step === owners || i >= steps.length - newest), isForked };
}

/** Keeps a history that was just inspected and found sound. `written` is what this process has committed since. */
export function saveSnapshot(history: History, written?: readonly Step[]): void {
  const { dataDir, snapshot, anchor, coversSkillsAt } = history;
  if (!snapshot || (snapshot.saved && !written) || !hasState() || history.blank.size > 0) return;
  const logs = [...history.logs, ...history.strangers].sort((a, b) => (a.id < b.id ? -1 : 1));
  if (logs.some(({ pending, torn }) => pending.length > 0 || torn)) return;
  if (!snapshot.saved && new Payloads(dataDir).faults(history.steps).length > 0) return;
  const stamp = stampOf(dataDir, anchor.key, logs[0]?.folder ?? "");
  if (!written && stamp !== snapshot.stamp) return;
  const touched = written?.flatMap(({ mark }) => mark?.pathHash ?? []) ?? [];
  const isUpdate = (written?.every(({ signed }) => isForAnyWriter(signed)) ?? false) && snapshot.canUpdate(touched);
  const tips = [...(isUpdate ? touched : history.versions.keys())].map((pathHash): [string, Tip] => [
    pathHash,
    tipToSave(history, pathHash, isUpdate ? MAX_RECENT : 1),
  ]);
  const ends = [0, history.size - 1].flatMap((seq) => history.step(seq) ?? []);
  const state = { stamp, ends, coversSkillsAt, erasuresElsewhere: erasuresElsewhere(history) };
  const saved = snapshot.write({ ...state, logs: logs.map((log) => log.saved()) }, tips, isUpdate);
  // After a write, the history still builds on the shards that it has read, until its next inspection.
  if (!written) snapshot.saved = saved;
}
