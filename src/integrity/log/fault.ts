import { RotbenchError } from "../../base/errors.ts";
import type { VaultDir } from "../../base/fs/write-whole.ts";
import { number } from "../../base/numbers.ts";

export function noHistory({ name }: Pick<VaultDir, "name">): RotbenchError {
  return new RotbenchError(`${name} has no history; start one with \`rotbench record\``);
}

export function untrustedHistory({ name }: VaultDir, faults: readonly Fault[], way = ""): RotbenchError {
  return new RotbenchError(`the history of ${name} cannot be trusted (${faultsText(faults)})${way}`);
}

/** The kinds of tampering, after those of the agmi study. Every finding about tampering starts with one. */
export type FaultKind =
  | "tamper"
  | "truncate"
  | "delete middle"
  | "reorder"
  | "forge"
  | "replay from another vault"
  | "replay of an old version"
  | "metadata edit"
  | "rollback"
  | "history deleted"
  | "unwitnessed";

/** Something wrong with a history itself. */
export interface Fault {
  readonly edit: FaultKind;
  readonly why: string;
  /** The first entry at fault. */
  readonly seq?: number;
  /** Git's index still has what is missing. */
  readonly isInGit?: true;
}

export function entriesText(first: number, last: number): string {
  return first === last ? `entry ${first}` : `entries ${first} ${last === first + 1 ? "and" : "to"} ${last}`;
}

export function faultsText([first, ...others]: readonly Fault[]): string {
  return `${first?.edit}: ${first?.why}${others.length > 0 ? ` (and ${number(others.length)} more)` : ""}`;
}
