import { addTo, groupBy } from "../../../base/group.ts";
import { isMarkdown } from "../../../base/paths.ts";
import { isClipping } from "../../../notes/clipping.ts";
import { isBlank } from "../../../notes/emptiness.ts";
import { type Link, links } from "../../../notes/links.ts";
import { personalNumbers } from "../../../notes/masking/personal-data.ts";
import { quote } from "../../../notes/masking/quote.ts";
import { closingNotes, type Note } from "../../../notes/note.ts";
import { isInChange, type Proof } from "../../../repo/proof.ts";
import { hostLinks, resolve } from "../../../vault/links/resolve.ts";
import type { Vault } from "../../../vault/vault.ts";
import { alsoAt, auditCheck, type VaultEvidence, WRITTEN } from "../../define.ts";
import { addCounts, breaker, type Claim, proveClaims, withProof } from "../../support/claims.ts";
import {
  hasHistory,
  isLinkJudged,
  isPast,
  linksAreClaims,
  mayBreakInChange,
  weighed,
} from "../../support/link-claims.ts";
import { anchors } from "./anchors.ts";
import { anchorTest, partsIn, readTarget } from "./targets.ts";

// Lines, the page's top, footnotes, text fragments, and Dendron's ranges and wildcards.
const NOT_A_HEADING = /^(?:L\d+(?:-L?\d+)?|top|fn(?:ref)?[:-]?\d+|\^(?:begin|end)|)$|:~:|:#|[*{}<>]/;

function namesPart({ part }: Link): boolean {
  return part !== undefined && !NOT_A_HEADING.test(part);
}

/** The links of one note to one part of one file. */
interface Use {
  readonly note: Note;
  readonly path: string;
  readonly part: string;
  readonly links: readonly [Link, ...Link[]];
}

/** By the file that they lead to. */
function usesIn(notes: readonly Note[], vault: Vault): Map<string, Use[]> {
  const byTarget = new Map<string, Use[]>();
  for (const note of notes.filter((note) => !isPast(note, vault))) {
    const resolved = closingNotes(() => hostLinks(note, vault).filter(namesPart)).flatMap((link) => {
      const resolution = resolve(link, note, vault);
      // Which of two notes of one name opens is the host's secret.
      const [path, rival] = resolution.kind === "found" ? resolution.paths : [];
      // A skill's links to itself are as often a template's, and a clipping's name its source's fragments.
      const isForeign = path === note.path && (note.role === "skill" || isClipping(note));
      return path === undefined || rival !== undefined || isForeign || !isMarkdown(path) ? [] : [{ path, link }];
    });
    for (const [first, ...others] of groupBy(resolved, ({ path, link }) => `${path}#${link.part}`).values()) {
      if (!first) continue;
      const { path, link } = first;
      addTo(byTarget, path, { note, path, part: link.part ?? "", links: [link, ...others.map((other) => other.link)] });
    }
  }
  return byTarget;
}

/** A link to a part that is not there. */
interface Miss extends Use {
  readonly likely: string | undefined;
}

function* missesIn(path: string, uses: readonly Use[], vault: Vault): Iterable<Miss> {
  const target = readTarget(path, vault);
  if (!target) return;
  const lookUp = partsIn(path, target, vault);
  for (const use of uses) {
    const { holds, likely } = lookUp(use.part);
    if (holds && linksAreClaims(use.note, vault)) addCounts(vault, use.note, 1, 1);
    if (!holds) yield { ...use, likely };
  }
}

/** Pasted and converted text is full of links to its own page that are like none of its headings. */
function isStray({ note, path, likely }: Miss, vault: Vault): boolean {
  return path === note.path && likely === undefined && note.role !== "instructions" && hasHistory(vault);
}

type MissClaim = Claim & { readonly miss: Miss };

function claimOf(miss: Miss, vault: Vault): MissClaim {
  return { ...miss.links[0].at, ...anchorTest(miss.path, miss.part, vault), key: `${miss.path}#${miss.part}`, miss };
}

function* report(
  note: Note,
  claims: readonly MissClaim[],
  proofs: ReadonlyMap<MissClaim, Proof>,
  vault: Vault,
): Iterable<VaultEvidence> {
  const areClaims = linksAreClaims(note, vault);
  for (const claim of claims) {
    const { path, part, likely, links } = claim.miss;
    const [first, ...repeats] = links.map(({ at }) => at);
    const history = proofs.get(claim);
    const held = history?.kind === "broken" || history?.kind === "reworded";
    if ((isStray(claim.miss, vault) && !held) || (note.role === "reference" && !isInChange(history))) continue;
    if (areClaims) addCounts(vault, note, 1, 0);
    const proof = weighed(areClaims || isInChange(history) ? history : undefined, note, claim);
    const isRot = proof.kind === "broken" || proof.kind === "reworded";
    const heading = isRot ? proof.replacement : undefined;
    const change = heading === undefined ? "removed it" : `made it ${quote(heading)}`;
    const lack = `${path === note.path ? "this note" : path} has no ${part.startsWith("^") ? "block" : "heading"}`;
    const evidence = {
      ...(first && { at: first }),
      identity: claim.key,
      detail: `${lack} ${quote(part)}${isRot ? `; ${breaker(proof)} ${change}` : ""}`,
      related: alsoAt(repeats, "here too"),
      ...(likely && heading === undefined && { help: `did you mean the heading ${quote(likely)}?` }),
    };
    yield { note, ...withProof(evidence, proof) };
  }
}

export default auditCheck({
  id: "broken_anchor",
  summary: "A link names a heading or block that its target does not have.",
  why: "The agent lands at the top of the file, and may never find the section that was meant. It is a fail if git shows that the heading was removed or renamed after the link was written, and otherwise a warning.",
  leftAlone: [
    "Closed, archived and dated notes.",
    "Outside instruction files, a link within one note that never worked and resembles no heading there.",
    "A web clipping's links to its own sections.",
  ],
  help: "name a heading or block that exists, or link to the whole note",
  example: {
    rotten: {
      "deploy.md": "See [rolling back](runbook.md#undo).\n",
      "runbook.md": "## Rolling back\n\nRevert the tag.\n",
    },
    mended: { "deploy.md": "See [rolling back](runbook.md#rolling-back).\n" },
  },
  reads: [links, anchors, isBlank, isClipping, personalNumbers],
  rank: 605,
  level: "warn",
  kinds: { proven: "fail" },
  on: [...WRITTEN, "skill", "reference"],
  judgesEachNote: true,
  notApplicable: "no links to a heading or block",
  appliesTo: (note, vault) => isLinkJudged(note, vault) && hostLinks(note, vault).some(namesPart),
  *checkVault(vault, notes) {
    const misses = [...usesIn(notes, vault)].flatMap(([path, uses]) =>
      closingNotes(() => [...missesIn(path, uses, vault)]),
    );
    const claims = misses.map((miss) => claimOf(miss, vault));
    const asked = claims.filter(
      ({ miss }) => linksAreClaims(miss.note, vault) || mayBreakInChange(miss.note, vault) || isStray(miss, vault),
    );
    const noteOf = ({ miss }: MissClaim): Note => miss.note;
    const proofs = proveClaims("broken_anchor", groupBy(asked, noteOf), vault);
    for (const [note, own] of groupBy(claims, noteOf)) yield* closingNotes(() => [...report(note, own, proofs, vault)]);
  },
});
