import type { Pages } from "./paging.ts";

/** Each is the id of its control. "" lets everything through. */
export const NO_FILTERS = { search: "", level: "", check: "", status: "" };
export type Filters = typeof NO_FILTERS;

export interface State {
  readonly filters: Filters;
  /** The folder or note that the list is narrowed to. */
  readonly scope: string;
  /** The path whose links and citations are shown. */
  readonly note: number;
  readonly pages: Pages;
}
