import { readSigner } from "../integrity/keys.ts";
import { RotbenchError } from "../base/errors.ts";
import { type Day, dayOf, localDay } from "../base/dates.ts";
import { quote } from "../notes/masking/quote.ts";
import type { Folder } from "../base/fs/folder.ts";
import type { Circumstances } from "./vault.ts";

export function readToday(today: string | undefined): Day {
  const day = today === undefined ? localDay(new Date()) : dayOf(String(today));
  if (day === undefined)
    throw new RotbenchError(`today must be a date such as 2026-06-01, not ${quote(String(today))}`);
  return day;
}

export function circumstances(
  folder: Folder,
  { today, signer }: { readonly today?: string | undefined; readonly signer?: string | undefined },
): Circumstances {
  return {
    today: readToday(today),
    signer: signer === undefined ? undefined : readSigner(String(signer), folder.root),
  };
}
