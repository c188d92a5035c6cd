import path from "node:path";
import { printable } from "../base/escape.ts";
import { count } from "../base/numbers.ts";
import columns from "../base/width.ts";
import type { Finding, Observation, Place } from "../checks/finding.ts";
import { shownPath } from "./path.ts";
import type { Style } from "./style.ts";

const MAX_RELATED = 2;

export interface View {
  /** The vault as the user named it. Paths are shown from there, so that a terminal can open them. */
  readonly dir: string;
  readonly style: Style;
  /** `dir` is a file, and each note the id of a record in it. */
  readonly ofRecords?: boolean | undefined;
}

function sourceText(text: string): string {
  return printable(text.replaceAll("\t", "  "));
}

function placeLines(
  { dir, style, ofRecords }: View,
  note: string,
  place: Place | undefined,
  mark: (width: number) => string,
): string[] {
  const file = shownPath(ofRecords ? `${dir}, record ${note}` : /^~?\//.test(note) ? note : path.join(dir, note));
  if (!place) return [style.dim(file)];
  const { line, column, excerpt } = place;
  const [before, marked, after] = [sourceText(excerpt.before), sourceText(excerpt.marked), sourceText(excerpt.after)];
  const lines = [style.dim(ofRecords ? file : `${file}:${line}:${column}`)];
  if (before + marked + after !== "") lines.push(`${style.dim(`${line} |`)} ${before}${marked}${after}`);
  if (marked !== "")
    lines.push(
      `${style.dim(`${" ".repeat(String(line).length)} |`)} ${" ".repeat(columns(before))}${mark(Math.max(1, columns(marked)))}`,
    );
  return lines;
}

/** One finding or remark: what, where, the other places involved, and how to mend it. */
export function diagnostic(view: View, item: Finding | Observation, withHelp: boolean): string[] {
  const { style } = view;
  const paint = "level" in item ? (item.level === "fail" ? style.red : style.yellow) : style.cyan;
  const title =
    "level" in item
      ? `${paint(style.bold(item.level))} ${style.bold(item.check)}${item.advisory ? " (advisory)" : ""}`
      : paint(style.bold("note"));
  const body = item.place ? placeLines(view, item.note, item.place, (width) => paint("^".repeat(width))) : [];
  for (const { note, place, label } of item.related.slice(0, MAX_RELATED)) {
    const lines = placeLines(view, note, place, (width) => style.cyan("-".repeat(width)));
    body.push(...lines.slice(0, -1), `${lines.at(-1)} ${style.cyan(printable(label))}`);
  }
  const more = item.related.length - MAX_RELATED;
  if (more > 0) body.push(style.dim(`… and ${count(more, "more place")}`));
  if (withHelp) body.push(`${style.green("help:")} ${printable(item.help)}`);
  return [`  ${title}: ${printable(item.detail)}`, ...body.map((line) => `    ${line}`)];
}
