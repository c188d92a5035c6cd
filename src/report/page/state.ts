import type { PageFinding } from "../html/model.ts";
import type { Pages } from "./paging.ts";

/** Each is the id of its control. "" lets everything through. */
export const NO_FILTERS = { search: "", level: "", check: "", status: "" };
export type Filters = typeof NO_FILTERS;

/** The filters that are chosen from a list, and each finding's value for them. */
export const FACETS = {
  level: ({ level }: PageFinding): string => level,
  check: ({ check }: PageFinding): string => check,
  status: ({ status }: PageFinding): string => status ?? "open",
};
export type Facet = keyof typeof FACETS;
export const FACET_NAMES = Object.keys(FACETS) as Facet[];

export const MAX_SEARCH_LENGTH = 500;

export interface State {
  /** The `data-tab` of a link in the navigation. */
  readonly tab: string;
  readonly filters: Filters;
  /** The folder or note that the list is narrowed to. */
  readonly scope: string;
  /** The path whose links and citations are shown. */
  readonly note: number;
  readonly pages: Pages;
}
