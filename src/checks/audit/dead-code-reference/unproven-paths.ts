// What to say of a path that is not known ever to have held. Most are examples or other projects', so little is said.

import { memoize } from "../../../base/lazy.ts";
import { folderOf, joinPath, nameOf } from "../../../base/paths.ts";
import { quote } from "../../../notes/masking/quote.ts";
import type { Note } from "../../../notes/note.ts";
import { isImportedPackage } from "../../../repo/packages.ts";
import type { Repository } from "../../../repo/repository.ts";
import type { Evidence } from "../../define.ts";
import { formerPlaces, hasReadableCues, isIgnored, type PathClaim } from "./path-claims.ts";
import {
  isCommonName,
  isConventional,
  isDistinctive,
  isPlaceholder,
  KNOWN_FILE,
  MAY_BE_BUILT,
  SOURCE,
} from "./path-shapes.ts";
import { EXACT, endsIn, packageFolders, resolve } from "./path-target.ts";
import { isRunTimeFile } from "./run-time-files.ts";

const MAX_PACKAGES = 200;
const MIN_CODE_SIBLINGS = 2;
const MAY_BE_EMPTY = /(?:^|\/)\.|\/(?:assets|public|static|data|uploads|images)$/;
/** Its tool finds it however it is spelled. */
const IN_ANY_CASE = /^(?:just|make)file$/i;
const SHELL_SCRIPT = /\.(?:sh|ps1)$/;
const AMONG_TESTS = /(?:^|\/)_{0,2}(?:tests?|specs?)_{0,2}\//;
const TEST_SUITE = /(?:^|\/)(?:tests?|spec)\/[^/]+$/;
/** A rule says where things should go, and is often copied from a collection. */
const RULE = /(?:^|\/)(?:\.\w*rules(?:$|\/)|rules\/)|\.(?:mdc|instructions\.md)$/;
const TEMPLATE = /(?:^|\/)templates?\//;

const foldersWithCode = memoize((repository: Repository) => {
  const folders = new Set<string>();
  for (const file of repository.files().filter((each) => SOURCE.test(each)))
    for (let folder = folderOf(file); folder !== "" && !folders.has(folder); folder = folderOf(folder))
      folders.add(folder);
  return folders;
});

export function inOtherCase(
  { target: { path, places, reach, isFolder }, form }: PathClaim,
  repository: Repository,
): string | undefined {
  if (form === "prose" || IN_ANY_CASE.test(path)) return undefined;
  // Words such as `api/v1` may be a route, which folders mirror in another case.
  const isSpecific =
    reach > EXACT && (isFolder || KNOWN_FILE.test(path)) && (path.includes("/") || isDistinctive(path));
  const isMeant = (entry: string): boolean =>
    isSpecific
      ? endsIn(entry, path.toLowerCase())
      : (KNOWN_FILE.test(path) || path.includes("/")) && places.some((place) => place.toLowerCase() === entry);
  return repository.entriesNamed(nameOf(path)).find((entry) => isMeant(entry.toLowerCase()));
}

/** Where the path would lie, in each folder that has the first of its folders. */
function plausiblePlaces({ target: { path, places } }: PathClaim, repository: Repository): string[] {
  const [top = ""] = path.split("/", 1);
  const packages = ["", ...packageFolders(repository)].slice(0, MAX_PACKAGES);
  const starts = packages.flatMap((folder) => [folder, joinPath(folder, "src")]);
  return [
    ...places.filter((place) => repository.isFolder(folderOf(place))),
    ...starts.filter((start) => repository.isFolder(joinPath(start, top))).map((start) => joinPath(start, path)),
  ];
}

/** The one file that has the path's name, or the file that stands where its folder should. */
export function nearMiss({ target }: PathClaim, repository: Repository): string | undefined {
  const { path, places } = target;
  if (!path.includes("/") || !places.some((place) => repository.isFolder(folderOf(place)))) return undefined;
  if (target.isFolder) return resolve({ ...target, isFolder: false }, repository)?.entry;
  const [only, other] = repository.entriesNamed(nameOf(path));
  return other === undefined && SOURCE.test(path) ? only : undefined;
}

const isInSentence = ({ form }: PathClaim): boolean => form === "prose" || form === "code";

/** With history, a path that never held must be vouched for by its past, its company or a near miss. */
function isVouchedFor(claim: PathClaim, note: Note, repository: Repository): boolean {
  const { path, places } = claim.target;
  const isBare = !path.includes("/");
  const former = formerPlaces(claim.target, repository);
  const wasJustThere = (place: string): boolean =>
    places.includes(place) ? (!isBare || KNOWN_FILE.test(path)) && !isConventional(path) : isDistinctive(path);
  // Other notes often tell of the past, or list the files of a plan.
  const isInstruction = note.role === "instructions";
  // A single test in a command is often made up, and may hit on the name of one that was deleted before.
  if (claim.form === "command" && AMONG_TESTS.test(path) && SOURCE.test(path) && !SHELL_SCRIPT.test(path)) return false;
  if (former.some(wasJustThere))
    return hasReadableCues(claim, note) && (isInstruction || claim.hasCompany || !isInSentence(claim));
  if (RULE.test(note.path)) return false;
  if (claim.form === "tree" && packageFolders(repository).size > 0) return isDrawnAsFact(claim, repository);
  if (claim.isAmongItsKind && SOURCE.test(path))
    return isBare ? !isCommonName(path) : isInstruction && plausiblePlaces(claim, repository).length > 0;
  // A name of several words is seldom made up, where it opens an item beside code of its kind.
  if (claim.isBesideItsKind && isBare && isDistinctive(path)) return true;
  if (!isInstruction) return false;
  if (claim.form === "command" && isRun(claim, note, repository)) return true;
  const isTopDocument = claim.hasCompany && /^\/[A-Z_]+\.md$/.test(note.text.slice(claim.start, claim.end));
  return isTopDocument || nearMiss(claim, repository) !== undefined;
}

/** A diagram of tests says where they should go, and one of code often leaves out the folders of a package. */
function isDrawnAsFact({ target: { path, isFolder }, isInTrueDiagram }: PathClaim, repository: Repository): boolean {
  const liesDeeper = repository.entriesNamed(nameOf(path)).some((entry) => entry.startsWith(`${folderOf(path)}/`));
  if (!isInTrueDiagram || (liesDeeper && !isFolder) || AMONG_TESTS.test(path)) return false;
  if (!isFolder) return SOURCE.test(path);
  const siblings = [...foldersWithCode(repository)].filter((folder) => folderOf(folder) === folderOf(path));
  return isAmongCode(path, repository) && siblings.length >= MIN_CODE_SIBLINGS;
}

/** A script, or a folder of tests, that a command needs. A single test is often made up, to show how to run one. */
function isRun({ target, start }: PathClaim, { text }: Note, repository: Repository): boolean {
  const { path, places, isFolder } = target;
  if (!path.includes("/")) return text.startsWith("./", start) && SHELL_SCRIPT.test(path) && isDistinctive(path);
  const isNeeded = isFolder ? TEST_SUITE.test(path) : SHELL_SCRIPT.test(path);
  return isNeeded && places.some((place) => foldersWithCode(repository).has(folderOf(place)));
}

/** A folder among source code is not merely empty. One at the root, a hidden one or one for data may well be. */
function isAmongCode(folder: string, repository: Repository): boolean {
  return folder.includes("/") && !MAY_BE_EMPTY.test(folder) && foldersWithCode(repository).has(folderOf(folder));
}

/** Without history, only a source file, a folder or a document that plainly belongs here. */
function isPlainlyOurs(claim: PathClaim, repository: Repository): boolean {
  const { path } = claim.target;
  if (claim.target.isFolder)
    return claim.form !== "prose" && claim.target.places.some((place) => isAmongCode(place, repository));
  if (claim.form === "tree") return SOURCE.test(path);
  if (!path.includes("/"))
    return (
      claim.form !== "prose" && claim.form !== "command" && isDistinctive(path) && !isImportedPackage(repository, path)
    );
  const isOwnKind = SOURCE.test(path) || (path.endsWith(".md") && !path.startsWith("."));
  return isOwnKind && plausiblePlaces(claim, repository).length > 0;
}

export function reportUnproven(
  claim: PathClaim,
  hasHistory: boolean,
  note: Note,
  repository: Repository,
): Evidence | undefined {
  const { key, target } = claim;
  if (claim.stance !== "stated" || claim.namesake !== undefined || isPlaceholder(key) || key.startsWith(".."))
    return undefined;
  // A folder that is on the disk, but empty.
  if (resolve(target, repository)) return undefined;
  const actual = inOtherCase(claim, repository);
  // In a list of files that lie elsewhere, one name matches by chance.
  if (actual !== undefined && claim.isAmongStrangers && !target.path.includes("/")) return undefined;
  if (actual === undefined) {
    if (MAY_BE_BUILT.test(target.path) || TEMPLATE.test(note.path)) return undefined;
    if (!(hasHistory ? isVouchedFor(claim, note, repository) : isPlainlyOurs(claim, repository))) return undefined;
  }
  // Matching against `.gitignore` is slow, so it waits until there could be a finding.
  const places = target.path.includes("/")
    ? plausiblePlaces(claim, repository)
    : [...packageFolders(repository)].slice(0, MAX_PACKAGES).map((folder) => joinPath(folder, target.path));
  if (isIgnored(claim, [target.path, ...places, ...formerPlaces(target, repository)], repository)) return undefined;
  if (actual !== undefined)
    return {
      kind: "case",
      detail: `${quote(key)} is in the wrong case: the repository has ${quote(actual)}`,
      help: "correct the case, which matters on Linux",
    };
  if (isRunTimeFile(target.path, repository)) return undefined;
  const likely = nearMiss(claim, repository);
  return {
    detail: `${quote(key)} is not in the repository`,
    ...(likely !== undefined && { help: `did you mean ${likely}? If not, correct or remove the reference` }),
  };
}
