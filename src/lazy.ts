import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

/** This file lies one folder below the root, both as source and when built. */
export const PACKAGE_ROOT: string = fileURLToPath(new URL("..", import.meta.url));

/** Loads a package synchronously. Behind `once`, a run that never needs the package never pays for it. */
export const load: <Module>(name: string) => Module = createRequire(import.meta.url);

export interface Once<T> {
  (): T;
  isMade(): boolean;
}

export function once<T>(make: () => T): Once<T> {
  let made: { value: T } | undefined;
  const get = (): T => {
    made ??= { value: make() };
    return made.value;
  };
  return Object.assign(get, { isMade: () => made !== undefined });
}

export function packageVersion(): string {
  return load<{ version: string }>("../package.json").version;
}
