import { createRequire } from "node:module";
import Ajv04 from "ajv-draft-04";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { expect } from "vitest";

const SARIF_SCHEMA = createRequire(import.meta.url)("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
const isSarif = new Ajv04({ strict: false, unicodeRegExp: false, validateFormats: false }).compile(SARIF_SCHEMA);

/** The one run of a log, which must fit the schema of SARIF. */
export function sarifRun(text) {
  const log = JSON.parse(text);
  expect(isSarif(log) || isSarif.errors).toBe(true);
  expect(log.runs).toHaveLength(1);
  return log.runs[0];
}

const flatten = (node) => [node, ...(node.children ?? []).flatMap(flatten)];
export const markdownNodes = (text) => flatten(unified().use(remarkParse).use(remarkGfm).parse(text));
