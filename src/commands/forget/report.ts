import { printable } from "../../base/escape.ts";
import { UNDECODABLE_REASON } from "../../base/fs/decode.ts";
import { groupBy } from "../../base/group.ts";
import { count } from "../../base/numbers.ts";
import type { Remnant } from "../../history/erasure/remains.ts";
import type { ForgetReport } from "../../history/erasure/report.ts";
import { shorten } from "../../notes/masking/quote.ts";
import { shownPath } from "../../report/printable.ts";
import type { Style } from "../../report/style.ts";
import { UNRECORDED_INDEX } from "../quarantine/report.ts";

const MAX_QUOTED = 5;
const MAX_FILES_QUOTED = 12;
const HOLDS = { text: "its text", name: "its file name", subject: "the subject" } as const;
const OTHERS = { index: "earlier versions of", version: "earlier versions of", event: "events" } as const;

const entries = (numbers: readonly (number | undefined)[]): string =>
  `${numbers.length === 1 ? "entry" : "entries"} ${numbers.join(", ")}`;

const onLines = (lines: Remnant["lines"]): string =>
  `on ${lines.length === 1 ? "line" : "lines"} ${lines.map(({ line }) => line).join(", ")}`;

function quoted(path: string, lines: Remnant["lines"], style: Style): string[] {
  const rest = lines.slice(MAX_QUOTED);
  return [
    ...lines
      .slice(0, MAX_QUOTED)
      .map(({ line, text }) => `  ${style.dim(`${shownPath(path)}:${line}`)} ${printable(shorten(text))}`),
    ...(rest.length > 0 ? [style.dim(`  and ${onLines(rest)}`)] : []),
  ];
}

function erased(
  { notes, indexes, otherEntries, otherBranches = [], caches, hasHistory }: ForgetReport,
  style: Style,
): string[] {
  return [
    ...notes.flatMap(({ path, file, quarantined, entries: own }) => {
      const copies = [
        file && "the file",
        quarantined > 0 && "its copy in quarantine",
        own.length > 0 && `history ${entries(own)}`,
      ];
      return copies.some(Boolean) ? `${shownPath(path)}: ${copies.filter(Boolean).join("; ")}` : [];
    }),
    ...indexes.flatMap(({ path, lines, recorded }) => [
      `${shownPath(path)}: ${count(lines.length, "entry", "entries")}${hasHistory && !recorded ? style.yellow(`  (${UNRECORDED_INDEX})`) : ""}`,
      ...quoted(path, lines, style),
    ]),
    ...[...groupBy(otherEntries, ({ what, path }) => `${OTHERS[what]}${path ? ` ${shownPath(path)}` : ""}`)].map(
      ([name, group]) => `${name} that hold some of it: history ${entries(group.map(({ entry }) => entry))}`,
    ),
    ...[...groupBy(otherBranches, ({ path }) => (path === null ? "events" : shownPath(path)))].map(
      ([name, { length }]) => `${name}: ${count(length, "entry", "entries")} on other branches`,
    ),
    ...(caches > 0 ? [count(caches, "cache")] : []),
  ];
}

/** Every line is shown, since the owner is to approve each. */
function redactions({ redacted, hasHistory }: ForgetReport, style: Style): string[] {
  return redacted.flatMap(({ path, lines, recorded }) => [
    `${shownPath(path)}: ${count(lines.length, "line")}${hasHistory && !recorded ? style.yellow(`  (${UNRECORDED_INDEX})`) : ""}`,
    ...lines.flatMap((line) => quoted(path, [line], style)),
  ]);
}

function remaining({ remains, unsearched, undecodable }: ForgetReport, style: Style): string[] {
  const groups = groupBy(
    remains.toSorted((a, b) => b.lines.length - a.lines.length),
    ({ path, note, entry }) => `${path}\0${note}\0${entry === undefined}`,
  );
  return [
    ...[...groups.values()].flatMap((group, i) => {
      const { where, path, note, entry, lines } = group[0] as Remnant;
      const holds = [...new Set(group.flatMap((remnant) => remnant.holds))].map((kind) => HOLDS[kind]).join(", ");
      const which = [
        where === "history" &&
          (entry === undefined ? "another branch's entries" : entries(group.map((one) => one.entry))),
        note && shownPath(note),
      ].filter(Boolean);
      const title = `${shownPath(path)}${which.length > 0 ? ` (${which.join(" of ")})` : ""}: ${holds}`;
      if (where !== "vault" || lines.length === 0) return title;
      return i < MAX_FILES_QUOTED ? [title, ...quoted(path, lines, style)] : `${title}, ${onLines(lines)}`;
    }),
    ...unsearched.map(
      (path) => `${shownPath(path)}: not searched${undecodable?.includes(path) ? `: ${UNDECODABLE_REASON}` : ""}`,
    ),
  ];
}

function closing(report: ForgetReport): string[] {
  const { applied, hasHistory, receipt, export: exported, notes, otherEntries, redacted, remains } = report;
  const isEmpty = notes.length + otherEntries.length + redacted.length === 0 && !report.otherBranches;
  const hasLines = redacted.length === 0 && remains.some(({ where, lines }) => where === "vault" && lines.length > 0);
  return [
    ...(hasLines ? ["--redact blanks the lines that are surely about it. Edit any others yourself."] : []),
    ...(exported === null ? [] : [`Export: ${shownPath(exported)}`]),
    ...(receipt === null ? [] : [`Receipt: ${shownPath(receipt)}`]),
    ...(isEmpty ? [`Nothing to forget: no note ${report.undecodable ? "that could be read " : ""}matches.`] : []),
    ...(applied && !hasHistory && !isEmpty ? ["The vault has no history, so nothing was recorded."] : []),
    ...(applied || isEmpty ? [] : ["This was a dry run, and nothing was erased. --apply erases it for good."]),
  ];
}

export function forgetReport(report: ForgetReport, style: Style): string {
  const { applied, derived, unreached } = report;
  const section = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [style.bold(title), ...lines.map((line) => `  ${line}`), ""] : [];
  const [gone, left] = [erased(report, style), remaining(report, style)];
  return [
    ...section(applied ? "Redacted" : "Would redact", redactions(report, style)),
    ...section(applied ? "Erased" : "Would erase", gone),
    ...section(
      "Derived from it, and kept for you to review",
      derived.map(({ path, by }) => `${shownPath(path)}: by ${by === "history" ? "the history" : "a citation"}`),
    ),
    ...section(
      applied ? "Remains" : "Would remain",
      left.length > 0 || gone.length + report.redacted.length === 0
        ? left
        : ["nothing in the folder, the history, the quarantine or the cache"],
    ),
    ...section(
      "Out of reach",
      unreached.map(({ place, holds, detail }) => (holds ? style.yellow : String)(`${place}: ${detail}`)),
    ),
    ...closing(report),
    "",
  ].join("\n");
}
