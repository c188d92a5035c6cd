// Edits JSON as text, so that all but the edit stays byte for byte as its author wrote it. The text must be valid.
import type { Span } from "../../base/span.ts";

const TOKEN = /"(?:[^"\\]|\\.)*"|[{}[\]]|[^\s,:"{}[\]]+/g;

export type Route = readonly (string | number)[];

/** A value. Within an object, it starts at its key. */
interface Entry extends Span {
  readonly key: string | number;
  /** Where the value itself starts. */
  readonly opens: number;
  readonly children: readonly Entry[];
}

function entryAt(text: string, route: Route): Entry {
  const tokens = [...text.matchAll(TOKEN)];
  let next = 0;
  const take = (): RegExpExecArray => tokens[next++] as RegExpExecArray;
  function read(index: number | undefined): Entry {
    const name = index === undefined ? take() : undefined;
    const first = take();
    const children: Entry[] = [];
    const closing = first[0] === "{" ? "}" : first[0] === "[" ? "]" : undefined;
    while (closing && tokens[next]?.[0] !== closing) children.push(read(closing === "]" ? children.length : undefined));
    const last = closing ? take() : first;
    const key = name ? JSON.parse(name[0]) : index;
    return { key, start: (name ?? first).index, opens: first.index, end: last.index + last[0].length, children };
  }
  // Of two equal keys the last counts, as in JSON.parse.
  return route.reduce((entry, step) => entry.children.findLast(({ key }) => key === step) as Entry, read(0));
}

/** Adds a value at the end of the object or array at `route`. `key` is for an object. */
export function appended(text: string, route: Route, key: string | undefined, value: unknown): string {
  const { opens, end, children } = entryAt(text, route);
  const isOneLine = !text.trim().includes("\n") && entryAt(text, []).children.length > 0;
  const unit = isOneLine ? "" : (/^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ");
  const lineAt = (depth: number): string =>
    isOneLine ? "" : (text.includes("\r\n") ? "\r\n" : "\n") + unit.repeat(depth);
  const label = key === undefined ? "" : `${JSON.stringify(key)}:${isOneLine ? "" : " "}`;
  const entry = `\n${label}${JSON.stringify(value, null, unit)}`.replaceAll("\n", lineAt(route.length + 1));
  const last = children.at(-1);
  return last
    ? `${text.slice(0, last.end)},${entry}${text.slice(last.end)}`
    : text.slice(0, opens + 1) + entry + lineAt(route.length) + text.slice(end - 1);
}

/** Takes out the value at `route`, which undoes `appended`. */
export function removed(text: string, route: Route): string {
  const { opens, end, children } = entryAt(text, route.slice(0, -1));
  const at = children.findLastIndex(({ key }) => key === route.at(-1));
  const [before, own, after] = [children[at - 1], children[at] as Entry, children[at + 1]];
  const [from, to] = before ? [before.end, own.end] : after ? [own.start, after.start] : [opens + 1, end - 1];
  return text.slice(0, from) + text.slice(to);
}
