// Seeds a target in a temporary folder, and keeps the drill away from the user's own files.
import fs from "node:fs";
import path from "node:path";
import { inCaseFolder } from "../conform/scratch.ts";
import type { Scene } from "./edit.ts";
import { OTHER_SEEDS, SEEDS } from "./facts.ts";
import { copyOver } from "./folders.ts";
import type { Store, Target } from "./target.ts";

export interface Stage {
  readonly scene: Scene;
  /** Puts the store, its state and its witness back as they were seeded. */
  reset(): void;
  /** The same stage, but `reset` puts things back as they are now. */
  fromHere(): Stage;
  /** A message without the temporary folder's name. */
  tidy(message: string): string;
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

async function seed(target: Target, root: string, live: string, opened: Store[]): Promise<Scene> {
  async function open(files: string): Promise<Store> {
    const premises = { files, state: path.join(live, "state"), safe: path.join(live, "safe") };
    for (const folder of Object.values(premises)) fs.mkdirSync(folder, { recursive: true });
    const store = await target.open(premises);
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
    copyOver(store.premises.files, copy);
    past.push(copy);
  }
  return { store, other, past, seeded: await store.raw.list() };
}

/** It sets variables of the process while `use` runs, so only one stage can be up at a time. */
export function onStage<T>(target: Target, use: (stage: Stage) => Promise<T>): Promise<T> {
  return inCaseFolder((root) => {
    const live = path.join(root, "live");
    const variables = {
      XDG_STATE_HOME: path.join(live, "state"),
      XDG_CONFIG_HOME: path.join(live, "safe"),
      XDG_CACHE_HOME: path.join(live, "cache"),
      CLAUDE_CONFIG_DIR: path.join(live, "claude"),
    };
    function stageOf(scene: Scene): Stage {
      const kept = fs.mkdtempSync(path.join(root, "kept-"));
      copyOver(live, kept);
      return {
        scene,
        reset: () => copyOver(kept, live),
        fromHere: () => stageOf(scene),
        tidy: (message) => message.replaceAll(`${live}${path.sep}`, ""),
      };
    }
    return withVariables(variables, async () => {
      const opened: Store[] = [];
      try {
        return await use(stageOf(await seed(target, root, live, opened)));
      } finally {
        for (const store of opened) await store.close?.();
      }
    });
  });
}
