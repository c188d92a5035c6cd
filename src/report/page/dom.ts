import { type Child, flattened, type Tree } from "../html/elements.ts";

function build(tree: Tree | string, inSvg: boolean): Node {
  if (typeof tree === "string") return document.createTextNode(tree);
  const isSvg = inSvg || tree.tag === "svg";
  const element = isSvg
    ? document.createElementNS("http://www.w3.org/2000/svg", tree.tag)
    : document.createElement(tree.tag);
  for (const [name, value] of tree.attributes) element.setAttribute(name, value);
  element.append(...tree.children.map((child) => build(child, isSvg)));
  return element;
}

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

const drawn = new Map<string, string>();

/** Replaces what an element holds, if that has changed. Focus stays on the same control, or else goes to the heading. */
export function draw(id: string, content: Child): void {
  const trees = flattened(content);
  const signature = JSON.stringify(trees);
  if (drawn.get(id) === signature) return;
  drawn.set(id, signature);
  const region = byId(id);
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  region.replaceChildren(...trees.map((tree) => build(tree, false)));
  if (!focused || focused === region) return;
  const again = focused.id && region.querySelector<HTMLElement>(`#${focused.id}:enabled`);
  (again || region.closest("section")?.querySelector("h2"))?.focus({ preventScroll: true });
}

export function goTo(section: string): void {
  const heading = byId(`${section}-title`);
  heading.focus({ preventScroll: true });
  const { top } = heading.getBoundingClientRect();
  const covered = document.querySelector("nav")?.offsetHeight ?? 0;
  if (top < covered || top > innerHeight * 0.7) heading.scrollIntoView();
}
