import { groupBy } from "../../../base/group.ts";
import { memoize } from "../../../base/lazy.ts";
import { count } from "../../../base/numbers.ts";
import { joinPath } from "../../../base/paths.ts";
import { isAmongSkills } from "../../../hosts/skill-files.ts";
import { quote } from "../../../notes/masking/quote.ts";
import type { Note } from "../../../notes/note.ts";
import type { Repository } from "../../../repo/repository.ts";
import { Snapshot } from "../../../repo/snapshot.ts";
import { describesRepository, folderInRepository, isAboutRepository } from "../../../vault/project.ts";
import { LIVE_ROLES, type Vault } from "../../../vault/vault.ts";
import type { Evidence, RotProof } from "../../define.ts";
import { breaker, type Claim, claimCheck } from "../../support/claims.ts";
import { mayBeGeneric } from "../../support/package-scope.ts";
import { wasEverAgent } from "../dead-skill/definitions.ts";
import { enabledPlugin } from "../dead-skill/plugins.ts";
import { ChangedCode } from "./changed-code.ts";
import { languageOf } from "./code-files.ts";
import { isMerelyUsed, renamedIn } from "./declarations.ts";
import {
  isDrawn,
  isInProse,
  isInSampleTest,
  isListed,
  isNarrative,
  type Mention,
  nameMentions,
  placedIn,
  standingAt,
} from "./mentions.ts";
import { hasModule, likelyModule, movedModule } from "./modules.ts";
import { isNowInstalled, originOf, ownPackages } from "./origin.ts";
import { MAX_HISTORY_BYTES, PastDeclarations } from "./past-declarations.ts";
import { MAX_CODE_BYTES, presentNames } from "./present-names.ts";
import { flagTie, isIllustration, isNameTied } from "./ties.ts";

/** A skill may be written for any project. It is taken for this one's if the code has this share of its names. */
const MIN_SHARE_OF_SKILL = 0.6;
/** No skill for any project hits by chance on a name of three words that a change removes. */
const LONG_NAME = /[a-z\d][A-Z_]\w*[a-z\dA-Z][A-Z_][A-Za-z]/;

interface NameClaim extends Claim {
  readonly note: Note;
}

/** What one run has found out, for all its claims together. */
interface Search {
  /** Undefined if there was too much code. */
  present: ReadonlySet<string> | undefined;
  foreignSkills: ReadonlySet<Note>;
  past: PastDeclarations | undefined;
  changed: ChangedCode | undefined;
  untraced: Set<string>;
}

const freshSearch = (): Search => ({
  present: new Set(),
  foreignSkills: new Set(),
  past: undefined,
  changed: undefined,
  untraced: new Set(),
});
const searchOf = memoize((_: Repository) => freshSearch());
const isModule = ({ key }: Claim): boolean => key.includes(".");
const namesOf = (claims: readonly Claim[]): string[] => [
  ...new Set(claims.filter((claim) => !isModule(claim)).map(({ key }) => key)),
];

function claimOf({ name, start, end }: Mention, note: Note, search: Search): NameClaim {
  const claim = { key: name, start, end, note };
  if (name.includes("."))
    return { ...claim, holds: (tree) => hasModule(tree, name), replacement: (change) => movedModule(change, name) };
  return {
    ...claim,
    holds(tree) {
      if (tree instanceof Snapshot)
        return search.past?.declares(name, tree, isDrawn(note, claim)) || search.changed?.gives(name, tree);
      const { changed, foreignSkills, present } = search;
      const isPeculiar = LONG_NAME.test(name) && changed?.origin(name) && !changed.isOnlyUsed(name);
      return foreignSkills.has(note) && !isPeculiar ? undefined : present?.has(name) && !changed?.origin(name);
    },
    replacement({ before, after }) {
      const file = search.past?.sitesOf(name, before)[0]?.path;
      return file && renamedIn(file, name, before.text(file) ?? "", after.text(file) ?? "");
    },
    gaveUp: () => search.past?.unsettled.has(name) === true,
  };
}

function removed(
  claim: NameClaim,
  proof: RotProof & { readonly inChange?: true },
  repository: Repository,
): Evidence | undefined {
  const { note, key } = claim;
  const standing = standingAt(note, claim);
  if (standing === "not-current") return undefined;
  // That a change removes the very name that a line has is seldom chance, so even an example goes stale with it.
  const { inChange = false } = proof;
  if (!inChange && (isNarrative(note) || isIllustration(note, claim) || isInSampleTest(note, claim))) return undefined;
  // An example in a sentence does its job whether or not the code has it. One in a block of code is there to be copied.
  if (!inChange && standing === "hedged" && isInProse(note, claim)) return undefined;
  const fate = proof.replacement ? `renamed it to ${quote(proof.replacement)}` : "removed that name";
  const detail = `${quote(key)} is not in the code: ${breaker(proof)} ${fate}`;
  if (isModule(claim)) return { detail };
  const { past, changed } = searchOf(repository);
  const given = inChange ? changed?.origin(key) : undefined;
  const declared = originOf(key, proof.commit, repository, past);
  const origin =
    declared ?? (given === undefined ? undefined : ({ path: given, kind: "field", packages: [] } as const));
  if (!origin || isNowInstalled(origin, repository)) return undefined;
  if (origin.kind === "string" && (standing !== "current" || wasEverAgent(key, repository))) return undefined;
  const leftWithSkill = !inChange && isAmongSkills(origin.path) && !repository.has(origin.path);
  if (leftWithSkill && enabledPlugin(proof.commit, repository)) return undefined;
  const tie =
    origin.kind === "flag"
      ? flagTie(note, claim, origin.path, ownPackages(repository))
      : isNameTied(note, claim, origin.path) && "sure";
  if (!tie) return undefined;
  const isPlain = inChange || proof.replacement !== undefined || (origin.kind !== "field" && standing === "current");
  // Another project's name is still good advice, unless the note lists it as a part of this one.
  const isGivenUp = given !== undefined && !changed?.mayComeBack(key);
  const isOwn = (declared && !isMerelyUsed(declared)) || isGivenUp || (inChange && isListed(note, claim));
  const isSure = tie === "sure" && isPlain && isOwn;
  return {
    detail: `${detail} ${proof.replacement ? "in" : "from"} ${quote(origin.path)}`,
    ...(!isSure && { kind: "likely" }),
  };
}

/** Without history, only a name that the sentence places in a file of the project is surely meant as the project's. */
function misplaced(claim: Claim, note: Note, vault: Vault, repository: Repository): Evidence | undefined {
  const written = placedIn(note, claim);
  if (written === undefined || !languageOf(written)) return undefined;
  const file = [folderInRepository(note, vault), ""]
    .map((folder) => joinPath(folder, written))
    .find((path) => repository.text(path)?.trim());
  if (file === undefined || standingAt(note, claim) !== "current") return undefined;
  return { detail: `${quote(claim.key)} is not in ${quote(file)}, nor anywhere else in the code` };
}

export default claimCheck<NameClaim>({
  id: "dead_symbol",
  summary: "A note names a function, type, variable, flag or setting that the code declared and no longer has.",
  why: "An agent calls the function, sets the variable or passes the flag, and may write it anew when that fails.",
  leftAlone: [
    "A name that only serves as an example.",
    "A note about one day's work.",
    "A flag that may belong to another program.",
    "A one-word name, unless the note also names its file.",
  ],
  help: "correct the name, or remove what the note says of it",
  example: {
    rotten: {
      "CLAUDE.md": "Every price comes from `priceCrossing()`.\n",
      "src/fares.ts": "export function priceCrossing(km: number) {}\n",
    },
    thenChanged: { "src/fares.ts": "export function quoteCrossing(km: number) {}\n" },
    mended: { "CLAUDE.md": "Every price comes from `quoteCrossing()`.\n" },
  },
  reads: (layout, vault) =>
    describesRepository(layout, vault) || (vault.repository && layout.name === "skills") ? [nameMentions] : [],
  rank: 720,
  on: [...LIVE_ROLES, "skill", "reference"],
  yieldsAtPlace: ["dead_code_reference", "dead_command", "dead_skill", "dead_dependency"],
  appliesTo: (note, vault) =>
    mayBeGeneric(note) ? vault.repository !== undefined : isAboutRepository(note, vault) && vault.isLive(note),
  claims: (note, _, repository) => nameMentions(note).map((mention) => claimOf(mention, note, searchOf(repository))),
  prepare(claims, repository) {
    const [search, names] = [Object.assign(searchOf(repository), freshSearch()), namesOf(claims)];
    if (names.length > 0) search.present = presentNames(repository, names);
    search.changed = search.present && new ChangedCode(repository, names, search.present);
    const skills = [...groupBy(claims, ({ note }) => note)].filter(([note]) => mayBeGeneric(note));
    const isForeign = (own: readonly string[]): boolean =>
      own.filter((name) => search.present?.has(name)).length < own.length * MIN_SHARE_OF_SKILL;
    search.foreignSkills = new Set(skills.flatMap(([note, own]) => (isForeign(namesOf(own)) ? note : [])));
  },
  prepareProof(claims, repository) {
    const [mainline, names] = [repository.history.mainline(), namesOf(claims)];
    if (mainline && names.length > 0) searchOf(repository).past = new PastDeclarations(repository, mainline, names);
  },
  report(claim, proof, { note, vault, repository }) {
    // A line that was rewritten after the removal, and still has the name, often warns against bringing it back.
    // As the subject of an entry in a list, it is still on offer.
    if (proof.kind === "reworded") {
      const isOffered = isListed(note, claim) && standingAt(note, claim) === "current";
      return isOffered ? removed(claim, proof, repository) : undefined;
    }
    if (proof.kind === "broken") return removed(claim, proof, repository);
    if ("gaveUp" in proof) searchOf(repository).untraced.add(claim.key);
    if (mayBeGeneric(note)) return undefined;
    if (!isModule(claim)) return proof.kind === "unknown" ? misplaced(claim, note, vault, repository) : undefined;
    const likely = likelyModule(repository, claim.key);
    if (likely === undefined || standingAt(note, claim) !== "current") return undefined;
    return { detail: `there is no module ${quote(claim.key)}: the code has ${quote(likely)}` };
  },
  vaultInfo({ repository }) {
    if (!repository) return undefined;
    const { present, untraced } = searchOf(repository);
    if (present && untraced.size === 0) return undefined;
    const detail = present
      ? `${count(untraced.size, "name")} that the code lacks could not be traced within ${MAX_HISTORY_BYTES >> 20} MB of its history`
      : `names were not checked, since the repository has more than ${MAX_CODE_BYTES >> 20} MB of code`;
    const help = present ? "audit fewer notes at a time" : "list generated and copied folders in .gitignore";
    return { note: "(repository)", detail, help };
  },
});
