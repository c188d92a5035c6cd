import { printable } from "../../base/escape.ts";
import { load } from "../../base/lazy.ts";
import type { Entry, Evidence, Inventory } from "./entry.ts";
import { DECISIONS, GATES, type Gate, type Judgement, judge } from "./gates.ts";

/** schema/register.schema.json describes it. */
export interface Register extends Omit<Inventory, "stores"> {
  readonly gates: readonly Omit<Gate, "judge">[];
  readonly decisions: typeof DECISIONS;
  readonly stores: readonly (Omit<Entry, keyof Evidence> & Judgement & { readonly evidence: Evidence })[];
}

export function registerOf({ stores, unsearched, ...heading }: Inventory): Register {
  return {
    ...heading,
    gates: GATES.map(({ id, hard, rule }) => ({ id, hard, rule })),
    decisions: DECISIONS,
    stores: stores.map(({ path, layout, scope, ...evidence }) => ({
      path,
      layout,
      scope,
      ...judge(evidence),
      evidence,
    })),
    unsearched,
  };
}

const NEEDS_NO_QUOTES = /^[\w.~/][\w .,()/~-]*$/;

/** The library leaves direction overrides and the like raw. They occur only between double quotes, where this is an escape. */
function escaped(character: string): string {
  const isSafe = printable(character) === character && !/[\ufffe\uffff]/.test(character);
  return isSafe ? character : `\\U${(character.codePointAt(0) ?? 0).toString(16).padStart(8, "0")}`;
}

/** Reads the same as YAML 1.1 and 1.2, with every string on one line. */
export function registerYaml(register: Register): string {
  const { Document, visit } = load<typeof import("yaml")>("yaml");
  const document = new Document(register, { aliasDuplicateObjects: false, compat: "yaml-1.1" });
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value !== "string" || NEEDS_NO_QUOTES.test(node.value)) return;
      node.type = "QUOTE_DOUBLE";
      // YAML has no way to write a byte that is not UTF-8.
      if (!node.value.isWellFormed()) node.value = printable(node.value);
    },
  });
  return document.toString({ lineWidth: 0, doubleQuotedAsJSON: true }).replace(/[^\n -~]/gu, escaped);
}
