import type { Agent, ContextFile } from "../../../hosts/context/agent.ts";
import { AGENTS } from "../../../hosts/context/agents.ts";
import { type ImportSyntax, withImports } from "../../../hosts/context/imports.ts";
import type { Import } from "../../../notes/imports.ts";
import type { Note } from "../../../notes/note.ts";
import type { AgentView, Loading } from "../../../vault/agent-view.ts";
import type { Vault } from "../../../vault/vault.ts";

/** A host that loads a note, and follows imports. */
export interface Reader {
  readonly loading: Loading;
  readonly syntax: ImportSyntax;
  /** The path by which the host knows the note, which may be a symlink. */
  readonly importer: string;
  /** How many imports led to the note. */
  readonly hops: number;
  /** What the host takes for imports, with spans in the note. */
  readonly written: readonly Import[];
  /** The note has this host's own name, or is imported by one that has. */
  readonly isOwner: boolean;
}

function hopsTo(file: ContextFile | undefined, files: readonly ContextFile[], left = files.length): number {
  const importer = file?.importedBy;
  if (importer === undefined || left === 0) return 0;
  return (
    1 +
    hopsTo(
      files.find(({ path }) => path === importer),
      files,
      left - 1,
    )
  );
}

/** A host's own folder for the user is no project, so the host is not asked whether it loads a file there. */
function alone(agent: Agent, path: string, { session }: AgentView): Loading[] {
  const file = { path, kind: "instructions", when: "start", why: "it is the host's own", sent: "" } as const;
  return agent.imports ? [{ agent, session, files: withImports(session, file, agent.imports) }] : [];
}

/** The hosts in use that load the note and follow imports, its owner first. */
export function readersOf(note: Note, vault: Vault, view: AgentView): Reader[] {
  const file = view.pathOf(note);
  const { importing, store } = vault.member(note);
  const owner = AGENTS.find(({ title }) => title === importing?.rules.host);
  const follows = (loading: Loading): boolean => !!loading.agent.imports && !!view.loaded(loading, file);
  let loadings = [...new Set([view.folderFor(note), view.session.cwd])]
    .flatMap((cwd) => view.agentsIn(cwd).flatMap((agent) => (agent.imports ? view.instructions(agent, cwd) : [])))
    .filter(follows);
  const isOutsideProject = !store.layout.aboutRepository || (store.root.startsWith("..") && !vault.repository);
  if (loadings.length === 0)
    loadings = owner && isOutsideProject ? alone(owner, file, view) : view.inEachFolder().filter(follows);
  const readers = new Map<Agent, Reader>();
  for (const loading of loadings) {
    const { agent, files } = loading;
    const entry = view.loaded(loading, file);
    if (!entry || !agent.imports || readers.has(agent)) continue;
    const found = agent.imports.find(view.session.text(file) ?? "");
    readers.set(agent, {
      loading,
      syntax: agent.imports,
      importer: entry.path,
      hops: hopsTo(entry, files),
      written: found.map(({ at, path }) => ({ at: view.spanIn(file, at), path })),
      isOwner: agent === owner,
    });
  }
  return [...readers.values()].sort((a, b) => Number(b.isOwner) - Number(a.isOwner));
}
