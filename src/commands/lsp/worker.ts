// The thread that audits one folder for the language server, and keeps the result for the keystrokes that follow.
import path from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import { causeOf, RotbenchError } from "../../base/errors.ts";
import { Folder } from "../../base/fs/folder.ts";
import { foldersUnder } from "../../base/fs/watch.ts";
import type { Finding } from "../../checks/finding.ts";
import { SummaryCache } from "../../engine/cache.ts";
import { EditedFolder } from "../../engine/editing/edited-folder.ts";
import { KeptAudit, type Rechecked, type Stage } from "../../engine/editing/kept-audit.ts";
import { openCheckout, repositoryRootAround } from "../../repo/checkout.ts";
import { Git } from "../../repo/git.ts";
import { gitFolder } from "../../repo/git-folder.ts";
import { isWorthEntering } from "../../repo/tree.ts";
import { isHomeOrAbove } from "../../vault/home.ts";

/** Editors load each file that they are told of, and slow down with thousands. */
const MAX_CLOSED_FILES = 500;

const root: string = workerData;
let cache: SummaryCache | undefined;
let kept: KeptAudit | undefined;

const calls = {
  /** Where a change could alter the findings: the folder, the project around it, and the refs that a commit moves. */
  places(): { folders: string[]; ignored: string[] } {
    if (isHomeOrAbove(root)) return { folders: [root], ignored: [] };
    const around = repositoryRootAround(root);
    const top = around === undefined || isHomeOrAbove(around) ? root : around;
    const git = gitFolder(top);
    const refs = git ? foldersUnder(git, (folder) => /^(?:logs$|reftable$|refs$|refs\/heads)/.test(folder)) : [];
    const ignored = (Git.at(top)?.ignored() ?? []).map((entry) => path.resolve(top, entry));
    return { folders: [...foldersUnder(top, isWorthEntering), ...refs], ignored };
  },

  /** The findings of each file, given the text of those that are open. Undefined if the folder holds no memory. */
  audit(texts: ReadonlyMap<string, string>): Map<string, readonly Finding[]> | undefined {
    kept = undefined;
    cache ??= SummaryCache.open(root) ?? new SummaryCache();
    const disk = isHomeOrAbove(root) ? new Folder(root, () => false) : openCheckout(root);
    const folder = new EditedFolder(disk, texts);
    // Unsaved text stays off the disk, and so does the work of each later audit.
    if (folder.changes.size > 0) cache.detach();
    kept = KeptAudit.of(folder, cache);
    cache.detach();
    if (!kept) return undefined;
    // The others are labels, such as "(repository)". A note that was removed keeps its path.
    const isPath = (file: string): boolean => folder.locate(file).kind === "file" || path.extname(file) !== "";
    const files = [...kept.findings].filter(([file]) => isPath(file));
    let closed = 0;
    return new Map(files.filter(([file]) => texts.has(file) || closed++ < MAX_CLOSED_FILES));
  },

  recheck(file: string, text: string, stage: Stage): Rechecked {
    return kept?.recheck(file, text, stage) ?? { findings: [], isMemory: false, isAudited: false };
  },
};

export type Calls = typeof calls;
export type Reply = { readonly value: unknown } | { readonly error: string };

function answer(name: keyof Calls, args: unknown[]): Reply {
  try {
    return { value: Reflect.apply(calls[name], calls, args) };
  } catch (error) {
    return { error: error instanceof RotbenchError ? error.message : `internal error: ${causeOf(error)}` };
  }
}

parentPort?.on("message", ([name, args]: [keyof Calls, unknown[]]) => parentPort?.postMessage(answer(name, args)));
