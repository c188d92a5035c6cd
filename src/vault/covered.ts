// Which files a history covers. It depends on no flag, so that `record` and `audit` always agree.

import type { Folder } from "../base/fs/folder.ts";
import { once } from "../base/lazy.ts";
import { folderOf, isMarkdown, nameOf } from "../base/paths.ts";
import { couldHold, impose, recognise, type Store } from "../hosts/recognise.ts";
import { Survey } from "../hosts/survey.ts";
import type { Coverage } from "../integrity/log/entry.ts";
import type { History } from "../integrity/log/history.ts";
import { IGNORE_FILES } from "../notes/standard-notes.ts";
import { isRecordable } from "./attachments.ts";
import { BASELINE_PATH } from "./config/baseline.ts";
import { CONFIG_PATH, ownConfig } from "./config/read.ts";
import { firstStores } from "./first-coverage.ts";
import { claimedMembers, findMembers } from "./members.ts";

/** The files that decide what is checked. */
export const POLICY_FILES: readonly string[] = [
  CONFIG_PATH,
  BASELINE_PATH,
  ...IGNORE_FILES,
  ".hsm/fixtures.json",
  ".hsm/citations.json",
];

/** What editors, sync tools and search indexes leave beside notes, and change by themselves. */
const LITTER =
  /^(?:\.|~\$|#.*#$|thumbs\.db$|desktop\.ini$)|(?:~|\.(?:sw[a-z]|tmp|bak|lock|(?:db|sqlite3?)(?:-\w+)?)|\.(?:md|markdown)\.\d+)$/i;
const OUR_OWN = /\.rotbench\//;

export interface Covered {
  /** What a new history of this folder would cover. */
  readonly coverage: Coverage;
  has(path: string): boolean;
}

/**
 * `recorded` is the coverage that the history began with. It stays fixed, so that planting a file that makes the folder
 * look like a project cannot hide its notes. Without `withSkills`, it is what a history covered before skills were memory.
 */
export function covered(folder: Folder, recorded: Coverage | undefined, withSkills = true): Covered {
  const survey = new Survey(folder);
  const { layout } = ownConfig(folder);
  const readings = [recognise(survey), ...(layout === undefined ? [] : [impose(survey, layout, "")])].map((reading) =>
    withSkills ? reading : firstStores(survey, reading),
  );
  const stores = readings.flat();
  const membersOf = withSkills ? findMembers : claimedMembers;
  const all = readings.flatMap((reading) => [...membersOf(survey, reading)]);
  const members = new Set(all.flatMap(([path, member]) => (isRecordable(path, member) ? path : [])));
  const isWhole = ({ root, layout }: Store): boolean => !layout.scattered && (root === "" || root.startsWith(".."));
  const coverage = recorded ?? (stores.some(isWhole) && !survey.isProject("") ? "folder" : "project");
  // A folder of notes also holds their sources and attachments. A project holds code.
  const noteFolders = stores.filter(({ root, layout }) => !layout.scattered && !survey.isProject(root));
  const isDisguised = coverage === "folder" && survey.isProject("");
  const isHeld = (path: string): boolean => stores.some((store) => couldHold(store, path));
  const links = new Set(folder.listing.symlinks);

  function isMemory(path: string): boolean {
    if (POLICY_FILES.includes(path) || members.has(path)) return true;
    if (OUR_OWN.test(path)) return false;
    if (coverage === "folder" && (isMarkdown(path) || nameOf(path) === ".gitignore")) return !/(?:^|\/)\.#/.test(path);
    if (links.has(path) && (isHeld(path) || isHeld(`${path}/`))) return true;
    const within = folderOf(path) === "" ? "note.md" : `${folderOf(path)}/`;
    if (LITTER.test(nameOf(path))) return false;
    return isDisguised ? !/(?:^|\/)\./.test(path) : noteFolders.some((store) => couldHold(store, within));
  }

  folder.requireListed((unlisted) => isHeld(`${unlisted}/`));
  const targets = new Set(
    [...links].filter(isMemory).flatMap((link) => {
      const target = folder.locate(link);
      return target.kind === "file" && !OUR_OWN.test(target.path) ? [target.path] : [];
    }),
  );
  return { coverage, has: (path) => isMemory(path) || targets.has(path) };
}

/** The test for memory that a history has yet to take in, because it was last recorded before skills were memory. */
export function notYetCovered(folder: () => Folder, history: History): (path: string) => boolean {
  const scope = (withSkills: boolean) => once(() => covered(folder(), history.first?.covers, withSkills));
  const [then, now] = [scope(false), scope(true)];
  return (path) =>
    history.coversSkillsAt === undefined && history.latestOf(path).length === 0 && !then().has(path) && now().has(path);
}

/** The test for a file that may have been there at any earlier entry, because the history took it in with the skills. */
export function predatesItsEntry(folder: Folder, history: History): (path: string) => boolean {
  const { first, coversSkillsAt = -1 } = history;
  const before = once(() => covered(folder, first?.covers, false));
  return (path) => (history.stepsOf(path)[0]?.entry.seq ?? Number.NaN) <= coversSkillsAt && !before().has(path);
}
