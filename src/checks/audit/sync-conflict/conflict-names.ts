/** What a sync tool adds to the name of a copy. Words that a person might write too need the original beside them. */
const MARKS: readonly { readonly mark: RegExp; readonly needsOriginal?: true }[] = [
  { mark: /\.sync-conflict-\d{8}-\d{6}(?:-[A-Z0-9]{7})?/i },
  { mark: /_conflict-\d{8}-\d{4,6}/i },
  { mark: / ?\((?:[^()]|\([^()]*\))*conflicted copy(?:[^()]|\([^()]*\))*\)(?: ?\(\d+\))?/i },
  { mark: / ?\((?:SFConflict |# (?:Edit conflict|Name clash) )[^()]*\)/ },
  {
    mark: / ?[(（][^()]*(?:copia en conflicto|copie en conflit|c[óo]pia em conflito|c[óo]pia conflitante|copia in conflitto|in konflikt stehende kopie|konfliktkopie|conflicterende kopie|kopia powodująca konflikt|конфликтующая копия|競合コピー|冲突副本|衝突複本|충돌된 사본)[^()]*[)）](?: ?\(\d+\))?/iu,
  },
  { mark: /_[^_]+_[A-Z][a-z]{2}-\d\d-\d{6}-\d{4}_(?:Case)?Conflict/ },
  {
    mark: / ?[([](?:case |unicode encoding |selective sync |whitespace )?conflict(?:ed)?(?: \d[\d .:_-]*)?[)\]]/i,
    needsOriginal: true,
  },
  { mark: /\.conflict(?:\d{1,3}|-\d[\dT_-]{7,24}Z?)?(?=\.\w+$)/, needsOriginal: true },
  {
    mark: /-(?:(?:DESKTOP|LAPTOP)-[A-Z0-9]{7,8}|(?:\p{L}+[’']?s[ -])?MacBook[ -](?:Pro|Air))(?:-\d+)?(?=\.\w+$)/u,
    needsOriginal: true,
  },
];
const MAY_BE_MARKED = /[(（[]|conflict|-(?:DESKTOP|LAPTOP)-|MacBook/i;

/** The name of the file that this one is a conflicted copy of, if it is one. */
export function originalName(name: string, exists: (name: string) => boolean): string | undefined {
  if (!MAY_BE_MARKED.test(name)) return undefined;
  for (const { mark, needsOriginal } of MARKS) {
    const spelling = mark.test(name) ? name : name.normalize("NFC");
    const original = spelling.replace(mark, "");
    if (original !== spelling && (!needsOriginal || exists(original))) return original;
  }
  return undefined;
}
