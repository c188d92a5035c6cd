// Claude Code changes a memory's frontmatter as it saves it. A saved note is matched to the checked text by "forms":
// strings that are equal only if the two differ by no more than the host's own changes.

import { isRecord } from "../../base/fs/data-file.ts";
import { load } from "../../base/lazy.ts";
import { LIMITS } from "../../base/limits.ts";
import { fencesAt } from "../../notes/frontmatter/fences.ts";

const TIME = /\d{4}-\d\d-\d\dT[\d:.]{5,15}Z/.source;
const STAMP_LINE = new RegExp(`^ *modified: (["']?)${TIME}\\1\\n`, "gm");
const MODIFIED_LINE = /^ *modified:.*\n/gm;
/** The host takes such a value as text to the end of its line, where YAML would see a comment or an error. */
const LOOSE_VALUE = /^([\w-]+): +(?!["'[{|>])(?=.*(?:[#*&!%@`]|: ))(.*\S) *$/gm;

const yaml = (): typeof import("yaml") => load("yaml");

function split(text: string): { head: string; body: string } | undefined {
  const fences = fencesAt(text, 0);
  if (fences.kind !== "closed" || fences.opening.start > 0 || fences.bodyStart > LIMITS.frontmatterCharacters)
    return undefined;
  return { head: text.slice(fences.yaml.start, fences.yaml.end), body: text.slice(fences.bodyStart) };
}

/** The text less one line of its frontmatter, for each line that matches. */
function without(line: RegExp, text: string): string[] {
  const head = split(text) ? text.slice(0, fencesAt(text, 0).bodyStart) : "";
  const matches = [...head.matchAll(line)];
  // The key stands at the top level, under `metadata`, or both.
  return matches.length > 2 ? [] : matches.map((at) => text.slice(0, at.index) + text.slice(at.index + at[0].length));
}

function parsed(head: string, schema: "core" | "failsafe"): Record<string, unknown> | undefined {
  try {
    const data: unknown = yaml().parse(head, { schema, logLevel: "error", maxAliasCount: 0 }) ?? {};
    return isRecord(data) ? data : undefined;
  } catch {
    return undefined;
  }
}

/** Ignores the order of keys and the quoting of values. */
function rebuiltForm(data: Record<string, unknown>, body: string): string {
  const plain = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(plain);
    if (!isRecord(value)) return String(value);
    const keys = Object.keys(value).sort();
    return { entries: keys.map((key) => [key, plain(value[key])]) };
  };
  return JSON.stringify(["rebuilt", plain(data), body]);
}

function slug(name: unknown): string {
  if (typeof name !== "string") return "";
  if (/^[a-z\d_-]+$/.test(name)) return name;
  const letters = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return letters.replace(/[^a-z\d]+/g, "-").replace(/^-|-$/g, "");
}

/** What the host makes of frontmatter that has no `originSessionId`, less the time. */
function rebuilt({ name, description, metadata, ...rest }: Record<string, unknown>, session: string): typeof rest {
  const all = { ...rest, ...(isRecord(metadata) ? metadata : {}), node_type: "memory", originSessionId: session };
  return {
    name: slug(name),
    ...(typeof description === "string" && description !== "" ? { description } : {}),
    metadata: Object.fromEntries(Object.entries(all).filter(([key, value]) => key !== "modified" && value !== null)),
  };
}

const exactForm = (text: string): string => `exact ${text}`;
const stampedForm = (text: string): string => `stamped ${text}`;

/** Every form in which the host may save this text. */
export function expectedForms(text: string, session: string): string[] {
  const parts = split(text);
  if (!parts) return [exactForm(text)];
  const quoted = parts.head.replace(LOOSE_VALUE, (_, key, value) => `${key}: ${JSON.stringify(value)}`);
  const data = parsed(quoted, "core") ?? parsed(parts.head, "core");
  return [
    exactForm(text),
    ...[text, ...without(MODIFIED_LINE, text)].map(stampedForm),
    ...(data ? [rebuiltForm(rebuilt(data, session), `\n${parts.body.trimStart()}`)] : []),
  ];
}

/** The forms of a saved note, if the host at most stamped the time into it. */
export function savedForms(text: string): string[] {
  return [exactForm(text), ...without(STAMP_LINE, text).map(stampedForm)];
}

/** The form of a saved note, if the host wrote its frontmatter anew. */
export function savedRebuiltForm(text: string): string | undefined {
  const parts = split(text);
  // Comments, anchors and tags are not in the parsed data, so they could carry any words. The host writes none.
  if (!parts || [...new (yaml().Lexer)().lex(parts.head)].some((token) => /^[#&!%]/.test(token))) return undefined;
  const data = parsed(parts.head, "failsafe");
  if (!data || !isRecord(data.metadata)) return undefined;
  const { modified, ...metadata } = data.metadata;
  const isStamp = modified === undefined || (typeof modified === "string" && new RegExp(`^${TIME}$`).test(modified));
  return isStamp ? rebuiltForm({ ...data, metadata }, parts.body) : undefined;
}
