import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { sortByCodePoint } from "../../base/compare.ts";
import { parseData } from "../../base/data.ts";
import { causeOf, errorCode } from "../../base/errors.ts";
import { decode } from "../../base/fs/decode.ts";
import { nameFromBytes, pathBytes } from "../../base/fs/file-names.ts";
import { readBytes } from "../../base/fs/read.ts";
import { realPath } from "../../base/fs/real-path.ts";
import { LIMITS } from "../../base/limits.ts";
import type { HomeLocation } from "../../hosts/define.ts";
import { expandTilde } from "../../hosts/home.ts";
import { HOSTS } from "../../hosts/registry.ts";
import { homeLabel, isHomeOrAbove } from "../../vault/home.ts";
import type { Gap, Place } from "./place.ts";

/** Visits the known places one by one. It lists a folder only to fill in a `*`. */
class HomeSearch {
  readonly unsearched: Map<string, Gap> = new Map();

  places({ folders = [], settings, ...rules }: HomeLocation): Place[] {
    const listed = (settings?.files ?? [])
      .flatMap((pattern) => this.#expand(pattern))
      .flatMap((file) => this.#attempt(file, () => (settings ? foldersIn(file, settings) : [])));
    const places = [...folders.flatMap((pattern) => this.#expand(pattern)), ...listed].flatMap((dir) =>
      this.#attempt(dir, () => {
        if (!fs.statSync(pathBytes(dir)).isDirectory()) return [];
        const root = realPath(dir);
        if (!rules.only && isHomeOrAbove(root)) throw new Error("the whole home folder is never walked");
        return [{ ...rules, root, label: homeLabel(dir) }];
      }),
    );
    return places.filter(({ root }, i) => places.findIndex((other) => other.root === root) === i);
  }

  #expand(pattern: string): string[] {
    const [start = "", ...names] = pattern.split("/");
    const base = start === "~" ? os.homedir() : process.env[start.slice(1)];
    let found = base ? [path.resolve(expandTilde(base))] : [];
    for (const name of names) found = found.flatMap((dir) => this.#children(dir, name));
    return found;
  }

  #children(dir: string, name: string): string[] {
    if (!name.endsWith("*")) return [path.join(dir, name)];
    return sortByCodePoint(this.#attempt(dir, () => fs.readdirSync(pathBytes(dir), "buffer").map(nameFromBytes)))
      .filter((child) => child.startsWith(name.slice(0, -1)))
      .map((child) => path.join(dir, child));
  }

  /** A missing path means that the host is not installed. Any other failure could hide a store, and is reported. */
  #attempt<T>(file: string, look: () => T[]): T[] {
    try {
      return look();
    } catch (error) {
      if (!["ENOENT", "ENOTDIR"].includes(errorCode(error) ?? ""))
        this.unsearched.set(file, { path: homeLabel(file), why: causeOf(error) });
      return [];
    }
  }
}

/** The folders that one of a host's settings files names. */
function foldersIn(file: string, { format, folders }: NonNullable<HomeLocation["settings"]>): string[] {
  const read = readBytes(realPath(file), LIMITS.dataFileBytes);
  const text = read.kind === "bytes" ? decode(read.bytes) : "{}";
  const data = parseData(text, format);
  if (data === undefined) throw new Error(`it is not valid ${format.toUpperCase()}`);
  return folders(data).flatMap((folder) =>
    typeof folder === "string" && folder !== "" ? path.resolve(path.dirname(file), expandTilde(folder)) : [],
  );
}

/** The folders in which this account's hosts keep memory. */
export function homePlaces(): { readonly places: Place[]; readonly unsearched: Gap[] } {
  const search = new HomeSearch();
  const hosts = HOSTS.toSorted((a, b) => (a.inventoryOrder ?? 1000) - (b.inventoryOrder ?? 1000));
  const places = hosts.flatMap(({ home = [] }) => home.flatMap((location) => search.places(location)));
  return { places, unsearched: [...search.unsearched.values()] };
}
