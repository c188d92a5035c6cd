// The quick fixes of a finding: its repair, and a comment that waives it.
import type { CodeAction, TextEdit, WorkspaceEdit } from "vscode-languageserver";
import { groupBy } from "../../base/group.ts";
import { isMarkdown } from "../../base/paths.ts";
import type { Edit, Finding, Fix } from "../../checks/finding.ts";
import { quote } from "../../notes/masking/quote.ts";
import { Note } from "../../notes/note.ts";
import { diagnosticOf, type Files, rangeIn, shownText } from "./diagnostics.ts";
import { waiverFor } from "./waiver.ts";
import type { OpenNote } from "./workspace.ts";

/** With versions, the editor refuses an edit to a text that has changed since. */
function workspaceEdit(edits: readonly Edit[], files: Files, hasVersions: boolean): WorkspaceEdit {
  const changes = [...groupBy(edits, ({ note }) => note)].map(([file, own]) => {
    const document = files.documentOf(file);
    const lineEnd = /\r\n?|\n/.exec(document?.getText() ?? "")?.[0] ?? "\n";
    const textEdit = (edit: Edit): TextEdit => ({
      range: rangeIn(document, edit, { line: edit.endLine, column: edit.endColumn }),
      newText: edit.text.replace(/\r?\n/g, lineEnd),
    });
    return { textDocument: { uri: files.uriOf(file), version: document?.version ?? null }, edits: own.map(textEdit) };
  });
  if (hasVersions) return { documentChanges: changes };
  return { changes: Object.fromEntries(changes.map(({ textDocument, edits }) => [textDocument.uri, edits])) };
}

function titleOf({ check, note, help }: Finding, { proven, edits }: Fix): string {
  const [text = "", other] = new Set(edits.map((edit) => edit.text));
  const isReplacement = edits.every(
    (edit) => edit.note === note && edit.line === edit.endLine && edit.column < edit.endColumn,
  );
  const isSimple = isReplacement && other === undefined && text.trim() !== "" && !text.includes("\n");
  return shownText(`${proven ? "Fix" : "Try for"} ${check}: ${isSimple ? `write ${quote(text)}` : help}`);
}

/** Proven repairs come first, then suggestions, and waivers last. */
export function actionsFor(findings: readonly Finding[], open: OpenNote, hasVersions: boolean): CodeAction[] {
  const { root, file, document } = open;
  const action = (title: string, finding: Finding, edits: readonly Edit[], isPreferred = false): CodeAction => ({
    title,
    kind: "quickfix",
    diagnostics: [diagnosticOf(finding, root)],
    isPreferred,
    edit: workspaceEdit(edits, root, hasVersions),
  });
  const repairs = findings.flatMap((finding) =>
    finding.fix ? action(titleOf(finding, finding.fix), finding, finding.fix.edits, finding.fix.proven) : [],
  );
  const note = Note.of(file, document.getText());
  const waivers = (isMarkdown(file) || file.endsWith(".mdc") ? findings : []).flatMap((finding) => {
    const edit = waiverFor(finding, note);
    const scope = edit?.isForFile ? "in this file" : "here";
    return edit ? action(`Waive ${finding.check} ${scope} with a comment`, finding, [edit]) : [];
  });
  const distinct = new Map(waivers.map((waiver) => [JSON.stringify(waiver.edit), waiver]));
  return [...repairs.sort((a, b) => Number(b.isPreferred) - Number(a.isPreferred)), ...distinct.values()];
}
