import { load } from "./lazy.ts";

/** How many columns of a terminal the text takes. The library is slow to load, and plain text does not need it. */
export default function width(text: string): number {
  return /^[ -~…]*$/.test(text) ? text.length : load<typeof import("string-width")>("string-width").default(text);
}
