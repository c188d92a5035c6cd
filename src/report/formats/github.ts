import { printable, withoutInlineCommands } from "../../base/escape.ts";
import { gateLine } from "../../score/exit-code.ts";
import { openRows, type Row, rowLines, type Sheet, scoreLine } from "../sheet.ts";

function data(lines: readonly string[]): string {
  return lines.map((line) => withoutInlineCommands(printable(line)).replaceAll("%", "%25")).join("%0A");
}

function property(name: string, value: string | number): string {
  return `${name}=${data([String(value)])
    .replaceAll(":", "%3A")
    .replaceAll(",", "%2C")}`;
}

function annotation(row: Row): string {
  const { level, check, note, file, place } = row;
  const properties = [
    ...(file === undefined ? [] : [property("file", file), property("line", place?.line ?? 1)]),
    ...(file !== undefined && place ? [property("col", place.column)] : []),
    property("title", file === undefined ? `${check} in ${note}` : check),
  ];
  return `::${level === "fail" ? "error" : "warning"} ${properties.join(",")}::${data(rowLines(row))}\n`;
}

function verdict(sheet: Sheet): string {
  const { dir, verdict, outcome, gate, missed } = sheet;
  const lines = [
    `${verdict.stamp}${dir === "." ? "" : ` in ${dir}`}: ${scoreLine(outcome)}`,
    gate && gateLine(gate),
  ].flatMap((line) => line ?? []);
  // A failed step needs an error, and a missed threshold has no finding to carry one.
  return `::${missed ? "error" : "notice"} title=rotbench::${data(lines)}\n`;
}

/** Workflow commands, which GitHub shows on the lines of a pull request. */
export function github(sheets: readonly Sheet[]): string {
  return sheets.map((sheet) => openRows(sheet).map(annotation).join("") + verdict(sheet)).join("");
}
