// Which files can keep a name alive, and which can declare one.
import { nameOf } from "../../../base/paths.ts";
import { anyOf } from "../../../base/patterns.ts";
import { LANGUAGES, type Language } from "./languages.ts";

const BY_EXTENSION = new Map(LANGUAGES.flatMap((language) => language.extensions.map((end) => [end, language])));

const PROSE = anyOf`md, markdown, mdx, mdc, rst, adoc, org, tex, po, pdf, docx?`;
const RECORDS = anyOf`jsonl, ndjson, csv, tsv, log, lock, sum, snap, map, patch, diff, har, xlf, db, sqlite3?, parquet, xlsx?`;
const BINARY = anyOf`png, jpe?g, gif, webp, avif, ico, icns, svg, mp[34], mov, webm, wav, ogg, woff2?, [ot]tf, eot, zip, t?gz,
  jar, wasm, dll, exe, so, dylib, bin, pyc`;
/** These go on naming what the code has dropped, or name nothing. A local `.env` is as stale as any note. */
const NOT_CODE = new RegExp(
  anyOf`\.${anyOf`${PROSE}, ${RECORDS}, ${BINARY}`}$, [-.]lock\.(?:json|yaml)$, \.min\.(?:js|css)$, ^\.env(?:\.local)?$,
    ^(?:change(?:log|s)|history|news|releases?)(?:\.(?:txt|html|json|ya?ml))?$, ^llms.*\.txt$, ^\.\w+rules$`,
  "i",
);
const ENV_EXAMPLE = /(?:^|\.)env\.(?:example|sample|template|dist)$|^(?:example|sample)\.env$/;
/** Copies of other projects, stand-ins for them, samples in a manual, and code that a tool wrote. */
const NOT_OWN = new RegExp(
  anyOf`(?:^|/)${anyOf`vendor(?:ed)?, third[-_]?party, externals?, deps, pods, dist, generated, _*fixtures?_*, testdata,
    _*mocks?_*, stubs?, typings, docs?, references?, \.yarn, \.obsidian`}/, \.(?:d|min|gen|generated|pb|g)\.\w+$`,
  "i",
);

const TEST_FILE = /(?:^|\/)_*(?:tests?|specs?|e2e)_*\/|(?:[._-]tests?|\.spec)\.\w+$|(?:^|\/)test_|Tests?(?:\/|\.\w+$)/;
const TEST_NAME = /^_?(?:test|mock|fake)|(?:tests?|fixture)$/i;

export const fileStem = (path: string): string => nameOf(path).replace(/\.\w+$/, "");

export function isTestFile(file: string): boolean {
  return TEST_FILE.test(file);
}

/** Tests are half of a history, and declare stand-ins for others' names. So they are asked only about such a name. */
export function isTestName(name: string): boolean {
  return TEST_NAME.test(name);
}

export function languageOf(file: string): Language | undefined {
  return BY_EXTENSION.get(file.slice(file.lastIndexOf(".") + 1));
}

export function isCode(file: string): boolean {
  return !NOT_CODE.test(nameOf(file));
}

export function isEnvExample(file: string): boolean {
  return ENV_EXAMPLE.test(nameOf(file));
}

export function isOwnCode(file: string): boolean {
  return isCode(file) && !NOT_OWN.test(file);
}

export function mayDeclare(file: string): boolean {
  return (languageOf(file) !== undefined || isEnvExample(file)) && isOwnCode(file);
}
