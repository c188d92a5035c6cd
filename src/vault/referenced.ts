// The files that are memory because an instruction file names them.
import { folderOf, isAbsolutePath, isMarkdown, joinPath, nameOf } from "../base/paths.ts";
import { Survey } from "../hosts/survey.ts";

const FENCED = /^[ \t]*```[^\n]*\n[\s\S]*?(?:^[ \t]*```|(?![\s\S]))/gm;
const CODE_SPAN = /`[^`\n]*`/g;
const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)])\s/;
const IMPORT = /(?<![\w@./-])@((?:\\ |[^\s\\`*<>"()[\]#]){1,500})|#\[\[file:([^\]\n]{1,500})\]\]/g;

/**
 * What any host would import from a text. Each has a syntax of its own, and memory is the union: Copilot follows an
 * import after any punctuation, Gemini one in a comment, and Claude Code one in a code span within a list.
 */
export function importedFiles({ folder }: Survey, importer: string, text: string): string[] {
  if (!text.includes("@") && !text.includes("#[[")) return [];
  const lines = text.replace(FENCED, "").split("\n");
  const open = lines.map((line) => line.replace(CODE_SPAN, (span) => (LIST_ITEM.test(line) ? span.slice(2) : " ")));
  return [...open.join("\n").matchAll(IMPORT)].flatMap(([, beside = "", fromRoot]) => {
    const written = fromRoot ?? beside.replaceAll("\\ ", " ");
    const path = joinPath(fromRoot ? importer.replace(/(?:^|\/)\.kiro\/.*/, "") : folderOf(importer), written);
    const targets = isAbsolutePath(written) ? [] : [path, path.replace(/[.,:;!?]{1,3}$/, "")];
    return targets.flatMap((target) => {
      const found = folder.locate(target);
      return found.kind === "file" ? found.path : [];
    });
  });
}

/** A link's target or a code span, up to a folder that is named for rules. */
const RULE_FOLDER =
  /(?:\]\(|`|@)((?:[\w.-]{1,80}\/){0,8}\.?(?:[a-z]{1,20}[-_])?(?:rules|instructions|guidelines|steering))(?=[/)])/gi;
const SOURCE = /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|cs|c|cpp|php)$/;

/** A linter keeps its rules as code, and their manual in a folder of the same name. */
function isManual({ folder }: Survey, rules: string): boolean {
  if (/(?:^|\/)\./.test(rules)) return false;
  const part = `/${nameOf(rules)}/`;
  return folder.files.some((file) => SOURCE.test(file) && `/${file}`.includes(part));
}

/** The Markdown in the rule folders that a text links to. */
export function linkedRules(survey: Survey, importer: string, text: string): string[] {
  const { folder } = survey;
  const written = new Set([...text.matchAll(RULE_FOLDER)].map(([, path = ""]) => path));
  return [...written].flatMap((path) => {
    const found = [folderOf(importer), ""]
      .map((base) => folder.locate(joinPath(base, path)))
      .find(({ kind }) => kind === "folder");
    if (found?.kind !== "folder" || Survey.isForeign(`${found.path}/`) || isManual(survey, found.path)) return [];
    return folder.files.filter(
      (file) => file.startsWith(`${found.path}/`) && (isMarkdown(file) || /\.mdc$/.test(file)),
    );
  });
}
