// Where history declared the names that the work tree lacks. Such a name can only be in a version of a file that has
// since been replaced, so no other is read, and each is read once for all the names.
import { byCodePoint } from "../../../base/compare.ts";
import { addTo } from "../../../base/group.ts";
import { Memo } from "../../../base/memo.ts";
import { editedSinceHead } from "../../../repo/checkout.ts";
import type { Mainline } from "../../../repo/mainline.ts";
import type { Repository } from "../../../repo/repository.ts";
import type { Snapshot } from "../../../repo/snapshot.ts";
import { isTestFile, isTestName, mayDeclare } from "./code-files.ts";
import { type Declaration, declaredIn, isMerelyUsed, MAX_LINE, usedIn } from "./declarations.ts";
import { fold, NameFinder } from "./name-finder.ts";
import { searchable } from "./present-names.ts";

export const MAX_HISTORY_BYTES: number = 64 << 20;
/** A larger file is generated. */
const MAX_BLOB_BYTES = 256 << 10;
const BLOBS_AT_ONCE = 400;
/** Each run of git reads this many more versions ahead than the last, so that many commits need few runs. */
const READ_AHEAD_STEP = 2;
/** If more files than this have a new time, the checkout was copied, and only their sizes tell. */
const MAX_TOUCHED = 500;
const LF = 10;

interface Version {
  readonly path: string;
  readonly id: string;
  readonly isTest: boolean;
}

export interface Site extends Version {
  readonly kind: Declaration["kind"];
}

/** The line around an offset and the one before it, each cut a little past the longest that can declare anything. */
function linesAt(bytes: Buffer, offset: number): [line: string, previous: string] {
  const above = bytes.toString("latin1", Math.max(0, offset - 2 * MAX_LINE - 4), offset).split("\n");
  const rest = bytes.subarray(offset, offset + MAX_LINE + 1);
  const end = rest.indexOf(LF);
  const line = `${above.at(-1)}${rest.toString("latin1", 0, end < 0 ? undefined : end)}`;
  return [line.replace(/^\xef\xbb\xbf|\r$/g, ""), above.at(-2) ?? ""];
}

export class PastDeclarations {
  /** The names for which the limit on reading left some commit unsettled. */
  readonly unsettled: Set<string> = new Set();
  readonly #repository: Repository;
  readonly #mainline: Mainline;
  readonly names: ReadonlySet<string>;
  readonly #finder: NameFinder;
  readonly #sites: Map<string, Site[]> = new Map();
  readonly #mayDeclare: Memo<boolean> = new Memo();
  /** The versions that were replaced by the work tree or by the first `#listed` commits, and are not read yet. */
  readonly #unread: Map<string, Version> = new Map();
  readonly #read: Set<string> = new Set();
  /** For each age that has been read, whether that was with its tests. */
  readonly #settled: Map<number, boolean> = new Map();
  #listed = 0;
  #bytes = 0;
  #readAhead = 0;

  constructor(repository: Repository, mainline: Mainline, names: Iterable<string>) {
    this.#repository = repository;
    this.#mainline = mainline;
    this.names = new Set(names);
    this.#finder = new NameFinder([...this.names].map(fold));
    for (const path of editedSinceHead(repository.folder(), mainline, mayDeclare, MAX_TOUCHED))
      this.#list(path, mainline.at(0).blob(path));
  }

  declares(name: string, snapshot: Snapshot, orImports: boolean): boolean {
    const counts = (site: Site): boolean =>
      (orImports || site.kind !== "import") && snapshot.blob(site.path) === site.id;
    const isKnown = (): boolean => this.#sites.get(name)?.some(counts) === true;
    if (!isKnown() && !this.#settle(snapshot, isTestName(name)) && !isKnown()) this.unsettled.add(name);
    return isKnown();
  }

  /** Every file that declares the name at a commit, in an order that does not depend on what was read before. */
  sitesOf(name: string, snapshot: Snapshot): Site[] {
    this.#settle(snapshot, isTestName(name));
    const sites = this.#sites.get(name)?.filter((site) => this.#isAt(site, snapshot)) ?? [];
    return sites.sort((a, b) => byCodePoint(a.path, b.path));
  }

  #isAt({ path, id }: Version, { age }: Snapshot): boolean {
    return this.#mainline.blobAt(path, age) === id;
  }

  /** Reads all that a commit has and the work tree does not. Returns false if the limit stopped it. */
  #settle(snapshot: Snapshot, withTests: boolean): boolean {
    const hadTests = this.#settled.get(snapshot.age);
    if (hadTests || hadTests === withTests) return true;
    for (; this.#listed < snapshot.age; this.#listed++)
      for (const { path, before } of this.#mainline.commit(this.#listed)?.changes ?? []) this.#list(path, before);
    const unread = [...this.#unread.values()].filter(({ isTest }) => withTests || !isTest);
    const wanted = unread.filter((version) => this.#isAt(version, snapshot));
    // The newest are the likeliest to be asked for next.
    const ahead = wanted.length > 0 ? unread.slice(0, Math.max(0, this.#readAhead - wanted.length)) : [];
    const isSettled = this.#scan([...new Set([...wanted, ...ahead])]);
    if (isSettled) this.#settled.set(snapshot.age, withTests);
    return isSettled;
  }

  #list(path: string, id: string | undefined): void {
    if (id === undefined || this.#read.has(id + path)) return;
    if (this.#mayDeclare.get(path, () => mayDeclare(path) && this.#mainline.paths().has(path)))
      this.#unread.set(id + path, { path, id, isTest: isTestFile(path) });
  }

  #scan(queue: readonly Version[]): boolean {
    if (queue.length > 0) this.#readAhead += READ_AHEAD_STEP;
    for (let i = 0; i < queue.length; i += BLOBS_AT_ONCE) {
      if (this.#bytes > MAX_HISTORY_BYTES) return false;
      const batch = queue.slice(i, i + BLOBS_AT_ONCE);
      const blobs = this.#mainline.git.blobs(
        batch.map(({ id }) => id),
        MAX_BLOB_BYTES,
      );
      for (const version of batch) {
        this.#unread.delete(version.id + version.path);
        this.#read.add(version.id + version.path);
        const bytes = blobs.get(version.id);
        this.#bytes += bytes?.length ?? 0;
        if (bytes) this.#note(version, searchable(bytes));
      }
    }
    return true;
  }

  #note(version: Version, bytes: Buffer): void {
    const seen = new Set<string>();
    this.#finder.scan(bytes, (word, start) => {
      if (seen.has(word)) return false;
      const [line, previous] = linesAt(bytes, start);
      for (const { name, kind } of [...declaredIn(version.path, line, previous), ...usedIn(line)]) {
        if (version.isTest && !isTestName(name)) continue;
        // A file that git has come to ignore, or that is now in a submodule, may still declare the name.
        if (fold(name) !== word || !this.names.has(name) || this.#repository.isIgnored(version.path)) continue;
        // A declaration may follow a use in the same file.
        const found = isMerelyUsed({ kind }) ? `${kind} ${word}` : word;
        if (seen.has(found)) continue;
        seen.add(found);
        addTo(this.#sites, name, { ...version, kind });
      }
      return false;
    });
  }
}
