import type { Note } from "../../../notes/note.ts";
import type { Repository } from "../../../repo/repository.ts";
import type { Vault } from "../../../vault/vault.ts";
import type { Claim } from "../../support/claims.ts";
import { nameKey } from "../../support/package-names.ts";
import { packageOf } from "../../support/package-scope.ts";
import { agrees, isKnownByMinor, PRECISIONS, type Precision } from "./agreement.ts";
import { type Declared, declaredVersions, OWN_VERSION, scopeOf } from "./declared-versions.ts";
import { type VersionMention, versionMentions } from "./version-mentions.ts";

/** Names that are English words too, so a bare number after them may be a count. */
const PLAIN_WORDS = new Set(
  `next go requests click open debug time log path rich black coverage build six ms sharp got which history motion ai net
  test config table server schema diff ignore serve commander queue retry port version three core client`.split(/\s+/),
);

export interface VersionClaim extends Claim {
  readonly mention: VersionMention;
  /** The name as the note has it, and its `nameKey`. */
  readonly written: string;
  readonly subject: string;
  readonly identity: string;
  /** The root of the note's package. */
  readonly root: string;
  /** What the manifests in its scope declare now, and the one of them that a finding names. */
  readonly declared: readonly Declared[];
  readonly shown: Declared;
  /** The loosest reading at which it is false. */
  readonly precision: Precision;
  /** The note states today's version too, so it may name another on purpose. */
  readonly isBesideCurrent: boolean;
}

/** The longest name that a manifest knows. */
function nameIn({ lead, name }: VersionMention, known: ReadonlyMap<string, unknown>): string {
  const longer = [`${lead} ${name}`, `${lead.split(" ").at(-1)} ${name}`];
  return longer.find((words) => known.has(nameKey(words)))?.trim() ?? name;
}

function isCount({ marked, version: [major = 0] }: VersionMention, written: string, first: Declared): boolean {
  if (marked) return false;
  const [least = 0] = first.intervals?.[0]?.least ?? [];
  const isNearby = /^[A-Z]/.test(written) && major > 9 && Math.abs(major - least) <= 3;
  // "node 2" is one of a cluster, and a library is seldom thirty releases away.
  return (
    (PLAIN_WORDS.has(written.toLowerCase()) && !isNearby) ||
    (nameKey(written) === "node" && major < 8) ||
    major > least + 10
  );
}

/** A bare "Version" may be that of the note, and notes start at 1.0.0 just as packages do. */
const mayBeNotesOwn = ({ hedged, version }: VersionMention, { role }: Note): boolean =>
  hedged && (role !== "instructions" || version.join(".") === "1.0.0");

function* eachClaim(note: Note, vault: Vault, repository: Repository): Iterable<Omit<VersionClaim, "isBesideCurrent">> {
  for (const mention of versionMentions(note)) {
    const known = declaredVersions(repository);
    const written = mention.name && nameIn(mention, known);
    const subject = written === "" ? OWN_VERSION : nameKey(written);
    if (!known.has(subject)) continue;
    const root = packageOf(note, vault, repository);
    const { now: declared, files, at } = scopeOf(repository, subject, root);
    const shown = (mention.orLater && declared.find(({ kind }) => kind === "runtime")) || declared[0];
    if (!shown || isCount(mention, written, shown) || (subject === OWN_VERSION && mayBeNotesOwn(mention, note)))
      continue;
    const failsAt = PRECISIONS.find((each) => !agrees(subject, mention, declared, each));
    const precision = failsAt ?? "exact";
    const identity = `${subject} ${mention.version.slice(0, isKnownByMinor(subject) ? 2 : 1)}`;
    yield {
      start: mention.start,
      end: mention.end,
      key: [identity, failsAt, root, shown.range, ...files].join(" "),
      mention,
      written,
      subject,
      identity,
      root,
      declared,
      shown,
      precision,
      holds: (tree) => agrees(subject, mention, at(tree), precision),
      replacement: () => shown.range,
    };
  }
}

export function versionClaims(note: Note, vault: Vault, repository: Repository): VersionClaim[] {
  const claims = [...eachClaim(note, vault, repository)];
  const isCurrent = ({ precision, mention, shown }: (typeof claims)[number]): boolean =>
    precision === "exact" && (!mention.orLater || shown.range === `>=${mention.version.join(".")}`);
  const current = new Set(claims.filter(isCurrent).map(({ subject }) => subject));
  return claims.map((claim) => ({ ...claim, isBesideCurrent: current.has(claim.subject) }));
}
