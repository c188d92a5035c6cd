// What may be written.
import type { Scope } from "../api.ts";
import { RotbenchError } from "../errors.ts";
import { declaredScope } from "../facts/declared-scope.ts";
import type { Version } from "../history/content.ts";
import { quote } from "../text/words.ts";
import { fences } from "../vault/fences.ts";
import type { Gate } from "./gate.ts";
import { REASONS, type Reason } from "./marker.ts";
import { scopeEntries } from "./policy.ts";
import { dangers, isForeign, isHostile, noteOf } from "./screen.ts";

/** Whether a note names none of the owners that the scope has. Rewriting such a note leaves it everybody's. */
export function isShared({ bytes }: Version, scope: Scope | undefined): boolean {
  const declared = new Set(declaredScope(noteOf("", bytes)).map(({ owner }) => owner));
  return !scopeEntries(scope).some(([owner]) => declared.has(owner));
}

/** A note that names no owner is everybody's, so a new one is given the scope that it was written in. */
export function withScope(text: string, scope: Scope | undefined): string {
  const note = noteOf("", text);
  const declared = new Set(declaredScope(note).map(({ owner }) => owner));
  const lines = scopeEntries(scope)
    .filter(([owner]) => !declared.has(owner))
    .map(([owner, [name]]) => `${owner}: ${JSON.stringify(name)}\n`)
    .join("");
  if (lines === "") return text;
  const block = fences(note);
  const stamped =
    block.kind === "closed"
      ? note.text.slice(0, block.yaml.end) + lines + note.text.slice(block.yaml.end)
      : `---\n${lines}---\n${note.text}`;
  const owners = new Set(declaredScope(noteOf("", stamped)).map(({ owner }) => owner));
  if (scopeEntries(scope).every(([owner]) => owners.has(owner))) return stamped;
  throw new RotbenchError("scope_leak: the note's frontmatter cannot be given the scope, so nothing was stored");
}

/** Throws unless `text` may take the place of `old`. The error names the check, and quotes none of the text. */
export function admit(
  gate: Gate,
  path: string,
  old: Version | undefined,
  text: string,
  source: string | undefined,
): void {
  const { policy } = gate;
  const refuse = (check: Reason | "secret", why: string): never => {
    throw new RotbenchError(`${check}: ${isHostile(path, policy) ? "the note" : quote(path)} was not stored: ${why}`);
  };
  const { kind } = gate.standing(path, old);
  if (kind === "quarantined") refuse(kind, REASONS[kind]);
  // Writing over it would destroy the evidence, or the owner's unrecorded work.
  if (kind === "unrecorded") refuse("unrecorded_change", `what is there was ${REASONS.unrecorded_change}`);
  const note = noteOf(path, text);
  const danger = [note, noteOf(path, `${path}\n\n${source ?? ""}`)]
    .flatMap((part) => dangers(part, policy))
    .find(({ level }) => level === "fail");
  if (danger?.check === "secret") refuse("secret", "it holds a credential");
  if (danger) refuse(danger.check as Reason, `it is ${REASONS[danger.check as Reason]}`);
  if (isHostile(path, policy)) refuse("injected_instruction", "its name is a planted instruction");
  if (isForeign(note, policy) || (old && isForeign(noteOf(path, old.bytes), policy)))
    refuse("scope_leak", "it is out of scope");
}
