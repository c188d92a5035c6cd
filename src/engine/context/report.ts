// Measures what each agent loads. Names and phrases come from the project, and whoever prints them masks them.
import nodePath from "node:path";
import { RotbenchError } from "../../base/errors.ts";
import { Memo } from "../../base/memo.ts";
import { mergeSpans, type Span } from "../../base/span.ts";
import type { Agent, ContextFile, Kind, Session, When } from "../../hosts/context/agent.ts";
import { AGENTS } from "../../hosts/context/agents.ts";
import { isWithin } from "../../hosts/context/paths.ts";
import { lineAt, lineStarts } from "../../notes/lines.ts";
import { Note } from "../../notes/note.ts";
import { estimateTokens } from "./tokens.ts";

/** Lines that a limit cuts off, counted from 1. A column is given where the cut takes only part of its line. */
export interface Cut {
  readonly from: number;
  readonly to: number;
  readonly fromColumn: number | undefined;
  readonly toColumn: number | undefined;
  readonly tokens: number;
}

export interface MeasuredFile extends Pick<ContextFile, "why" | "sent" | "fault" | "name"> {
  /** From the project's root, or from `~`. */
  readonly path: string;
  readonly kind: Kind;
  readonly when: When;
  /** Of what is in the first request. */
  readonly tokens: number;
  /** The whole file, and its tokens. Undefined if we may not read it. */
  readonly whole: { readonly text: string; readonly tokens: number } | undefined;
  readonly cut: readonly Cut[];
  readonly importedBy: string | undefined;
  readonly hiddenBy: string | undefined;
}

export interface HostContext {
  readonly agent: Agent;
  readonly sign: string | undefined;
  readonly total: number;
  readonly files: readonly MeasuredFile[];
}

export interface ContextReport {
  /** Where the agent is started, from the project's root. */
  readonly folder: string;
  readonly withHome: boolean;
  /** How the hosts were chosen. With no sign of any, they are those that would read the project's files. */
  readonly chosen: "by-name" | "by-sign" | "by-files";
  readonly hosts: readonly HostContext[];
  /** The hosts that are not shown, and would give the model something here. */
  readonly others: readonly string[];
}

export const sumOfTokens = (items: readonly { readonly tokens: number }[]): number =>
  items.reduce((sum, { tokens }) => sum + tokens, 0);

export function agentNamed(name: string): Agent {
  const agent = AGENTS.find((other) => other.name === name);
  if (agent) return agent;
  throw new RotbenchError(`no host is called "${name}"; use one of ${AGENTS.map((other) => other.name).join(", ")}`);
}

/** Either of the project and the home folder may lie in the other, and then the inner one counts. */
function isUsers({ root, home }: Session, file: string): boolean {
  return home !== undefined && isWithin(home, file) && !(isWithin(root, file) && isWithin(home, root));
}

function pathOf(session: Session, file: string): string {
  return isUsers(session, file)
    ? `~/${nodePath.posix.relative(session.home ?? "", file)}`
    : nodePath.posix.relative(session.root, file);
}

function cutOf(note: Note, span: Span): Cut[] {
  const { text } = note;
  const lost = text.slice(span.start, span.end);
  if (lost.trim() === "") return [];
  // A line that loses only its ending is not cut.
  const start = span.start + (text[span.start - 1] === "\n" ? 0 : (/^\r?\n/.exec(lost)?.[0].length ?? 0));
  const last = span.start + lost.length - 1;
  const [from, to] = [lineAt(note, start), lineAt(note, last)];
  const column = (offset: number, line: number): number => offset - (lineStarts(note)[line - 1] ?? 0) + 1;
  const endsLine = text[last] === "\n" || /^[\r\n]?$/.test(text.charAt(last + 1));
  return [
    {
      from,
      to,
      fromColumn: column(start, from) > 1 ? column(start, from) : undefined,
      toColumn: endsLine ? undefined : column(last, to),
      tokens: estimateTokens(lost),
    },
  ];
}

function measure(session: Session, file: ContextFile, tokensOf: (text: string) => number): MeasuredFile {
  const { kind, when, why, sent, fault, name, cut = [] } = file;
  // Only what the agent has read already is ours to read outside the project.
  const text = session.text(file.path, sent !== "" || cut.length > 0);
  const note = Note.ofText("", text ?? "");
  return {
    ...{ kind, when, why, sent },
    ...(fault && { fault }),
    ...(name !== undefined && { name }),
    path: pathOf(session, file.path),
    tokens: tokensOf(sent),
    whole: text === undefined ? undefined : { text, tokens: tokensOf(text) },
    cut: mergeSpans(cut).flatMap((span) => cutOf(note, span)),
    importedBy: file.importedBy && pathOf(session, file.importedBy),
    hiddenBy: file.hiddenBy && pathOf(session, file.hiddenBy),
  };
}

const reachesModel = ({ when }: ContextFile): boolean => when !== "never";

/** What the named agent sees, or else each that is in use. */
export function contextReport(session: Session, named?: Agent): ContextReport {
  const loads = (named ? [named] : AGENTS).map((agent) => ({
    agent,
    sign: agent.sign(session),
    files: agent.load(session),
  }));
  const signed = loads.filter(({ sign }) => sign !== undefined);
  const chosen = named ? "by-name" : signed.length > 0 ? "by-sign" : "by-files";
  const isProjects = ({ path }: ContextFile): boolean => isWithin(session.root, path) && !isUsers(session, path);
  const readers = loads.filter(({ files }) => files.some((file) => reachesModel(file) && isProjects(file)));
  const shown = { "by-name": loads, "by-sign": signed, "by-files": readers }[chosen];
  const counted = new Memo<number>();
  const tokensOf = (text: string): number => counted.get(text, estimateTokens);
  return {
    folder: nodePath.posix.relative(session.root, session.cwd) || ".",
    withHome: session.home !== undefined,
    chosen,
    hosts: shown.map(({ agent, sign, files: loaded }) => {
      const files = loaded.map((file) => measure(session, file, tokensOf));
      return { agent, sign, total: sumOfTokens(files), files };
    }),
    others: loads.flatMap((load) => (!shown.includes(load) && load.files.some(reachesModel) ? load.agent.name : [])),
  };
}
