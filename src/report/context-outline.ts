// The shape and the words of a context report, which the terminal and the page share. Project text is masked here.
import { printable } from "../base/escape.ts";
import { groupBy } from "../base/group.ts";
import { count, number } from "../base/numbers.ts";
import { folderOf } from "../base/paths.ts";
import {
  type ContextReport,
  type Cut,
  type HostContext,
  type MeasuredFile,
  sumOfTokens,
} from "../engine/context/report.ts";
import type { When } from "../hosts/context/agent.ts";
import { shortName } from "../notes/masking/quote.ts";
import { shownPath } from "./printable.ts";

export interface Row {
  readonly label: string;
  /** A row lies under the file that imports it, or under its folder. */
  readonly depth: number;
  /** What is sent at the start, or the size of a file that is not. Undefined if it was not read. */
  readonly tokens: number | undefined;
  readonly cutTokens: number;
  readonly why: string;
  /** What is cut, and how to mend a fault. */
  readonly remarks: readonly { readonly label: "cut" | "help"; readonly text: string }[];
  /** It stands for files that are not named. */
  readonly isSummary?: boolean;
}

export interface Part {
  readonly title: string;
  readonly files: number;
  /** Its share of the total. Undefined if it is no part of the first request. */
  readonly tokens: number | undefined;
  readonly rows: readonly Row[];
}

export interface HostOutline {
  readonly title: string;
  readonly about: string;
  readonly total: number;
  readonly cutTokens: number;
  readonly parts: readonly Part[];
  /** The tokens that a full bar stands for. */
  readonly scale: number;
}

const TITLES: Readonly<Record<When, string>> = {
  start: "Loaded at the start",
  listed: "Listed by name or description",
  "on-demand": "Loaded on demand",
  never: "Hidden or never loaded",
};
const NOUNS: Readonly<Record<MeasuredFile["kind"], string>> = {
  instructions: "instruction file",
  rule: "rule",
  import: "import",
  memory: "note",
  skill: "skill",
  subagent: "subagent",
  command: "command",
};

/** A part gathers files under at most this many folders. */
const MAX_FOLDERS = 12;
/** A reason may quote a rule's patterns, of which some have dozens. */
const MAX_WHY_LENGTH = 150;

const shownWhy = (why: string): string => printable(shortName(why, MAX_WHY_LENGTH));
const isSent = (when: When): boolean => when === "start" || when === "listed";
const sizeOf = ({ when, tokens, whole }: MeasuredFile): number | undefined =>
  isSent(when) && (whole || tokens > 0) ? tokens : whole?.tokens;
const totalSize = (files: readonly MeasuredFile[]): number => files.reduce((sum, file) => sum + (sizeOf(file) ?? 0), 0);
const isNotable = ({ cut, fault }: MeasuredFile): boolean => cut.length > 0 || fault !== undefined;

function cutWords({ from, to, fromColumn, toColumn }: Cut): string {
  const line = (at: number, column: number | undefined): string => `${at}${column ? `:${column}` : ""}`;
  const [first, last] = [line(from, fromColumn), line(to, toColumn)];
  if (from !== to) return `lines ${first}–${last}`;
  if (!fromColumn && !toColumn) return `line ${from}`;
  return `line ${from}, ${toColumn ? `columns ${fromColumn ?? 1}–${toColumn}` : `from column ${fromColumn}`}`;
}

function rowOf(file: MeasuredFile, depth: number): Row {
  const { cut, fault } = file;
  const cutTokens = sumOfTokens(cut);
  return {
    label: shownPath(file.path),
    depth,
    tokens: sizeOf(file),
    cutTokens,
    why: shownWhy(file.why),
    remarks: [
      ...(cut.length > 0
        ? [{ label: "cut" as const, text: `${cut.map(cutWords).join(", ")} (${count(cutTokens, "token")})` }]
        : []),
      ...(fault ? [{ label: "help" as const, text: shownPath(fault.help) }] : []),
    ],
  };
}

/** Each import comes under the file that names it. */
function nested(files: readonly MeasuredFile[]): Row[] {
  const places = new Map(files.map(({ path }, place) => [path, place]));
  // Only an earlier file can be a parent, so files that import each other cannot both vanish.
  const children = groupBy(files, ({ path, importedBy = "" }) =>
    (places.get(importedBy) ?? files.length) < (places.get(path) ?? 0) ? importedBy : undefined,
  );
  const under = (parent: string | undefined, depth: number): Row[] =>
    (children.get(parent) ?? []).flatMap((file) => [rowOf(file, depth), ...under(file.path, depth + 1)]);
  return under(undefined, 0);
}

/** Of each kind of file, the faulty and then the largest, and one row for the rest. */
function abridged(files: readonly MeasuredFile[], most: number): Row[] {
  const left = [...groupBy(files, ({ kind }) => kind)].flatMap(([kind, ofKind]) => {
    if (ofKind.length <= most + 1) return [];
    const ranked = ofKind.toSorted(
      (a, b) => Number(isNotable(b)) - Number(isNotable(a)) || (sizeOf(b) ?? 0) - (sizeOf(a) ?? 0),
    );
    return { kind, rest: ranked.slice(most) };
  });
  const omitted = new Set(left.flatMap(({ rest }) => rest));
  const summaries = left.map(({ kind, rest }): Row => {
    const notable = rest.filter(isNotable).length;
    return {
      label: `… and ${count(rest.length, `more ${NOUNS[kind]}`)}`,
      depth: 0,
      tokens: totalSize(rest),
      cutTokens: 0,
      why: notable > 0 ? `${number(notable)} of them faulty or cut` : "",
      remarks: [],
      isSummary: true,
    };
  });
  return [...nested(files.filter((file) => !omitted.has(file))), ...summaries];
}

function commonFolder(files: readonly MeasuredFile[]): string {
  let folder = folderOf(files[0]?.path ?? "");
  for (const { path } of files) while (folder !== "" && !path.startsWith(`${folder}/`)) folder = folderOf(folder);
  return folder;
}

/** Files of one folder that are here for one reason come under that folder, which gives the reason and their sum. */
function byFolder(files: readonly MeasuredFile[], most: number): Row[] {
  const importers = new Set(files.map(({ importedBy }) => importedBy));
  const plain = files.filter(({ path, importedBy }) => importedBy === undefined && !importers.has(path));
  const groups = [...groupBy(plain, ({ why }) => why)]
    .map(([why, members]) => ({ why, members, folder: commonFolder(members) }))
    .filter(({ members, folder }) => members.length > 1 && folder !== "")
    .slice(0, MAX_FOLDERS);
  const gathered = new Set(groups.flatMap(({ members }) => members));
  const folders = groups.flatMap(({ why, members, folder }): Row[] => {
    const inside = members.map((file) => ({ ...file, path: file.path.slice(folder.length + 1), why: "" }));
    return [
      {
        label: `${shownPath(folder)}/ (${number(members.length)})`,
        depth: 0,
        tokens: totalSize(members),
        cutTokens: 0,
        why: shownWhy(why.replace(/^it /, "each ")),
        remarks: [],
      },
      ...abridged(inside, most).map((row) => ({ ...row, depth: 1 })),
    ];
  });
  const loose = files.filter((file) => !gathered.has(file));
  return [...folders, ...abridged(loose, most)];
}

function about([{ agent, sign }, ...alike]: readonly [HostContext, ...HostContext[]]): string {
  if (alike.length > 0) return `These ${alike.length + 1} hosts load the same files.`;
  const basis = agent.ran ? `Compared with version ${agent.ran}.` : "Its rules were read, and not run.";
  return `${sign === undefined ? "The project shows no sign of it." : `In use: ${shownPath(sign)}.`} ${basis}`;
}

/** Hosts that were only guessed at, and that load the same files, are shown as one. */
export function alikeHosts({ hosts, chosen }: ContextReport): (readonly [HostContext, ...HostContext[]])[] {
  const likeness = ({ agent, files }: HostContext): string =>
    chosen === "by-files" ? JSON.stringify(files.map(({ path, when, cut }) => [path, when, cut])) : agent.name;
  return [...groupBy(hosts, likeness).values()].flatMap(([host, ...alike]) =>
    host ? [[host, ...alike] as const] : [],
  );
}

/** `most` is how many files of a kind a part names. What is loaded at the start is always named in full. */
export function outlines(report: ContextReport, most: number): HostOutline[] {
  return alikeHosts(report).map(([host, ...alike]) => {
    const parts = (Object.keys(TITLES) as When[]).flatMap((when) => {
      const files = host.files.filter((file) => file.when === when);
      const rows = when === "start" ? nested(files) : byFolder(files, most);
      return rows.length === 0
        ? []
        : { title: TITLES[when], files: files.length, tokens: isSent(when) ? sumOfTokens(files) : undefined, rows };
    });
    const sent = parts.flatMap(({ tokens, rows }) => (tokens === undefined ? [] : rows));
    return {
      title: [host, ...alike].map(({ agent }) => agent.title).join(", "),
      about: about([host, ...alike]),
      total: host.total,
      cutTokens: sumOfTokens(host.files.flatMap(({ cut }) => cut)),
      parts,
      scale: sent.reduce((largest, { tokens = 0, cutTokens }) => Math.max(largest, tokens + cutTokens), 1),
    };
  });
}

/** What is being shown, as a sentence. */
export function introduction({ folder, chosen, hosts }: ContextReport): string {
  const where = folder === "." ? "the project's root" : `${shownPath(folder)}/`;
  if (hosts.length === 0) return `No host finds instructions, rules or skills, such as AGENTS.md, in ${where}.`;
  const guessed =
    chosen === "by-files" ? " The project shows no sign of a host, so these are all that would read it." : "";
  return `What an agent sees when it starts in ${where}.${guessed}`;
}
