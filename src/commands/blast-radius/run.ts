import fs from "node:fs";
import { isFolder } from "../../base/fs/real-path.ts";
import { findNote, findVault } from "../../history/find-vault.ts";
import { analyseSource, caveatOf, openLineage } from "../../history/lineage/open-lineage.ts";
import { radiusOf } from "../../history/lineage/radius.ts";
import type { Revision } from "../../history/lineage/revision.ts";
import { attributionOf } from "../../report/history.ts";
import type { TraceOptions } from "../trace/run.ts";
import type { RadiusReport, TaintedEntry } from "./report.ts";

export function blastRadius(source: string, { vault, signer }: TraceOptions): RadiusReport {
  const isFile = vault === undefined && fs.existsSync(source) && !isFolder(source);
  const lineage = openLineage(isFile ? findNote(source, undefined).vaultDir : findVault(vault), signer);
  const { notes, actions, routes } = radiusOf(analyseSource(lineage, source));
  const described = (revision: Revision): TaintedEntry => ({
    ...attributionOf(revision),
    routes: routes(revision).map(({ via, from }) => ({
      via,
      note: from?.path ?? null,
      entry: from?.entry?.seq ?? null,
    })),
  });
  return {
    version: 1,
    source,
    notes: notes.map(({ tip, state, lines, revisions }) => ({
      note: tip.path ?? null,
      state,
      lines,
      entries: revisions.map(described),
    })),
    actions: actions.map((revision) => ({ action: revision.action ?? null, ...described(revision) })),
    remarks: [caveatOf(lineage) ?? []].flat(),
  };
}
