// A finding as the protocol has it: a diagnostic, and its explanation on hover.
import type { Diagnostic, Hover, Position, Range } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { printable } from "../../base/escape.ts";
import type { Finding, Place } from "../../checks/finding.ts";
import { AUDIT_RULES } from "../../engine/audit-rules.ts";
import { maskSecrets } from "../../notes/masking/mask-secrets.ts";
import { codeSpan } from "../../report/formats/markdown.ts";

const SEVERITY = { fail: 1, warn: 2 } as const;
const TOP = { line: 1, column: 1 };

/** The files of one project, by their paths from its root. */
export interface Files {
  uriOf(file: string): string;
  /** Undefined unless the file is open. */
  documentOf(file: string): TextDocument | undefined;
}

type Point = Pick<Place, "line" | "column">;

export const shownText = (text: string): string => printable(maskSecrets(text));

/** The engine counts from 1 and past any byte order mark, which a few editors send as part of the text. */
export function rangeIn(document: TextDocument | undefined, start: Point, end: Point): Range {
  const marks = /^\ufeff*/.exec(document?.getText() ?? "")?.[0].length ?? 0;
  const position = ({ line, column }: Point): Position => ({
    line: line - 1,
    character: column - 1 + (line === 1 ? marks : 0),
  });
  return { start: position(start), end: position(end) };
}

/** A finding about a whole note stands at its top. */
export function rangeOf({ note, place }: Pick<Finding, "note" | "place">, files: Files): Range {
  return rangeIn(files.documentOf(note), place ?? TOP, place?.end ?? place ?? TOP);
}

export function diagnosticOf(finding: Finding, files: Files): Diagnostic {
  const relatedInformation = finding.related.map((other) => ({
    location: { uri: files.uriOf(other.note), range: rangeOf(other, files) },
    message: shownText(other.label),
  }));
  return {
    range: rangeOf(finding, files),
    severity: SEVERITY[finding.level],
    source: "rotbench",
    code: finding.check,
    message: shownText(finding.detail),
    ...(relatedInformation.length > 0 && { relatedInformation }),
  };
}

/** An empty range is hard to point at, so its whole line stands for it. */
function covers({ start, end }: Range, { line, character }: Position): boolean {
  if (start.line === end.line && start.character === end.character) return line === start.line;
  const isPastStart = line > start.line || (line === start.line && character >= start.character);
  return isPastStart && (line < end.line || (line === end.line && character <= end.character));
}

/** The detail and the help quote the vault, so in Markdown they are code, in which no link, image or HTML works. */
function explanation({ check, level, detail, help }: Finding, isMarkdown: boolean): string {
  const quoted = (text: string): string => (isMarkdown ? codeSpan(maskSecrets(text)) : shownText(text));
  const { summary = "", why = "" } = AUDIT_RULES.find(({ id }) => id === check) ?? {};
  const about = `${summary} ${why}`;
  return [`rotbench ${level}: ${quoted(check)}`, quoted(detail), `To mend it: ${quoted(help)}`, about].join("\n\n");
}

export function hoverAt(
  position: Position,
  findings: readonly Finding[],
  files: Files,
  isMarkdown: boolean,
): Hover | null {
  const here = findings.filter((finding) => covers(rangeOf(finding, files), position));
  if (!here[0]) return null;
  const value = here.map((finding) => explanation(finding, isMarkdown)).join("\n\n---\n\n");
  return { contents: { kind: isMarkdown ? "markdown" : "plaintext", value }, range: rangeOf(here[0], files) };
}
