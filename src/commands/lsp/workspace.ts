// Which project each open note belongs to, and what the editor has been shown.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Connection } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { isFolder, pathWithin, plannedRealPath } from "../../base/fs/real-path.ts";
import type { Finding } from "../../checks/finding.ts";
import { folderAround, isNamedAsNote } from "../../engine/audit-note.ts";
import { skillRole } from "../../hosts/skill-files.ts";
import { isHomeOrAbove } from "../../vault/home.ts";
import { diagnosticOf, type Files, shownText } from "./diagnostics.ts";
import { Project } from "./project.ts";

const ERROR_MESSAGE = 1;

export interface Root extends Files {
  readonly real: string;
  /** A workspace folder shows the findings of closed files too. Any other root lasts while one of its notes is open. */
  readonly isWorkspace: boolean;
  readonly project: Project;
}

export interface OpenNote {
  readonly document: TextDocument;
  readonly root: Root;
  /** Where it really lies, from the root. */
  readonly file: string;
  /** Whether it was read from a file, or saved, and not edited since. */
  isSaved: boolean;
}

/** Undefined for a buffer that is no local file, such as a version from git. */
function pathOf(uri: string): string | undefined {
  try {
    return fileURLToPath(uri);
  } catch {
    return undefined;
  }
}

export class Workspace {
  readonly #connection: Connection;
  readonly #roots: Map<string, Root> = new Map();
  /** By URI. The last to be edited comes last, and so speaks for a file that is open under two names. */
  readonly #notes: Map<string, OpenNote> = new Map();
  readonly #shown: Map<string, { readonly findings: readonly Finding[]; readonly json: string }> = new Map();

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  noteAt(uri: string): OpenNote | undefined {
    return this.#notes.get(uri);
  }

  findingsAt(uri: string): readonly Finding[] {
    return this.#shown.get(uri)?.findings ?? [];
  }

  /** Starts afresh with these workspace folders and open documents. */
  reset(folders: Iterable<string>, documents: readonly TextDocument[]): void {
    for (const { project } of this.#roots.values()) project.close();
    this.#roots.clear();
    this.#notes.clear();
    for (const named of [...folders].flatMap((uri) => pathOf(uri) ?? []).filter(isFolder)) {
      const real = plannedRealPath(named);
      // The home folder is no project, and far too large to walk.
      if (!isHomeOrAbove(real) && !this.#roots.has(real)) this.#addRoot(real, named, true);
    }
    for (const document of documents) this.opened(document);
  }

  opened(document: TextDocument): void {
    const named = pathOf(document.uri);
    if (named === undefined || !(isNamedAsNote(named) || skillRole(named.replaceAll(path.sep, "/")))) return;
    const workspace = this.#workspaceAround(plannedRealPath(path.dirname(named)));
    const top = workspace?.real ?? folderAround(named);
    const file = pathWithin(top, plannedRealPath(named));
    // `audit` follows no symlink out of its folder.
    if (file === undefined || !isFolder(top)) return;
    const root = this.#roots.get(top) ?? this.#addRoot(top, top, false);
    // The editor may spell the file's URI in another way than we did while it was closed.
    const former = root.uriOf(file);
    if (former !== document.uri && !this.#notes.has(former)) this.#publish(former, [], root);
    const isSaved = fs.existsSync(named);
    this.#notes.set(document.uri, { document, root, file, isSaved });
    if (!isSaved) root.project.diskChanged();
    root.project.opened(file);
  }

  edited(uri: string): void {
    const note = this.#notes.get(uri);
    if (!note) return;
    note.isSaved = false;
    this.#notes.delete(uri);
    this.#notes.set(uri, note);
    note.root.project.edited(note.file);
  }

  /** The watchers see a save too, where the disk lets them. */
  saved(uri: string): void {
    const [note, named] = [this.#notes.get(uri), pathOf(uri)];
    if (note) note.isSaved = true;
    for (const { real, project } of this.#roots.values())
      if (named !== undefined && pathWithin(real, plannedRealPath(named)) !== undefined) project.diskChanged();
  }

  closed(uri: string): void {
    const note = this.#notes.get(uri);
    if (!note) return;
    const { root, file } = note;
    this.#notes.delete(uri);
    if (!root.isWorkspace || !note.isSaved || root.uriOf(file) !== uri) this.#publish(uri, [], root);
    if (root.isWorkspace || this.#notesIn(root).length > 0) {
      root.project.diskChanged();
      return;
    }
    root.project.close();
    this.#roots.delete(root.real);
  }

  #notesIn(root: Root, file?: string): OpenNote[] {
    return [...this.#notes.values()].filter((note) => note.root === root && note.file === (file ?? note.file));
  }

  /** The innermost workspace folder. */
  #workspaceAround(real: string): Root | undefined {
    return [...this.#roots.values()]
      .filter((root) => root.isWorkspace && pathWithin(root.real, real) !== undefined)
      .sort((a, b) => b.real.length - a.real.length)[0];
  }

  #addRoot(real: string, named: string, isWorkspace: boolean): Root {
    const documentOf = (file: string): TextDocument | undefined => this.#notesIn(root, file).at(-1)?.document;
    // A buffer that outlives its file, as after a rename, is no note until it is edited or saved.
    const isThere = ({ file, isSaved }: OpenNote): boolean => !isSaved || fs.existsSync(path.join(real, file));
    const project = new Project(real, {
      texts: () => new Map(this.#notesIn(root).flatMap((n) => (isThere(n) ? [[n.file, n.document.getText()]] : []))),
      show: (file, findings, evenIfNone = false) => this.#show(root, file, findings, evenIfNone),
      complain: (message) =>
        this.#notify("window/showMessage", { type: ERROR_MESSAGE, message: `rotbench: ${shownText(message)}` }),
    });
    const uriOf = (file: string): string => documentOf(file)?.uri ?? pathToFileURL(path.join(named, file)).href;
    const root: Root = { real, isWorkspace, project, documentOf, uriOf };
    this.#roots.set(real, root);
    return root;
  }

  #show(root: Root, file: string, findings: readonly Finding[], evenIfNone: boolean): void {
    const open = this.#notesIn(root, file);
    for (const { document } of open) this.#publish(document.uri, findings, root, document.version, evenIfNone);
    if (open.length === 0 && this.#workspaceAround(path.join(root.real, file)) === root)
      this.#publish(root.uriOf(file), findings, root);
  }

  /** Nothing is sent twice. */
  #publish(uri: string, findings: readonly Finding[], root: Root, version?: number, evenIfNone = false): void {
    const diagnostics = findings.map((finding) => diagnosticOf(finding, root));
    const params = { uri, diagnostics, ...(version !== undefined && { version }) };
    const [json, before] = [JSON.stringify(params), this.#shown.get(uri)];
    const isNews = evenIfNone || findings.length > 0 || (before?.findings.length ?? 0) > 0;
    if (!isNews) return;
    this.#shown.set(uri, { findings, json });
    if (json !== before?.json) this.#notify("textDocument/publishDiagnostics", params);
  }

  /** This fails only if the editor has gone, and then the process is about to end. */
  #notify(method: string, params: object): void {
    this.#connection.sendNotification(method, params).catch(() => undefined);
  }
}
