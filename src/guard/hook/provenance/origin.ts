// Which of a session's inputs a write draws on.
import path from "node:path";
import { splitLines } from "../../../base/diff.ts";
import { decode } from "../../../base/fs/decode.ts";
import { openLineage } from "../../../history/lineage/open-lineage.ts";
import { urlsIn } from "../../../history/lineage/source-pattern.ts";
import { Tracer } from "../../../history/lineage/tracer.ts";
import type { Step } from "../../../integrity/log/new-entries.ts";
import type { Origin } from "../../../integrity/log/payloads.ts";
import { fencesAt } from "../../../notes/frontmatter/fences.ts";
import type { HookEvent } from "../event.ts";
import type { NoteLocation } from "../read.ts";
import type { HookVault, Vaults } from "../vaults.ts";
import { inputsOf, orNone } from "./journal.ts";
import { pairsOf, Sentences } from "./overlap.ts";
import { publicUrl } from "./pages.ts";

const HOST_NAMES = { "claude-code": "Claude Code", copilot: "Copilot CLI" } as const;
/** A write is compared with this many of the notes that were read last. */
const MAX_NOTES = 100;
const MAX_BRANCHES = 4;
/** The frontmatter that a host gives every note. */
const STAMP = /^\s*(?:metadata|type|node_type|originSessionId|modified):/;

/** The lines of a note, with blanks for the host's own. */
function linesOf(bytes: Buffer | undefined): string[] {
  const text = bytes ? decode(bytes) : "";
  const head = splitLines(text.slice(0, fencesAt(text, 0).bodyStart)).length;
  return splitLines(text).map((line, i) => (i < head && STAMP.test(line) ? "" : line.trim()));
}

function without(lines: readonly string[], others: readonly string[]): string[] {
  const known = new Set(others);
  return lines.filter((line) => !known.has(line));
}

/** The recorded version that was read. For one that git merged or nobody recorded, the last of each line of work. */
function versionsRead({ vault, path: file }: NoteLocation, contentHash: string): Step[] {
  const { history } = vault.state();
  const isSame = ({ mark }: Step): boolean => mark?.contentHash === contentHash;
  const latest = history?.latestOf(file) ?? [];
  const steps = latest.some(isSame) ? latest : (history?.stepsOf(file) ?? []);
  const same = steps.findLast(isSame);
  return same ? [same] : [...new Map(steps.map((step) => [step.signed.log, step])).values()].slice(-MAX_BRANCHES);
}

/** An entry cannot name one of another history, so it names the pages behind those lines. */
function pagesBehind(vault: HookVault, read: ReadonlyMap<number, readonly number[]>): string[] {
  const lineage = openLineage({ root: vault.root, name: vault.root }, undefined);
  const tracer = new Tracer(lineage);
  const nodes = [...read].flatMap(([seq, lines]) => {
    const revision = lineage.recorded[seq];
    return revision ? lines.flatMap((line) => tracer.ofLine(revision, line)) : [];
  });
  return nodes.flatMap(({ revision, cited }) =>
    urlsIn(revision?.source ?? cited ?? "").flatMap((url) => publicUrl(url) ?? []),
  );
}

/** Who made `note` into `bytes`, and from what. */
export function originOf(note: NoteLocation, bytes: Buffer | undefined, event: HookEvent, vaults: Vaults): Origin {
  const inputs = orNone(() => inputsOf(event));
  const [before, after] = [linesOf(inputs[0] && note.vault.state().recordedBytes(note.path)), linesOf(bytes)];
  const [added, removed] = [without(after, before), without(before, after)];
  const written = new Sentences(added, removed);
  // A page may also talk the agent out of a rule.
  const dropped = new Sentences(added.length === 0 ? removed : [], []);
  const cited = new Set(added.flatMap(urlsIn).map(publicUrl));
  const urls = inputs.flatMap((page) => {
    if (page.kind !== "page") return [];
    const { filter, isRecent } = page;
    const isUsed = written.drawOnFilter(filter, isRecent) || (isRecent && dropped.drawOnFilter(filter, false));
    return page.urls.filter((url) => isUsed || cited.has(url));
  });
  const own = path.join(note.vault.root, note.path);
  const notes = inputs.flatMap((input) => (input.kind === "note" && input.file !== own ? input : []));
  const read = new Map<HookVault, Map<number, number[]>>();
  for (const { file, contentHash, isRecent } of notes.slice(0, MAX_NOTES)) {
    const vault = vaults.around(path.dirname(file));
    const other = { vault, path: path.relative(vault.root, file), real: file };
    for (const { entry } of orNone(() => versionsRead(other, contentHash))) {
      const lines = orNone(() => linesOf(vault.state().payloads().content(entry)));
      const used = lines.flatMap((line, i) => (written.drawOn(pairsOf(line), isRecent) ? i + 1 : []));
      if (used.length > 0 && !read.get(vault)?.has(entry.seq))
        read.set(vault, (read.get(vault) ?? new Map()).set(entry.seq, used));
    }
  }
  const behind = [...read].flatMap(([vault, lines]) =>
    vault === note.vault ? [] : orNone(() => pagesBehind(vault, lines)),
  );
  const pages = [...new Set([...urls, ...behind])].join(" ");
  const session = HOST_NAMES[event.host] + (event.session && ` session ${event.session}`);
  const parents = read.get(note.vault);
  return {
    actor: event.host,
    source: pages ? `${session}: ${pages}` : session,
    ...(parents && { derivedFrom: [...parents.keys()], derivedLines: [...parents.values()] }),
  };
}
