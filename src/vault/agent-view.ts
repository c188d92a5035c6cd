// What the agents load from the project around a vault, in terms of the vault's notes.
import path from "node:path";
import { decode } from "../base/fs/decode.ts";
import { ignoreMatcher } from "../base/fs/ignore.ts";
import { memoize, once } from "../base/lazy.ts";
import { Memo } from "../base/memo.ts";
import { folderOf } from "../base/paths.ts";
import type { Span } from "../base/span.ts";
import type { Agent, ContextFile, Session } from "../hosts/context/agent.ts";
import { agentsInUse } from "../hosts/context/agents.ts";
import { from, resolve } from "../hosts/context/paths.ts";
import { openSession } from "../hosts/context/session.ts";
import type { Note } from "../notes/note.ts";
import { standardIgnores } from "../notes/standard-notes.ts";
import type { Vault } from "./vault.ts";

/** What one agent loads when it is started in `session.cwd`. */
export interface Loading {
  readonly agent: Agent;
  readonly session: Session;
  readonly files: readonly ContextFile[];
}

const LISTED_FOLDER = /\/\.[^/]+\/(?:skills?|agents?|commands?|prompts|workflows)$/;
const HOST_FOLDER = /(?:^|\/)\..*/;

/** An agent looks through the whole tree for nested files. The vault has listed those, and each folder is asked in turn. */
function withoutSubfolders(session: Session): Session {
  const isHosts = (folder: string): boolean => HOST_FOLDER.test(from(session.root, folder));
  return { ...session, filesUnder: (folder) => (isHosts(folder) ? session.filesUnder(folder) : []) };
}

/** Skills are many, and would be parsed again for each folder that an agent may be started in. */
function withoutListed(session: Session): Session {
  return {
    ...session,
    names: (folder) => (LISTED_FOLDER.test(folder) ? [] : session.names(folder)),
    filesUnder: (folder) => (LISTED_FOLDER.test(folder) ? [] : session.filesUnder(folder)),
  };
}

/** Only the project's files count, so the answers are the same for everyone who checks it out. */
export class AgentView {
  /** Of an agent that is started in the audited folder, or beside it if that is a host's own folder. */
  readonly session: Session;
  readonly #vault: Vault;
  readonly #top: string;
  readonly #inUse: Memo<readonly Agent[]> = new Memo();
  readonly #loadings: Memo<Loading> = new Memo();
  readonly #isIgnored: () => (file: string) => boolean;

  constructor(vault: Vault) {
    const { folder, config } = vault;
    const session = openSession(folder.root, { home: false, disk: folder.disk });
    this.#vault = vault;
    this.#top = session.cwd;
    this.session = { ...withoutSubfolders(session), cwd: startFolder(session, session.cwd) };
    this.#isIgnored = once(() => {
      const [configured, standard] = [ignoreMatcher(config.ignore), standardIgnores(vault.policy ?? folder)];
      return (file) => configured(file) || standard(file);
    });
  }

  pathOf(note: Note): string {
    return this.pathTo(note.path);
  }

  /** Where a path from the audited folder leads. */
  pathTo(file: string): string {
    return resolve(this.#top, file);
  }

  /** The way to a file from the audited folder. */
  nameOf(file: string): string {
    return path.posix.relative(this.#top, file);
  }

  /** The file as the subject of a finding, which it can be only if it lies in the vault and is not ignored. */
  noteAt(file: string): Note | undefined {
    const inner = this.nameOf(this.session.realPath(file));
    const member = this.#vault.memberAt(inner);
    const isSeen = member
      ? !member.ignored
      : this.#vault.folder.locate(inner).kind === "file" && !this.#isIgnored()(inner);
    return isSeen ? this.#vault.note(inner) : undefined;
  }

  /** Where an agent's span lies in the note, whose text has no byte order mark and no carriage returns. */
  spanIn(file: string, { start, end }: Span): Span {
    const text = this.session.text(file) ?? "";
    const offset = (written: number): number =>
      decode(Buffer.from(text.slice(0, text.startsWith("\r\n", written - 1) ? written - 1 : written))).length;
    return { start: offset(start), end: offset(end) };
  }

  /** The folder in which an agent is started to work under this note. */
  folderFor(note: Note): string {
    return startFolder(this.session, folderOf(this.pathOf(note)));
  }

  agentsIn(cwd: string): readonly Agent[] {
    return this.#inUse.get(cwd, () => agentsInUse({ ...this.session, cwd }));
  }

  /** Instructions, rules and imports, but no skills or their like. */
  instructions(agent: Agent, cwd: string): Loading {
    return this.#load(`${agent.name} ${cwd}`, agent, withoutListed({ ...this.session, cwd }));
  }

  /** All that an agent loads in the audited folder. */
  everything(agent: Agent): Loading {
    return this.#load(agent.name, agent, this.session);
  }

  /** The instructions of each agent in use, in each folder that has some of its own, from the top down. */
  readonly inEachFolder: () => readonly Loading[] = once(() => {
    const vault = this.#vault;
    const own = vault.notes.filter((note) => isInstructions(note, vault) && !vault.member(note).importing?.hops);
    const folders = new Set([this.session.cwd, ...own.map((note) => this.folderFor(note))]);
    return [...folders].sort().flatMap((cwd) => this.agentsIn(cwd).map((agent) => this.instructions(agent, cwd)));
  });

  /** The entry by which an agent gets this file, under any of its names. */
  loaded({ files }: Loading, file: string): ContextFile | undefined {
    const { realPath } = this.session;
    return files.find((entry) => entry.when !== "never" && realPath(entry.path) === realPath(file));
  }

  #load(key: string, agent: Agent, session: Session): Loading {
    return this.#loadings.get(key, () => ({ agent, session, files: agent.load(session) }));
  }
}

/** Nobody starts an agent inside `.claude` or `.cursor/rules`. */
function startFolder({ root }: Session, folder: string): string {
  return folder === root ? root : resolve(root, from(root, folder).replace(HOST_FOLDER, ""));
}

/** Whether a note is one that agents find in a project by its name. */
export function isInstructions(note: Note, vault: Vault): boolean {
  return note.role === "instructions" && vault.layout(note).scattered === true;
}

/** Undefined unless the vault has instruction files or skills. */
export const agentView: (vault: Vault) => AgentView | undefined = memoize((vault: Vault) =>
  vault.notes.some((note) => note.role === "skill" || isInstructions(note, vault)) ? new AgentView(vault) : undefined,
);

export function whyNoAgents(vault: Vault): string | undefined {
  return agentView(vault) ? undefined : "no instruction files or skills";
}
