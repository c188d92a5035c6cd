import type { CsvError, InfoRecord } from "csv-parse/sync";
import { load } from "../../base/lazy.ts";
import type { BadRecord, Item } from "./record.ts";

const DELIMITERS = [",", ";", "\t", "|"];
/** A spreadsheet may have a title above its header. */
const MAX_LINES_ABOVE = 10;
const SEPARATOR_LINE = /^"?sep=(.)"?\s*$/i;

const parser = (): typeof import("csv-parse/sync") => load("csv-parse/sync");

function cellsOf(line: string, delimiter: string): string[] {
  try {
    return (parser().parse(line, { delimiter, relax_quotes: true, trim: true })[0] ?? []) as string[];
  } catch {
    return [];
  }
}

/** A quote that is left open runs on to the next one, and takes the rows between for its text. */
function hasStrayQuote(row: string, delimiter: string): boolean {
  try {
    parser().parse(row, { delimiter, trim: delimiter !== "\t" });
    return false;
  } catch (error) {
    return (error as CsvError).code !== "INVALID_OPENING_QUOTE";
  }
}

type TextColumn = (names: readonly string[]) => string | undefined;

const filled = (cells: readonly string[]): number => cells.filter((cell) => cell !== "").length;

/** The first line that names a text column, under the delimiter that gives it the most columns. */
function findHeader(lines: readonly string[], textColumn: TextColumn) {
  const declared = SEPARATOR_LINE.exec(lines[0] ?? "")?.[1];
  const headers = lines.flatMap((line, index) =>
    (declared === undefined ? DELIMITERS : [declared])
      .map((delimiter) => ({ index, delimiter, names: line.startsWith("{") ? [] : cellsOf(line, delimiter) }))
      .filter(({ names }) => textColumn(names) !== undefined)
      // Only a title, which has fewer cells, may lie above the header. Otherwise this is a row that happens to say "note".
      .filter(({ delimiter, names }) =>
        lines
          .slice(declared === undefined ? 0 : 1, index)
          .every((above) => above.startsWith("#") || filled(cellsOf(above, delimiter)) < filled(names)),
      )
      .sort((a, b) => b.names.length - a.names.length),
  );
  // A title may be the one word "Memory".
  return headers.find(({ names }) => filled(names) > 1) ?? headers[0];
}

/** The rows of a CSV file by its header's names; undefined if it has no header with a text column. */
export function csvItems(
  text: string,
  textColumn: TextColumn,
): { title: string; column: string | undefined; items: (Item | BadRecord)[] } | undefined {
  const written = text.split("\n");
  const header = findHeader(written.slice(0, MAX_LINES_ABOVE + 1), textColumn);
  if (!header) return undefined;
  const { index, delimiter } = header;
  const names = header.names.map((name, i, all) => (name === "" || all.indexOf(name) < i ? `${name}_${i + 1}` : name));
  const items: (Item | BadRecord)[] = [];
  let line = index + 2;

  function take(cells: string[], { lines }: InfoRecord): null {
    const start = line;
    line = index + 2 + lines;
    const isHeaderAgain = cells.every((cell, i) => cell.trim() === header?.names[i]);
    if (isHeaderAgain || cells.every((cell) => cell.trim() === "")) return null;
    if (line - start > 1 && hasStrayQuote(written.slice(start - 1, line - 1).join("\n"), delimiter))
      items.push({ line: start, why: `a stray quote runs it together with all up to line ${line - 1}` });
    else if (cells.slice(names.length).some((cell) => cell.trim() !== ""))
      items.push({ line: start, why: `it has ${cells.length} fields, and the header has ${names.length}` });
    else {
      const given = names.map((name, i) => [name, cells[i]?.trim() ?? ""] as const).filter(([, cell]) => cell !== "");
      items.push({ line: start, value: Object.fromEntries(given) });
    }
    return null;
  }

  try {
    parser().parse(written.slice(index + 1).join("\n"), {
      delimiter,
      record_delimiter: "\n",
      relax_quotes: true,
      relax_column_count: true,
      ltrim: delimiter !== "\t",
      on_record: take,
    });
  } catch (error) {
    const cause =
      (error as CsvError).code === "CSV_QUOTE_NOT_CLOSED" ? "a quote is never closed" : "it is not valid CSV";
    items.push({ line, why: `${cause}, so nothing from here on was read` });
  }
  const title = written.slice(SEPARATOR_LINE.test(written[0] ?? "") ? 1 : 0, index).join("\n");
  return { title, column: textColumn(names), items };
}
