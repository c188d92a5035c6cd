import { foldCase, looseKey } from "../../base/compare.ts";
import { memoize, once } from "../../base/lazy.ts";
import { nameOf, stemOf, withoutMarkdownExtension } from "../../base/paths.ts";
import type { Store } from "../../hosts/recognise.ts";
import { noteNames } from "../../notes/names.ts";
import { fromAudited, surroundings } from "../surroundings.ts";
import type { Vault } from "../vault.ts";
import { FileFinder } from "./file-finder.ts";
import { Guesser } from "./likely-target.ts";

/** Ways to look a file up, each built when first needed. Paths are from the audited folder. */
export class FileIndex {
  readonly #files: () => readonly string[];
  readonly finder: () => FileFinder = once(() => new FileFinder(this.#files()));
  /** Among only the files that stand for their folder. */
  readonly folderPages: () => FileFinder = once(
    () => new FileFinder(this.#files().filter((file) => /^(?:index|readme)$/.test(foldCase(stemOf(file))))),
  );
  readonly guesser: () => Guesser = once(() => new Guesser(this.#files()));

  constructor(files: () => readonly string[]) {
    this.#files = once(files);
  }
}

/** Every file of the repository, or of the larger vault. */
export const everywhere: (vault: Vault) => FileIndex = memoize((vault: Vault) => {
  const around = surroundings(vault);
  return new FileIndex(() =>
    around.inner === "" ? around.folder().files : around.folder().files.map((file) => fromAudited(around, file)),
  );
});

/** The files that git shows as deleted, with the commit of each. */
export const deleted: (vault: Vault) => FileIndex & { commit(file: string): string | undefined } = memoize(
  (vault: Vault) => {
    const around = surroundings(vault);
    const commits = once(() => {
      const deletions = around.isRepository ? (vault.repository?.deletions() ?? []) : [];
      return new Map(
        [...deletions].map(([file, commit]) => [around.inner === "" ? file : fromAudited(around, file), commit]),
      );
    });
    return Object.assign(new FileIndex(() => [...commits().keys()]), { commit: (file: string) => commits().get(file) });
  },
);

export class StoreIndex extends FileIndex {
  readonly #key: (name: string) => string;
  readonly #names: () => ReadonlyMap<string, string>;

  constructor(vault: Vault, store: Store) {
    const { root, layout } = store;
    const files = (): string[] =>
      vault.folder.files.filter(
        (file) => (root === "" || root.startsWith("..") || file.startsWith(`${root}/`)) && !file.includes(".trash/"),
      );
    super(files);
    this.#key = layout.links.looseNames ? looseKey : foldCase;
    // An alias may not open its note in every host, but it does tell a reader which note is meant.
    const keys = [...(layout.links.names ?? []), "aliases", "alias"];
    this.#names = once(() => {
      const names = new Map<string, string>();
      for (const note of vault.stores.get(store) ?? []) {
        const own = noteNames(note).flatMap(([key, name]) =>
          !keys.includes(key) ? [] : key === "permalink" ? [name, name.replace(/^[^/]*\//, ""), nameOf(name)] : [name],
        );
        const loose = layout.links.looseNames
          ? [stemOf(note.path), withoutMarkdownExtension(vault.member(note).path)]
          : [];
        for (const name of [...own, ...loose]) names.set(this.#key(name), note.path);
      }
      names.delete("");
      return names;
    });
  }

  /** The note that goes by this name in its frontmatter. The first call needs every note's names. */
  named(name: string): string | undefined {
    return this.#names().get(this.#key(name)) ?? this.#names().get(this.#key(withoutMarkdownExtension(name)));
  }
}

const indexes = memoize((vault: Vault) => memoize((store: Store) => new StoreIndex(vault, store)));

export function storeIndex(vault: Vault, store: Store): StoreIndex {
  return indexes(vault)(store);
}
