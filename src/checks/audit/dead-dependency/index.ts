import { memoize } from "../../../base/lazy.ts";
import { quote } from "../../../notes/masking/quote.ts";
import type { Note } from "../../../notes/note.ts";
import type { Break } from "../../../repo/proof.ts";
import type { Repository } from "../../../repo/repository.ts";
import { requirementsOf } from "../../../repo/requirements.ts";
import type { FileTree } from "../../../repo/tree.ts";
import { describesRepository, fileInRepository, isAboutRepository } from "../../../vault/project.ts";
import type { Vault } from "../../../vault/vault.ts";
import { breaker, type Claim, claimCheck } from "../../support/claims.ts";
import { NAMESAKES, shortName } from "../../support/package-names.ts";
import { mayBeGeneric, packageOf, placeOf } from "../../support/package-scope.ts";
import { rememberOf } from "../../support/remember.ts";
import { type Dropped, droppedPackages } from "./dropped-packages.ts";
import { type PackageMention, packageMentions, possibleNames } from "./package-mentions.ts";
import { traceOf } from "./traces.ts";

const MAX_DECLARATIONS = 8;

interface DependencyClaim extends Claim {
  readonly mention: PackageMention;
  /** The first of the packages that the mention may mean. */
  readonly dropped: Dropped;
}

const appliesTo = (note: Note, vault: Vault): boolean => !mayBeGeneric(note) && isAboutRepository(note, vault);

const droppedIn = memoize((vault: Vault) => {
  const notes = vault.notes.filter((note) => note.role !== "record" && appliesTo(note, vault));
  const files = notes.flatMap((note) => fileInRepository(note, vault) ?? []);
  return vault.repository && droppedPackages(vault.repository, files);
});

const packagesIn = (tree: FileTree, file: string): string[] =>
  (requirementsOf(tree, file) ?? []).filter(({ kind }) => kind === "package").map(({ name }) => name);

const wordsOf = (name: string): string[] =>
  shortName(name)
    .toLowerCase()
    .match(/[a-z]{3,}/g) ?? [];

/** The package that came in as this one went, and goes by a part of its name, as `motion` does for `framer-motion`. */
function successor({ name, file }: Dropped, { before, after }: Break): string | undefined {
  const had = new Set(packagesIn(before, file));
  const isPartOfName = (other: string): boolean =>
    wordsOf(other).length > 0 && wordsOf(other).every((word) => wordsOf(name).includes(word));
  return packagesIn(after, file).find((other) => !had.has(other) && isPartOfName(other));
}

function* claims(note: Note, vault: Vault, repository: Repository): Iterable<DependencyClaim> {
  const all = droppedIn(vault);
  if (!all?.size) return;
  const keys = new Set(
    possibleNames(note)
      .split(" ")
      .filter((key) => all.has(key)),
  );
  if (keys.size === 0) return;
  const root = packageOf(note, vault, repository);
  for (const mention of rememberOf([note], `packages ${[...keys]}`, () => [...packageMentions(note, keys)])) {
    const meant = (all.get(mention.key) ?? [])
      .filter(({ file }) => placeOf(file, root) !== "elsewhere")
      .slice(0, MAX_DECLARATIONS);
    const [dropped] = meant;
    if (!dropped || mention.hedged || (NAMESAKES.has(mention.key) && !mention.isCode)) continue;
    yield {
      start: mention.start,
      end: mention.end,
      key: `${mention.key} ${meant.map(({ name, file }) => `${name} ${file}`)}`,
      mention,
      dropped,
      holds: (tree) => meant.some(({ name, file }) => packagesIn(tree, file).includes(name)),
      replacement: (change) => successor(dropped, change),
    };
  }
}

export default claimCheck<DependencyClaim>({
  id: "dead_dependency",
  summary: "A note says that the project uses a package that its manifests have dropped.",
  why: "An agent imports a package that is not installed, or installs it again.",
  help: "name what the project uses now, or remove the mention",
  example: {
    rotten: {
      "CLAUDE.md": "Dates are formatted with `moment`.\n",
      "package.json": '{ "dependencies": { "moment": "^2.30.1" } }\n',
    },
    thenChanged: { "package.json": '{ "dependencies": { "date-fns": "^4.1.0" } }\n' },
    mended: { "CLAUDE.md": "Dates are formatted with `date-fns`.\n" },
  },
  reads: (layout, vault) => (describesRepository(layout, vault) ? [possibleNames] : []),
  rank: 703,
  on: "live",
  appliesTo,
  claims,
  report({ mention, dropped }, proof, { repository }) {
    const isPlain = mention.isSaidInUse || mention.isCode;
    if (proof.kind !== "broken" && !(proof.kind === "reworded" && isPlain)) return undefined;
    // A short name in passing may be a tool that something else brings.
    if (!isPlain && mention.written.toLowerCase() !== dropped.name.toLowerCase()) return undefined;
    const { replacement } = proof;
    // In prose, the old name still tells which project is meant.
    if (replacement !== undefined && !mention.isCode) return undefined;
    const trace = traceOf(repository, mention.written, dropped.name);
    if (trace === "used") return undefined;
    const change = replacement === undefined ? "removed it" : `replaced it with ${quote(replacement)}`;
    return {
      detail: `no manifest has ${quote(dropped.name)}: ${breaker(proof)} ${change}`,
      identity: mention.key,
      ...((trace === "indirect" || !isPlain) && { kind: "likely" }),
    };
  },
});
