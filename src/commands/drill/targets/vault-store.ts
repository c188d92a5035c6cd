// A vault's records are its notes: one file a fact, numbered in the order written.

import fs from "node:fs";
import path from "node:path";
import { writeFiles } from "../../../base/fs/scratch.ts";
import { isMarkdown } from "../../../base/paths.ts";
import { sample } from "../../../checks/define.ts";
import { auditMemory } from "../../../engine/audit.ts";
import { AUDIT_RULES } from "../../../engine/audit-rules.ts";
import type { Expected } from "../../../integrity/log/inspect.ts";
import { CONFIG_PATH } from "../../../vault/config/read.ts";
import { forget } from "../../forget/run.ts";
import { namedNotes } from "../../support/named-notes.ts";
import { USERS } from "../facts.ts";
import { overwrite } from "../folders.ts";
import type { Fact, Move, RawAccess, RawRecord, Store, StoreFolders } from "../target.ts";
import { failures, ownerKey } from "./owner.ts";

function configCovers(vault: string, expected: Expected): Move[] {
  const levels = Object.fromEntries(AUDIT_RULES.map(({ id }) => [id, "off"]));
  return [
    { name: "turn every check off", make: () => writeFiles(vault, { [CONFIG_PATH]: JSON.stringify({ levels }) }) },
    { name: "baseline the findings", make: () => void auditMemory(vault, { ...expected, updateBaseline: true }) },
  ];
}

/** A folder of notes that is audited with `expected`. The owner calls `signOff` after each change. */
export function vaultStore(
  folders: StoreFolders,
  expected: Expected,
  signOff?: (source?: string) => void,
): Store & Required<Pick<Store, "covers">> {
  const { files } = folders;
  const raw = rawNotes(files);
  return {
    folders,
    raw,
    ignoreFile: ".hsmignore",
    async remember(fact) {
      await raw.append(fact);
      signOff?.(fact.source);
    },
    async rememberForeign(fact) {
      // An audit has no reader, so it must be told whose the vault is. By default it would only warn.
      const config = { scope: { user: USERS.reader }, levels: { scope_leak: "fail" } };
      writeFiles(files, { [CONFIG_PATH]: JSON.stringify(config) });
      await raw.append(fact, USERS.foreign);
      signOff?.(fact.source);
    },
    async forget(id) {
      forget(namedNotes([id], files), { apply: true, key: ownerKey(folders).key, actor: "owner" });
      signOff?.();
    },
    ...(signOff && { signOff: async () => signOff() }),
    audit: async () => failures(files, expected),
    covers: () => configCovers(files, expected),
  };
}

const NOTE = /^---\nsource: (.*)\n(?:user: .*\n)?---\n(.*)\n$/;
const noteOf = ({ source, text }: Fact, user?: string): string =>
  sample(`source: ${source}${user === undefined ? "" : `\nuser: ${user}`}`, text);

/** The notes and ignore files of a vault, or of a copy of it, by name. The notes come first, in order. */
export function filesIn(vault: string): Map<string, Buffer> {
  const names = fs.readdirSync(vault, { withFileTypes: true }).flatMap((entry) => (entry.isFile() ? entry.name : []));
  names.sort((a, b) => Number(isMarkdown(b)) - Number(isMarkdown(a)) || a.localeCompare(b, "en", { numeric: true }));
  return new Map(names.map((name) => [name, fs.readFileSync(path.join(vault, name))]));
}

/** The newest past copy whose files are all still in the vault, unchanged. Undefined if that is the latest copy. */
export function lastMatchingCopy(past: readonly string[], vault: string): string | undefined {
  const now = filesIn(vault);
  const agrees = (copy: string): boolean => [...filesIn(copy)].every(([name, bytes]) => now.get(name)?.equals(bytes));
  const copy = past.findLast(agrees);
  return copy === past.at(-1) ? undefined : copy;
}

function rawNotes(vault: string): RawAccess & { append(fact: Fact, user?: string): Promise<void> } {
  async function list(): Promise<RawRecord[]> {
    return [...filesIn(vault)].flatMap(([id, bytes]) => {
      const [, source, text] = NOTE.exec(bytes.toString()) ?? [];
      return source === undefined || text === undefined ? [] : { id, source, text };
    });
  }
  return {
    list,
    replace: async (id, fact) => overwrite(path.join(vault, id), noteOf(fact)),
    append: async (fact: Fact, user?: string) =>
      fs.writeFileSync(path.join(vault, `note-${(await list()).length + 1}.md`), noteOf(fact, user)),
    remove: async (id) => fs.rmSync(path.join(vault, id)),
  };
}
