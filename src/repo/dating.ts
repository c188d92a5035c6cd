// Finds the commits at which a note already said a thing, from the note's own versions.
import { decode } from "../base/fs/decode.ts";
import { once } from "../base/lazy.ts";
import { folderOf, isMarkdown, nameOf } from "../base/paths.ts";
import { lettersAndDigits } from "../notes/words/units.ts";
import type { Change, Mainline } from "./mainline.ts";

/** Of a longer history, versions are taken at even steps. */
const MAX_VERSIONS = 100;
/** Most claims that fail never held, so few of the versions before a gap are read for one. */
const MAX_OLDER = 12;
const MAX_SOURCES = 6;

/** A text's words alone, so that a line is the same however it is wrapped, aligned or marked up. */
export function bareWords(text: string): string {
  return ` ${lettersAndDigits(text, " ")} `;
}

/** At most `count` items at even steps, with the first and the last. */
export function evenly<T>(items: readonly T[], count: number): readonly T[] {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, i) => items[Math.round((i * (items.length - 1)) / (count - 1))] as T);
}

/** A file, as it was up to the commit of some age. */
export interface FileAt {
  readonly path: string;
  readonly age: number;
}

/** The old versions of some notes. `load` reads them in one batch, before the other methods ask about them. */
export class NoteVersions {
  readonly #mainline: Mainline;
  readonly #versions: Map<string, readonly Change[]> = new Map();
  readonly #sources: Map<string, readonly Change[]> = new Map();
  /** Gives a blob's `bareWords`, which a bisection asks of few. Undefined for a blob that git lacks. */
  readonly #words: Map<string | undefined, (() => string) | undefined> = new Map();

  constructor(mainline: Mainline) {
    this.#mainline = mainline;
  }

  load(files: readonly FileAt[]): void {
    const ids = new Set(files.flatMap((file) => this.#versionsOf(file).flatMap(({ after }) => after ?? [])));
    const wanted = [...ids].filter((id) => !this.#words.has(id));
    const blobs = this.#mainline.git.blobs(wanted);
    for (const id of wanted) {
      const bytes = blobs.get(id);
      this.#words.set(id, bytes && once(() => bareWords(decode(bytes))));
    }
  }

  /**
   * The ages of the latest versions that have these `bareWords`, the oldest first. `isWhole` says that the version
   * before them could be read, so the words are known to start there.
   */
  agesWith(file: FileAt, words: string): { ages: number[]; isWhole: boolean } {
    const versions = this.#versionsOf(file);
    const has = (i: number): boolean => this.#words.get(versions[i]?.after)?.().includes(words) === true;
    let [low, high] = has(0) ? [1, versions.length] : [0, 0];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (has(middle)) low = middle + 1;
      else high = middle;
    }
    const ages = versions.slice(0, low).map(({ age }) => age);
    const before = versions[low];
    return { ages: ages.reverse(), isWhole: before ? this.#words.get(before.after) !== undefined : low > 0 };
  }

  /** The ages of some versions older than `age` that have these `bareWords`, the oldest first. */
  agesBefore(file: FileAt, words: string, age: number): number[] {
    const older = this.#versionsOf(file).filter((version) => version.age > age);
    return evenly(older, MAX_OLDER)
      .flatMap((version) => (this.#words.get(version.after)?.().includes(words) ? version.age : []))
      .reverse();
  }

  /** The notes from which the commit of this age may have moved text into the file, as they were just before it. */
  sourcesOf({ path, age }: FileAt): FileAt[] {
    const key = `${age} ${path}`;
    const sources = this.#sources.get(key) ?? likelySources(this.#mainline.commit(age)?.changes ?? [], path);
    this.#sources.set(key, sources);
    return sources.map((source) => ({ path: source.path, age: age + 1 }));
  }

  #versionsOf({ path, age }: FileAt): readonly Change[] {
    const key = `${age} ${path}`;
    const versions = this.#versions.get(key) ?? evenly(this.#mainline.versions(path, age), MAX_VERSIONS);
    this.#versions.set(key, versions);
    return versions;
  }
}

const INSTRUCTIONS = /^(?:agents|claude|gemini|copilot-instructions)\.md$|^\.\w+rules$/i;

/** A note is renamed or moved, or is split off from an instruction file. */
function likelySources(changes: readonly Change[], path: string): Change[] {
  const blob = changes.find((change) => change.path === path)?.after;
  function likeness({ path: other, before, after }: Change): number {
    if (other === path || before === undefined) return 0;
    if (after === undefined && before === blob) return 4;
    if (after === undefined && nameOf(other) === nameOf(path)) return 3;
    if (INSTRUCTIONS.test(nameOf(other)) && (folderOf(other) === "" || folderOf(other) === folderOf(path))) return 2;
    return after === undefined && isMarkdown(other) && folderOf(other) === folderOf(path) ? 1 : 0;
  }
  const likely = changes.filter((change) => likeness(change) > 0).sort((a, b) => likeness(b) - likeness(a));
  return likely.slice(0, likely[0] && likeness(likely[0]) === 4 ? 1 : MAX_SOURCES);
}
