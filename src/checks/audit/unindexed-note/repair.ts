import { editText, insertion, type TextEdit } from "../../../base/edits.ts";
import { groupBy } from "../../../base/group.ts";
import { folderOf } from "../../../base/paths.ts";
import { lineEnd } from "../../../base/span.ts";
import { isBlank } from "../../../notes/emptiness.ts";
import { type Block, isInertAt, outline } from "../../../notes/markdown/outline.ts";
import { Note } from "../../../notes/note.ts";
import { overflows } from "../../../vault/load-budget.ts";
import type { Vault } from "../../../vault/vault.ts";
import type { Finding } from "../../finding.ts";
import type { Repair, RepairContext, Repairer } from "../../support/repair.ts";
import { isFitToWrite } from "../../support/spelling.ts";
import {
  belongsWith,
  closestEntry,
  type Entry,
  entriesOf,
  headingFor,
  isTopical,
  isUnderRetiringHeading,
} from "./index-entries.ts";
import { descriptionOf, indexLine } from "./index-line.ts";
import { topIndexes, unreached } from "./reach.ts";

/** For a note that is not known to belong under any heading that the index has. */
const OWN_SECTION = "## Other notes";

/** Where a line goes. */
interface Slot {
  readonly offset: number;
  readonly model: Entry | undefined;
  /** What must stand before the first line there: a gap, if it starts a list, and perhaps a heading. */
  readonly opening: string;
}

function slotFor(note: Note, index: Note, entries: readonly Entry[]): Slot | undefined {
  const heading = headingFor(note, index);
  const section = heading ? entries.filter((entry) => entry.heading === heading) : entries;
  const closest = closestEntry(note, section);
  const neutral = section.filter(({ group }) => group === undefined || group === heading);
  const model = closest && belongsWith(note, index, closest, entries) ? closest : closestEntry(note, neutral);
  if (model) return { offset: model.end, model, opening: "" };
  const { blocks } = outline(index);
  const isInSection = (block: Block): boolean => block === heading || (block.heading === heading && block.level === 0);
  const last = heading ? blocks.findLast(isInSection) : blocks.at(-1);
  const above = last?.level ? last : last?.heading;
  const needsSection = !heading && isTopical(index, above);
  if (!needsSection && isUnderRetiringHeading(index, above)) return undefined;
  const offset = heading && last ? last.end : index.text.trimEnd().length;
  // A fence or a comment that is never closed would swallow the line.
  if (!heading && isInertAt(Note.ofText(index.path, `${index.text}\n\n- x`), index.text.length + 4)) return undefined;
  const items = entries.filter(({ before }) => /^[-*+] /.test(before));
  const opening = needsSection ? `\n\n${OWN_SECTION}\n` : last?.opensItem ? "" : "\n";
  return { offset: lineEnd(index.text, offset), model: closestEntry(note, items), opening };
}

/** Whether the host would still load all of the index, and all of the other files that it does now. */
function limitCheck(index: Note, vault: Vault): (edits: readonly TextEdit[]) => boolean {
  const { store } = vault.member(index);
  if (!store.layout.loads) return () => true;
  const notes = vault.stores.get(store) ?? [];
  const cutBefore = new Set(overflows(store, notes, vault).map(({ note }) => note));
  return (edits) => {
    if (cutBefore.has(index)) return false;
    const longer = Note.ofText(index.path, editText(index.text, edits));
    const all = notes.map((note) => (note === index ? longer : note));
    return overflows(store, all, vault).every(({ note }) => cutBefore.has(note));
  };
}

function* entriesFor(
  index: Note,
  findings: readonly Finding[],
  { vault, distrusted }: RepairContext,
): Generator<Repair> {
  const { store } = vault.member(index);
  const notes = vault.stores.get(store) ?? [];
  const unreachedDistrusted = unreached(
    notes.filter(({ path }) => distrusted.has(path)),
    topIndexes(notes, vault),
    store,
    vault,
  );
  const entries = entriesOf(index, vault);
  const fits = limitCheck(index, vault);
  const made: TextEdit[] = [];
  for (const finding of findings) {
    const note = vault.note(finding.note);
    // An entry for a note is also a way to all that it links to.
    if (
      !isFitToWrite(note.path) ||
      unreached(unreachedDistrusted, [note], store, vault).length < unreachedDistrusted.length
    )
      continue;
    const slot = slotFor(note, index, entries);
    if (!slot) continue;
    const { offset, model, opening } = slot;
    const added = made.filter(({ start }) => start === offset).length;
    const edit = (description?: string): TextEdit => {
      const line = indexLine(note, index, { model, added }, vault, description);
      return insertion(offset, offset === 0 ? `${line}\n` : `${added === 0 ? opening : ""}\n${line}`);
    };
    const [full, bare] = [edit(descriptionOf(note)), edit()];
    if (!fits([...made, full])) continue;
    made.push(full);
    const repair = { finding, note: index, edits: [full], target: note.path };
    yield full.text === bare.text ? repair : { ...repair, fallback: { ...repair, edits: [bare] } };
  }
}

/** The indexes of a store that the host reads, or is led to. */
function indexesInUse(note: Note, vault: Vault): Note[] {
  const { store } = vault.member(note);
  const notes = vault.stores.get(store) ?? [];
  const all = notes.filter((other) => vault.member(other).role === "index");
  const lost = new Set(unreached(all, topIndexes(notes, vault), store, vault));
  return all.filter((index) => !lost.has(index));
}

/** An index with only headings has yet to be filled. A blank one may have been lost, and be better restored. */
export function isUnfilledIndex({ check, note: path }: Finding, vault: Vault): boolean {
  return check === "empty_note" && vault.memberAt(path)?.role === "index" && !isBlank(vault.note(path));
}

/** Gives a note a line in the nearest index above it. */
export const addToIndex: Repairer = {
  checks: ["unindexed_note"],
  *propose(findings, context) {
    const { vault } = context;
    for (const inStore of groupBy(findings, ({ note }) => vault.memberAt(note)?.store).values()) {
      const indexes = indexesInUse(vault.note(inStore[0]?.note ?? ""), vault);
      const byFolder = groupBy(indexes, ({ path }) => folderOf(path));
      const above = (path: string): Note[] =>
        path === "" ? topIndexes(indexes, vault) : (byFolder.get(folderOf(path)) ?? above(folderOf(path)));
      const indexOf = ({ note }: Finding): Note | undefined => (above(note).length === 1 ? above(note)[0] : undefined);
      for (const [index, group] of groupBy(inStore, indexOf)) if (index) yield* entriesFor(index, group, context);
    }
  },
};
