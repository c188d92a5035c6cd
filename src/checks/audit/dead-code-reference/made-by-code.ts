import { memoize } from "../../../base/lazy.ts";
import { nameOf } from "../../../base/paths.ts";
import type { Repository } from "../../../repo/repository.ts";
import { isTestFile, languageOf } from "../dead-symbol/code-files.ts";
import { matchesInCode } from "../dead-symbol/present-names.ts";

const DATA_FILE = /\.(?:jsonl?|csv)$/;
const QUOTED_DATA_FILE = /["'`/]([\w.-]{1,80}\.(?:jsonl?|csv))["'`]/g;

const isSource = (path: string): boolean => languageOf(path) !== undefined && !isTestFile(path);
const namesInCode = memoize((repository: Repository) => new Set(matchesInCode(repository, QUOTED_DATA_FILE, isSource)));

/** A data file that the code still names, though the project has none of that name, is made when the code runs. */
export function isMadeByCode(file: string, repository: Repository): boolean {
  const name = nameOf(file);
  return DATA_FILE.test(name) && repository.entriesNamed(name).length === 0 && namesInCode(repository).has(name);
}
