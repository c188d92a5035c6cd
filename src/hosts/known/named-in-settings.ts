import { type DataFormat, parseData, tableAt } from "../../base/data.ts";
import { pathMatcher } from "../../base/fs/ignore.ts";
import { memoize } from "../../base/lazy.ts";
import { isUrl, nameOf } from "../../base/paths.ts";
import { defineHost, instructionFiles, type Layout, roleOfImport } from "../define.ts";
import { Survey } from "../survey.ts";

interface Setting {
  readonly files: readonly string[];
  readonly format: DataFormat;
  /** Whether its values are names that count in any folder, or patterns from the project's root. */
  readonly gives: "names" | "patterns";
  values(data: unknown): unknown;
}

const MAX_VALUES = 100;
const SETTINGS: readonly Setting[] = [
  {
    files: [".codex/config.toml"],
    format: "toml",
    gives: "names",
    values: (data) => tableAt(data).project_doc_fallback_filenames,
  },
  {
    files: [".gemini/settings.json", ".qwen/settings.json"],
    format: "json5",
    gives: "names",
    values: (data) => tableAt(data, "context").fileName ?? tableAt(data).contextFileName,
  },
  {
    files: ["opencode.json", "opencode.jsonc", ".opencode/opencode.json", ".opencode/opencode.jsonc"],
    format: "json5",
    gives: "patterns",
    values: (data) => tableAt(data).instructions,
  },
];

/** Only the project's settings count, so that a history covers the same files on every machine. */
const isNamed = memoize((survey: Survey): ((file: string) => boolean) => {
  const tests = SETTINGS.flatMap(({ files, format, gives, values }) =>
    files.flatMap((settings) => {
      const text = survey.text("", settings);
      const written = (text === "" ? [] : [values(parseData(text, format))].flat().slice(0, MAX_VALUES)).filter(
        (value): value is string => typeof value === "string" && !isUrl(value),
      );
      if (written.length === 0) return [];
      if (gives === "patterns") return pathMatcher(written);
      return (file: string) => written.includes(nameOf(file)) || written.includes(file);
    }),
  );
  return (file) => tests.some((test) => test(file)) && !Survey.isForeign(file);
});

/** The instruction files that a host's settings add to its usual ones. */
const named: Layout = {
  ...instructionFiles("agents-md", /(?!)/),
  find(survey) {
    const first = survey.folder.files.find(isNamed(survey));
    return first === undefined ? [] : [{ root: "", why: `a host's settings name ${first}` }];
  },
  roleIn: (survey) => (file) => (isNamed(survey)(file) ? roleOfImport(file) : undefined),
};

export default defineHost({ rank: 390, layouts: [named] });
