import { memoize } from "../../../base/lazy.ts";
import { nameOf } from "../../../base/paths.ts";
import type { Repository } from "../../../repo/repository.ts";
import { languageOf } from "../dead-symbol/code-files.ts";
import { matchesInCode } from "../dead-symbol/present-names.ts";

/** Data, or settings by their name alone. With a folder, those are the project's own. */
const DATA_FILE = /\.(?:jsonl?|csv)$|^[^/]+\.(?:ya?ml|toml|ini)$/;
const QUOTED_DATA_FILE = /["'`/]([\w.-]{1,80}\.(?:jsonl?|csv|ya?ml|toml|ini))["'`]/g;

const isSource = (path: string): boolean => languageOf(path) !== undefined;
const namesInCode = memoize((repository: Repository) => new Set(matchesInCode(repository, QUOTED_DATA_FILE, isSource)));

/** A file of data or settings that the code still names, though the project has none of that name, is there at run time. */
export function isRunTimeFile(file: string, repository: Repository): boolean {
  const name = nameOf(file);
  return DATA_FILE.test(file) && repository.entriesNamed(name).length === 0 && namesInCode(repository).has(name);
}
