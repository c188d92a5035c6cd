import { groupBy } from "../../../base/group.ts";
import { memoize, once } from "../../../base/lazy.ts";
import { isMarkdown, nameOf } from "../../../base/paths.ts";
import type { Span } from "../../../base/span.ts";
import { claims, hasCitations } from "../../../notes/claims.ts";
import { quote, shorten } from "../../../notes/masking/quote.ts";
import { namedSources } from "../../../notes/named-sources.ts";
import { closingNotes, type Note } from "../../../notes/note.ts";
import { everywhere } from "../../../vault/links/file-index.ts";
import { claimSource, findSource, namesakes } from "../../../vault/links/sources.ts";
import { wasRemoved } from "../../../vault/project.ts";
import type { Vault } from "../../../vault/vault.ts";
import { alsoAt, auditCheck, WRITTEN } from "../../define.ts";
import standard from "../../standard/dangling-citation.ts";
import { likelySource } from "./repair.ts";

interface Dangling extends Span {
  readonly source: string;
  readonly why: string;
  readonly certain: boolean;
  /** The note as a whole gives it as its source, and not one claim. */
  readonly isNamed?: boolean;
}

/** Fewer missing files than this show no habit. */
const MIN_HABIT = 5;

/** Sources of one family start in one folder and are of one type. */
const familyOf = (path: string): string => `${/^[^/]*\//.exec(path)?.[0] ?? ""}*${/\.\w{1,5}$/.exec(path)?.[0] ?? ""}`;

/** For each family, whether most of the sources that the notes name are here, and whether many are not. */
const families = memoize((vault: Vault) => {
  const named = vault.notes
    .filter((note) => !vault.unreadable.has(note))
    .flatMap((note) => closingNotes(() => namedSources(note).files.map((source) => ({ note, source }))));
  const byFamily = groupBy(named, ({ source }) => familyOf(source.path));
  return new Map(
    [...byFamily].map(([family, uses]) => {
      const tally = once(() => {
        const [found, absent] = [new Set<string>(), new Set<string>()];
        for (const { note, source } of uses)
          (findSource(vault, note, source).kind === "found" ? found : absent).add(source.path);
        const isKept = found.size > absent.size;
        return { isKept, isKeptElsewhere: !isKept && absent.size >= MIN_HABIT };
      });
      return [family, tally];
    }),
  );
});

/** With history, a missing source is a sure fault only if git had it, or the owner keeps its like here. */
function weigh(path: string, vault: Vault): "sure" | "doubtful" | "intended" {
  const wasHere = wasRemoved(path.replace(/^(?:\.\.?\/)+/, ""), vault);
  const family = wasHere === undefined ? undefined : families(vault).get(familyOf(path))?.();
  if (!family) return "sure";
  if (family.isKeptElsewhere) return namesakes(vault, path).length > 0 && wasHere ? "doubtful" : "intended";
  if (wasHere || family.isKept) return "sure";
  // A bare name such as scan.pdf tells what was read, and not where it is kept.
  return path.includes("/") || isMarkdown(path) ? "doubtful" : "intended";
}

function* danglingIn(note: Note, vault: Vault): Iterable<Dangling> {
  for (const claim of claims(note)) {
    for (const citation of claim.citations) {
      const source = claimSource(vault, note, claim, citation);
      if (source.kind === "dangling") yield { ...citation.at, source: citation.source, why: source.why, certain: true };
    }
  }
  // A dated record names the path that the source had at the time.
  const isCurrent = vault.isLive(note);
  for (const named of namedSources(note).files) {
    if (named.form === "mention" && !isCurrent) continue;
    const state = findSource(vault, note, named);
    if (state.kind !== "missing") continue;
    const weight = weigh(named.path, vault);
    if (weight === "intended") continue;
    yield {
      ...named.at,
      source: named.path,
      why: "does not exist",
      certain: state.certain && isCurrent && weight === "sure",
      isNamed: true,
    };
  }
}

const withPlainMarks = (name: string): string =>
  name.normalize("NFKC").replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/[‐-―]/g, "-");

/** The file whose name differs only in its typographic quotes, dashes or spaces, which a model retypes as plain ones. */
function respelling(source: string, vault: Vault): string | undefined {
  const path = everywhere(vault).guesser().guess(source)?.path;
  const [written, real] = [nameOf(source), nameOf(path ?? "")];
  return written !== real && withPlainMarks(written) === withPlainMarks(real) ? path : undefined;
}

export default auditCheck({
  id: standard.id,
  summary: "A claim, or a note's `source` or `sources`, cites a file that is not there.",
  why: "The note looks sourced, but nobody can check it. It is only a warning if the file may be kept elsewhere, or is cited in a `Source:` line of the body.",
  leftAlone: [
    "A URL, title or sentence in the frontmatter.",
    "A file that git never had, if its top folder is not here or such sources are mostly kept elsewhere.",
  ],
  help: "restore the source, or correct its path",
  example: standard.example,
  reads: [claims, namedSources],
  rank: 801,
  level: "fail",
  kinds: { likely: "warn" },
  needsFullListing: true,
  on: WRITTEN,
  notApplicable: "no citations",
  appliesTo: (note) => hasCitations(note) || namedSources(note).files.length > 0,
  *checkNote(note, vault) {
    for (const [source, [first, ...others]] of groupBy(danglingIn(note, vault), (cited) => cited.source)) {
      if (!first) continue;
      const misspelt = first.isNamed ? respelling(source, vault) : undefined;
      const likely = misspelt ?? likelySource(source, note, vault);
      yield {
        kind: first.certain && !misspelt ? "certain" : "likely",
        detail: `the source ${quote(source)} ${first.why}`,
        at: first,
        identity: source,
        related: alsoAt(others, "cited here too"),
        ...(likely && { help: `did you mean ${shorten(likely, 200)}?` }),
      };
    }
  },
});
