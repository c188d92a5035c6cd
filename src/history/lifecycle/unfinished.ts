import { hash } from "node:crypto";
import { RotbenchError } from "../../base/errors.ts";
import type { Site } from "../../base/fs/write-whole.ts";
import { validator } from "../../base/schemas.ts";
import type { History } from "../../integrity/log/history.ts";
import { Payloads } from "../../integrity/log/payloads.ts";
import { Place } from "../../integrity/log/place.ts";
import type { Signer } from "../../integrity/log/signer.ts";
import { erasedFrom, tombstoneFolder } from "./erased.ts";
import type { Forgetting } from "./forgetting.ts";
import type { PrivateFolder } from "./private-folder.ts";

/** schema/unfinished-forget.schema.json describes each key. */
export interface Intent {
  readonly version: 1;
  readonly time: string;
  readonly entry: number | null;
  readonly export: string | null;
  readonly receipt: string;
  readonly report: Forgetting;
}

function withoutText<T extends Pick<Forgetting["indexes"][number], "lines">>(places: readonly T[]): T[] {
  return places.map((place) => ({ ...place, lines: place.lines.map(({ line }) => ({ line, text: "" })) }));
}

export class Unfinished {
  readonly #site: Site;
  readonly #signer: Signer;
  readonly #folder: PrivateFolder;
  readonly name: string;

  /** The plan is named for the first of `requests`, unless one lies there under another. */
  constructor(site: Site, signer: Signer, requests: readonly unknown[]) {
    [this.#site, this.#signer, this.#folder] = [site, signer, tombstoneFolder(new Place(site))];
    const names = requests.map((request) => `${this.#seal(request).slice(0, 16)}.unfinished`);
    this.name = names.find((name) => this.#folder.names().includes(name)) ?? (names[0] as string);
  }

  /** Only the key can make it, so a name tells nothing of its subject, and nobody else decides what a receipt says. */
  #seal(value: unknown): string {
    return hash("sha256", this.#signer.sign(`rotbench unfinished\n${JSON.stringify(value)}`));
  }

  read(): Intent | undefined {
    if (!this.#folder.names().includes(this.name)) return undefined;
    try {
      const stored: unknown = JSON.parse(`${this.#folder.read(this.name)}`);
      if (validator<Intent & { seal: string }>("unfinished-forget")(stored)) {
        const { seal, ...intent } = stored;
        if (seal === this.#seal(intent))
          return { ...intent, report: { ...intent.report, redacted: intent.report.redacted ?? [] } };
      }
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
    }
    throw new RotbenchError(`${this.#folder.shown(this.name)} is damaged; delete it, and run this again`);
  }

  /** Whether its tombstone was stored, after which there is no way back. */
  hasBegun({ time }: Intent, history: History | undefined): boolean {
    const place = new Place(this.#site);
    return erasedFrom(place, history, () => new Payloads(place)).tombstones.some((stone) => stone.time === time);
  }

  write({ report, ...rest }: Intent): void {
    const [indexes, remains] = [withoutText(report.indexes), withoutText(report.remains)];
    const intent = { ...rest, report: { ...report, indexes, remains, redacted: withoutText(report.redacted) } };
    this.remove();
    this.#folder.write(this.name, `${JSON.stringify({ ...intent, seal: this.#seal(intent) })}\n`);
  }

  remove(): void {
    for (const name of this.#folder.names()) if (name === this.name || name.endsWith(".tmp")) this.#folder.remove(name);
  }
}

/** One report for a run that was cut short and the one that finished it. */
export function joinedReports(first: Forgetting, last: Forgetting): Forgetting {
  const union = <T>(all: readonly T[], more: readonly T[], key: (item: T) => unknown): T[] => {
    const known = new Set(all.map(key));
    return [...all, ...more.filter((item) => !known.has(key(item)))];
  };
  return {
    ...last,
    notes: union(first.notes, last.notes, ({ path }) => path),
    indexes: union(first.indexes, last.indexes, ({ path }) => path),
    redacted: union(first.redacted, last.redacted, ({ path }) => path),
    otherEntries: union(first.otherEntries, last.otherEntries, ({ entry }) => entry),
    caches: Math.max(first.caches, last.caches),
    derived: union(first.derived, last.derived, ({ path }) => path),
    unreached: union(first.unreached, last.unreached, ({ place }) => place),
    remains: union(last.remains, first.remains, ({ path, entry }) => `${entry} ${path}`),
    unsearched: union(last.unsearched, first.unsearched, (path) => path),
  };
}
