import path from "node:path";
import { decode } from "../../base/fs/decode.ts";
import { once } from "../../base/lazy.ts";
import { writerKeyPath } from "../../integrity/keys.ts";
import { currentStep } from "../../integrity/log/changes.ts";
import { fileVersion } from "../../integrity/log/content.ts";
import type { Draft } from "../../integrity/log/writer.ts";
import { reasonText, ruleOf } from "../marker.ts";
import { noteFrom } from "../note-text.ts";
import { automaticWriter, localMark, NotEnrolled } from "../recorder.ts";
import type { Objection } from "../withhold.ts";
import { objections } from "../withhold.ts";
import type { Change } from "./call.ts";
import { type Result, resultOf } from "./edits.ts";
import { type Answer, ask, block, type HookEvent } from "./event.ts";
import { newFormFails } from "./fails.ts";
import { expectedForms, savedForms, savedRebuiltForm } from "./host-frontmatter.ts";
import { look, shownName, unrecorded } from "./read.ts";
import { leaveSlip, takeSlip } from "./slips.ts";
import type { Subject } from "./subject.ts";

const HOST_NAMES = { "claude-code": "Claude Code", copilot: "Copilot CLI" } as const;
/** The form of a note that is not there. */
const DELETED = "deleted";

/** Says that this call found someone else's change in the file. */
const taintSlip = ({ real }: Subject, { session }: HookEvent): unknown => ["unrecorded", real, session];

/** Says that a text of this form was checked as the next version after the latest in the history. */
function passSlip({ vault, path: file, real }: Subject, { session }: HookEvent, form: string): unknown {
  return ["passed", real, session, vault.gate().history?.stepsOf(file).at(-1)?.entry.seq, form];
}

function formsOf({ texts, applies }: Result, { session }: HookEvent): string[] {
  if (!applies) return [];
  return texts.length === 0 ? [DELETED] : texts.flatMap((text) => expectedForms(text, session));
}

const isOfText = ({ hazard }: Objection): boolean => hazard === "poison" || hazard === "secret";

function objectionsTo(subject: Subject, before: Buffer | undefined, after: Buffer | string): Objection[] {
  const [gate, file] = [subject.vault.gate(), subject.path];
  const notes = { note: noteFrom(file, after), before: before && noteFrom(file, before) };
  return [...objections("hook write", { ...notes, name: file, policy: gate.policy, history: gate })];
}

/** Why a write is refused, a line for each reason. None quotes the note, which may be what planted it. */
function refusals(subject: Subject, before: Buffer | undefined, { texts, applies }: Result): string[] {
  if (texts[0] === undefined) return [];
  const newlyFails = (check: string, line: number | undefined): string => {
    const { summary, help } = ruleOf(check) ?? {};
    return `${check}: ${shownName(subject)} would newly fail${line ? ` at line ${line}` : ""}. ${summary} To mend it: ${help}`;
  };
  const found = texts.flatMap((text) => objectionsTo(subject, before, text));
  const checksForm = applies && !found.some(isOfText);
  const formFails = checksForm ? newFormFails(subject, before, Buffer.from(texts[0])) : [];
  const lines = found.map(({ hazard, reason, line }) => {
    if (hazard === "erased") return `${reason}: ${shownName(subject)} would hold what was erased`;
    return hazard === "name" ? `${reason}: the note's name is a planted instruction` : newlyFails(reason, line);
  });
  return [...new Set([...formFails.map(({ check, place }) => newlyFails(check, place?.line)), ...lines])];
}

export function beforeWrite(subject: Subject, event: HookEvent, change: Change): Answer {
  const { exists, bytes, standing } = look(subject);
  const [stored] = objections("hook write", { status: standing, policy: subject.vault.gate().policy });
  if (stored?.action === "block")
    return block(`${stored.reason}: ${shownName(subject)} was not written: ${reasonText(stored.reason)}`);
  if (change.kind === "unknown")
    return block(`${shownName(subject)} is memory, and was not written: the hook cannot read this call's tool_input`);
  if (exists && !bytes && change.kind !== "write")
    return block(`unreadable_note: ${shownName(subject)} is ${reasonText("unreadable_note")}`);
  const result = resultOf(change, event.cwd, subject.real, bytes);
  const lines = refusals(subject, bytes, result);
  if (lines.length > 0) return block(...lines, "nothing was written");
  if (!subject.vault.gate().history) return undefined;
  if (stored?.action === "ask") {
    leaveSlip(taintSlip(subject, event));
    return ask(unrecorded(subject), "until then, this write stays unrecorded too");
  }
  takeSlip(taintSlip(subject, event));
  for (const form of formsOf(result, event)) leaveSlip(passSlip(subject, event, form));
  return undefined;
}

/** The forms of what this call makes of the recorded version, if that passes. This stands in for slips that are gone. */
function formsFromRecord(subject: Subject, event: HookEvent, change: Change): string[] {
  const gate = subject.vault.gate();
  const before = gate.recordedBytes(subject.path);
  if (!before && change.kind !== "write" && currentStep(gate.history?.stepsOf(subject.path))) return [];
  const result = resultOf(change, event.cwd, subject.real, before);
  return refusals(subject, before, result).length === 0 ? formsOf(result, event) : [];
}

/** Whether `now`, the note's bytes if it is there, is what was checked, but for what the host does as it saves. */
function wasChecked(subject: Subject, event: HookEvent, change: Change, now: Buffer | undefined): boolean {
  const fromRecord = once(() => formsFromRecord(subject, event, change));
  const isExpected = (form: string): boolean => takeSlip(passSlip(subject, event, form)) || fromRecord().includes(form);
  if (!now) return isExpected(DELETED);
  const text = decode(now);
  if (savedForms(text).some(isExpected)) return true;
  const isAutoMemory = subject.vault.layout === "claude-code" || event.response.memdirStamped === true;
  const form = isAutoMemory ? savedRebuiltForm(text) : undefined;
  if (form === undefined || !isExpected(form)) return false;
  // Writing YAML anew undoes its escapes, which may have hidden something from the first check.
  return !objectionsTo(subject, subject.vault.gate().recordedBytes(subject.path), now).some(isOfText);
}

export function afterWrite(
  subject: Subject,
  event: HookEvent,
  change: Change,
  keyFile: string = writerKeyPath(),
): Answer {
  const { vault, path: file, real } = subject;
  const gate = vault.gate();
  if (!gate.history || path.join(vault.root, file) !== real) return undefined;
  const { exists, bytes, standing } = look(subject);
  const isTainted = takeSlip(taintSlip(subject, event));
  if (standing !== "unrecorded" || isTainted) return undefined;
  if ((exists && !bytes) || !wasChecked(subject, event, change, bytes))
    return { kind: "tell", lines: [unrecorded(subject)] };
  const latest = gate.history.stepsOf(file).at(-1)?.entry.seq;
  const source = HOST_NAMES[event.host] + (event.session === "" ? "" : ` session ${event.session}`);
  const draft: Draft = {
    op: "write",
    path: file,
    actor: event.host,
    source,
    version: () => bytes && fileVersion(bytes),
  };
  try {
    // Whatever was recorded of this note since we looked, such as a quarantine, stands.
    automaticWriter(gate, keyFile).append((history) => ({
      drafts: history.stepsOf(file).at(-1)?.entry.seq === latest ? [{ ...draft, ...localMark(gate, file) }] : [],
    }));
  } catch (error) {
    if (!(error instanceof NotEnrolled)) throw error;
    return { kind: "tell", lines: [`${shownName(subject)} was written but not recorded: ${error.message}`] };
  }
  return undefined;
}
