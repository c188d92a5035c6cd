import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

/** The tests run this file from src/base/; everyone else runs it as part of a bundle in dist/. */
export const PACKAGE_ROOT: string = fileURLToPath(
  new URL(import.meta.url.endsWith(".ts") ? "../.." : "..", import.meta.url),
);

/** Loads a package synchronously. Behind `once`, a run that never needs the package never pays for it. */
export const load: <Module>(name: string) => Module = createRequire(import.meta.url);

export function once<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}

/** Derives something once for each object, such as a vault or a repository. */
export function memoize<Key extends object, T>(derive: (key: Key) => T): (key: Key) => T {
  const derived = new WeakMap<Key, T>();
  return (key) => {
    if (!derived.has(key)) derived.set(key, derive(key));
    return derived.get(key) as T;
  };
}

export function packageVersion(): string {
  return load<{ version: string }>(`${PACKAGE_ROOT}package.json`).version;
}
