import { pathWithin } from "../../base/fs/real-path.ts";
import { joinPath } from "../../base/paths.ts";
import { parseCheckpoint } from "../../integrity/log/checkpoint.ts";
import { FILES, folderOfLog } from "../../integrity/log/data-dir.ts";
import type { History } from "../../integrity/log/history.ts";
import type { Step } from "../../integrity/log/new-entries.ts";
import { repositoryRootAround } from "../../repo/checkout.ts";

/** The entries that HEAD lacks. There are none outside git, or where git ignores the history. */
export function uncommitted(history: History): Step[] {
  const { root } = history.dataDir.vaultDir;
  const git = history.tracking?.git;
  const own = joinPath(pathWithin(repositoryRootAround(root) ?? root, root) ?? "", ".rotbench");
  if (!git || history.logs[0]?.folder !== FILES.history || git.ignoresAll([`${own}/${FILES.log}`])) return [];
  const head = git.filesAt("HEAD");
  const ids = new Map(history.logs.map(({ id }) => [id, head?.get(`${own}/${folderOfLog(id)}/checkpoint`) ?? ""]));
  const blobs = git.blobs([...ids.values()].filter(Boolean));
  const sizes = new Map([...ids].map(([log, id]) => [log, parseCheckpoint(blobs.get(id)?.toString() ?? "")?.size]));
  return history.steps.filter(({ signed }) => signed.seq >= (sizes.get(signed.log ?? "") ?? 0));
}
