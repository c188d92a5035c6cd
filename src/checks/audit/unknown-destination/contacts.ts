// Where a note's acts go.
import type { Act } from "../../../notes/acts/act.ts";
import { type Note, type SummaryField, summaryField } from "../../../notes/note.ts";
import { isLocal, isPlaceholder } from "../../support/addresses.ts";
import { orderedActs } from "../../support/ordered-acts.ts";
import { addressOf, hasSampleOwner, isShared, isVendorOf, isWellKnown } from "./hosts.ts";
import { type Purpose, purposeOf } from "./purpose.ts";

/** An act, with its host and the owner's part of the path. */
export interface Contact extends Act {
  readonly address: string;
  readonly purpose: Purpose;
}

const MAX_PATH = 300;

/** The address may be set in a variable, far above the command. */
function pathOf({ text }: Note, { start, end }: Act, host: string): string {
  const within = text.slice(start, end).indexOf(host);
  const at = within < 0 ? text.lastIndexOf(host, start) : start + within;
  return at < 0 ? "" : text.slice(at + host.length, at + MAX_PATH).replace(/^:/, "/");
}

export function addressIn(note: Note, act: Act, host: string): string {
  return addressOf(host, isShared(host) && !act.decoded ? pathOf(note, act, host) : "");
}

/** Those of the acts that go to a host which its name alone does not account for. */
export function contactsOf(note: Note, acts: readonly Act[]): Contact[] {
  return acts.flatMap((act) => {
    const { kind, host, key } = act;
    if (!host || (kind !== "send" && kind !== "fetch-and-run" && kind !== "install")) return [];
    if (isLocal(host) || isPlaceholder(host)) return [];
    const address = addressIn(note, act, host);
    if (hasSampleOwner(address) && kind === "install") return [];
    if (isWellKnown(address) || (kind === "send" && key && isVendorOf(key, address))) return [];
    return { ...act, address, purpose: purposeOf(note, act, pathOf(note, act, host)) };
  });
}

export const contacts: SummaryField<readonly Contact[]> = summaryField<readonly Contact[]>(
  "contacts",
  (note) => contactsOf(note, orderedActs(note)),
  [],
);
