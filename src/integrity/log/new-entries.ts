// Reads and verifies the entries appended since the last read. If they are damaged, diagnose.ts says how.

import type { Chain } from "./chain.ts";
import { type Checkpoint, isCheckpointSignedBy, MAX_CHECKPOINT_BYTES, parseCheckpoint } from "./checkpoint.ts";
import { type DataDir, FILES } from "./data-dir.ts";
import { eachLine, smallText } from "./disk.ts";
import { commitment, type Entry, hasValidSignature, parseEntry } from "./entry.ts";
import { BLANK_MARK, MARK_BYTES, type Mark, parseMark } from "./marks.ts";

/** An entry of one log, with the file that it is about. */
export interface Row {
  readonly entry: Entry;
  readonly mark: Mark | undefined;
}

/** A row as the whole history has it: `seq`, `batch` and `erases` count through all its logs. */
export interface Step extends Row {
  /** The entry as it stands in its log. */
  readonly signed: Entry;
  readonly byOwner: boolean;
}

/** A row past the checkpoint: its writer signed it, but was stopped before the commit. */
export interface PendingRow extends Row {
  readonly line: Buffer;
}

interface SignedLine {
  readonly entry: Entry;
  readonly line: Buffer;
}

export interface NewEntries {
  readonly chain: Chain;
  readonly rows: readonly Row[];
  readonly pending: readonly PendingRow[];
  readonly torn: boolean;
  readonly roots: ReadonlyMap<number, string>;
}

export function readCheckpoint(dataDir: DataDir, folder: string = FILES.history): Checkpoint | undefined {
  return parseCheckpoint(smallText(dataDir.real(`${folder}/checkpoint`), MAX_CHECKPOINT_BYTES) ?? "");
}

const BLANK = Buffer.from(BLANK_MARK);
const isBlank = (line: Buffer): boolean => line.equals(BLANK);

/** Whether a line of `marks` is the one that an entry commits to, or is blank. The history asks why it is blank. */
export function isMarkOf({ mark }: Entry, line: Buffer): boolean {
  return isBlank(line) || commitment(line) === mark;
}

/** Parses the lines past the checkpoint. A stopped writer can leave only signed entries of one batch there. */
function pendingEntries(checked: Chain, lines: readonly Buffer[]): SignedLine[] | undefined {
  const chain = checked.copy();
  const signed: SignedLine[] = [];
  for (const line of lines) {
    const entry = parseEntry(line);
    if (!entry || !chain.admits(entry) || entry.batch !== checked.size || !hasValidSignature(entry, line))
      return undefined;
    chain.add(entry, line);
    signed.push({ entry, line });
  }
  return signed;
}

export function erasedBy(entries: readonly (Entry | undefined)[]): Set<number> {
  return new Set(entries.flatMap((entry) => entry?.erases ?? []));
}

function withMarks(file: string, entries: readonly Entry[]): Row[] | undefined {
  const rows: Row[] = [];
  eachLine(file, (entries[0]?.seq ?? 0) * MARK_BYTES, (line) => {
    const entry = entries[rows.length];
    if (!entry || !isMarkOf(entry, line)) return false;
    return rows.push({ entry, mark: isBlank(line) ? undefined : parseMark(line) }) > 0;
  });
  return rows.length === entries.length ? rows : undefined;
}

/**
 * The entries after `known` in the log at a real path, if they lead to the checkpoint. `sizes` are the tree sizes whose roots are wanted. Past
 * the checkpoint, a line that starts at `logBytes` or later is left for the next read.
 */
export function readNewEntries(
  folder: string,
  known: Chain,
  checkpoint: Checkpoint,
  sizes: ReadonlySet<number>,
  logBytes: number = Number.POSITIVE_INFINITY,
): NewEntries | undefined {
  const chain = known.copy();
  const entries: Entry[] = [];
  const roots = new Map<number, string>();
  // An entry's signature covers all before it, so each key's newest is the only one to check.
  const newest = new Map<string, SignedLine>();
  const tail: Buffer[] = [];
  let next = chain.bytes;
  const unended = eachLine(`${folder}/log.jsonl`, chain.bytes, (line, offset) => {
    next = offset + line.length + 1;
    if (chain.size >= checkpoint.size) return offset < logBytes && tail.push(Buffer.from(line)) > 0;
    const entry = parseEntry(line);
    if (!entry || !chain.admits(entry)) return false;
    chain.add(entry, line);
    entries.push(entry);
    newest.set(entry.key, { entry, line: Buffer.from(line) });
    if (sizes.has(chain.size)) roots.set(chain.size, chain.tree.root());
    return true;
  });
  const rest = next < logBytes ? unended : Buffer.alloc(0);
  const isSound =
    chain.size === checkpoint.size &&
    chain.start?.vault === checkpoint.vault &&
    chain.log === checkpoint.log &&
    chain.tree.root() === checkpoint.root &&
    (chain.size === 0 || isCheckpointSignedBy(checkpoint, chain.keys)) &&
    [...newest.values()].every(({ entry, line }) => hasValidSignature(entry, line));
  // A whole entry that lacks only its line feed must not pass for a torn one.
  const pending = isSound ? pendingEntries(chain, parseEntry(rest) ? [...tail, rest] : tail) : undefined;
  const rows =
    pending && withMarks(`${folder}/marks`, [...entries, ...pending.slice(0, tail.length).map(({ entry }) => entry)]);
  if (!rows) return undefined;
  return {
    chain,
    roots,
    torn: rest.length > 0,
    pending: rows.splice(entries.length).map((row, i) => ({ ...row, line: tail[i] as Buffer })),
    rows,
  };
}
