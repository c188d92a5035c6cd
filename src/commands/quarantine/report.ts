import { printable } from "../../base/escape.ts";
import { count } from "../../base/numbers.ts";
import type { Moved, QuarantineReport } from "../../history/quarantine/plan.ts";
import { shownPath } from "../../report/printable.ts";
import type { Style } from "../../report/style.ts";

export const UNRECORDED_INDEX = "left unrecorded, so that no other edit of it is signed; see `rotbench diff`";

function listing({ held, damaged }: QuarantineReport, style: Style): string[] {
  return [
    ...held.map(({ path, time }) => `${style.dim(printable(time.slice(0, 10)))} ${shownPath(path)}`),
    ...damaged.map((file) => style.yellow(`${shownPath(file)} is damaged, so its note cannot be released`)),
    held.length === 0 ? "Nothing is in quarantine." : `${count(held.length, "note")} in quarantine.`,
  ];
}

function moving({ action, hasHistory, notes, indexes, linkedFrom }: QuarantineReport, style: Style): string[] {
  const line = (verb: string, unsigned: string) => (moved: Moved) => {
    const how = moved.entry === null ? style.yellow(`  (${unsigned})`) : style.dim(`  (entry ${moved.entry})`);
    return `${verb.padEnd(11)} ${shownPath(moved.path)}${hasHistory ? how : ""}`;
  };
  return [
    ...notes.map(
      line(action === "release" ? "released" : "quarantined", "left unrecorded: it is older than the history"),
    ),
    ...indexes.map(line("updated", UNRECORDED_INDEX)),
    ...linkedFrom.map((path) => style.yellow(`${shownPath(path)} still leads to a note in quarantine`)),
    ...(hasHistory ? [] : ["The vault has no history, so nothing was recorded."]),
    ...(action === "release" ? [] : ["`rotbench quarantine --release NOTE` puts a note back."]),
  ];
}

export function quarantineReport(report: QuarantineReport, style: Style): string {
  return `${(report.action === "list" ? listing : moving)(report, style).join("\n")}\n`;
}
