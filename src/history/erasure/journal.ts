import { hash } from "node:crypto";
import { RotbenchError } from "../../base/errors.ts";
import type { VaultDir } from "../../base/fs/write-whole.ts";
import { tryParseJson } from "../../base/json.ts";
import { validator } from "../../base/schemas.ts";
import { DataDir } from "../../integrity/log/data-dir.ts";
import type { History } from "../../integrity/log/history.ts";
import { Payloads } from "../../integrity/log/payloads.ts";
import type { Signer } from "../../integrity/log/signer.ts";
import type { PrivateFolder } from "../files/private-folder.ts";
import type { ForgetReport } from "./report.ts";
import { loadTombstones, tombstoneFolder } from "./tombstone.ts";

/** schema/unfinished-forget.schema.json describes each key. */
export interface JournalEntry {
  readonly version: 1;
  readonly time: string;
  readonly entry: number | null;
  readonly export: string | null;
  readonly receipt: string;
  readonly report: ForgetReport;
}

function withoutText<T extends Pick<ForgetReport["indexes"][number], "lines">>(places: readonly T[]): T[] {
  return places.map((place) => ({ ...place, lines: place.lines.map(({ line }) => ({ line, text: "" })) }));
}

export class Journal {
  readonly #vaultDir: VaultDir;
  readonly #signer: Signer;
  readonly #folder: PrivateFolder;
  readonly name: string;

  /** The file is named after the first of `requests`, unless one already exists under another. */
  constructor(vaultDir: VaultDir, signer: Signer, requests: readonly unknown[]) {
    [this.#vaultDir, this.#signer, this.#folder] = [vaultDir, signer, tombstoneFolder(new DataDir(vaultDir))];
    const names = requests.map((request) => `${this.#seal(request).slice(0, 16)}.unfinished`);
    this.name = names.find((name) => this.#folder.names().includes(name)) ?? (names[0] as string);
  }

  /** A keyed hash. The file name then reveals nothing of the subject, and only the owner can write a valid journal. */
  #seal(value: unknown): string {
    return hash("sha256", this.#signer.sign(`rotbench unfinished\n${JSON.stringify(value)}`));
  }

  read(): JournalEntry | undefined {
    if (!this.#folder.names().includes(this.name)) return undefined;
    const stored = tryParseJson(`${this.#folder.read(this.name)}`);
    if (validator<JournalEntry & { seal: string }>("unfinished-forget")(stored)) {
      const { seal, ...entry } = stored;
      if (seal === this.#seal(entry))
        return { ...entry, report: { ...entry.report, redacted: entry.report.redacted ?? [] } };
    }
    throw new RotbenchError(`${this.#folder.shown(this.name)} is damaged; delete it, and run this again`);
  }

  /** Whether the tombstone was stored. From then on, the erasure can only be finished. */
  hasBegun({ time }: JournalEntry, history: History | undefined): boolean {
    const dataDir = new DataDir(this.#vaultDir);
    return loadTombstones(dataDir, history, () => new Payloads(dataDir)).tombstones.some(
      (tombstone) => tombstone.time === time,
    );
  }

  write({ report, ...rest }: JournalEntry): void {
    const [indexes, remains] = [withoutText(report.indexes), withoutText(report.remains)];
    const entry = { ...rest, report: { ...report, indexes, remains, redacted: withoutText(report.redacted) } };
    this.remove();
    this.#folder.write(this.name, `${JSON.stringify({ ...entry, seal: this.#seal(entry) })}\n`);
  }

  remove(): void {
    for (const name of this.#folder.names()) if (name === this.name || name.endsWith(".tmp")) this.#folder.remove(name);
  }
}

/** Merges the report of an interrupted run with that of the run that finished it. */
export function joinedReports(first: ForgetReport, last: ForgetReport): ForgetReport {
  const union = <T>(all: readonly T[], more: readonly T[], key: (item: T) => unknown): T[] => {
    const known = new Set(all.map(key));
    return [...all, ...more.filter((item) => !known.has(key(item)))];
  };
  return {
    ...(first.otherBranches && { otherBranches: first.otherBranches }),
    ...last,
    notes: union(first.notes, last.notes, ({ path }) => path),
    indexes: union(first.indexes, last.indexes, ({ path }) => path),
    redacted: union(first.redacted, last.redacted, ({ path }) => path),
    otherEntries: union(first.otherEntries, last.otherEntries, ({ entry }) => entry),
    caches: Math.max(first.caches, last.caches),
    derived: union(first.derived, last.derived, ({ path }) => path),
    unreached: union(first.unreached, last.unreached, ({ place }) => place),
    remains: union(last.remains, first.remains, ({ path, entry, note }) => `${entry ?? note} ${path}`),
    unsearched: union(last.unsearched, first.unsearched, (path) => path),
  };
}
