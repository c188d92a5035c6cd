import { lineEnd, type Span } from "../../../base/span.ts";
import type { SummaryField } from "../../../notes/note.ts";
import { summaryField } from "../../../notes/note.ts";
import { currentBlocks, NOT_HERE_NOW } from "../../support/passages.ts";
import { isPlaceholder } from "./path-cues.ts";

export interface TreeEntry extends Span {
  /** From the diagram's root. A folder drawn with a last "/" keeps it. */
  readonly path: string;
}

/** A drawing of folders and files, as `tree` prints one. */
export interface TreeDiagram {
  /** The line above the first branch: a folder, the project's name, or "". */
  readonly root: string;
  readonly entries: readonly TreeEntry[];
}

const ANY_BRANCH = /[├└]─|[|`+]-- /;
const BRANCH = /^([\s│|]{0,80})(?:[├└]─{1,3}|[|`+]--) ?(\S{1,200})(.{0,200})/;
const NAME = /^[\p{L}\p{N}_.([][\p{L}\p{N}_.+()[\]/-]*$/u;
const REMARK = /^(?:\s*$|\s{2}|\s[#(←<—–-]|\s\/\/)/;
const EXCUSE = /\b(?:new|create[ds]?|generated|output|future|runtime|local|e\.g|examples?|if)\b/i;

function diagramsIn(text: string, block: Span): TreeDiagram[] {
  const diagrams: { root: string; entries: TreeEntry[] }[] = [];
  let root: string | undefined = "";
  // An entry without a path was passed over, and so is all below it.
  let above: { depth: number; path: string | undefined }[] = [];
  for (let start = block.start; start < block.end; start = lineEnd(text, start) + 1) {
    const line = text.slice(start, lineEnd(text, start));
    const [, indent = "", name, remark = ""] = BRANCH.exec(line) ?? [];
    if (name === undefined) {
      if (!/^[\s│|]*(?:$|#|\.\.\.)/.test(line)) root = /^\s*[`~]{3}/.test(line) ? "" : line.trim().split(/\s/, 1)[0];
      continue;
    }
    if (root !== undefined) {
      diagrams.push({ root, entries: [] });
      [root, above] = [undefined, []];
    }
    while ((above.at(-1)?.depth ?? -1) >= indent.length) above.pop();
    const folder = above.length === 0 ? "" : above.at(-1)?.path;
    const isMeant = NAME.test(name) && REMARK.test(remark) && !EXCUSE.test(remark) && !NOT_HERE_NOW.test(remark);
    const path = folder !== undefined && isMeant && !isPlaceholder(name) ? folder + name : undefined;
    above.push({ depth: indent.length, path: path?.replace(/\/?$/, "/") });
    const at = start + line.indexOf(name, indent.length + 2);
    if (path !== undefined) diagrams.at(-1)?.entries.push({ start: at, end: at + name.length, path });
  }
  return diagrams;
}

export const treeDiagrams: SummaryField<readonly TreeDiagram[]> = summaryField(
  "treeDiagrams",
  (note) =>
    ANY_BRANCH.test(note.text)
      ? currentBlocks(note).flatMap((block) => (block.kind === "code" ? diagramsIn(note.text, block) : []))
      : [],
  [],
);
