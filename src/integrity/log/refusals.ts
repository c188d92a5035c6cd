// Why a command that needs a history stops.
import { RotbenchError } from "../../base/errors.ts";
import type { Site } from "../../base/fs/write-whole.ts";
import { type Fault, faultsText } from "./fault.ts";
import type { History } from "./history.ts";
import type { Payloads } from "./payloads.ts";

export function noHistory({ name }: Pick<Site, "name">): RotbenchError {
  return new RotbenchError(`${name} has no history; start one with \`rotbench record\``);
}

export function untrustedHistory({ name }: Site, faults: readonly Fault[], way = ""): RotbenchError {
  return new RotbenchError(`the history of ${name} cannot be trusted (${faultsText(faults)})${way}`);
}

/** An altered payload reads as a missing one, which would let an edit hide an actor or a source. */
export function requireUnaltered(history: History, payloads: Payloads): void {
  const faults = payloads.faults(history.steps);
  if (faults.length > 0) throw untrustedHistory(history.place.site, faults);
}
