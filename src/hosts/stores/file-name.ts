import { hash } from "node:crypto";
import { groupBy } from "../../base/group.ts";

const LONGEST = 80;
/** Names that Windows refuses, or that a host would load as orders or as an index. */
const TAKEN =
  /^(?:con|prn|aux|nul|com\d|lpt\d|claude|agents|gemini|memory|dashboard|soul|identity|user|persona|index|log)(?:\.|$)/i;

function slugOf(id: string): string {
  return id
    .replace(/[^\w.-]+/g, "-")
    .replace(/\.{2,}/g, ".")
    .slice(0, LONGEST)
    .replace(/^[.-]+|[.-]+$/g, "");
}

/** A file name for each id. It is one part of a path, and no two are alike even on a disk that ignores case. */
export function fileNames(ids: readonly string[]): Map<string, string> {
  const alike = groupBy(ids, (id) => id.toLowerCase());
  return new Map(
    ids.map((id) => {
      const slug = slugOf(id);
      // No plain name has a plus sign.
      const isPlain = slug === id && !TAKEN.test(id) && alike.get(id.toLowerCase())?.length === 1;
      return [
        id,
        isPlain
          ? `${id}.md`
          : `${slug.replaceAll(".", "-") || "record"}+${hash("sha256", JSON.stringify(id)).slice(0, 12)}.md`,
      ];
    }),
  );
}
