import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

/** The slow tests import this file from src/base/. Otherwise it is part of a bundle, one folder below the root. */
export const PACKAGE_ROOT: string = fileURLToPath(
  new URL(import.meta.url.endsWith(".ts") ? "../.." : "..", import.meta.url),
);

/** Set by the build: the file in dist/ that holds each bundled package. */
declare const PACKAGE_FILES: Readonly<Record<string, string>> | undefined;

const requireHere = createRequire(import.meta.url);
const loaded = new Map<string, unknown>();

/**
 * Loads a package synchronously, so that a run that never needs it never pays for it. Give the name as a string
 * literal: that is how scripts/packages.js finds what to bundle.
 */
export function load<Module>(name: string): Module {
  if (!loaded.has(name)) {
    const file = typeof PACKAGE_FILES === "object" ? PACKAGE_FILES[name] : undefined;
    loaded.set(name, file ? requireHere(file)[name]() : requireHere(name));
  }
  return loaded.get(name) as Module;
}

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
    const known = derived.get(key);
    if (known !== undefined || derived.has(key)) return known as T;
    const value = derive(key);
    derived.set(key, value);
    return value;
  };
}

export function packageVersion(): string {
  return load<{ version: string }>(`${PACKAGE_ROOT}package.json`).version;
}
