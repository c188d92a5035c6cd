import { printable } from "../../base/escape.ts";
import type { Commit } from "../../history/lineage/commits.ts";
import { type Attribution, attributionText, shownText } from "../../report/history.ts";
import { shownPath } from "../../report/printable.ts";
import type { Style } from "../../report/style.ts";

/** schema/trace.schema.json describes each key. */
export interface TraceStop extends Attribution {
  readonly depth: number;
  readonly via: "derived" | "citation" | null;
  readonly state: "recorded" | "committed" | "unrecorded" | "erased" | "outside";
  readonly change: string | null;
  readonly note: string | null;
  readonly action: string | null;
  readonly commit: Commit | null;
  readonly repeated: boolean;
}

export interface TraceReport extends Attribution {
  readonly version: 1;
  readonly note: string | null;
  readonly line: number | null;
  readonly text: string | null;
  readonly state: TraceStop["state"];
  readonly sources: readonly string[];
  readonly trail: readonly TraceStop[];
  readonly remarks: readonly string[];
}

const MAX_INDENT = 24;

function stopText(stop: TraceStop, top: string | null, style: Style): string {
  const { via, state, entry, change, note, action, commit } = stop;
  const lead = via === null ? "" : via === "derived" ? "derived from " : "cites ";
  if (state === "outside") return `${lead}${shownText(stop.source ?? "")} ${style.dim("(no file of the vault)")}`;
  const name = note !== null && (via !== null || note !== top) ? `${shownPath(note)}: ` : "";
  const inGit = commit && `commit ${commit.id.slice(0, 10)}`;
  const who =
    commit && `${attributionText({ ...commit, actor: commit.author, source: null })}: ${shownText(commit.subject)}`;
  const what = [change, action && shownText(action), attributionText(stop)].filter(Boolean).join(" ");
  const described = {
    recorded: `${style.bold(`entry ${entry}`)} ${what}${commit ? `; in git, ${inGit} ${who}` : ""}`,
    erased: `${style.bold(`entry ${entry}`)} ${what} (erased)`,
    committed: `${style.bold(inGit)} ${who}`,
    unrecorded: `${style.yellow("unrecorded")}${change ? ` (${change})` : ""}: nothing says who did this`,
  }[state];
  return `${lead}${name}${described}${stop.repeated ? style.dim(" (see above)") : ""}`;
}

export function traceText({ note, line, text, trail, sources, remarks }: TraceReport, style: Style): string {
  // The tree is drawn bottom up. `open[depth]` says that a later sibling needs a vertical line there.
  const open: boolean[] = [];
  const rows = trail.toReversed().map((stop) => {
    const depth = Math.min(stop.depth, MAX_INDENT);
    const rails = Array.from({ length: Math.max(0, depth - 1) }, (_, i) => (open[i + 1] ? "│  " : "   ")).join("");
    const branch = depth === 0 ? "" : rails + (open[depth] ? "├─ " : "└─ ");
    open.length = depth;
    open[depth] = true;
    return style.dim(branch) + stopText(stop, note, style);
  });
  const title = note === null ? [] : [style.bold(`${shownPath(note)}${line === null ? "" : `:${line}`}`)];
  return [
    ...title,
    ...(text === null ? [] : [`${style.dim(`${line ?? ""} |`)} ${printable(text.slice(0, 400))}`]),
    ...rows.reverse(),
    ...(sources.length > 0 ? ["", `Sources: ${sources.map(shownText).join(", ")}`] : []),
    ...remarks.map((remark) => style.dim(`note: ${remark}`)),
    "",
  ].join("\n");
}
