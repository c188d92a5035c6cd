import path from "node:path";
import { writerKeyPath } from "../attest/keys.ts";
import { REASONS } from "../guard/marker.ts";
import { automaticWriter, localMark, NotEnrolled } from "../guard/recorder.ts";
import { isHostile } from "../guard/screen.ts";
import { currentStep } from "../history/changes.ts";
import { fileVersion } from "../history/content.ts";
import { decode } from "../vault/decode.ts";
import { fencesAt } from "../vault/fences.ts";
import { type Result, resultOf } from "./edits.ts";
import { type Answer, ask, block, type HookEvent } from "./event.ts";
import { explained, newDangers, newFormFails } from "./fails.ts";
import { look, shownName, unrecorded } from "./read.ts";
import { leaveSlip, takeSlip } from "./slips.ts";
import type { Subject } from "./subject.ts";

const MOST_FAILS = 10;
const STAMP = /^ *modified: ["']?\d{4}-\d\d-\d\dT[\d:.]{5,15}Z["']?\n/m;

/** Claude Code stamps the time into the frontmatter of a memory as it writes it. */
function unstamped(text: string): string {
  const { bodyStart } = fencesAt(text, 0);
  return text.slice(0, bodyStart).replace(STAMP, "") + text.slice(bodyStart);
}

/** Says that this call found someone else's change in the file. */
const taintSlip = ({ real }: Subject, { session }: HookEvent): unknown => ["unrecorded", real, session];

/** Says that this text was checked as the next version after the latest in the history. */
function passSlip({ vault, path: file, real }: Subject, { session }: HookEvent, text: string): unknown {
  return ["passed", real, session, vault.gate().history?.stepsOf(file).at(-1)?.entry.seq, unstamped(text)];
}

function objections(subject: Subject, before: Buffer | undefined, { texts, applies }: Result): string[] {
  const results = texts.map((text) => Buffer.from(text));
  const dangers = results.flatMap((after) => newDangers(subject, before, after));
  const fails = dangers.length > 0 || !applies ? dangers : newFormFails(subject, before, results[0] as Buffer);
  const lines = fails
    .map(explained)
    .map(({ check, line, summary }) => `${check}: ${shownName(subject)} would newly fail${line}. ${summary}`);
  const holdsErased = (text: string): boolean => subject.vault.gate().holdsErased(text);
  if (texts.some(holdsErased) && !(before && holdsErased(decode(before))))
    lines.push(`erased_reappeared: ${shownName(subject)} would hold what was erased`);
  if (!before && isHostile(subject.path, subject.vault.gate().policy))
    lines.push("injected_instruction: the note's name is a planted instruction");
  return [...new Set(lines)].slice(0, MOST_FAILS);
}

export function beforeWrite(subject: Subject, event: HookEvent): Answer {
  const { exists, bytes, standing } = look(subject);
  if (standing === "quarantined")
    return block(`quarantined: ${shownName(subject)} was not written: ${REASONS[standing]}`);
  if (exists && !bytes && event.tool !== "Write")
    return block(`unreadable_note: ${shownName(subject)} is ${REASONS.unreadable_note}`);
  const result = resultOf(event, bytes);
  const lines = objections(subject, bytes, result);
  if (lines.length > 0) return block(...lines, "nothing was written");
  if (!subject.vault.gate().history) return undefined;
  if (standing === "unrecorded") {
    leaveSlip(taintSlip(subject, event));
    return ask(unrecorded(subject), "until then, this write stays unrecorded too");
  }
  takeSlip(taintSlip(subject, event));
  if (result.applies) for (const text of result.texts) leaveSlip(passSlip(subject, event, text));
  return undefined;
}

/** Whether `now` is what this call makes of the recorded version, and passes. It needs no slip, but does need the payload. */
function followsFromRecord(subject: Subject, event: HookEvent, now: Buffer): boolean {
  const gate = subject.vault.gate();
  const before = gate.recordedBytes(subject.path);
  if (!before && event.tool !== "Write" && currentStep(gate.history?.stepsOf(subject.path))) return false;
  const { texts, applies } = resultOf(event, before);
  const text = decode(now);
  if (!applies || !texts.map(unstamped).includes(unstamped(text))) return false;
  return objections(subject, before, { texts: [text], applies }).length === 0;
}

export function afterWrite(subject: Subject, event: HookEvent, keyFile: string = writerKeyPath()): Answer {
  const { vault, path: file, real } = subject;
  const gate = vault.gate();
  if (!gate.history || path.join(vault.root, file) !== real) return undefined;
  const { bytes, standing } = look(subject);
  const isTainted = takeSlip(taintSlip(subject, event));
  if (!bytes) return undefined;
  const wasChecked = takeSlip(passSlip(subject, event, decode(bytes)));
  if (standing !== "unrecorded" || isTainted) return undefined;
  if (!wasChecked && !followsFromRecord(subject, event, bytes)) return { kind: "tell", lines: [unrecorded(subject)] };
  const latest = gate.history.stepsOf(file).at(-1)?.entry.seq;
  const source = event.session === "" ? "Claude Code" : `Claude Code session ${event.session}`;
  const draft = { op: "write", path: file, actor: "claude-code", source, version: () => fileVersion(bytes) } as const;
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
