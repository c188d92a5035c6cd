import { quote } from "../../../notes/masking/quote.ts";
import type { Note } from "../../../notes/note.ts";
import type { Repository } from "../../../repo/repository.ts";
import { describesRepository, isAboutRepository } from "../../../vault/project.ts";
import { breaker, claimCheck } from "../../support/claims.ts";
import { RUNTIMES } from "../../support/package-names.ts";
import { mayBeGeneric, placeOf } from "../../support/package-scope.ts";
import { agrees } from "./agreement.ts";
import { declaredVersions, OWN_VERSION } from "./declared-versions.ts";
import { type VersionClaim, versionClaims } from "./version-claims.ts";
import { versionMentions } from "./version-mentions.ts";

/** A capitalised word that is not part of a longer name, as "Inertia" is in "Inertia React 2". */
const OPENING_WORD = /^(?:Us(?:es?|ing)|Requires?|Needs?|Install|Targets?|The|An?|Modern|Pure|Strict)$/;
const MAX_MAJORS_APART = 4;

/** A whole number in the next cell of a table may count anything, unless a column is headed for versions. */
function mayBeCount({ start, end }: VersionClaim, { text }: Note): boolean {
  const table = text.slice(text.lastIndexOf("\n\n", start) + 1, start);
  return text.slice(start, end).includes("|") && !/\| *versions? *\|/i.test(table);
}

/** Whether a version that history cannot vouch for is still surely meant as this project's. */
function isNearlySure(claim: VersionClaim, note: Note, repository: Repository): boolean {
  const { mention, written, subject, declared, precision } = claim;
  if (precision === "exact" || mention.hedged || mayBeGeneric(note) || subject === OWN_VERSION) return false;
  if (!mention.marked && !RUNTIMES.has(subject) && mayBeCount(claim, note)) return false;
  if (claim.isBesideCurrent || declared.every(({ kind }) => kind === "image")) return false;
  const nearby = declaredVersions(repository)
    .get(subject)
    ?.filter(({ file }) => placeOf(file, claim.root) !== "elsewhere");
  if (agrees(subject, mention, nearby ?? [], precision)) return false;
  const wordBefore = written === mention.name ? (mention.lead.split(" ").at(-1) ?? "") : "";
  if (/^[A-Z]/.test(wordBefore) && !OPENING_WORD.test(wordBefore)) return false;
  const apart = Math.abs((declared[0]?.intervals?.[0]?.least[0] ?? 0) - (mention.version[0] ?? 0));
  return RUNTIMES.has(subject) || apart <= MAX_MAJORS_APART;
}

/** Whether a version that held once, and no longer does, makes its sentence plainly wrong. */
function isPlainlyWrong({ mention, declared, precision, isBesideCurrent }: VersionClaim, note: Note): boolean {
  if (precision !== "major" || mention.hedged || mention.isSubject || mayBeGeneric(note)) return false;
  return !isBesideCurrent && declared.some(({ kind }) => kind !== "image");
}

function stated({ written, mention: { version, orLater, below } }: VersionClaim): string {
  const bounds = below === "" ? " or later" : ` or later, below ${below}`;
  return `${written || "version"} ${version.join(".")}${orLater ? bounds : ""}`;
}

export default claimCheck<VersionClaim>({
  id: "stale_version",
  summary: "A note states the version of a dependency, a runtime or the project, and the manifest says another.",
  why: "An agent writes code for the version that it remembers, not the one that is installed.",
  help: "correct the version, or leave it to the manifest",
  example: {
    rotten: {
      "CLAUDE.md": "The API is built on Express 4.\n",
      "package.json": '{ "dependencies": { "express": "^4.21.0" } }\n',
    },
    thenChanged: { "package.json": '{ "dependencies": { "express": "^5.1.0" } }\n' },
    mended: { "CLAUDE.md": "The API is built on Express 5.\n" },
  },
  reads: (layout, vault) => (describesRepository(layout, vault) ? [versionMentions] : []),
  rank: 702,
  on: "live",
  appliesTo: isAboutRepository,
  claims: versionClaims,
  report(claim, proof, { note, repository }) {
    const held = proof.kind === "broken" || proof.kind === "reworded";
    if (!held && !isNearlySure(claim, note, repository)) return undefined;
    const { shown, mention, identity } = claim;
    // Written beside a later version, "Laravel 11 allows…" tells when a feature came.
    if (proof.kind === "never" && mention.isSubject) return undefined;
    const since = held ? `; it was true until ${breaker(proof)}` : "";
    return {
      detail: `the note says ${stated(claim)}, but ${shown.file} has ${quote(shown.range)}${since}`,
      identity,
      ...(!isPlainlyWrong(claim, note) && { kind: "likely" }),
    };
  },
});
