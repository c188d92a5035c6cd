import type { VaultDir } from "../../base/fs/write-whole.ts";
import { type Move, planQuarantine, planRelease, type QuarantineReport } from "../../history/quarantine/plan.ts";
import { Quarantine } from "../../history/quarantine/store.ts";
import { account, ownerWriter } from "../../history/record.ts";
import { DataDir } from "../../integrity/log/data-dir.ts";
import type { History } from "../../integrity/log/history.ts";
import { trustedHistory } from "../../integrity/log/inspect.ts";
import { memoryFor, type NamedNotes } from "../support/named-notes.ts";

export interface QuarantineOptions {
  readonly release?: boolean | undefined;
  readonly key?: string | undefined;
  readonly actor?: string | undefined;
  readonly source?: string | undefined;
}

function holdings(vaultDir: VaultDir): Pick<QuarantineReport, "held" | "damaged"> {
  const { notes, damaged } = new Quarantine(new DataDir(vaultDir));
  return { held: notes.toReversed().map(({ path, time, entry }) => ({ path, time, entry })), damaged };
}

function move(named: NamedNotes, found: History | undefined, options: QuarantineOptions): Move {
  const { release, key, actor = account(), source } = options;
  const wasCutShort = Boolean(found?.pending.length);
  const plan = (history: History | undefined): Move =>
    (release ? planRelease : planQuarantine)({
      vault: memoryFor(named, history, {}),
      history,
      paths: named.paths,
      wasCutShort,
    });
  let made: Move | undefined;
  if (found) {
    ownerWriter(named.vaultDir.name, key).append((history) => {
      made = plan(history);
      return { ...made, drafts: made.drafts.map((draft) => ({ ...draft, actor, source })) };
    });
  }
  made ??= plan(undefined);
  // With drafts to record, the writer has already applied the plan.
  if (!found || made.drafts.length === 0) made.apply();
  return made;
}

/** Moves notes into quarantine or out of it. With none, it only says what is held. */
export function quarantine(named: NamedNotes, options: QuarantineOptions): QuarantineReport {
  const { vaultDir, paths } = named;
  if (paths.length === 0)
    return { version: 1, action: "list", notes: [], indexes: [], linkedFrom: [], ...holdings(vaultDir) };
  const history = trustedHistory(new DataDir(vaultDir), {});
  const hasHistory = history !== undefined;
  const { notes, indexes, linkedFrom } = move(named, history, options);
  const action = options.release ? "release" : "quarantine";
  return { version: 1, action, hasHistory, notes, indexes, linkedFrom, ...holdings(vaultDir) };
}
