import { printableJson } from "../../base/escape.ts";
import type { LineChange } from "../../history/timeline/line-log.ts";
import type { LogItem, Timeline } from "../../history/timeline/timeline.ts";
import { maskSecrets, maskTokens } from "../../notes/masking/mask-secrets.ts";

const masked = (text: string | undefined): string | null => (text === undefined ? null : maskSecrets(text));

function lineJson({ change, line, before, after, flips }: LineChange): object {
  return {
    change,
    line,
    before: before ?? null,
    after: after ?? null,
    flips:
      flips.length === 0
        ? undefined
        : flips.map(({ earlier, ...flip }) => ({
            ...flip,
            earlier: earlier && { ...earlier, note: masked(earlier.note) },
          })),
  };
}

function momentJson({ entry, change, note, actor, source, action, derivedFrom, move, lines }: LogItem): object {
  const { seq, batch, time, key, reason, writer, erases } = entry;
  return {
    entry: seq,
    batch,
    time,
    change,
    note: masked(note),
    actor: masked(actor),
    source: source === undefined ? null : maskTokens(source),
    key,
    reason,
    action: action && maskTokens(action),
    derivedFrom,
    move: move && { ...move, note: masked(move.note) },
    writer,
    erases,
    lines: lines.length === 0 ? undefined : lines.map(lineJson),
  };
}

/** schema/log.schema.json describes it. */
export function timelineJson({ owner, size, withoutPayload, unsearched, moments }: Timeline): string {
  const report = { version: 1, signer: owner, size, withoutPayload, unsearched, entries: moments.map(momentJson) };
  return `${printableJson(report, 2)}\n`;
}
