import { number } from "../../base/numbers.ts";
import { type Child, h } from "../html/elements.ts";

export type ListName = "findings" | "map" | "checks" | "incoming" | "outgoing";
/** The page that each list is on, from 0. */
export type Pages = Partial<Record<ListName, number>>;

const SIZES = { findings: 25, map: 12, checks: 6, incoming: 5, outgoing: 5 } as const;

/** One page of a list, and the controls that turn it. Every long list goes through this, which bounds the DOM. */
export function paged<T>(list: ListName, items: readonly T[], pages: Pages): { shown: T[]; pager: Child } {
  const size = SIZES[list];
  const last = Math.max(0, Math.ceil(items.length / size) - 1);
  // The address may be from a report with more in it.
  const page = Math.min(pages[list] ?? 0, last);
  const shown = items.slice(page * size, (page + 1) * size);
  const turn = (name: string, sign: string, to: number): Child =>
    h(
      "button.control",
      {
        id: `${list}-${name.toLowerCase()}`,
        "aria-label": `${name} page`,
        "data-list": list,
        "data-page": to,
        disabled: to === page,
      },
      sign,
    );
  const pager =
    last > 0 &&
    h(
      "div.pager",
      { role: "group", "aria-label": `Pages: ${list}` },
      h(
        "span.muted",
        {},
        `${number(page * size + 1)}–${number(page * size + shown.length)} of ${number(items.length)}`,
      ),
      last > 2 && turn("First", "«", 0),
      turn("Previous", "‹", Math.max(0, page - 1)),
      turn("Next", "›", Math.min(last, page + 1)),
      last > 2 && turn("Last", "»", last),
    );
  return { shown, pager };
}
