// Markup as data, which the command writes as HTML and the page's script builds as DOM. A string is always text,
// never markup. The browser runs this too, so nothing here may need Node.
import { number } from "../../base/numbers.ts";

type Attributes = Readonly<Record<string, string | number | boolean | undefined>>;

export interface Tree {
  readonly tag: string;
  readonly attributes: readonly (readonly [name: string, value: string])[];
  readonly children: readonly (Tree | string)[];
}

export type Child = Tree | string | false | undefined | readonly Child[];

export function flattened(child: Child): (Tree | string)[] {
  if (!child) return [];
  return typeof child === "string" || "tag" in child ? [child] : child.flatMap(flattened);
}

/** An element. `name` is its tag and classes, as in `p.muted`. */
export function h(name: string, attributes: Attributes = {}, ...children: Child[]): Tree {
  const [tag = "", ...classes] = name.split(".");
  const all: Attributes = { class: classes.join(" ") || undefined, ...attributes };
  return {
    tag,
    attributes: Object.entries(all).flatMap(([key, value]) =>
      value === undefined || value === false ? [] : [[key, value === true ? "" : String(value)] as const],
    ),
    children: flattened(children),
  };
}

/** Our own words, in which backticks mark code. */
export function inlineCode(text: string): Child {
  return text.split("`").map((part, i) => (i % 2 === 1 ? h("code", {}, part) : part));
}

export type Tone = "fail" | "warn" | "clean" | "idle";

/** Text after an icon for its tone, so that colour is never the only sign. */
export function marked(tone: Tone, text: string): Tree {
  return h(`span.marked.${tone}`, {}, text);
}

export function levelCounts({ fail, warn }: { readonly fail: number; readonly warn: number }): Child {
  return [fail > 0 && marked("fail", `${number(fail)} fail`), " ", warn > 0 && marked("warn", `${number(warn)} warn`)];
}

/** A stacked bar. It only repeats figures that stand beside it. */
export function bar(parts: readonly (readonly [Tone, number])[], whole: number): Tree {
  const percent = (value: number): string => `${((100 * value) / whole).toFixed(2)}%`;
  let before = 0;
  const segments = parts.map(([tone, size]) => {
    before += size;
    return size > 0 && h(`rect.${tone}`, { x: percent(before - size), width: percent(size), height: "100%" });
  });
  return h("svg.bar", { "aria-hidden": "true" }, segments);
}

export function section(id: string, title: string, ...children: Child[]): Tree {
  const heading = h("h2", { id: `${id}-title`, tabindex: -1 }, title);
  return h("section", { id, "aria-labelledby": `${id}-title` }, heading, children);
}
