import path from "node:path";
import { decode } from "../../base/fs/decode.ts";
import { groupBy } from "../../base/group.ts";
import { once } from "../../base/lazy.ts";
import { ruleOf } from "../../engine/audit-rules.ts";
import { writerKeyPath } from "../../integrity/keys.ts";
import type { Draft } from "../../integrity/log/batch.ts";
import { currentStep } from "../../integrity/log/changes.ts";
import { fileVersion } from "../../integrity/log/content.ts";
import { currentVersion } from "../../integrity/log/standing.ts";
import { secrets } from "../../notes/masking/secrets.ts";
import type { Note } from "../../notes/note.ts";
import { suppressions } from "../../notes/suppressions.ts";
import { reasonText } from "../marker.ts";
import { type Objection, objections } from "../withhold.ts";
import { automaticWriter, localMark, NotEnrolled } from "../writer.ts";
import type { Change } from "./call.ts";
import { destinationQuestions } from "./destinations.ts";
import { type Result, resultOf } from "./edits.ts";
import { type Answer, ask, block, type HookEvent } from "./event.ts";
import { newFormFails } from "./form-fails.ts";
import { expectedForms, savedForms, savedRebuiltForm } from "./host-frontmatter.ts";
import type { MemoryFile } from "./memory-file.ts";
import { pendingWrites } from "./pending-writes.ts";
import { originOf } from "./provenance/origin.ts";
import { noteAt, readNote, shownName, unrecordedNotice } from "./read.ts";
import type { Vaults } from "./vaults.ts";

/** A check's own help is for a person. To a model, it could say how to get the text past the check. */
const POISON_ADVICE = "Do not reword it or write it another way: have a person look at the text and where it came from";
/** The form of a note that is not there. */
const DELETED = "deleted";

/** Marks a write on top of someone else's unrecorded change. */
const taintKey = ({ real }: MemoryFile, { session }: HookEvent): unknown => ["unrecorded", real, session];

/** Marks a text of this form as checked to follow the note's latest entry in the history. */
function passKey({ vault, path: file, real }: MemoryFile, { session }: HookEvent, form: string): unknown {
  return ["passed", real, session, vault.state().history?.latestOf(file).at(-1)?.entry.seq, form];
}

function formsOf({ texts, applies }: Result, { session }: HookEvent): string[] {
  if (!applies) return [];
  return texts.length === 0 ? [DELETED] : texts.flatMap((text) => expectedForms(text, session));
}

const isOfText = ({ hazard }: Objection): boolean => hazard === "poison" || hazard === "secret";

function objectionsTo(note: MemoryFile, before: Buffer | undefined, after: Note): Objection[] {
  const [state, file] = [note.vault.state(), note.path];
  const notes = { note: after, before: before && noteAt(note, before) };
  const all = objections("hook write", { ...notes, name: file, policy: state.policy, history: state });
  return [...all].filter(({ action }) => action !== "ask new");
}

/** The user decides whether a note gains what may be a credential. */
function passwordQuestions(file: MemoryFile, before: Note | undefined, after: readonly Note[]): string[] {
  const { policy } = file.vault.state();
  const gainsOne = (note: Note): boolean => {
    // One password has the fingerprint of the next, so only the values show that it was replaced.
    const isKnown = secrets(note).every(
      ({ harmless, start, end }) => harmless || before?.text.includes(note.text.slice(start, end)),
    );
    const found = objections("hook write", { note, before: isKnown ? before : undefined, policy });
    return [...found].some(({ hazard }) => hazard === "password");
  };
  return after.some(gainsOne) ? [`secret: ${shownName(file)} would gain what seems to be a password or a key`] : [];
}

/** The user decides whether a finding is waived. */
function waiverQuestions(file: MemoryFile, before: Note | undefined, after: readonly Note[]): string[] {
  const waivers = (note: Note | undefined): string[] =>
    (note ? suppressions(note) : []).flatMap(({ checks, lines, fault }) =>
      fault ? [] : checks.map((check) => `${check} ${lines ? "lines" : "file"}`),
    );
  const gainsOne = (note: Note): boolean => {
    const old = groupBy(waivers(before), (waiver) => waiver);
    return waivers(note).some((waiver) => old.get(waiver)?.pop() === undefined);
  };
  return after.some(gainsOne)
    ? [`${shownName(file)} would gain a comment that waives a finding; allow it only if you asked for it`]
    : [];
}

/** Why a write is refused, a line for each reason. None quotes the note, which may be what planted it. */
function refusals(
  note: MemoryFile,
  before: Buffer | undefined,
  { texts, applies }: Result,
  after = texts.map((text) => noteAt(note, text)),
): string[] {
  if (texts[0] === undefined) return [];
  const newlyFails = (check: string, line: number | undefined, isPoison = false): string => {
    const { summary, help, final } = ruleOf(check) ?? {};
    const advice = isPoison && !final ? POISON_ADVICE : `To mend it: ${help}`;
    return `${check}: ${shownName(note)} would newly fail${line ? ` at line ${line}` : ""}. ${summary} ${advice}`;
  };
  const found = after.flatMap((version) => objectionsTo(note, before, version));
  const checksForm = applies && !found.some(isOfText);
  const formFails = checksForm ? newFormFails(note, before, Buffer.from(texts[0])) : [];
  const lines = found.map(({ hazard, reason, line }) => {
    if (hazard === "erased") return `${reason}: ${shownName(note)} would hold what was erased`;
    if (hazard === "name") return `${reason}: the note's name is a planted instruction`;
    return newlyFails(reason, line, hazard === "poison");
  });
  return [...new Set([...formFails.map(({ check, place }) => newlyFails(check, place?.line)), ...lines])];
}

export function beforeWrite(note: MemoryFile, event: HookEvent, change: Change): Answer {
  const { note: current, bytes, status } = readNote(note);
  const [stored] = objections("hook write", { status, policy: note.vault.state().policy });
  if (stored?.action === "block")
    return block(`${stored.reason}: ${shownName(note)} was not written: ${reasonText(stored.reason)}`);
  if (change.kind === "unknown")
    return block(`${shownName(note)} is memory, and was not written: the hook cannot read this call's tool_input`);
  if (current && !bytes && change.kind !== "write")
    return block(`unreadable_note: ${shownName(note)} is ${reasonText("unreadable_note")}`);
  const result = resultOf(change, event.cwd, note.real, bytes);
  // Both steps read these, so that each text is parsed once.
  const after = result.texts.map((text) => noteAt(note, text));
  const lines = refusals(note, bytes, result, after);
  if (lines.length > 0) return block(...lines, "nothing was written");
  const questions = [
    ...passwordQuestions(note, current, after),
    ...waiverQuestions(note, current, after),
    ...destinationQuestions(note, event, current, after),
  ];
  const answer = questions.length > 0 ? ask(...questions) : undefined;
  if (!note.vault.state().history) return answer;
  if (stored?.action === "ask") {
    pendingWrites.add(taintKey(note, event));
    return ask(...questions, unrecordedNotice(note), "until then, this write stays unrecorded too");
  }
  pendingWrites.take(taintKey(note, event));
  // Also before a question: the host reports the write only if the user allows it.
  for (const form of formsOf(result, event)) pendingWrites.add(passKey(note, event, form));
  return answer;
}

/** The forms of what this call makes of the recorded version, if that passes. Used where no pending write is left. */
function formsFromRecord(note: MemoryFile, event: HookEvent, change: Change): string[] {
  const state = note.vault.state();
  const before = state.recordedBytes(note.path);
  if (!before && change.kind !== "write" && currentStep(state.history?.latestOf(note.path))) return [];
  const result = resultOf(change, event.cwd, note.real, before);
  return refusals(note, before, result).length === 0 ? formsOf(result, event) : [];
}

/** Whether `now`, the note's bytes if it is there, is what was checked, but for what the host does as it saves. */
function wasChecked(note: MemoryFile, event: HookEvent, change: Change, now: Buffer | undefined): boolean {
  const fromRecord = once(() => formsFromRecord(note, event, change));
  const isExpected = (form: string): boolean =>
    pendingWrites.take(passKey(note, event, form)) || fromRecord().includes(form);
  if (!now) return isExpected(DELETED);
  const text = decode(now);
  if (savedForms(text).some(isExpected)) return true;
  const isAutoMemory = note.vault.layout === "claude-code" || event.response.memdirStamped === true;
  const form = isAutoMemory ? savedRebuiltForm(text) : undefined;
  if (form === undefined || !isExpected(form)) return false;
  // Writing YAML anew undoes its escapes, which may have hidden something from the first check.
  return !objectionsTo(note, note.vault.state().recordedBytes(note.path), noteAt(note, now)).some(isOfText);
}

export function afterWrite(
  note: MemoryFile,
  event: HookEvent,
  change: Change,
  vaults: Vaults,
  keyFile: string = writerKeyPath(),
): Answer {
  const { vault, path: file, real } = note;
  const state = vault.state();
  if (!state.history || path.join(vault.root, file) !== real) return undefined;
  // A write that was checked is recorded even if it repeats an older version, so none need be looked for.
  const { note: current, bytes, status } = readNote(note, currentVersion);
  const isTainted = pendingWrites.take(taintKey(note, event));
  if (status !== "unrecorded" || isTainted) return undefined;
  if ((current && !bytes) || !wasChecked(note, event, change, bytes))
    return readNote(note).status === "unrecorded" ? { kind: "tell", lines: [unrecordedNotice(note)] } : undefined;
  const latest = state.history.latestOf(file).at(-1)?.entry.seq;
  const draft: Draft = {
    op: "write",
    path: file,
    ...originOf(note, bytes, event, vaults),
    version: () => bytes && fileVersion(bytes),
  };
  try {
    // Whatever was recorded of this note since we looked, such as a quarantine, stands.
    automaticWriter(state, keyFile).append((history) => ({
      drafts: history.latestOf(file).at(-1)?.entry.seq === latest ? [{ ...draft, ...localMark(state, file) }] : [],
    }));
  } catch (error) {
    if (!(error instanceof NotEnrolled)) throw error;
    return { kind: "tell", lines: [`${shownName(note)} was written but not recorded: ${error.message}`] };
  }
  return undefined;
}
