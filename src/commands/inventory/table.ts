import nodePath from "node:path";
import { printable } from "../../base/escape.ts";
import { count, number } from "../../base/numbers.ts";
import width from "../../base/width.ts";
import type { View } from "../../report/diagnostics.ts";
import { gapLine } from "../../report/result.ts";
import { STAMP_COLOURS } from "../../report/style.ts";
import type { Entry, Inventory, Signing } from "./entry.ts";
import { DECISIONS, type Judgement, judge } from "./gates.ts";
import { NO_GIT } from "./tracking.ts";

type Tone = "red" | "yellow" | "green" | "dim";
type Cell = readonly [text: string, tone?: Tone | undefined];

interface Column {
  readonly title: string;
  readonly right?: boolean;
  cell(entry: Entry): Cell;
}

const NOT_MEASURED: Cell = ["not measured", "yellow"];
/** For the narrow columns. The lines under the table give the cause. */
const UNKNOWN: Cell = ["?", "yellow"];
/** A longer path gets a line to itself, so that it does not push every row off the screen. */
const MAX_PATH_LENGTH = 44;
const SIGNED: Readonly<Record<Signing["status"], Cell>> = {
  unsigned: ["no"],
  unpinned: ["unpinned", "yellow"],
  valid: ["valid", "green"],
  partly: ["partly", "yellow"],
  changed: ["changed", "red"],
  other_signer: ["other signer", "red"],
  broken: ["broken", "red"],
  not_measured: UNKNOWN,
};
const DECISION_TONES: Readonly<Record<Judgement["decision"], Tone>> = {
  approve: "green",
  restrict: "yellow",
  reject: "red",
};

function bytes(amount: number): string {
  if (amount < 1000) return `${amount} B`;
  return amount < 999_500 ? `${Math.round(amount / 1e3)} kB` : `${(amount / 1e6).toFixed(1)} MB`;
}

function loadCell({ load }: Entry): Cell {
  if (load.status !== "measured") return load.status === "not_applicable" ? ["no limit", "dim"] : UNKNOWN;
  const tone = load.percent > 100 ? "red" : load.percent >= 80 ? "yellow" : undefined;
  return [load.percent === 0 && load.used > 0 ? "<1%" : `${number(load.percent)}%`, tone];
}

function permissionsCell({ permissions: found }: Entry): Cell {
  if (found.status !== "measured") return UNKNOWN;
  if (found.others_can_write) return [`${found.mode} others write`, "red"];
  return [found.others_can_read ? `${found.mode} others read` : found.mode];
}

const COLUMNS: readonly Column[] = [
  { title: "Layout", cell: ({ layout }) => [layout] },
  { title: "Notes", right: true, cell: ({ size }) => [size.status === "measured" ? number(size.notes) : "?"] },
  { title: "Size", right: true, cell: ({ size }) => [size.status === "measured" ? bytes(size.bytes) : "?"] },
  { title: "Load", right: true, cell: loadCell },
  { title: "Permissions", cell: permissionsCell },
  { title: "Git", cell: ({ git }) => (git.status === "not_measured" ? NOT_MEASURED : [git.status.replace("_", " ")]) },
  { title: "Signed", cell: ({ signed }) => SIGNED[signed.status] },
  {
    title: "Score",
    right: true,
    cell: ({ audit }) => (audit.status === "measured" ? [String(audit.score)] : NOT_MEASURED),
  },
  { title: "Fails", right: true, cell: ({ audit }) => [audit.status === "measured" ? number(audit.fails) : "?"] },
  {
    title: "Verdict",
    cell: ({ audit }) => (audit.status === "measured" ? [audit.stamp, STAMP_COLOURS[audit.stamp]] : UNKNOWN),
  },
];

const DECISION: Column = {
  title: "Decision",
  cell(entry) {
    const { decision } = judge(entry);
    return [decision, DECISION_TONES[decision]];
  },
};

function rows(stores: readonly Entry[], columns: readonly Column[], { dir, style }: View): string[] {
  // The summary names the project, so its rows need not.
  const short = ({ path, scope }: Entry): string => (scope === "project" && nodePath.posix.relative(dir, path)) || path;
  const paths = ["Store", ...stores.map((entry) => printable(short(entry)))];
  const room = Math.max(...paths.map(width).filter((taken) => taken <= MAX_PATH_LENGTH));
  const laidOut = columns.map(({ title, right, cell }) => {
    const cells: Cell[] = [[title], ...stores.map(cell)];
    const most = Math.max(...cells.map(([text]) => text.length));
    return cells.map(([text, tone]) => {
      const [painted, space] = [tone ? style[tone](text) : text, " ".repeat(most - text.length)];
      return right ? space + painted : painted + space;
    });
  });
  return paths.map((path, row) => {
    const lead = width(path) > room ? `${path}\n${" ".repeat(room)}` : path + " ".repeat(room - width(path));
    const line = [lead, ...laidOut.map((cells) => cells[row])].join("  ").trimEnd();
    return row === 0 ? style.bold(line) : line;
  });
}

/** The causes behind each "not measured", and what else went unread. */
function footnotes({ stores, unsearched }: Inventory): string[] {
  const lines = stores.flatMap(({ path, size, load, permissions, git, signed, audit, unchecked }) => {
    const causes = [audit, size, load, permissions, git, signed].flatMap((part) =>
      part.status === "not_measured" ? part.why : [],
    );
    const unexplained = unchecked.filter(({ why }) => !causes.some((cause) => cause.endsWith(why)));
    const more = unexplained.length > 1 ? ` (and ${number(unexplained.length - 1)} more)` : "";
    return [
      ...causes.map((why) => (why === NO_GIT ? `Not measured: ${why}` : `Not measured: ${path}: ${why}`)),
      ...(audit.status === "measured" && audit.history_gap ? [gapLine(audit.history_gap)] : []),
      ...unexplained.slice(0, 1).map((gap) => `Unchecked: ${gap.path}: ${gap.why}${more}`),
    ];
  });
  return [...new Set([...lines, ...unsearched.map(({ path, why }) => `Not searched: ${path}: ${why}`)])].map(printable);
}

function summary({ stores, searched: { folder, home } }: Inventory, decided: boolean): string {
  const where = [folder !== null && `in ${printable(folder)}`, home && "in the known places of this account"];
  const found = stores.length === 0 ? "No agent memory found" : count(stores.length, "store");
  const line = `${found} ${where.filter(Boolean).join(" and ")}`;
  if (!decided || stores.length === 0) return home ? `${line}.` : `${line}. --home adds those of this account.`;
  const decisions = stores.map((entry) => judge(entry).decision);
  const tally = Object.keys(DECISIONS).map((name) => `${decisions.filter((made) => made === name).length} ${name}`);
  return `${line}: ${tally.join(", ")}.`;
}

/** The inventory for a person. `decided` adds each store's decision in the register. */
export function inventoryTable(inventory: Inventory, view: View, decided: boolean): string {
  const { stores } = inventory;
  const table = stores.length > 0 ? [...rows(stores, decided ? [...COLUMNS, DECISION] : COLUMNS, view), ""] : [];
  return [...table, ...footnotes(inventory), summary(inventory, decided), ""].join("\n");
}
