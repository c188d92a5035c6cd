import path from "node:path";
import { groupBy } from "../../base/group.ts";
import unreadableNote from "../../checks/audit/unreadable-note.ts";
import type { Finding } from "../../checks/finding.ts";
import { verdictOf } from "../../score/score.ts";
import { importsFromOutside } from "../../vault/links/import-targets.ts";
import { type Demand, demands } from "../../vault/load-budget.ts";
import { type Evidence, type FindingTally, type Gap, type Load, type NotMeasured, notMeasured } from "./entry.ts";
import type { Holding, Hole } from "./holdings.ts";
import { onDisk } from "./on-disk.ts";
import { type OpenPlace, shownIn } from "./place.ts";
import { signingOf } from "./signing.ts";
import { trackingOf } from "./tracking.ts";

/** The real paths of a store's notes. */
export function filesOf({ root, folder }: OpenPlace, { notes }: Holding): string[] {
  return notes.map((note) => {
    const target = folder.locate(note.path);
    return path.join(root, target.kind === "file" ? target.path : note.path);
  });
}

function unread(place: OpenPlace, { path: file, why }: Gap): NotMeasured {
  return notMeasured(`cannot read ${shownIn(place, file)}: ${why}`);
}

/** The limit that the store comes closest to, or passes furthest. */
function loadOf(place: OpenPlace, { store, notes }: Holding, [hole]: readonly Hole[]): Load {
  let fullest: Demand | undefined;
  for (const demand of demands(store, notes, place.vault)) {
    const { content, path: file } = demand.note;
    if (content.kind === "past-limit") return unread(place, { path: file, why: content.why });
    if (!fullest || demand.total / demand.most > fullest.total / fullest.most) fullest = demand;
  }
  if (hole && store.layout.loads && !(fullest && fullest.total > fullest.most)) return unread(place, hole);
  if (!fullest) return { status: "not_applicable", why: "the host has no known limit on these files" };
  const { total: used, most: limit, limit: rule, note } = fullest;
  // Rounding must not make a store that is over its limit look as if it fits.
  const percent = Math.max(Math.round((100 * used) / Math.max(1, limit)), used > limit ? 101 : 0);
  return {
    status: "measured",
    percent,
    used,
    limit,
    unit: rule.unit,
    host: rule.host,
    path: shownIn(place, note.path),
  };
}

function tallies(place: OpenPlace, findings: readonly Finding[]): FindingTally[] {
  return [...groupBy(findings, ({ level, check }) => `${level} ${check}`).values()].flatMap((group) =>
    group.slice(0, 1).map(({ check, level, note, place: at }) => ({
      check,
      level,
      count: group.length,
      first: `${shownIn(place, note)}:${at?.line ?? 1}`,
    })),
  );
}

/** What is known of a store once its place has been audited. */
export interface Audited {
  /** Its own findings, or why there was no audit. */
  readonly findings: readonly Finding[] | string;
  readonly holes: readonly Hole[];
}

function auditOf(place: OpenPlace, { store }: Holding, { findings, holes }: Audited): Evidence["audit"] {
  const failure = holes.find(({ failed }) => failed);
  if (failure) return unread(place, failure);
  if (typeof findings === "string") return notMeasured(findings);
  if (place.configFault) return notMeasured(place.configFault);
  const notes = place.vault.stores.get(store)?.length;
  if (!notes) return notMeasured("its notes are all ignored");
  const { score, ok, fails, warns } = verdictOf({ findings, notes });
  return { status: "measured", score, ok, fails, warns };
}

export function measure(place: OpenPlace, holding: Holding, audited: Audited, signer: string | undefined): Evidence {
  const findings = typeof audited.findings === "string" ? [] : audited.findings;
  const pastLimits = findings.filter(({ check }) => check === unreadableNote.id);
  const within: Gap[] = [...audited.holes, ...pastLimits.map(({ note, detail }) => ({ path: note, why: detail }))];
  const { size, permissions } = onDisk(place, holding);
  const unlisted = audited.holes.find((hole) => place.folder.listing.unreadable.has(hole.path));
  return {
    size: unlisted ? unread(place, unlisted) : size,
    load: loadOf(place, holding, audited.holes),
    permissions,
    git: trackingOf(filesOf(place, holding)),
    signed: signingOf(place, holding, signer),
    audit: auditOf(place, holding, audited),
    findings: tallies(place, findings),
    unchecked: [
      ...within.map((gap) => ({ path: shownIn(place, gap.path), why: gap.why })),
      ...importsFromOutside(place.vault, holding.notes).map((gap) => ({ path: gap.path, why: gap.why })),
    ],
  };
}
