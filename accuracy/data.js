// Reads the repositories and the labelled lines. docs/reference/accuracy.md describes the files.
import fs from "node:fs";
import path from "node:path";
import { z } from "zod";

const commit = z.string().regex(/^[0-9a-f]{40}$/);
const state = { repo: z.string().regex(/^[\w-]+\/[\w.-]+$/), commit, set: z.string() };
const place = { ...state, note: z.string(), line: z.int().positive().nullable(), kind: z.string() };

/** Strict, so that no text of another's repository gets in under a new key. */
const ROWS = {
  repositories: z.strictObject({
    ...state,
    ecosystems: z.array(z.string()),
    hosts: z.array(z.string()),
    language: z.string(),
  }),
  findings: z.strictObject({ ...place, check: z.string(), label: z.enum(["true", "false"]) }),
  fixes: z.strictObject({ ...place, fix: commit, label: z.enum(["provable", "unprovable"]) }),
  mined: z.strictObject({ ...place, fix: commit, label: z.literal("mined") }),
};

const change = { ...state, parent: commit };
const CHANGE = z.discriminatedUnion("label", [
  z.strictObject({ ...change, label: z.literal("innocent") }),
  z.strictObject({
    ...change,
    ...place,
    label: z.literal("breaking"),
    name: z.string().regex(/^\S+$/),
    mended: commit,
    mendedLine: place.line,
  }),
]);

function readRows(file, schema) {
  const lines = fs.readFileSync(file, "utf8").split("\n");
  return lines.flatMap((line, index) => {
    try {
      return line.trim() ? [schema.parse(JSON.parse(line))] : [];
    } catch (error) {
      const reason = error instanceof z.ZodError ? z.prettifyError(error) : error.message;
      throw new Error(`${file}:${index + 1}: ${reason}`);
    }
  });
}

/** Leaves out the rows outside `set`, and those whose repository's name lacks `only`. */
const wanted =
  ({ only, set }) =>
  (row) =>
    row.repo.includes(only) && (set === undefined || row.set === set);

export const readChanges = (file, options) =>
  readRows(file, CHANGE)
    .filter(wanted(options))
    .filter(({ label }) => options.kind === undefined || label === options.kind);

/** The wanted rows of each file but that of the changes. */
export function readData(dir, options) {
  const isWanted = wanted(options);
  const read = ([name, schema]) => [name, readRows(path.join(dir, `${name}.jsonl`), schema).filter(isWanted)];
  return Object.fromEntries(Object.entries(ROWS).map(read));
}

/** Each checkout that must be audited, with the labels that are about it. */
export function statesOf({ repositories, findings, fixes, mined }) {
  const states = new Map();
  for (const row of [...repositories, ...findings, ...fixes, ...mined]) {
    const codeOf = row.label === "mined" ? row.fix : undefined;
    const key = `${row.repo} ${row.commit} ${codeOf}`;
    if (!states.has(key)) states.set(key, { repo: row.repo, commit: row.commit, codeOf, labels: [] });
    if (row.label) states.get(key).labels.push(row);
  }
  return [...states.values()];
}

export const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
