// Holds a history to the checkpoints that are kept outside it: in a witness, in the pin and in git's index.
import { once } from "../../base/lazy.ts";
import { count } from "../../base/numbers.ts";
import { type Checkpoint, isCheckpointSignedBy } from "./checkpoint.ts";
import { parsePlace } from "./entry.ts";
import type { Fault } from "./fault.ts";
import type { History } from "./history.ts";
import type { Pin } from "./pin.ts";
import { branchesOf, type Witness } from "./witness.ts";

function contradiction(history: History, seen: Checkpoint, where: string): Fault | undefined {
  if (seen.vault !== history.vault)
    return {
      edit: "replay from another vault",
      why: `the history is another vault's than the one that ${where} knows`,
    };
  const log = history.log(seen.log);
  if (!log) return { edit: "rollback", why: `the history lacks the log ${seen.log}, which ${where} has seen` };
  const { chain, id } = log;
  // The signature of a log's own checkpoint needs no second look.
  if (seen.text === log.checkpoint?.text) return undefined;
  if (!isCheckpointSignedBy(seen, chain.pastKeys) && seen.size <= chain.size)
    return { edit: "forge", why: `the checkpoint in ${where} is signed by another key than the history` };
  const [name, at] = id ? [`the log ${id}`, () => ({})] : ["the history", (seq: number) => ({ seq })];
  const sizes = `${name} has ${count(chain.size, "entry", "entries")}, and ${where} has seen ${seen.size}`;
  if (seen.size > chain.size) return { edit: "rollback", ...at(chain.size), why: sizes };
  if ((log.roots.get(seen.size) ?? seen.root) === seen.root) return undefined;
  const why = `${name} was put back and rewritten: entry ${seen.size - 1} is not what ${where} has seen`;
  return { edit: "rollback", ...at(seen.size - 1), why };
}

/**
 * A history must have all that was anchored on its own branch. Another branch may have left the main one before a log
 * was made. Then `unexplained` counts the logs that the main branch lacks too, as this clone has it.
 */
export function againstWitness(history: History, witness: Witness): { fault?: Fault; unexplained?: number } {
  const { name, branch = "", checkpoints, damaged } = witness;
  const where = `the witness ${name}`;
  if (damaged) return { fault: { edit: "unwitnessed", why: `${damaged} in ${where} is not a checkpoint` } };
  if (checkpoints.length === 0) return { fault: { edit: "unwitnessed", why: `${where} holds no checkpoint` } };
  const hasMain = checkpoints.some((seen) => seen.branch === "");
  const had = once(() => history.tracking?.logsUpTo(["HEAD"]));
  const others = [...new Set(hasMain ? [""] : checkpoints.map((seen) => seen.branch))].flatMap(branchesOf);
  const there = once(() =>
    history.tracking?.logsUpTo(others.flatMap((one) => [`refs/heads/${one}`, `--remotes=*/${one}`])),
  );
  const unexplained = new Set<string>();
  for (const seen of checkpoints.toReversed()) {
    const isAway = seen.branch !== branch && seen.vault === history.vault && !history.log(seen.log);
    if (isAway && hasMain && seen.branch !== "") continue;
    const fault = isAway && !had()?.has(seen.log) ? undefined : contradiction(history, seen, where);
    if (fault) return { fault };
    if (isAway && !there()?.has(seen.log)) unexplained.add(seen.log);
  }
  return { unexplained: unexplained.size };
}

/** Whether the newest record that was made here is missing only because git took it away, or its user discarded it. */
function gitExplains(history: History, { log }: Checkpoint): boolean {
  const { tracking, logs } = history;
  if (!tracking) return false;
  if (!tracking.agreesOn(log, history.log(log)?.checkpoint)) return false;
  return logs.every(({ id }) => tracking.hasLog(id)) || tracking.everHadLog(log);
}

/** "older" where the history is behind the pin, and git explains it. */
export function pinFault(history: History, { checkpoint }: Pin): Fault | "older" | undefined {
  const fault = contradiction(history, checkpoint, "the state folder");
  return fault?.edit === "rollback" && gitExplains(history, checkpoint) ? "older" : fault;
}

/** A log that is missing or cut short, though git's index or a later log has it. */
export function lostLogFault(history: History): Fault | undefined {
  const { tracking, vault } = history;
  const staged = tracking?.otherCheckpoints((id) => history.log(id)?.checkpoint) ?? [];
  for (const checkpoint of staged.filter((other) => other.vault === vault)) {
    const fault = contradiction(history, checkpoint, "git");
    if (fault?.edit === "rollback") return { ...fault, isInGit: true };
  }
  for (const { id, opening } of history.logs.slice(1)) {
    // A commit may rightly have a log without the one before it, as after a revert.
    const { log, seq } = parsePlace(opening?.after ?? ":0");
    if (seq < (history.log(log)?.size ?? 0) || tracking?.hasLog(id) || tracking?.everHadLog(log)) continue;
    return { edit: "delete middle", why: `the log ${id} follows the log ${log}, which is gone or cut short` };
  }
  return undefined;
}
