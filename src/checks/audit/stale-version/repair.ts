import type { TextEdit } from "../../../base/edits.ts";
import type { Note } from "../../../notes/note.ts";
import type { Repairer } from "../../support/repair.ts";
import { claimRepairer, renamings } from "../../support/rewording.ts";
import { only } from "../../support/successors.ts";
import { agrees } from "./agreement.ts";
import type { Declared } from "./declared-versions.ts";
import { parseVersion } from "./ranges.ts";
import { type VersionClaim, versionClaims } from "./version-claims.ts";

/** Another version, as in "3.10-3.13", or a name that went with the old one, as in "20 (Iron)" or "19-rc". */
const GOES_WITH_IT = /^[*`]{0,3}(?: ?(?:[-–,/]|to|or) ?v?\d|-\w| \(?(?:LTS|RC|beta|alpha)\b)/i;

/** The least version that a manifest allows, to as many numbers as the note gives. */
function leastOf({ intervals }: Declared, length: number): string | undefined {
  const least = intervals?.length === 1 ? intervals[0]?.least : undefined;
  return least?.some((part) => part > 0) ? least.slice(0, length).join(".") : undefined;
}

function restated({ text }: Note, claim: VersionClaim): (TextEdit & { readonly isSettled: boolean })[] {
  const { start, end, mention, subject, declared, shown, isBesideCurrent } = claim;
  const version = leastOf(shown, mention.version.length);
  const old = mention.version.join(".");
  const at = text.slice(start, end).lastIndexOf(old);
  if (version === undefined || at < 0 || mention.below !== "") return [];
  if (!agrees(subject, { ...mention, version: parseVersion(version) }, declared, "exact")) return [];
  const floors =
    mention.orLater && shown.kind === "runtime" ? declared.filter(({ kind }) => kind === "runtime") : declared;
  const isSettled =
    only(floors.map((one) => leastOf(one, mention.version.length))) === version &&
    shown.kind !== "image" &&
    !(mention.hedged || mention.isSubject || isBesideCurrent || GOES_WITH_IT.test(text.slice(end, end + 16)));
  return [{ start: start + at, end: start + at + old.length, text: version, isSettled }];
}

/** Gives a version that once held the number on which all the manifests now agree. */
export const restate: Repairer = claimRepairer("stale_version", versionClaims, (claim, same, { note, proof }) => {
  const isProven = proof !== undefined && restated(note, claim)[0]?.isSettled === true;
  const edits = isProven
    ? same.flatMap((place) => restated(note, place)).filter(({ isSettled }) => isSettled)
    : restated(note, claim);
  return { edits: renamings(note, edits), isGuess: !isProven };
});
