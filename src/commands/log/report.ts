import { printable, printableJson } from "../../base/escape.ts";
import { groupBy } from "../../base/group.ts";
import { count, number } from "../../base/numbers.ts";
import width from "../../base/width.ts";
import type { Recorded } from "../../history/lineage/revision.ts";
import type { LineChange, LineFlip } from "../../history/timeline/line-log.ts";
import { changeOf, type Timeline } from "../../history/timeline/timeline.ts";
import { entriesText } from "../../integrity/log/fault.ts";
import { maskSecrets, maskTokens } from "../../notes/masking/mask-secrets.ts";
import { shorten } from "../../notes/masking/quote.ts";
import { changeCounts, shownText, UNNAMED } from "../../report/history.ts";
import { shownLine, shownPath } from "../../report/printable.ts";
import type { Style } from "../../report/style.ts";
import { POLICY_FILES } from "../../vault/covered.ts";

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

function entryJson(revision: Recorded, { entries, partner }: Timeline): object {
  const { entry, path, actor, source, action, derivedFrom } = revision;
  const [move, lines = []] = [partner(revision), entries.get(revision)];
  const { seq, batch, time, key, reason, writer, erases } = entry;
  return {
    entry: seq,
    batch,
    time,
    change: changeOf(revision),
    note: masked(path),
    actor: masked(actor),
    source: source === undefined ? null : maskTokens(source),
    key,
    reason,
    action: action && maskTokens(action),
    derivedFrom,
    move: move && { entry: move.entry?.seq, note: masked(move.path) },
    writer,
    erases,
    lines: lines.length === 0 ? undefined : lines.map(lineJson),
  };
}

/** schema/log.schema.json describes it. */
export function timelineJson(timeline: Timeline): string {
  const { owner, size, withoutPayload, unsearched } = timeline;
  const entries = [...timeline.entries.keys()].map((revision) => entryJson(revision, timeline));
  const report = { version: 1, signer: owner, size, withoutPayload, unsearched, entries };
  return `${printableJson(report, 2)}\n`;
}

/** A batch or an entry with more than `max` items is cut to the first `kept`. */
const FOLD = { max: 20, kept: 5 };
const MAX = { line: 400, numbers: 8, actorColumn: 24 };
const KEY_DIGITS = 8;

const hasFlip = ({ flips }: LineChange): boolean => flips.length > 0;

function entryList(entries: readonly number[]): string {
  const rest = entries.length - MAX.numbers;
  const listed = `${entries.slice(0, MAX.numbers).join(", ")}${rest > 0 ? ` and ${number(rest)} more` : ""}`;
  return `${entries.length === 1 ? "entry" : "entries"} ${printable(listed)}`;
}

/** A writer can claim any actor, so any key but the owner's is named beside it. */
function writerOf({ actor, entry: { key } }: Recorded, owner: string): string {
  const byKey = `key ${key.slice(0, KEY_DIGITS)}`;
  if (actor === undefined) return key === owner ? "(owner)" : `(${byKey})`;
  return key === owner ? shownText(actor) : `${shownText(actor)} (${byKey})`;
}

function objectOf(revision: Recorded): string {
  const [change, { path: note = UNNAMED, action, entry }] = [changeOf(revision), revision];
  if (change === "started") return "the history";
  if (change === "event") return shownText(action ?? "");
  if (change === "erased") return entryList(entry.erases ?? []);
  if (change === "forgotten") return "(erased since)";
  return entry.writer === undefined ? shownPath(note) : `key ${printable(entry.writer)}`;
}

function annotations(revision: Recorded, { partner }: Timeline): string {
  const [move, { entry, isDeletion, source, derivedFrom }] = [partner(revision), revision];
  return [
    entry.reason && `(${printable(entry.reason)})`,
    move && `(moved ${isDeletion ? "to" : "from"} ${shownPath(move.path ?? UNNAMED)})`,
    source && `from ${shownText(source)}`,
    derivedFrom?.length && `(${entry.reason === "restore" ? "as in" : "derived from"} ${entryList(derivedFrom)})`,
  ]
    .filter(Boolean)
    .join("  ");
}

function flipText({ kind, from, to, earlier }: LineFlip): string {
  const against = earlier ? `, against ${shownPath(earlier.note)}:${earlier.line} of entry ${earlier.entry}` : "";
  return `flipped: ${shownLine(from)} → ${shownLine(to)} (${kind}${against})`;
}

function summary({ entries, size }: Timeline): string {
  const flips = [...entries.values()].flat().filter(hasFlip).length;
  const all = count(size, "entry", "entries");
  if (entries.size === 0) return `Nothing matches in ${all}`;
  return `${entries.size === size ? "" : `${number(entries.size)} of `}${all}${flips > 0 ? `, ${count(flips, "flip")}` : ""}`;
}

/** One line an entry, oldest first. Unless `all` is set, a long batch is cut, but flips and policy files stay. */
export function timelineText(timeline: Timeline, all: boolean, style: Style): string {
  const { entries, owner, size, withoutPayload, unsearched } = timeline;
  const digits = String(size - 1).length;
  const indent = " ".repeat(digits + 2);

  function fold<T>(items: readonly T[], matters: (item: T) => boolean): { kept: readonly T[]; cut: readonly T[] } {
    if (all || items.length <= FOLD.max) return { kept: items, cut: [] };
    const isKept = (item: T, i: number): boolean => i < FOLD.kept || matters(item);
    return { kept: items.filter(isKept), cut: items.filter((item, i) => !isKept(item, i)) };
  }

  function lineRows({ line, before, after, flips }: LineChange): string[] {
    const row = (sign: string, text: string): string =>
      `${indent}${String(line).padStart(4)} ${sign} ${shownLine(all || text.length <= MAX.line ? text : shorten(text, MAX.line))}`;
    return [
      ...(before === undefined ? [] : [style.red(row("-", before))]),
      ...(after === undefined ? [] : [style.green(row("+", after))]),
      ...flips.map((flip) => `${indent}     ${style.bold(style.yellow(flipText(flip)))}`),
    ];
  }

  const batches = [...groupBy([...entries.keys()], ({ entry }) => entry.batch).values()].map((batch) =>
    fold(batch, (item) => POLICY_FILES.includes(item.path ?? "") || (entries.get(item) ?? []).some(hasFlip)),
  );
  const writers = new Map(batches.flatMap(({ kept }) => kept.map((item) => [item, writerOf(item, owner)])));
  const widest = [...new Set(writers.values())].reduce((most, writer) => Math.max(most, width(writer)), 0);
  const column = Math.min(widest, MAX.actorColumn);

  function entryRows(item: Recorded): string[] {
    const [writer, annotation] = [writers.get(item) ?? "", annotations(item, timeline)];
    const time = printable(item.entry.time.slice(0, 19).replace("T", " "));
    const cells = [
      style.bold(String(item.entry.seq).padStart(digits)),
      style.dim(`${time}Z`),
      style.cyan(writer + " ".repeat(Math.max(0, column - width(writer)))),
      `${changeOf(item).padEnd(7)} ${objectOf(item)}`,
      ...(annotation === "" ? [] : [style.dim(annotation)]),
    ];
    const { kept, cut } = fold(entries.get(item) ?? [], hasFlip);
    const more = cut.length === 0 ? [] : [style.dim(`${indent}… ${count(cut.length, "more line")}; --all lists each`)];
    return [cells.join("  "), ...kept.flatMap(lineRows), ...more];
  }

  const rows = batches.flatMap(({ kept, cut }) => {
    const range = entriesText(cut[0]?.entry.seq ?? 0, cut.at(-1)?.entry.seq ?? 0);
    const changes = cut.map((item) => ({ change: changeOf(item) }));
    const more = `${indent}… ${number(cut.length)} more of this batch, in ${range}: ${changeCounts(changes)}; --all lists each`;
    return [...kept.flatMap(entryRows), ...(cut.length === 0 ? [] : [style.dim(more)])];
  });
  const caveats = [
    withoutPayload > 0 &&
      `This copy lacks the payloads of ${count(withoutPayload, "entry", "entries")}, as a clone does: no actor or source is known.`,
    unsearched > 0 && `The text of ${count(unsearched, "entry", "entries")} is not here, and was not searched.`,
  ].flatMap((caveat) => (caveat ? style.yellow(caveat) : []));
  return [...rows, ...(rows.length > 0 ? [""] : []), summary(timeline), ...caveats, ""].join("\n");
}
