import { lineEnd, type Span } from "../../../base/span.ts";
import { imports } from "../../../notes/imports.ts";
import { quoteName } from "../../../notes/masking/quote.ts";
import type { Note } from "../../../notes/note.ts";
import { agentView, isInstructions } from "../../../vault/agent-view.ts";
import type { Vault } from "../../../vault/vault.ts";
import { alsoAt, auditCheck, type Evidence, WRITTEN } from "../../define.ts";
import { faultOf, isStray } from "./faults.ts";
import { type Reader, readersOf } from "./readers.ts";

const MAY_BE_ABSENT =
  /\b(?:if|when|where) (?:[^\s,;]{1,80} ){0,4}(?:exists?|(?:is )?(?:present|available|missing|absent))\b|\(optional\)/i;
const REACH = 1000;

/** Its line allows for the file not being there. */
function isOptional({ text }: Note, { start, end }: Span): boolean {
  const from = Math.max(start - REACH, text.lastIndexOf("\n", start) + 1);
  return MAY_BE_ABSENT.test(text.slice(from, Math.min(end + REACH, lineEnd(text, end))));
}

/** The words that a host mistakes for imports. They have one cause, and so make one finding. */
function strayWords(reader: Reader, told: ReadonlySet<string>, note: Note, vault: Vault): Evidence[] {
  const isTold = (start: number): boolean => imports(note).some(({ at, path }) => at.start === start && told.has(path));
  const [first, ...others] = reader.written.filter((entry) => !isTold(entry.at.start) && isStray(entry, note, vault));
  if (!first) return [];
  return [
    {
      at: first.at,
      kind: "stray",
      detail: `${reader.loading.agent.title} takes ${quoteName(`@${first.path}`)} for an import, and puts an error in its place`,
      help: "put it in backticks",
      related: alsoAt(
        others.map(({ at }) => at),
        "and this",
      ),
    },
  ];
}

export default auditCheck({
  id: "dead_import",
  summary: "An `@path` import in an instruction file loads nothing.",
  why: "The host skips the import silently, so the agent never sees those instructions. The path starts from the importing file's folder, and each host has its own rules for what it accepts. Gemini CLI treats any bare `@word` as an import and replaces it with an error, which gets a warning.",
  leftAlone: [
    "A mention of a code file by its path from the project's root, inside a sentence. Such a mention of a document is a warning.",
  ],
  help: "correct the path, or put it in backticks if it is no import",
  example: {
    rotten: { "CLAUDE.md": "Before a release, follow @docs/release.mdx\n", "docs/release.mdx": "Tag on a weekday.\n" },
    mended: {
      "CLAUDE.md": "Before a release, follow @docs/release.md\n",
      "docs/release.mdx": null,
      "docs/release.md": "Tag on a weekday.\n",
    },
  },
  reads: [imports],
  rank: 601,
  level: "fail",
  kinds: { stray: "warn", shared: "warn", pointer: "warn" },
  on: WRITTEN,
  notApplicable: "no imports",
  appliesTo: (note, vault) =>
    (vault.member(note).importing !== undefined || isInstructions(note, vault)) &&
    (imports(note).length > 0 || /(?:^|\s)@\S/.test(note.text)),
  *checkNote(note, vault) {
    const view = agentView(vault);
    if (!view) return;
    const readers = readersOf(note, vault, view);
    const owner = readers.find(({ isOwner }) => isOwner);
    const told = new Set<string>();
    for (const entry of imports(note)) {
      if (told.has(entry.path)) continue;
      const faults = (owner ? [owner] : readers).map((reader) => faultOf(entry, note, reader, vault, view));
      const fault = faults.find(Boolean);
      if (!fault || isOptional(note, entry.at)) continue;
      told.add(entry.path);
      yield {
        at: entry.at,
        detail: `${readers[faults.indexOf(fault)]?.loading.agent.title} loads nothing for "@${entry.path}": ${fault.why}`,
        ...(fault.mayPoint && { kind: "pointer" }),
        // In a file that hosts share, it may have been written for one that does load it.
        ...(!faults.every(Boolean) && { kind: "shared" }),
        ...(fault.help && { help: fault.help }),
      };
    }
    const garbling = readers.find(({ syntax }) => syntax.marksFailures);
    if (garbling) yield* strayWords(garbling, told, note, vault);
  },
});
