// Compares two states of a vault: the state after an entry, or the folder as it is now.
import { byCodePoint } from "../../base/compare.ts";
import { RotbenchError } from "../../base/errors.ts";
import { nameFromBytes } from "../../base/fs/file-names.ts";
import { type Change, changesSince, currentStep, isOnlyElsewhere } from "../../integrity/log/changes.ts";
import type { Step } from "../../integrity/log/new-entries.ts";
import { covered, POLICY_FILES } from "../../vault/covered.ts";
import { entriesOf } from "../../vault/integrity.ts";
import { openReader, readable, type ScopedReader, type Subject } from "./scoped-reader.ts";

/** `large`: only its hash is kept. `absent`: this copy of the history lacks the payload. */
export type Content =
  | { readonly kind: "text"; readonly text: string }
  | { readonly kind: "link"; readonly target: string }
  | { readonly kind: "binary"; readonly bytes: number }
  | { readonly kind: "large" | "absent" };

export interface Side {
  /** The entry that recorded it; undefined for what was never recorded. */
  readonly entry: number | undefined;
  /** Read when it is shown, so that a large diff is never all in memory. */
  content(): Content;
}

export interface Difference {
  readonly note: string | undefined;
  readonly change: "added" | "changed" | "removed";
  /** Whether the file decides what is checked. */
  readonly policy: boolean;
  readonly before: Side | undefined;
  readonly after: Side | undefined;
}

export interface Comparison {
  readonly from: number;
  /** Undefined for the folder. */
  readonly to: number | undefined;
  readonly newest: number;
  readonly scope: string;
  readonly differences: readonly Difference[];
}

function contentOf(path: string, kind: string | undefined, bytes: Buffer | undefined): Content {
  if (!bytes) return { kind: kind === undefined ? "absent" : "large" };
  if (kind === "link") return { kind, target: nameFromBytes(bytes) };
  const text = readable(path, bytes);
  return text === undefined ? { kind: "binary", bytes: bytes.length } : { kind: "text", text };
}

/** What the folder holds, if that is the content with this hash. */
function onDisk(reader: ScopedReader, path: string | undefined, contentHash: string | undefined): Content {
  const version = path === undefined ? undefined : reader.versionAt(path);
  if (!path || !version || reader.history.contentHash(version.digest) !== contentHash) return { kind: "absent" };
  return contentOf(path, version.kind, version.bytes);
}

function recordedSide(reader: ScopedReader, path: string | undefined, { entry, mark }: Step): Side {
  const content = (): Content => {
    const details = reader.payloads.details(entry);
    if (!details) return onDisk(reader, path, mark?.contentHash);
    return contentOf(path ?? "", details.kind, reader.payloads.content(entry));
  };
  return { entry: entry.seq, content };
}

/** What `record` would sign, by the hash of each path. */
function unrecordedChanges(reader: ScopedReader): Map<string, Change> {
  const { history, payloads } = reader;
  // Ignore the entries of an interrupted write: the next `record` would commit them, so their changes must be shown.
  history.pending = [];
  const folder = reader.folder();
  const has = reader.store ? () => true : covered(folder, history.first?.covers).has;
  const changes = changesSince(history, entriesOf(folder), has, (path) => reader.versionAt(path)?.digest);
  return new Map(
    changes.filter((change) => !isOnlyElsewhere(change, () => payloads)).map((change) => [change.pathHash, change]),
  );
}

function differences(reader: ScopedReader, from: number, to: number | undefined): Difference[] {
  const { history } = reader;
  const unrecorded = to === undefined ? unrecordedChanges(reader) : new Map<string, Change>();
  const found: Difference[] = [];
  for (const pathHash of new Set([...history.versions.keys(), ...unrecorded.keys()])) {
    const stepAt = (seq = Number.POSITIVE_INFINITY): Step | undefined =>
      currentStep(history.versions.get(pathHash)?.filter(({ entry }) => entry.seq <= seq));
    const [change, old] = [unrecorded.get(pathHash), stepAt(from)];
    const now = change ? undefined : stepAt(to);
    const hash = change ? history.contentHash(change.digest) : now?.mark?.contentHash;
    if (hash === old?.mark?.contentHash) continue;
    const note = change?.path ?? reader.pathOf(pathHash);
    if (!reader.isInScope(note)) continue;
    const unrecordedSide =
      hash === undefined ? undefined : { entry: undefined, content: () => onDisk(reader, note, hash) };
    found.push({
      note,
      change: hash === undefined ? "removed" : old ? "changed" : "added",
      policy: !reader.store && POLICY_FILES.includes(note ?? ""),
      before: old && recordedSide(reader, note, old),
      after: now ? recordedSide(reader, note, now) : unrecordedSide,
    });
  }
  return found.sort((a, b) => byCodePoint(a.note ?? "", b.note ?? ""));
}

export interface DiffOptions extends Subject {
  /** The default is the newest entry. */
  readonly from?: number | undefined;
  /** The default is the folder as it is now. */
  readonly to?: number | undefined;
}

/** Compares two states of a vault. */
export function diff(options: DiffOptions): Comparison {
  const reader = openReader(options);
  const { steps, dataDir } = reader.history;
  const newest = steps.length - 1;
  const { from = newest, to } = options;
  const last = Math.max(from, to ?? 0);
  if (last > newest)
    throw new RotbenchError(`the history of ${dataDir.vaultDir.name} has no entry ${last}; its newest is ${newest}`);
  return { from, to, newest, scope: reader.scope, differences: differences(reader, from, to) };
}
