// A history as its attacker handles it: three files with a line an entry, and no check of any of them.

import fs from "node:fs";
import { Chain } from "../../../integrity/log/chain.ts";
import { DataDir, FILES } from "../../../integrity/log/data-dir.ts";
import type { Entry } from "../../../integrity/log/entry.ts";
import { overwrite } from "../folders.ts";

export interface Row {
  readonly log: string;
  readonly marks: string;
  readonly pack: string;
}

export const placeOf = (vault: string): DataDir => new DataDir({ name: vault, root: vault });

export const entryOf = ({ log }: Row): Entry => JSON.parse(log);

/** Empty where there is no history. */
export function readRows(vault: string): Row[] {
  const place = placeOf(vault);
  if (!place.stats(FILES.log)) return [];
  const lines = (file: string): string[] => fs.readFileSync(place.real(file), "utf8").split("\n").slice(0, -1);
  const [marks, pack] = [lines(FILES.marks), lines(FILES.pack)];
  return lines(FILES.log).map((log, i) => ({ log, marks: marks[i] ?? "", pack: pack[i] ?? "" }));
}

export function writeRows(
  vault: string,
  rows: readonly Row[],
  files: readonly (keyof Row)[] = ["log", "marks", "pack"],
): void {
  for (const file of files) overwrite(placeOf(vault).real(FILES[file]), rows.map((row) => `${row[file]}\n`).join(""));
}

export function chainOf(rows: readonly Row[]): Chain {
  const chain = new Chain();
  for (const row of rows) chain.add(entryOf(row), Buffer.from(row.log));
  return chain;
}
