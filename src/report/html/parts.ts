// Small pieces that both the command and the page's script draw, so nothing here may need Node.
import { type Child, h, type Tree } from "./tree.ts";

export type Tone = "fail" | "warn" | "clean" | "idle";

export function figure(value: number): string {
  return value.toLocaleString("en-US");
}

export function amount(value: number, noun: string): string {
  return `${figure(value)} ${noun}${value === 1 ? "" : "s"}`;
}

/** Words after the shape of their tone, so that colour is never the only sign. */
export function marked(tone: Tone, text: string): Tree {
  return h(`span.marked.${tone}`, {}, text);
}

export function levelCounts({ fail, warn }: { readonly fail: number; readonly warn: number }): Child {
  return [fail > 0 && marked("fail", `${figure(fail)} fail`), " ", warn > 0 && marked("warn", `${figure(warn)} warn`)];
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
