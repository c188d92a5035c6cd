import { foldCase } from "../../base/compare.ts";
import { type Declaration, declaredScope } from "../../notes/declared-scope.ts";
import { quote } from "../../notes/masking/quote.ts";
import type { Note } from "../../notes/note.ts";
import type { Config } from "../../vault/config/config.ts";
import { auditCheck, type Evidence, MAX_RELATED, sample, WRITTEN } from "../define.ts";

function plain(name: string): string {
  return foldCase(name).replace(/[^\p{L}\p{M}\p{N}]/gu, "") || name;
}

/** A project is often written as a path or a wikilink, whose last part names it. */
function spellings(name: string, { owner }: Declaration): string[] {
  const targets = name.startsWith("[[") ? name.split("|") : [name];
  const parts = targets.map((target) => target.split(/[/\\]/).findLast(Boolean) ?? target);
  return [...targets, ...(owner === "project" || name.startsWith("[[") ? parts : [])].map(plain);
}

export function* foreignScope(note: Note, config: Config): Generator<Evidence> {
  const foreign = [...config.scope].flatMap(([owner, ownNames]) => {
    const own = new Set(ownNames.map(plain));
    const isOwn = (field: Declaration): boolean =>
      field.names.some((name) => spellings(name, field).some((spelling) => own.has(spelling)));
    const fields = declaredScope(note).filter((field) => field.owner === owner);
    const vouched = new Set(fields.filter(isOwn).map(({ isId }) => !isId));
    return fields.filter((field) => !isOwn(field) && !vouched.has(field.isId));
  });
  const [first, ...others] = foreign;
  if (!first) return;
  const own = config.scope.get(first.owner)?.[0] ?? "";
  yield {
    detail: `the note belongs to the ${first.owner} ${quote(first.names.join(", "))}, but this memory is for ${quote(own)}`,
    at: first.at,
    related: others.slice(0, MAX_RELATED).map(({ at, owner }) => ({ at, label: `another ${owner}` })),
  };
}

export default auditCheck({
  id: "scope_leak",
  summary: "A note declares another user, tenant or project than the one that this memory is for.",
  why: "The agent recalls one party's facts while it works for another. The check runs only where the configuration has a `scope`.",
  help: "move the note to its owner's memory; if this is another name for the same owner, list it under `scope` in the configuration",
  example: {
    rotten: {
      ".rotbench/config.yaml": "scope:\n  tenant: acme\n",
      "discount.md": sample("tenant: globex", "The agreed discount is 12%."),
    },
    mended: { "discount.md": sample("tenant: acme", "The agreed discount is 5%.") },
  },
  reads: (_, { config }) => (config.scope.size > 0 ? [declaredScope] : []),
  rank: 403,
  level: "warn",
  on: WRITTEN,
  notApplicable: ({ config }) => (config.scope.size === 0 ? "the configuration has no `scope`" : "no notes"),
  appliesTo: (_, { config }) => config.scope.size > 0,
  checkNote: (note, { config }) => foreignScope(note, config),
});
