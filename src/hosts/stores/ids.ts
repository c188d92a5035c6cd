import type { BadRecord, Found, Part, StoreRecord } from "./record.ts";

/** A record whose id an earlier one has. The application still reads it, so it is kept under another. */
export interface Repeat {
  readonly id: string;
  readonly keptAs: string;
  readonly line: number | undefined;
}

export interface Identified {
  readonly records: readonly StoreRecord[];
  /** `label` stands for it in a report, whether or not it has an id. */
  readonly bad: readonly (BadRecord & { readonly label: string })[];
  readonly repeats: readonly Repeat[];
  readonly parts: readonly Part[];
}

/** Gives each record a name of its own: the second `a` is `a#2`, unless the store has one. */
export function identified(found: readonly (Found | Part)[]): Identified {
  const [read, unread] = [found.filter((one) => "text" in one), found.filter((one) => "why" in one)];
  const own = new Set(read.map(({ id }) => id));
  const copies = new Map<string, number>();
  function unique(id: string): string {
    let copy = (copies.get(id) ?? 0) + 1;
    while (copy > 1 && (own.has(`${id}#${copy}`) || copies.has(`${id}#${copy}`))) copy++;
    const name = copy === 1 ? id : `${id}#${copy}`;
    copies.set(name, 1).set(id, copy);
    return name;
  }

  const repeats: Repeat[] = [];
  const records = read.map((record) => {
    const { id, line, hasNoId } = record;
    const keptAs = unique(id);
    if (keptAs !== id && !hasNoId) repeats.push({ id, keptAs, line });
    return { ...record, id: keptAs };
  });
  const bad = unread.map((one) => ({
    ...one,
    label: unique(one.id ?? (one.line === undefined ? "row" : `line-${one.line}`)),
  }));
  const parts = found
    .filter((one) => "part" in one)
    .map((one) =>
      "texts" in one ? { ...one, texts: one.texts.map((text) => ({ ...text, id: unique(text.id) })) } : one,
    );
  return { records, bad, repeats, parts };
}
