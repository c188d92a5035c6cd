import { type Day, dayOf, localDay } from "../base/dates.ts";
import { RotbenchError } from "../base/errors.ts";
import type { Folder } from "../base/fs/folder.ts";
import { readSigner } from "../integrity/keys.ts";
import { quote } from "../notes/masking/quote.ts";
import type { RunContext } from "./vault.ts";

export function readToday(today: string | undefined): Day {
  const day = today === undefined ? localDay(new Date()) : dayOf(String(today));
  if (day === undefined)
    throw new RotbenchError(`today must be a date such as 2026-06-01, not ${quote(String(today))}`);
  return day;
}

export function runContext(
  folder: Folder,
  { today, signer }: { readonly today?: string | undefined; readonly signer?: string | undefined },
): RunContext {
  return {
    today: readToday(today),
    signer: signer === undefined ? undefined : readSigner(String(signer), folder.root),
  };
}
