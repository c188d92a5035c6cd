// At the end of a turn: which lines of memory held when it began, and no longer do.
import fs from "node:fs";
import path from "node:path";
import { CONFIG_PATH } from "../../../vault/config/read.ts";
import type { Answer, HookEvent, HookOptions } from "../event.ts";
import type { Vaults } from "../vaults.ts";
import { diskBefore, ownChanges } from "./changes.ts";
import { type TreeState, watchedBy } from "./state.ts";
import { takeTurn, untold } from "./store.ts";

export async function endTurn(event: HookEvent, vaults: Vaults, options: HookOptions): Promise<Answer> {
  const { project, home } = watchedBy(vaults);
  const folders = [home, project].flatMap((watched) => {
    const state = watched && (takeTurn(watched.root, event.session) as TreeState | undefined);
    return watched && state && !event.wasHeld
      ? { root: watched.root, head: state.head, patches: ownChanges(watched, state) }
      : [];
  });
  if (folders.every(({ patches }) => patches.size === 0)) return undefined;

  const [{ brokenSince }, { turnReport }] = [await import("./broken.ts"), await import("./report.ts")];
  const { root } = vaults.around(vaults.named ?? vaults.project);
  const own = folders.find((folder) => folder.root === project?.root);
  const turn = { before: diskBefore(folders), commit: own?.head?.commit, changed: new Set(own?.patches.keys()) };
  const { today } = options;
  const config = options.config ?? [path.join(root, CONFIG_PATH)].find((file) => fs.existsSync(file));
  const found = [
    ...(project ? brokenSince(root, turn, { today, config: options.config, isMemory: root === vaults.named }) : []),
    ...(home && home.root !== root
      ? brokenSince(home.root, turn, { today, config, layout: "claude-code", repo: project?.root })
      : []),
  ];
  const fresh = untold(vaults.project, event.session, found, ({ root, finding }) =>
    [root, finding.check, finding.note, finding.identity].join("\0"),
  );
  return turnReport(fresh, vaults);
}
