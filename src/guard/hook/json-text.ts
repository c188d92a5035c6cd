// Edits valid JSON so that every other byte stays. jsonc-parser's own `modify` cannot: it reformats the lines beside
// an edit, and corrupts a one-line array when it removes the last item.
import type { JSONPath, Node } from "jsonc-parser";
import { load } from "../../base/lazy.ts";

const jsonc = (): typeof import("jsonc-parser") => load("jsonc-parser");
const endOf = ({ offset, length }: Node): number => offset + length;

function nodeAt(text: string, route: JSONPath): Node {
  // Of two equal keys the last counts, as in JSON.parse. `findNodeAtLocation` takes the first.
  const child = ({ children = [] }: Node, step: string | number): Node | undefined =>
    typeof step === "number"
      ? children[step]
      : children.findLast((pair) => pair.children?.[0]?.value === step)?.children?.[1];
  return route.reduce((node, step) => child(node, step) as Node, jsonc().parseTree(text) as Node);
}

const replaced = (text: string, offset: number, end: number, content = ""): string =>
  jsonc().applyEdits(text, [{ offset, length: end - offset, content }]);

/** Adds a value at the end of the object or array at `route`. `key` is for an object. */
export function appended(text: string, route: JSONPath, key: string | undefined, value: unknown): string {
  const parent = nodeAt(text, route);
  const isOneLine = !text.trim().includes("\n") && Boolean(nodeAt(text, []).children?.length);
  const unit = isOneLine ? "" : (/^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ");
  const lineAt = (depth: number): string =>
    isOneLine ? "" : (text.includes("\r\n") ? "\r\n" : "\n") + unit.repeat(depth);
  const label = key === undefined ? "" : `${JSON.stringify(key)}:${isOneLine ? "" : " "}`;
  const entry = `\n${label}${JSON.stringify(value, null, unit)}`.replaceAll("\n", lineAt(route.length + 1));
  const last = parent.children?.at(-1);
  return last
    ? replaced(text, endOf(last), endOf(last), `,${entry}`)
    : replaced(text, parent.offset + 1, endOf(parent) - 1, entry + lineAt(route.length));
}

/** Takes out the value at `route`, which undoes `appended`. */
export function removed(text: string, route: JSONPath): string {
  const value = nodeAt(text, route);
  const own = value.parent?.type === "property" ? value.parent : value;
  const parent = own.parent as Node;
  const [before, after] = [-1, 1].map((step) => parent.children?.[parent.children.indexOf(own) + step]);
  if (before) return replaced(text, endOf(before), endOf(own));
  return after ? replaced(text, own.offset, after.offset) : replaced(text, parent.offset + 1, endOf(parent) - 1);
}
