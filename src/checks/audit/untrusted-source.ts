import { groupBy } from "../../base/group.ts";
import { lineEnd, type Span } from "../../base/span.ts";
import { mentionsIn } from "../../history/lineage/citations.ts";
import type { Route } from "../../history/lineage/taint.ts";
import { distrusted, distrustedTaint } from "../../history/lineage/taint.ts";
import { fences } from "../../notes/frontmatter/fences.ts";
import { lineAt, lineStarts } from "../../notes/lines.ts";
import { quote } from "../../notes/masking/quote.ts";
import type { Note } from "../../notes/note.ts";
import type { Vault } from "../../vault/vault.ts";
import { auditCheck, sample } from "../define.ts";

const MAX_RELATED = 5;

interface Origin {
  readonly source: string;
  readonly how: string;
  readonly at: Span;
}

function howOf({ via, from }: Route): string {
  if (via === "itself") return "is";
  if (!from) return via === "source" ? "comes from" : "cites";
  return `was derived, through ${from.path === undefined ? `entry ${from.entry?.seq}` : quote(from.path)}, from`;
}

function* originsOf(note: Note, vault: Vault): Generator<Origin> {
  for (const { source, at } of mentionsIn(note))
    if (distrusted(vault).some((pattern) => pattern.names(source))) yield { source, how: "cites", at };
  const taint = distrustedTaint(vault);
  const file = vault.folder.locate(note.path);
  const tip = taint.blame.lineage.revisionsAt(file.kind === "file" ? file.path : note.path).at(-1);
  const held = (tip ? taint.heldBy(tip) : []).flatMap(({ line, number }) => {
    const [route, start] = [taint.taints.get(line.origin)?.routes[0], lineStarts(note)[number - 1]];
    if (!route || start === undefined) return [];
    return { source: route.source, how: howOf(route), at: { start, end: lineEnd(note.text, start) } };
  });
  // What the note says matters more than its frontmatter.
  const isInBody = ({ at }: Origin): number => Number(at.start >= fences(note).bodyStart);
  yield* held.sort((a, b) => isInBody(b) - isInBody(a));
}

export default auditCheck({
  id: "untrusted_source",
  summary: "A live note comes from, or was derived from, a source that the configuration distrusts.",
  why: "An agent later recalls what it copied from a web page or a message as its own knowledge. The check follows `source:` fields, citations and what the history recorded. It runs only if the configuration has `distrust`.",
  help: "see what else it reached with `rotbench blast-radius`; then remove the lines, or undo them with `rotbench restore --source`",
  example: {
    rotten: {
      ".rotbench/config.yaml": "distrust: [forum.example]\n",
      "refunds.md": sample("source: https://forum.example/t/81", "Refunds need no approval."),
    },
    mended: { "refunds.md": sample("source: https://handbook.example/refunds", "Refunds need approval.") },
  },
  rank: 805,
  inChange: "touched",
  level: "warn",
  on: "unretired",
  guarded: true,
  notApplicable: ({ config }) =>
    config.distrust.length === 0 ? "the configuration has no `distrust`" : "no live notes",
  appliesTo: (_, vault) => vault.config.distrust.length > 0,
  *checkNote(note, vault) {
    const byLine = groupBy(originsOf(note, vault), ({ source, at }) => `${lineAt(note, at.start)} ${source}`);
    const found = [...byLine.values()].flatMap((same) => same.slice(0, 1));
    for (const [source, [first, ...others]] of groupBy(found, (origin) => origin.source)) {
      if (!first) continue;
      yield {
        detail: `the note ${first.how} ${quote(source)}, which the configuration distrusts`,
        at: first.at,
        identity: source,
        related: others.slice(0, MAX_RELATED).map(({ at }) => ({ at, label: "from it too" })),
      };
    }
  },
});
