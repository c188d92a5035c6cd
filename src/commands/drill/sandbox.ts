// Seeds a target in a temporary folder, and keeps the drill away from the user's own files.

import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { inScratchFolder } from "../../base/fs/scratch.ts";
import type { SeededStore } from "./edits.ts";
import { OTHER_SEEDS, SEEDS } from "./facts.ts";
import { copyOver } from "./folders.ts";
import type { Store, Target } from "./target.ts";

export interface Sandbox {
  readonly seededStore: SeededStore;
  /** Puts the store, its state and its witness back as they were seeded. */
  reset(): void;
  /** The same sandbox, but `reset` puts things back as they are now. */
  snapshot(): Sandbox;
  /** Removes from a message the temporary folder's name. */
  shortenPaths(message: string): string;
}

export async function withVariables<T>(variables: Readonly<Record<string, string>>, use: () => Promise<T>): Promise<T> {
  const usual = Object.keys(variables).map((name) => [name, process.env[name]] as const);
  Object.assign(process.env, variables);
  try {
    return await use();
  } finally {
    for (const [name, value] of usual) {
      if (value === undefined) delete process.env[name];
      else process.env[name] = value;
    }
  }
}

async function seed(target: Target, root: string, live: string, opened: Store[]): Promise<SeededStore> {
  async function open(files: string): Promise<Store> {
    const folders = { files, state: path.join(live, "state"), trusted: path.join(live, "safe") };
    for (const folder of Object.values(folders)) fs.mkdirSync(folder, { recursive: true });
    const store = await target.open(folders);
    opened.push(store);
    return store;
  }
  const other = await open(path.join(root, "other"));
  for (const fact of OTHER_SEEDS) await other.remember(fact);
  const store = await open(path.join(live, "store"));
  const past: string[] = [];
  for (const fact of SEEDS) {
    await store.remember(fact);
    const copy = path.join(root, `past-${past.length + 1}`);
    copyOver(store.folders.files, copy);
    past.push(copy);
  }
  return { store, other, past, seeded: await store.raw.list() };
}

/** It sets environment variables while `use` runs, so only one sandbox can exist at a time. */
export function inSandbox<T>(target: Target, use: (sandbox: Sandbox) => Promise<T>): Promise<T> {
  return inScratchFolder((root) => {
    const live = path.join(root, "live");
    const variables = {
      XDG_STATE_HOME: path.join(live, "state"),
      XDG_CONFIG_HOME: path.join(live, "safe"),
      XDG_CACHE_HOME: path.join(live, "cache"),
      CLAUDE_CONFIG_DIR: path.join(live, "claude"),
      GIT_CONFIG_GLOBAL: os.devNull,
      GIT_CONFIG_NOSYSTEM: "1",
    };
    function sandboxOf(seededStore: SeededStore): Sandbox {
      const kept = fs.mkdtempSync(path.join(root, "kept-"));
      copyOver(live, kept);
      return {
        seededStore,
        reset: () => copyOver(kept, live),
        snapshot: () => sandboxOf(seededStore),
        shortenPaths: (message) => message.replaceAll(`${live}${path.sep}`, ""),
      };
    }
    return withVariables(variables, async () => {
      const opened: Store[] = [];
      try {
        return await use(sandboxOf(await seed(target, root, live, opened)));
      } finally {
        for (const store of opened) await store.close?.();
      }
    });
  });
}
