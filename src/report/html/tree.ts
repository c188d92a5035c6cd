// Markup as data. The command writes it out and the page's script builds DOM from it, and neither takes a string
// for anything but text.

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
