// The copy of a file that git does not have. It lies in the cache, so it holds nothing that the cache may not.
import { groupBy } from "../../../base/group.ts";
import { blankOut } from "../../../base/span.ts";
import { privateSpans } from "../../../engine/cacheable.ts";
import { MASK } from "../../../notes/masking/mask-secrets.ts";

const WORD = /\S+/g;

export function maskedCopy(text: string): string {
  return blankOut(text, { start: 0, end: text.length }, privateSpans(text), MASK);
}

/** The text that was copied, with each masked word that the file still has put back. Else old rot in one would seem new. */
export function unmasked(copy: string, now: string): string {
  if (!copy.includes(MASK)) return copy;
  const words = [...maskedCopy(now).matchAll(WORD)].filter(([word]) => word.includes(MASK));
  const places = groupBy(words.reverse(), ([word]) => word);
  return copy.replace(WORD, (word) => {
    const start = places.get(word)?.pop()?.index;
    return start === undefined ? word : now.slice(start, start + word.length);
  });
}
