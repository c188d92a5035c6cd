import { distance } from "fastest-levenshtein";
import { addTo, groupBy } from "../../../base/group.ts";
import { isMarkdown } from "../../../base/paths.ts";
import { isBlank } from "../../../notes/emptiness.ts";
import { type Link, links } from "../../../notes/links.ts";
import { personalNumbers } from "../../../notes/masking/personal-data.ts";
import { quote } from "../../../notes/masking/quote.ts";
import type { Note } from "../../../notes/note.ts";
import { closingNotes } from "../../../notes/note.ts";
import { asRead, resolve } from "../../../vault/links/resolve.ts";
import type { Vault } from "../../../vault/vault.ts";
import { alsoAt, auditCheck, WRITTEN } from "../../define.ts";
import { anchorKey, anchorKeys, anchors } from "./anchors.ts";

// Lines, the page's top, footnotes, text fragments, and Dendron's ranges and wildcards.
const NOT_A_HEADING = /^(?:L\d+(?:-L?\d+)?|top|fn(?:ref)?[:-]?\d+|\^(?:begin|end)|)$|:~:|:#|[*{}<>]/;
const MAX_COMPARED = 500;

function names(part: string, keys: ReadonlySet<string>): boolean {
  const has = (name: string): boolean =>
    keys.has(name.startsWith("^") ? name.toLowerCase() : anchorKey(name.replace(/^user-content-/, "")));
  return has(part.trim()) || part.split("#").every((name) => has(name.trim()));
}

function closestHeading(part: string, target: Note): string | undefined {
  const key = anchorKey(part).slice(0, 200);
  const gap = (heading: string): number => {
    const other = anchorKey(heading).slice(0, 200);
    const contained = Math.min(other.length, key.length) >= 5 && (other.includes(key) || key.includes(other));
    return Math.min(contained ? 0.4 : 1, distance(key, other) / Math.max(key.length, other.length, 1));
  };
  const scored = anchors(target)
    .headings.slice(0, MAX_COMPARED)
    .map((heading) => ({ heading, gap: gap(heading) }));
  return scored.filter(({ gap }) => gap <= 0.4).sort((a, b) => a.gap - b.gap)[0]?.heading;
}

/** Those of `parts` that the note lacks, each with the heading that may be meant. A blank note is a fault of its own. */
function lacking(parts: readonly string[], target: Note): [part: string, likely: string][] {
  const keys = anchorKeys(anchors(target));
  const missing = parts.filter((part) => !names(part, keys));
  if (missing.length === 0 || (isBlank(target) && target.text.trim() === "")) return [];
  // A quoted heading would carry the number, unmasked, into the report.
  const mayQuote = personalNumbers(target).length === 0;
  return missing.map((part) => [part, (mayQuote && !part.startsWith("^") && closestHeading(part, target)) || ""]);
}

function linksWithPart(note: Note, vault: Vault): Link[] {
  return links(note)
    .map((link) => asRead(link, note, vault))
    .filter(({ part }) => part !== undefined && !NOT_A_HEADING.test(part));
}

export default auditCheck({
  id: "broken_anchor",
  summary: "A link names a heading or block that its note does not have.",
  why: "The section was renamed or removed, so the agent lands at the top of the note and may never find what was meant.",
  help: "name a heading or block that exists, or link to the whole note",
  example: {
    rotten: {
      "deploy.md": "See [rolling back](runbook.md#undo).\n",
      "runbook.md": "## Rolling back\n\nRevert the tag.\n",
    },
    mended: { "deploy.md": "See [rolling back](runbook.md#rolling-back).\n" },
  },
  reads: [links, anchors, isBlank, personalNumbers],
  rank: 605,
  level: "warn",
  on: WRITTEN,
  notApplicable: "no links to a heading or block",
  appliesTo: (note, vault) => linksWithPart(note, vault).length > 0,
  *checkVault(vault, notes) {
    const byTarget = new Map<string, { note: Note; link: Link }[]>();
    for (const note of notes) {
      for (const link of closingNotes(() => linksWithPart(note, vault))) {
        const resolution = resolve(link, note, vault);
        // Which of two notes of one name opens is the host's secret.
        if (resolution.kind === "found" && resolution.paths.length === 1)
          addTo(byTarget, resolution.paths[0] as string, { note, link });
      }
    }
    for (const [path, uses] of byTarget) {
      // Only memory is read.
      const target = isMarkdown(path) && vault.memberAt(path) ? vault.note(path) : undefined;
      if (!target || vault.unreadable.has(target)) continue;
      const parts = [...new Set(uses.map(({ link }) => link.part ?? ""))];
      const guesses = new Map(closingNotes(() => lacking(parts, target)));
      const missing = uses.filter(({ link }) => guesses.has(link.part ?? ""));
      for (const [first, ...repeats] of groupBy(missing, ({ note, link }) => `${note.path}#${link.part}`).values()) {
        if (!first) continue;
        const { note, link } = first;
        const part = link.part ?? "";
        const likely = guesses.get(part);
        yield {
          note,
          at: link.at,
          identity: `${path}#${part}`,
          detail: `${target === note ? "this note" : path} has no ${part.startsWith("^") ? "block" : "heading"} ${quote(part)}`,
          related: alsoAt(
            repeats.map((repeat) => repeat.link.at),
            "here too",
          ),
          ...(likely && { help: `did you mean the heading ${quote(likely)}?` }),
        };
      }
    }
  },
});
