import { distance } from "fastest-levenshtein";
import { foldCase, looseKey } from "../../base/compare.ts";
import { addTo, groupBy } from "../../base/group.ts";
import { once } from "../../base/lazy.ts";
import { Memo } from "../../base/memo.ts";
import { folderOf, nameOf, stemOf } from "../../base/paths.ts";

/** `sure` is a name that differs only in folder, case or separators, or by a slip of the finger. */
export interface Likely {
  readonly path: string;
  readonly sure: boolean;
}

const EDGE = 4;
const MAX_COMPARED = 300;

function sharedFolders(a: string, b: string): number {
  const [left, right] = [a.split("/").slice(0, -1), b.split("/").slice(0, -1)];
  return left.filter((part) => right.includes(part)).length - Math.abs(left.length - right.length) / 100;
}

/** A letter left out, added or swapped within a long word. One changed letter, or a plural, makes another word. */
function isSlip(a: string, b: string): boolean {
  const [left, right] = [foldCase(a).split(/[^\p{L}\p{N}]+/u), foldCase(b).split(/[^\p{L}\p{N}]+/u)];
  const differing = left.flatMap((word, i) => (word === right[i] ? [] : [[word, right[i] ?? ""] as const]));
  const [x = "", y = ""] = differing[0] ?? [];
  if (left.length !== right.length || differing.length !== 1 || Math.min(x.length, y.length) < 6 || x[0] !== y[0])
    return false;
  if (x.length === y.length) return distance(x, y) === 2 && [...x].sort().join() === [...y].sort().join();
  return distance(x, y) === 1 && !x.startsWith(y) && !y.startsWith(x);
}

/** Which characters a name has, folded into 32 bits. */
function charactersOf(key: string): number {
  let bits = 0;
  for (let i = 0; i < key.length; i++) bits |= 1 << key.charCodeAt(i);
  return bits;
}

function countBits(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}

/** Guesses which file a broken link meant. */
export class Guesser {
  readonly #byName: ReadonlyMap<string, string[]>;
  /** Names by how they start and end, so that a near miss is compared with few. */
  readonly #byEdge = once(() => {
    const edges = new Map<string, { key: string; characters: number }[]>();
    for (const key of this.#byName.keys()) {
      const name = { key, characters: charactersOf(key) };
      for (const edge of Guesser.#edges(key))
        if ((edges.get(edge)?.length ?? 0) < MAX_COMPARED) addTo(edges, edge, name);
    }
    return edges;
  });
  readonly #guesses: Memo<Likely | undefined> = new Memo();

  constructor(files: readonly string[]) {
    this.#byName = groupBy(files, (file) => looseKey(stemOf(file)));
  }

  static #edges(key: string): string[] {
    return [`${key.slice(0, EDGE)}<`, `>${key.slice(-EDGE)}`];
  }

  /** `wanted` is the path that the link names, from the same root as the files. */
  guess(wanted: string): Likely | undefined {
    return this.#guesses.get(wanted, () => this.#guess(wanted));
  }

  #guess(wanted: string): Likely | undefined {
    const stem = stemOf(wanted);
    const key = looseKey(stem);
    const nearest = (files: readonly string[] = []): string | undefined =>
      files.slice(0, MAX_COMPARED).sort((a, b) => sharedFolders(b, wanted) - sharedFolders(a, wanted))[0];
    const alike =
      key === "" ? [] : (this.#byName.get(key) ?? []).filter((file) => /[+#]/.test(nameOf(file)) === /[+#]/.test(stem));
    // Every folder has a README or an index, so another of that name is no likelier than any file.
    const isGeneric = /^(?:readme|index|skill|claude|agents|memory)$/.test(key);
    const same =
      nearest(isGeneric ? alike.filter((file) => foldCase(folderOf(file)) === foldCase(folderOf(wanted))) : alike) ??
      this.#movedIntoFolder(stem);
    if (same !== undefined) return { path: same, sure: true };
    const close = this.#closest(key);
    const path = close === undefined ? undefined : nearest(this.#byName.get(close));
    return path === undefined ? undefined : { path, sure: isSlip(stem, stemOf(path)) };
  }

  #closest(key: string): string | undefined {
    const [digits, characters] = [key.replace(/\D/g, ""), charactersOf(key)];
    let most = key.length >= 16 ? 3 : key.length >= 6 ? 2 : 0;
    let closest: string | undefined;
    for (const edge of most > 0 ? Guesser.#edges(key) : []) {
      for (const other of this.#byEdge().get(edge) ?? []) {
        // One edit takes away at most one kind of character, and brings at most one.
        if (countBits(characters ^ other.characters) > 2 * most || Math.abs(other.key.length - key.length) > most)
          continue;
        const gap = distance(key, other.key);
        if (gap > 0 && gap <= most && other.key.replace(/\D/g, "") === digits) [closest, most] = [other.key, gap - 1];
      }
    }
    return closest;
  }

  /** `cli-grep` may have become `cli/grep`. */
  #movedIntoFolder(stem: string): string | undefined {
    const [, folder = "", rest = ""] = /^([^-_. ]+)[-_.](.+)$/.exec(stem) ?? [];
    return rest === ""
      ? undefined
      : this.#byName.get(looseKey(rest))?.find((file) => looseKey(nameOf(folderOf(file))) === looseKey(folder));
  }
}
