import { folderOf, joinPath, nameOf } from "../../../base/paths.ts";
import { lineEnd, type Span } from "../../../base/span.ts";
import type { Block } from "../../../notes/markdown/outline.ts";
import { type SummaryField, summaryField } from "../../../notes/note.ts";
import type { FileTree } from "../../../repo/tree.ts";
import { currentBlocks, isHedged } from "../../support/passages.ts";
import { MAYBE_NOT_HERE, NOT_NOW } from "../../support/standing-cues.ts";
import { isPlaceholder, KNOWN_FILE, LOCAL_ONLY } from "./path-shapes.ts";
import { endsIn } from "./path-target.ts";

export interface TreeEntry extends Span {
  /** From the diagram's root. A folder drawn with a last "/" keeps it. */
  readonly path: string;
  readonly hedged: boolean;
}

/** Folders and files, drawn as `tree` prints them or merely indented. A path alone on its line is a root with no entries. */
export interface TreeDiagram {
  /** The line above the first branch: a folder, the project's name, or "". */
  readonly root: TreeEntry;
  readonly entries: readonly TreeEntry[];
}

const PLAIN_TEXT = /^(?:|text|txt|plain(?:text)?|tree|ascii|markdown|md)$/;
const ANY_BRANCH = /[├└┣┗][─━]|[|`+\\]-- /;
const LINE = /^((?:[\s│┃]|\|(?!--)){0,80})((?:[├└┣┗][─━]{0,3}|[|`+\\]--) ?)?((?:📁|📂|📄) ?)?(\S{1,200})(.{0,200})/u;
const NAME = /^(?=.*\p{L})[\p{L}\p{N}_.([][\p{L}\p{N}_.+$()[\]/-]*$/u;
const REMARK = /^(?:\s*$|\s{2}|\t|\s[#(←→<—–-]|\s\/\/)/;
/** A branch that is a label, with its folder in brackets. */
const LABELLED_FOLDER = /\(\/?([\w./-]{1,200}\/)\)/;
const HEDGING_REMARK = /\b(?:new|create[ds]?|generated|output|runtime|local|e\.g|examples?|if)\b/i;
const FUTURE_REMARK = /\b(?:future|delete|to add)\b/i;

function diagramsIn(text: string, block: Block, hedged: boolean): TreeDiagram[] {
  const diagrams: { root: TreeEntry; entries: TreeEntry[] }[] = [];
  // An entry without a path was passed over, and so is all below it.
  let above: { column: number; path: string | undefined; hedged: boolean }[] = [];
  for (let start = block.start; start < block.end; start = lineEnd(text, start) + 1) {
    const [, indent = "", branch = "", icon = "", name, remark = ""] =
      LINE.exec(text.slice(start, lineEnd(text, start))) ?? [];
    if (name === undefined || /^(?:[│┃|#]|\/\/|[`~]{3})/.test(name)) continue;
    const column = indent.length + Math.sign(branch.length);
    const at = start + indent.length + branch.length + icon.length;
    while ((above.at(-1)?.column ?? -1) >= column) above.pop();
    if (above.length === 0 && branch !== "") {
      diagrams.push({ root: { start: at, end: at, path: "", hedged }, entries: [] });
      above = [{ column: -1, path: "", hedged }];
    } else if (above.length === 1 && above[0]?.column === -1 && branch === "") above = [];
    const parent = above.at(-1);
    const isMeant = REMARK.test(remark) && !NOT_NOW.test(remark) && !FUTURE_REMARK.test(remark);
    const isDoubted = (parent?.hedged ?? hedged) || HEDGING_REMARK.test(remark) || MAYBE_NOT_HERE.test(remark);
    const entry = { start: at, end: at + name.length, hedged: isDoubted };
    if (!parent) {
      const isPath = isMeant && NAME.test(name.replace(/^\//, ""));
      const isTop = /^(?:\.\/?|\/)$/.test(name) || !/[/<{]/.test(name);
      if (isPath || isTop) diagrams.push({ root: { ...entry, path: isPath ? name : "" }, entries: [] });
      above.push({ column, path: isPath || isTop ? "" : undefined, hedged: isDoubted });
      continue;
    }
    // With no branch drawn, only its shape tells a name from the rest of a remark.
    const isName = isMeant && NAME.test(name) && (branch !== "" || name.endsWith("/") || KNOWN_FILE.test(name));
    const path = parent.path !== undefined && isName && !LOCAL_ONLY.test(name) ? parent.path + name : undefined;
    const labelled = parent.path === "" ? LABELLED_FOLDER.exec(remark)?.[1] : undefined;
    above.push({ column, path: (path ?? labelled)?.replace(/\/?$/, "/"), hedged: isDoubted });
    if (path !== undefined) diagrams.at(-1)?.entries.push({ ...entry, path });
  }
  return diagrams.filter(({ root, entries }) => entries.length > 0 || isPathAlone(root));
}

export function isPathAlone({ path }: TreeEntry): boolean {
  return (path.includes("/", 1) || KNOWN_FILE.test(path)) && !LOCAL_ONLY.test(path);
}

export const treeDiagrams: SummaryField<readonly TreeDiagram[]> = summaryField(
  "treeDiagrams",
  (note) =>
    currentBlocks(note, "code").flatMap((block) => {
      const mayDraw = PLAIN_TEXT.test(block.lang) || ANY_BRANCH.test(note.text.slice(block.start, block.end));
      return mayDraw ? diagramsIn(note.text, block, isHedged(note, block)) : [];
    }),
  [],
);

const MAX_CANDIDATES = 20;
/** As in `com.acme.shop`, which is three folders. */
const DOTTED_PACKAGE = /^[a-z]{2,3}(?:\.[a-z]\w{0,40}){2,10}\/?$/;

/** The folder that a diagram draws, and the share of its entries that are there. `bases` are where the note's paths start. */
export function drawnFolder(
  { root, entries }: TreeDiagram,
  bases: readonly string[],
  tree: FileTree,
): { folder: string; share: number } | undefined {
  const name = joinPath("", DOTTED_PACKAGE.test(root.path) ? root.path.replaceAll(".", "/") : root.path);
  const exact = name === "" ? [] : bases.map((base) => joinPath(base, name)).filter((folder) => tree.isFolder(folder));
  const alike = tree.entriesNamed(nameOf(name)).filter((folder) => endsIn(folder, name));
  // A package has a folder in each source set, and its entries tell which is meant.
  const isAmbiguous = alike.length > (DOTTED_PACKAGE.test(root.path) ? MAX_CANDIDATES : 3);
  const named = exact.length > 0 || isAmbiguous ? exact : alike;
  // A diagram with no root may draw the folder that its heading names, which its first entry gives away.
  const first = joinPath("", entries[0]?.path ?? "");
  const implied = name === "" && !first.includes("/") ? tree.entriesNamed(first).map(folderOf) : [];
  const others = root.hedged || isPlaceholder(name) ? [] : [...bases, ...implied.slice(0, MAX_CANDIDATES)];
  const [best] = [...named, ...others]
    .map((folder) => ({ folder, present: entries.filter(({ path }) => tree.has(joinPath(folder, path))).length }))
    // Any project has a README.md and a src/, so a folder that the diagram does not name must have more in common with it.
    .filter(({ folder, present }) => named.includes(folder) || (present >= 2 && present * 3 > entries.length))
    .sort((a, b) => b.present - a.present);
  return best && { folder: best.folder, share: best.present / entries.length };
}
