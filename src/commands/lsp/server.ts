// The language server's side of the protocol.
import type { ClientCapabilities, CodeAction, CodeActionParams, Connection } from "vscode-languageserver";
import { load, packageVersion } from "../../base/lazy.ts";
import type { Finding } from "../../checks/finding.ts";
import { actionsFor } from "./actions.ts";
import { hoverAt, rangeOf } from "./diagnostics.ts";
import { Workspace } from "./workspace.ts";

export function serve(connection: Connection): void {
  const lsp = load<typeof import("vscode-languageserver/node")>("vscode-languageserver/node");
  const { TextDocument } = load<typeof import("vscode-languageserver-textdocument")>(
    "vscode-languageserver-textdocument",
  );
  const documents = new lsp.TextDocuments(TextDocument);
  const workspace = new Workspace(connection);
  const folders = new Set<string>();
  let client: ClientCapabilities = {};

  connection.onInitialize(({ capabilities, workspaceFolders, rootUri }) => {
    client = capabilities;
    for (const uri of workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : [])) folders.add(uri);
    return {
      serverInfo: { name: "rotbench", version: packageVersion() },
      capabilities: {
        textDocumentSync: { openClose: true, change: lsp.TextDocumentSyncKind.Incremental, save: true },
        hoverProvider: true,
        codeActionProvider: { codeActionKinds: [lsp.CodeActionKind.QuickFix] },
        workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
      },
    };
  });

  connection.onInitialized(() => {
    workspace.reset(folders, []);
    if (!client.workspace?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      for (const { uri } of removed) folders.delete(uri);
      for (const { uri } of added) folders.add(uri);
      workspace.reset(folders, documents.all());
    });
  });
  connection.onShutdown(() => workspace.reset([], []));

  // This event comes when a document is opened, too.
  documents.onDidChangeContent(({ document }) => {
    if (workspace.noteAt(document.uri)?.document === document) workspace.edited(document.uri);
    else workspace.opened(document);
  });
  documents.onDidSave(({ document }) => workspace.saved(document.uri));
  documents.onDidClose(({ document }) => workspace.closed(document.uri));

  connection.onHover(({ textDocument: { uri }, position }) => {
    const note = workspace.noteAt(uri);
    const isMarkdown = client.textDocument?.hover?.contentFormat?.includes("markdown") ?? false;
    return note ? hoverAt(position, workspace.findingsAt(uri), note.root, isMarkdown) : null;
  });

  /** Only a whole audit works out repairs, so this waits for one that has seen the present text. */
  async function codeActions({ textDocument: { uri }, range, context }: CodeActionParams): Promise<CodeAction[]> {
    const note = workspace.noteAt(uri);
    if (!note || context.only?.includes(lsp.CodeActionKind.QuickFix) === false) return [];
    const onLines = (): Finding[] =>
      workspace.findingsAt(uri).filter((finding) => {
        const { start, end } = rangeOf(finding, note.root);
        return start.line <= range.end.line && range.start.line <= end.line;
      });
    // Some editors ask at every move of the cursor.
    if (context.triggerKind !== lsp.CodeActionTriggerKind.Invoked && onLines().length === 0) return [];
    const { version } = note.document;
    await note.root.project.settled();
    if (note.document.version !== version) return [];
    return actionsFor(onLines(), note, client.workspace?.workspaceEdit?.documentChanges ?? false);
  }

  connection.onCodeAction(codeActions);
  documents.listen(connection);
  connection.listen();
}
