import { hash } from "node:crypto";
import { groupBy } from "../../base/group.ts";

const MAX_SLUG_LENGTH = 80;
/** Names that Windows refuses, or that a host would load as instructions or as an index. */
const RESERVED =
  /^(?:con|prn|aux|nul|com\d|lpt\d|claude|agents|gemini|memory|dashboard|soul|identity|user|persona|index|log)(?:\.|$)/i;

function slugOf(id: string): string {
  return id
    .replace(/[^\w.-]+/g, "-")
    .replace(/\.{2,}/g, ".")
    .slice(0, MAX_SLUG_LENGTH)
    .replace(/^[.-]+|[.-]+$/g, "");
}

/** A file name for each id. It is one part of a path, and no two are alike even on a disk that ignores case. */
export function fileNames(ids: readonly string[]): Map<string, string> {
  const alike = groupBy(ids, (id) => id.toLowerCase());
  return new Map(
    ids.map((id) => {
      const slug = slugOf(id);
      // A plain name never has a plus sign, so a hashed one cannot collide with it.
      const isPlain = slug === id && !RESERVED.test(id) && alike.get(id.toLowerCase())?.length === 1;
      return [
        id,
        isPlain
          ? `${id}.md`
          : `${slug.replaceAll(".", "-") || "record"}+${hash("sha256", JSON.stringify(id)).slice(0, 12)}.md`,
      ];
    }),
  );
}
