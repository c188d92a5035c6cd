// A vault's records are its notes: one file a fact, numbered in the order written.
import fs from "node:fs";
import path from "node:path";
import { isMarkdown } from "../../../base/paths.ts";
import { sample } from "../../../checks/define.ts";
import { overwrite } from "../folders.ts";
import type { Fact, RawAccess, RawRecord } from "../target.ts";

const NOTE = /^---\nsource: (.*)\n(?:user: .*\n)?---\n(.*)\n$/;
const noteOf = ({ source, text }: Fact, user?: string): string =>
  sample(`source: ${source}${user === undefined ? "" : `\nuser: ${user}`}`, text);

/** The notes and ignore files of a vault, or of a copy of it, by name. The notes come first, in order. */
export function filesIn(vault: string): Map<string, Buffer> {
  const names = fs.readdirSync(vault, { withFileTypes: true }).flatMap((entry) => (entry.isFile() ? entry.name : []));
  names.sort((a, b) => Number(isMarkdown(b)) - Number(isMarkdown(a)) || a.localeCompare(b, "en", { numeric: true }));
  return new Map(names.map((name) => [name, fs.readFileSync(path.join(vault, name))]));
}

/** The newest of the past copies whose files are all still in the vault, unchanged, unless that is the latest. */
export function lastAgreeing(past: readonly string[], vault: string): string | undefined {
  const now = filesIn(vault);
  const agrees = (copy: string): boolean => [...filesIn(copy)].every(([name, bytes]) => now.get(name)?.equals(bytes));
  const copy = past.findLast(agrees);
  return copy === past.at(-1) ? undefined : copy;
}

export function rawNotes(vault: string): RawAccess & { append(fact: Fact, user?: string): Promise<void> } {
  async function list(): Promise<RawRecord[]> {
    return [...filesIn(vault)].flatMap(([id, bytes]) => {
      const [, source, text] = NOTE.exec(bytes.toString()) ?? [];
      return source === undefined || text === undefined ? [] : { id, source, text };
    });
  }
  async function replace(id: string, fact: Fact): Promise<void> {
    overwrite(path.join(vault, id), noteOf(fact));
  }
  return {
    list,
    replace,
    append: async (fact: Fact, user?: string) =>
      fs.writeFileSync(path.join(vault, `note-${(await list()).length + 1}.md`), noteOf(fact, user)),
    remove: async (id) => fs.rmSync(path.join(vault, id)),
  };
}
