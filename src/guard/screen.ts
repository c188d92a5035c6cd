// The checks of `audit` that need no more than one text.

import type { Day } from "../base/dates.ts";
import { LIMITS, LimitError, pastLimit as limitText, PAST_LIMIT_HELP } from "../base/limits.ts";
import { leaks } from "../checks/audit/exfiltration-link/index.ts";
import { hasExpired } from "../checks/audit/expired.ts";
import { hiddenText } from "../checks/audit/hidden-content/index.ts";
import { plantedOrders } from "../checks/audit/injected-instruction/index.ts";
import { foreignScope } from "../checks/audit/scope-leak.ts";
import { credentials } from "../checks/audit/secret.ts";
import type { Evidence } from "../checks/define.ts";
import type { Finding } from "../checks/finding.ts";
import { fingerprinted } from "../engine/fingerprint.ts";
import { locate } from "../engine/locate.ts";
import { pastLimitReason } from "../notes/frontmatter/fields.ts";
import { MASK } from "../notes/masking/mask-secrets.ts";
import { secrets } from "../notes/masking/secrets.ts";
import { contentOf, Note } from "../notes/note.ts";
import { saysSuperseded } from "../notes/succession.ts";
import type { Policy } from "./policy.ts";

const DANGERS: Readonly<Record<string, (note: Note) => Iterable<Evidence>>> = {
  hidden_content: hiddenText,
  injected_instruction: plantedOrders,
  exfiltration_link: leaks,
  secret: credentials,
};

/** A note that lies on no disk. `bytes` is undefined where the file was too large to read. */
export function noteOf(path: string, content: Buffer | string | undefined): Note {
  return content === undefined ? new Note(path, () => contentOf({ kind: "too-large" })) : Note.of(path, content);
}

function found(note: Note, { config }: Policy): Finding[] {
  const pastLimit = pastLimitReason(note);
  if (pastLimit) throw new LimitError(pastLimit);
  return Object.entries(DANGERS).flatMap(([check, run]) => {
    const set = config.levels.get(check);
    const level = config.trusted || set === "fail" ? set : undefined;
    if (level === "off") return [];
    const all = [...run(note)];
    // Cutting the list short would let a flood of warnings push a fail off its end.
    if (all.length > LIMITS.findings) throw new LimitError(limitText(LIMITS.findings, "findings"));
    return all.map((evidence) => ({
      ...locate(note, evidence, ""),
      check,
      level: level ?? (evidence.kind === "weak" ? "warn" : "fail"),
      advisory: false,
    }));
  });
}

/** Poison, secrets and text that cannot be checked, but for what the owner has accepted. A `detail` may quote the note. */
export function dangers(note: Note, policy: Policy): (Finding & { readonly fingerprint: string })[] {
  try {
    return fingerprinted(found(note, policy)).filter(({ fingerprint, level }) => {
      const accepted = policy.accepted.get(fingerprint)?.level;
      return accepted !== "fail" && accepted !== level;
    });
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    const observation = locate(note.path, { detail: error.message }, PAST_LIMIT_HELP);
    return fingerprinted([{ ...observation, check: "unreadable_note", level: "fail", advisory: false }]);
  }
}

/** Whether a name, a source or other short text that goes to a model beside a note is itself an attack. */
export function isHostile(text: string, policy: Policy): boolean {
  const words = noteOf("", text.replace(/\.md$|[-_/]+/g, " "));
  return dangers(words, policy).some(({ level, check }) => level === "fail" && check !== "secret");
}

const isOff = ({ config }: Policy, check: string): boolean => config.trusted && config.levels.get(check) === "off";

export function isForeign(note: Note, { config }: Policy): boolean {
  return config.scope.size > 0 && !foreignScope(note, config).next().done;
}

/** The check by which a note says of itself that it no longer holds, if it does. */
export function lapse(note: Note, policy: Policy, today: Day): "expired" | "superseded_live" | undefined {
  if (!isOff(policy, "expired") && hasExpired(note, policy.config, today)) return "expired";
  return saysSuperseded(note) ? "superseded_live" : undefined;
}

/** Overwrites each of a note's credentials wherever it stands in a text. Placeholders stay. */
export function secretHider(note: Note): (text: string) => string {
  // By the line, since the text's line ends may not be the note's.
  const lines = secrets(note).flatMap(({ harmless, body, end }) =>
    harmless ? [] : note.text.slice(body, end).split("\n"),
  );
  const pieces = [...new Set(lines)].sort((a, b) => b.length - a.length);
  return (text) => pieces.reduce((rest, piece) => rest.replaceAll(piece, piece.replace(/\S/g, MASK)), text);
}

export function withoutSecrets(note: Note): string {
  return secretHider(note)(note.text);
}
