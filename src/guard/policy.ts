import type { GuardOptions, Scope } from "../api.ts";
import { RotbenchError } from "../base/errors.ts";
import { ignoreMatcher, ignorePatterns } from "../base/fs/ignore.ts";
import { IGNORE_FILES } from "../notes/standard-notes.ts";
import { type Accepted, BASELINE_PATH, parseBaseline } from "../vault/config/baseline.ts";
import { type Config, NO_CONFIG, type Owner } from "../vault/config/config.ts";
import { CONFIG_PATH, parseConfig, readNamedConfig } from "../vault/config/read.ts";

const OWNERS: readonly Owner[] = ["user", "tenant", "project"];

/** What the read path goes by. Whatever could let a note through counts only if the owner vouches for it. */
export interface Policy {
  readonly config: Config;
  /** The findings of a baseline that the owner recorded. */
  readonly baseline: readonly Accepted[];
  /** Whether the owner says that a file is no part of the memory. */
  ignores(path: string): boolean;
}

export const NO_POLICY: Policy = { config: NO_CONFIG, baseline: [], ignores: () => false };

/** A file that decides what is checked, and whether the owner vouches for it. */
export type PolicyFile = { readonly text: string; readonly shown: string; readonly trusted: boolean } | undefined;

export function scopeEntries(scope: Scope = {}): [Owner, string[]][] {
  // A scope that is passed over in silence would show every tenant's notes.
  const isValid = (key: string, names: unknown): boolean =>
    OWNERS.includes(key as Owner) &&
    [names].flat().length > 0 &&
    [names].flat().every((name) => typeof name === "string" && name !== "");
  const entries = Object.entries(scope ?? {});
  if (typeof scope !== "object" || entries.some(([key, names]) => !isValid(key, names)))
    throw new RotbenchError("a scope gives one or more names for each of user, tenant or project that it has");
  return entries.map(([key, names]) => [key as Owner, [names ?? []].flat()]);
}

export function readPolicy(
  read: (path: string) => PolicyFile,
  options: Pick<GuardOptions, "config" | "scope">,
): Policy {
  const own = options.config === undefined ? read(CONFIG_PATH) : undefined;
  const named = options.config === undefined ? NO_CONFIG : readNamedConfig(options.config, undefined);
  const config = own ? parseConfig(own.text, own.shown, undefined, own.trusted) : named;
  const baseline = read(BASELINE_PATH);
  const ignoreFile = IGNORE_FILES.map(read).find((file) => file !== undefined);
  return {
    config: { ...config, scope: new Map([...config.scope, ...scopeEntries(options.scope)]) },
    baseline: baseline?.trusted ? parseBaseline(baseline.text, baseline.shown) : [],
    ignores: ignoreMatcher([
      ...(config.trusted ? config.ignore : []),
      ...(ignoreFile?.trusted ? ignorePatterns(ignoreFile.text) : []),
    ]),
  };
}
