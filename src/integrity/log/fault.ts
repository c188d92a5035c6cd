import { number } from "../../base/numbers.ts";
/** The kinds of edit, after those of the agmi study. Every finding about tampering starts with one. */
export type Edit =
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
  readonly edit: Edit;
  readonly why: string;
  /** The first entry at fault. */
  readonly seq?: number;
}

export function entriesText(first: number, last: number): string {
  return first === last ? `entry ${first}` : `entries ${first} ${last === first + 1 ? "and" : "to"} ${last}`;
}

export function faultsText([first, ...others]: readonly Fault[]): string {
  return `${first?.edit}: ${first?.why}${others.length > 0 ? ` (and ${number(others.length)} more)` : ""}`;
}
