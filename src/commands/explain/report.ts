import { groupBy } from "../../base/group.ts";
import { count } from "../../base/numbers.ts";
import { EXAMPLE_DAY, type Example } from "../../checks/define.ts";
import type { Entry } from "../../engine/catalogue.ts";
import { type Style, wrap } from "../../report/style.ts";

const MAX_FILES = 6;
const MAX_LINES = 14;

export interface ShownFile {
  readonly title: string;
  readonly lines: readonly string[];
}

/** An example's files, with the bulk of a large one left out. */
export function shownFiles(files: Example["mended"]): ShownFile[] {
  const entries = Object.entries(files);
  const shown = entries.slice(0, entries.length > MAX_FILES ? 1 : MAX_FILES).map(([path, text]): ShownFile => {
    if (!text) return { title: `${path} (${text === null ? "deleted" : "empty"})`, lines: [] };
    const lines = text
      .trimEnd()
      .split("\n")
      .map((line) => (line.length > 160 ? `${line.slice(0, 110)}…` : line));
    const rest = lines.length > MAX_LINES ? [`… ${count(lines.splice(5).length, "more line")}`] : [];
    return { title: path, lines: [...lines, ...rest] };
  });
  return shown.length < entries.length
    ? [...shown, { title: `and ${count(entries.length - 1, "more file")}`, lines: [] }]
    : shown;
}

/** What an example starts from: the last that was recorded, and then the rotten files. */
export function rottenFiles({ recorded = [], forgotten = [], rotten, thenChanged = {} }: Example): ShownFile[] {
  const { files = {}, actor, source } = recorded.at(-1) ?? {};
  const how = `as recorded${actor ? ` by ${actor}` : ""}${source ? ` from ${source}` : ""}`;
  return [
    ...shownFiles(files).map(({ title, lines }) => ({
      title: `${title}, ${how}${forgotten.includes(title) ? " and then forgotten" : ""}`,
      lines,
    })),
    ...shownFiles(rotten),
    ...shownFiles(thenChanged).map(({ title, lines }) => ({ title: `${title}, in a later commit`, lines })),
  ];
}

/** The day, layout and tools that an example assumes. */
export function assumptions({ layout, qmd, deleted }: Example): string {
  return `on ${EXAMPLE_DAY}${layout ? `, in the ${layout} layout` : ""}${qmd ? ", with qmd installed" : ""}${deleted ? `, in a git repository that once held ${deleted.join(" and ")}` : ""}`;
}

function fileLines(files: readonly ShownFile[], style: Style): string[] {
  return files.flatMap(({ title, lines }) => [
    `  ${style.underline(title)}`,
    ...lines.map((line) => `  ${style.dim("|")} ${line}`.trimEnd()),
  ]);
}

export function explanation({ check, call, weight }: Entry, style: Style): string {
  const { id, summary, why, leftAlone, help, example } = check;
  return [
    `${style.bold(id)}: ${weight}, in \`rotbench ${call.join(" ")}\``,
    "",
    ...wrap(`${summary} ${why}`),
    "",
    ...(leftAlone
      ? [`${style.bold("What is left alone")}:`, ...leftAlone.flatMap((item) => wrap(item, "  - ")), ""]
      : []),
    `${style.bold("Example")}, ${assumptions(example)}:`,
    ...fileLines(rottenFiles(example), style),
    "",
    `${style.bold("To mend it")}: ${help}.`,
    ...fileLines(shownFiles(example.mended), style),
    "",
  ].join("\n");
}

export function checkList(entries: readonly Entry[], style: Style): string {
  const width = Math.max(...entries.map(({ check }) => check.id.length));
  const sections = [...groupBy(entries, ({ call }) => call.join(" "))].map(([call, members]) => {
    const rows = members.map(({ check }) => `  ${check.id.padEnd(width)}  ${check.summary}\n`);
    return `${style.bold(`rotbench ${call}`)}\n${rows.join("")}`;
  });
  return sections.join("\n");
}
