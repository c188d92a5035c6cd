import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { sortByCodePoint } from "../../base/compare.ts";
import { causeOf, errorCode } from "../../base/errors.ts";
import { decode } from "../../base/fs/decode.ts";
import { nameFromBytes, pathBytes } from "../../base/fs/file-names.ts";
import { readBytes } from "../../base/fs/read.ts";
import { realPath } from "../../base/fs/real-path.ts";
import { LIMITS } from "../../base/limits.ts";
import { homeLabel, isHomeOrAbove } from "../../vault/home.ts";
import type { Gap } from "./entry.ts";
import { LOCATIONS, type Location } from "./hosts.ts";
import type { Place } from "./place.ts";

/** Visits the known places one by one. It lists a folder only to fill in a `*`. */
class HomeSearch {
  readonly unsearched: Map<string, Gap> = new Map();

  places({ folders = [], registry, ...reading }: Location): Place[] {
    const listed = (registry?.files ?? [])
      .flatMap((pattern) => this.#expand(pattern))
      .flatMap((file) => this.#attempt(file, () => registered(file, registry)));
    return [...folders.flatMap((pattern) => this.#expand(pattern)), ...listed].flatMap((dir) =>
      this.#attempt(dir, () => {
        if (!fs.statSync(pathBytes(dir)).isDirectory()) return [];
        const root = realPath(dir);
        if (!reading.only && isHomeOrAbove(root)) throw new Error("the whole home folder is never walked");
        return [{ ...reading, root, label: homeLabel(dir) }];
      }),
    );
  }

  #expand(pattern: string): string[] {
    const [start = "", ...names] = pattern.split("/");
    const base = start === "~" ? os.homedir() : process.env[start.slice(1)];
    let found = base ? [path.resolve(fromTilde(base))] : [];
    for (const name of names) found = found.flatMap((dir) => this.#children(dir, name));
    return found;
  }

  #children(dir: string, name: string): string[] {
    if (!name.endsWith("*")) return [path.join(dir, name)];
    return sortByCodePoint(this.#attempt(dir, () => fs.readdirSync(pathBytes(dir), "buffer").map(nameFromBytes)))
      .filter((child) => child.startsWith(name.slice(0, -1)))
      .map((child) => path.join(dir, child));
  }

  /** That a host is not installed is no news. Any other failure could hide a store. */
  #attempt<T>(file: string, look: () => T[]): T[] {
    try {
      return look();
    } catch (error) {
      // The parser's own message would quote the file, which may hold a token.
      const why = error instanceof SyntaxError ? "it is not valid JSON" : causeOf(error);
      if (!["ENOENT", "ENOTDIR"].includes(errorCode(error) ?? ""))
        this.unsearched.set(file, { path: homeLabel(file), why });
      return [];
    }
  }
}

function fromTilde(file: string): string {
  return file.replace(/^~(?=[\\/]|$)/, () => os.homedir());
}

function registered(file: string, registry: Location["registry"]): string[] {
  const read = readBytes(realPath(file), LIMITS.dataFileBytes);
  return (read.kind === "bytes" ? (registry?.folders(decode(read.bytes)) ?? []) : []).flatMap((folder) =>
    typeof folder === "string" && folder !== "" ? path.resolve(path.dirname(file), fromTilde(folder)) : [],
  );
}

/** The folders in which this account's hosts keep memory. */
export function homePlaces(): { readonly places: Place[]; readonly unsearched: Gap[] } {
  const search = new HomeSearch();
  const places = LOCATIONS.flatMap((location) =>
    search.places(location).filter(({ root }, i, all) => all.findIndex((other) => other.root === root) === i),
  );
  return { places, unsearched: [...search.unsearched.values()] };
}
