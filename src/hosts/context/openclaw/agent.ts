import { type Table, tableAt } from "../../../base/data.ts";
import { nameOf } from "../../../base/paths.ts";
import type { Agent, ContextFile, Session } from "../agent.ts";
import { inLoadOrder, wholeFile } from "../files.ts";
import { below, foldersDown, from, resolve } from "../paths.ts";
import { faulty } from "../skills.ts";
import { settingsOf } from "./settings.ts";
import { shorten } from "./shorten.ts";
import { skills } from "./skills.ts";

export const START_UP: readonly string[] = [
  "AGENTS.md",
  "SOUL.md",
  "IDENTITY.md",
  "USER.md",
  "BOOTSTRAP.md",
  "MEMORY.md",
];
export const CHARACTERS = { user: 4_000, file: 20_000, total: 60_000 } as const;
/** With less of the total left than this, the host sends no more files. */
const LEAST_BUDGET = 64;
/** The host makes a notice for each of these that is missing, and that takes from the total. */
const EXPECTED = ["AGENTS.md", "SOUL.md", "IDENTITY.md", "BOOTSTRAP.md"];
const NOT_AT_START = ["TOOLS.md", "HEARTBEAT.md", "BOOT.md", "DREAMS.md"];

function signIn(session: Session, folder: string): string | undefined {
  if (/\/\.openclaw[^/]*\/workspace[^/]*$/.test(folder)) return "it lies where OpenClaw keeps its workspace";
  const has = (name: string): boolean => session.kind(below(folder, name)) !== undefined;
  const own = ["SOUL.md", "IDENTITY.md"].filter(has);
  const isWorkspace = own.length > 1 || (own.length > 0 && ["AGENTS.md", "USER.md", "MEMORY.md", "memory"].some(has));
  return isWorkspace ? `it has ${own[0]} and other start-up files` : undefined;
}

const workspaceOf = (session: Session): string =>
  foldersDown(session).findLast((folder) => signIn(session, folder)) ?? session.cwd;

/** The settings of the agent whose workspace this is, over the defaults. */
function agentSettings(session: Session, workspace: string): Table {
  const agents = tableAt(settingsOf(session), "agents");
  const entries = [...Object.entries(tableAt(agents, "entries")), ...Object.entries(tableAt(agents, "list"))].map(
    ([id, entry]): Table => ({ id, ...tableAt(entry) }),
  );
  const namesIt = ({ workspace: written }: Table): boolean =>
    typeof written === "string" &&
    session.realPath(
      resolve(
        session.cwd,
        written.replace(/^~(?=\/)/, () => session.home ?? "~"),
      ),
    ) === workspace;
  const id = /^workspace-(.+)/.exec(nameOf(workspace))?.[1] ?? "main";
  const own = entries.find(namesIt) ?? entries.find((entry) => entry.id === id && entry.workspace === undefined);
  return { ...tableAt(agents, "defaults"), ...own };
}

const limit = (value: unknown, usual: number): number =>
  typeof value === "number" && value >= 1 ? Math.floor(value) : usual;

function startUpFiles(session: Session, workspace: string): ContextFile[] {
  const settings = agentSettings(session, workspace);
  const each = limit(settings.bootstrapMaxChars, CHARACTERS.file);
  let left = limit(settings.bootstrapTotalMaxChars, CHARACTERS.total);
  return START_UP.flatMap((name): ContextFile | [] => {
    const path = below(workspace, name);
    const kind = name === "MEMORY.md" || name === "USER.md" ? "memory" : "instructions";
    const [file] = wholeFile(session, path, kind, "it is one of the workspace's start-up files");
    if (!file) {
      if (EXPECTED.includes(name)) left -= `[MISSING] Expected at: ${path}`.length;
      return [];
    }
    if (session.realPath(path) !== path)
      return faulty(file, { detail: "it is a symlink", help: "put the file itself in the workspace" });
    const lost = { ...file, when: "never", sent: "" } as const;
    if (settings.contextInjection === "never") return { ...lost, why: "`contextInjection` in the settings is never" };
    if (left < LEAST_BUDGET)
      return {
        ...lost,
        why: "the files before it use up the host's budget",
        cut: [{ start: 0, end: file.sent.length }],
      };
    const { sent, cut, spent } = shorten(
      file.sent,
      name,
      Math.min(left, each, name === "USER.md" ? CHARACTERS.user : each),
    );
    left -= spent;
    return cut.length > 0 ? { ...file, sent, cut } : { ...file, sent };
  });
}

function laterFiles(session: Session, workspace: string): ContextFile[] {
  const named = NOT_AT_START.map((name) => below(workspace, name)).filter((path) => session.kind(path) === "file");
  const notes = session
    .filesUnder(below(workspace, "memory"))
    .filter((path) => /^(?!.*(?:^|\/)\.).*\.md$/.test(from(workspace, path)));
  const why = "it is no start-up file, and the model must ask for it";
  return [...named, ...notes].map((path) => ({ path, kind: "memory", when: "on-demand", why, sent: "" }));
}

export const openclawAgent: Agent = {
  name: "openclaw",
  title: "OpenClaw",
  ran: "2026.9.6",
  sign: (session) => signIn(session, workspaceOf(session)),
  load(session) {
    const workspace = workspaceOf(session);
    return inLoadOrder([startUpFiles, skills, laterFiles].flatMap((list) => list(session, workspace)));
  },
};
