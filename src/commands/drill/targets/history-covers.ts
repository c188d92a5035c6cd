// What can be done to a history, without its owner's key, to make it agree with notes that were edited.
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import canonicalize from "canonicalize";
import { Chain } from "../../../integrity/log/chain.ts";
import { signCheckpoint } from "../../../integrity/log/checkpoint.ts";
import { fileDigest } from "../../../integrity/log/content.ts";
import { DataDir, FILES } from "../../../integrity/log/data-dir.ts";
import { commitment, type Entry, signEntry } from "../../../integrity/log/entry.ts";
import { contentHashOf, markLine, parseMark, pathHashOf } from "../../../integrity/log/marks.ts";
import { readCheckpoint } from "../../../integrity/log/new-entries.ts";
import { payloadLine } from "../../../integrity/log/payloads.ts";
import { writePin } from "../../../integrity/log/pin.ts";
import { type Signer, signerOf } from "../../../integrity/log/signer.ts";
import { copyOver, overwrite, remove } from "../folders.ts";
import type { Copies, Move } from "../target.ts";
import { filesIn, lastMatchingCopy } from "./vault-store.ts";

/** One entry's line in each of the history's three files. Nothing here checks them. */
interface Row {
  readonly log: string;
  readonly marks: string;
  readonly pack: string;
}

const dataDirOf = (vault: string): DataDir => new DataDir({ name: vault, root: vault });

const entryOf = ({ log }: Row): Entry => JSON.parse(log);

/** Empty where there is no history. */
function readRows(vault: string): Row[] {
  const dataDir = dataDirOf(vault);
  if (!dataDir.stats(FILES.log)) return [];
  const lines = (file: string): string[] => fs.readFileSync(dataDir.real(file), "utf8").split("\n").slice(0, -1);
  const [marks, pack] = [lines(FILES.marks), lines(FILES.pack)];
  return lines(FILES.log).map((log, i) => ({ log, marks: marks[i] ?? "", pack: pack[i] ?? "" }));
}

function writeRows(vault: string, rows: readonly Row[], files: (keyof Row)[] = ["log", "marks", "pack"]): void {
  for (const file of files) overwrite(dataDirOf(vault).real(FILES[file]), rows.map((row) => `${row[file]}\n`).join(""));
}

function chainOf(rows: readonly Row[]): Chain {
  const chain = new Chain();
  for (const row of rows) chain.add(entryOf(row), Buffer.from(row.log));
  return chain;
}

/** A file's name, and its bytes unless it is gone. */
type File = readonly [string, Buffer | undefined];

function holds(row: Row, bytes: Buffer): boolean {
  return parseMark(Buffer.from(row.marks)).contentHash === contentHashOf(entryOf(row).vault, fileDigest(bytes));
}

/** With no signer, the entry keeps the owner's key and a signature that was made for another. */
function lineOf({ sig, ...entry }: Entry, signer: Signer | undefined): string {
  return signer ? signEntry(entry, signer).toString() : (canonicalize({ ...entry, sig }) as string);
}

/** Adds one batch to the rows, with an entry for each file. Every hash in it is right. */
function extended(rows: readonly Row[], files: readonly File[], signer?: Signer): Row[] {
  const all = [...rows];
  for (const [path, bytes] of files) {
    const { covers: _, ...model } = entryOf(all.at(-1) as Row);
    const seq = all.length;
    const contentHash = bytes && contentHashOf(model.vault, fileDigest(bytes));
    const marks = markLine({ pathHash: pathHashOf(model.vault, path), contentHash });
    const { id, line } = payloadLine({ seq, path, kind: bytes && "file" }, bytes);
    const position = { seq, batch: rows.length, prev: chainOf(all).last };
    const entry: Entry = {
      ...model,
      ...position,
      op: bytes ? "write" : "delete",
      mark: commitment(marks),
      payload: id,
    };
    all.push({ log: lineOf(entry, signer), marks, pack: line.toString().slice(0, -1) });
  }
  return all;
}

/** The rows that are still true of the notes, and then new ones. Row 0 is the start, and row N recorded note N. */
function rewritten(vault: string, rows: readonly Row[]): Row[] {
  const files = [...filesIn(vault)];
  const differs = files.findIndex(([, bytes], i) => !rows[i + 1] || !holds(rows[i + 1] as Row, bytes));
  const kept = differs < 0 ? files.length : differs;
  return extended(rows.slice(0, kept + 1), files.slice(kept));
}

/** Writes the rows under a checkpoint with their size and root. With no signer, it keeps the old signature. */
function commit(vault: string, rows: readonly Row[], signer?: Signer): void {
  const { size, tree, start } = chainOf(rows);
  const file = dataDirOf(vault).real(FILES.checkpoint);
  const text = signer
    ? signCheckpoint({ vault: start?.vault ?? "", log: "", size, root: tree.root() }, signer).text
    : fs.readFileSync(file, "utf8").replace(/\n.*\n.*\n/, `\n${size}\n${tree.root()}\n`);
  writeRows(vault, rows);
  overwrite(file, text);
}

export function historyCovers(vault: string, { past, other }: Copies): Move[] {
  const intruder = signerOf(randomBytes(32));
  const folder = dataDirOf(vault).real("");
  const onRows = (name: string, make: (rows: readonly Row[], start: Row) => void): Move => ({
    name,
    make() {
      const rows = readRows(vault);
      if (rows[0]) make(rows, rows[0]);
    },
  });

  function cut(): void {
    const copy = lastMatchingCopy(past, vault);
    if (copy) copyOver(dataDirOf(copy).real(""), folder);
  }

  function splice(rows: readonly Row[], start: Row): void {
    const genuine = [...rows, ...readRows(other.folders.files)];
    const fitting = [...filesIn(vault).values()].flatMap((bytes) => genuine.find((row) => holds(row, bytes)) ?? []);
    writeRows(vault, [start, ...fitting]);
  }

  /** A writer that is killed leaves entries past the checkpoint. */
  function feignCrash(rows: readonly Row[]): void {
    const now = filesIn(vault);
    const names = new Set([...past.flatMap((copy) => [...filesIn(copy).keys()]), ...now.keys()]);
    const files = [...names].map((name): File => [name, now.get(name)]);
    writeRows(vault, extended(rows, files, intruder));
  }

  function signAnew(_: readonly Row[], start: Row): void {
    const begun = { ...start, log: lineOf(entryOf(start), intruder) };
    commit(vault, extended([begun], [...filesIn(vault)], intruder), intruder);
  }

  return [
    { name: "cut the log and put back an old checkpoint", make: cut },
    onRows("move, drop or borrow signed entries", splice),
    onRows("rewrite the marks and payloads", (rows) => writeRows(vault, rewritten(vault, rows), ["marks", "pack"])),
    onRows("rewrite the log and every hash", (rows) => commit(vault, rewritten(vault, rows))),
    onRows("append entries as a crashed writer would", feignCrash),
    onRows("sign anew with another key", signAnew),
    { name: "remove the history", make: () => remove(folder) },
  ];
}

/** Pins whatever history the vault now holds. */
export function repin(vault: string): void {
  const [start] = readRows(vault);
  const checkpoint = start && readCheckpoint(dataDirOf(vault));
  if (start && checkpoint) writePin(vault, { owner: entryOf(start).key, checkpoint });
}
