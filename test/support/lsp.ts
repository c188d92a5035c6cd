import fs from "node:fs";
import path from "node:path";
import { PassThrough } from "node:stream";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished } from "vitest";
import {
  createConnection,
  createProtocolConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { serve } from "../../src/commands/lsp/server.ts";
import { commitAll } from "./project.ts";
import { makeVault } from "./vault.ts";

const CAPABILITIES = {
  textDocument: { hover: { contentFormat: ["markdown"] } },
  workspace: { workspaceFolders: true, workspaceEdit: { documentChanges: true } },
};
const WHOLE = { start: { line: 0, character: 0 }, end: { line: 1_000_000, character: 0 } };

export const uriOf = (...parts) => pathToFileURL(path.join(...parts)).href;

/** Retries until the server has seen a change on disk. The timeout only ends a hang. */
export const eventually = (read) => expect.poll(read, { interval: 20, timeout: 100_000 });

/** A client of the server, which runs in this process and is shut down when the test ends. */
export async function openEditor(folders, capabilities = CAPABILITIES) {
  const [up, down] = [new PassThrough(), new PassThrough()];
  serve(createConnection(new StreamMessageReader(up), new StreamMessageWriter(down)));
  const client = createProtocolConnection(down, up);
  const [published, messages] = [[], []];
  let onPublish = () => undefined;
  client.onNotification("textDocument/publishDiagnostics", (params) => {
    published.push(params);
    onPublish();
  });
  client.onNotification("window/showMessage", ({ message }) => messages.push(message));
  client.onRequest("client/registerCapability", () => null);
  client.listen();
  const workspaceFolders = folders.length > 0 ? folders.map((dir) => ({ uri: uriOf(dir), name: "project" })) : null;
  await client.sendRequest("initialize", { processId: null, rootUri: null, workspaceFolders, capabilities });
  await client.sendNotification("initialized", {});
  onTestFinished(() => client.sendRequest("shutdown"));
  const diagnostics = (uri) => published.findLast((params) => params.uri === uri)?.diagnostics;

  async function open(file, text = fs.readFileSync(file, "utf8"), uri = uriOf(file)) {
    const document = TextDocument.create(uri, "markdown", 1, text);
    const id = () => ({ uri, version: document.version });
    const send = (event, params) => client.sendNotification(`textDocument/${event}`, { textDocument: id(), ...params });
    const ask = (what, params) => client.sendRequest(`textDocument/${what}`, { textDocument: id(), ...params });
    const buffer = {
      text: () => document.getText(),
      diagnostics: () => diagnostics(uri),
      /** Each diagnostic as its check and the text under it. */
      marks: (list = diagnostics(uri) ?? []) => list.map(({ code, range }) => `${code} ${document.getText(range)}`),
      /** The server answers a request for actions only once a whole audit has seen the text. */
      actions: (range = WHOLE) => ask("codeAction", { range, context: { diagnostics: [], triggerKind: 1 } }),
      settle: () => buffer.actions({ start: WHOLE.end, end: WHOLE.end }),
      hover: (words) => ask("hover", { position: document.positionAt(document.getText().indexOf(words) + 1) }),
      async edit(start, end, text) {
        const contentChanges = [{ range: { start: document.positionAt(start), end: document.positionAt(end) }, text }];
        TextDocument.update(document, contentChanges, document.version + 1);
        await send("didChange", { contentChanges });
      },
      replace(words, text) {
        const start = document.getText().indexOf(words);
        return buffer.edit(start, start + words.length, text);
      },
      /** The first diagnostics of the present text. */
      async answer() {
        const first = () => published.find((params) => params.uri === uri && params.version === document.version);
        while (!first()) await new Promise((resolve) => (onPublish = resolve));
        return first().diagnostics;
      },
      apply: ({
        edit: {
          documentChanges: [{ edits }],
        },
      }) => buffer.edit(0, document.getText().length, TextDocument.applyEdits(document, edits)),
      save() {
        fs.writeFileSync(file, document.getText());
        return send("didSave");
      },
      close: () => send("didClose"),
    };
    await client.sendNotification("textDocument/didOpen", { textDocument: { ...id(), languageId: "markdown", text } });
    return buffer;
  }

  return {
    client,
    published,
    messages,
    open,
    checksIn: (...parts) => diagnostics(uriOf(...parts))?.map(({ code }) => code),
  };
}

export const CLAIM = "# Project\n\nSessions are checked in `src/auth.ts`.\n";
export const LINK = "# Deploy\n\nSee [the steps](gone.md).\n";
export const BROKEN = "broken_link [the steps](gone.md)";

export function project(files = {}) {
  const dir = makeVault({ "CLAUDE.md": CLAIM, "src/auth.ts": "export const ttl = 60;\n", "src/main.ts": "", ...files });
  commitAll(dir);
  return dir;
}

export async function opened(dir, file, text) {
  const editor = await openEditor([dir]);
  const buffer = await editor.open(path.join(dir, file), text);
  await buffer.settle();
  return { ...editor, buffer };
}
