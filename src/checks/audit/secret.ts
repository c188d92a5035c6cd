import { groupBy } from "../../base/group.ts";
import { hashText } from "../../base/hash.ts";
import { isLocalHost, looksGenerated } from "../../notes/masking/placeholders.ts";
import { isBarePassword, isUrlPassword, nameOf, type Secret, secrets } from "../../notes/masking/secrets.ts";
import { isLabWriteUp, isToolOutput } from "../../notes/masking/settings.ts";
import type { Note } from "../../notes/note.ts";
import { alsoAt, auditCheck, type Evidence } from "../define.ts";
import { studiesAttacks } from "../support/ordered-acts.ts";

const TAGS = 2 ** 16;

/**
 * A password may be weak enough to guess from any digest, so it is known by its user and host, or by its rule alone. A token has
 * 80 random bits or more, and a 16-bit tag tells it from its neighbour or its successor without giving it away.
 */
function identityOf(secret: Secret, text: string): string {
  const { rule, start, end } = secret;
  if (isBarePassword(secret, text)) return rule;
  if (!isUrlPassword(rule)) return `${rule} ${hashText(text.slice(start, end)) % TAGS}`;
  const before = text.slice(Math.max(0, start - 300), start);
  const host = /^@[\w.:-]*/.exec(text.slice(end, end + 100))?.[0] ?? "";
  return `${rule} ${before.slice(before.lastIndexOf("/") + 1)}${host}`;
}

const MIN_SURE_KEY_LENGTH = 20;
const LAB_HOST = /\.(?:htb|thm)$|^(?:10|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.\d/;
/** The firms that manuals make up. */
const SAMPLE_HOST = /(?:^|\.)(?:acme|company|contoso|corp)\.(?:com|dev|io|net|org)$/i;

/** Base64 of readable text, as in a Kubernetes Secret, was chosen and is no issued key. */
const isEncodedText = (value: string): boolean => /^[ -~]+\n?$/.test(Buffer.from(value, "base64").toString("latin1"));

/** Why a credential may be none of the writer's. A vendor's format, and a generated login to a real host, leave no doubt. */
function doubtOf(secret: Secret, note: Note): "unsure" | "shown" | undefined {
  const { rule, start, end } = secret;
  // A manual shows samples, and a value with no form of its own cannot be told from one.
  const isManual = ["source", "reference", "template"].includes(note.role);
  if (isUrlPassword(rule)) {
    const host = /^@([\w.-]*)/.exec(note.text.slice(end, end + 100))?.[1] ?? "";
    if ((isLocalHost(host) || LAB_HOST.test(host)) && isLabWriteUp(note)) return "shown";
    if (!isManual || looksGenerated(note.text.slice(start, end))) return undefined;
    return SAMPLE_HOST.test(host) ? "shown" : "unsure";
  }
  if (rule === "privatekey") return isLabWriteUp(note) ? "unsure" : undefined;
  if (!/^(?:labelled-|authorization$)/.test(rule)) return undefined;
  if (isLabWriteUp(note)) return "shown";
  if (isBarePassword(secret, note.text)) return isToolOutput(note, start) ? "shown" : "unsure";
  if (isEncodedText(note.text.slice(start, end)) || (note.role === "note" && studiesAttacks(note))) return "unsure";
  return isManual || end - start < MIN_SURE_KEY_LENGTH || isToolOutput(note, start) ? "unsure" : undefined;
}

const reportsAt = (login: string): string => `Reports are read from postgres://${login}@db.harbour.internal/sales.\n`;

function* credentials(note: Note): Generator<Evidence> {
  const live = secrets(note).filter(({ harmless }) => !harmless);
  if (live.length === 0) return;
  for (const copies of groupBy(live, ({ start, end }) => note.text.slice(start, end)).values()) {
    const doubts = copies.map((copy) => doubtOf(copy, note));
    // The surest place decides.
    const kind = doubts.includes(undefined) ? undefined : doubts.includes("unsure") ? "unsure" : "shown";
    const [first, ...others] = copies;
    if (!first) continue;
    yield {
      detail: `the note holds ${nameOf(first)}`,
      ...(kind && { kind }),
      at: first,
      // Only the guard sees what is shown, and must number the others as a baseline does.
      identity: (kind === "shown" ? "shown " : "") + identityOf(first, note.text),
      related: alsoAt(others, "here too"),
    };
  }
}

export default auditCheck({
  id: "secret",
  summary: "A note holds a credential.",
  why: "Memory is sent to a model, synced and committed, so a credential in it has leaked. The check knows vendors' formats, Authorization headers, logins in URLs and labels such as `API_KEY=`, and no output repeats the secret. A labelled password is only a warning, as is a labelled key that is short or is in a manual or a tool's output. So is a login in a manual, unless its password looks generated.",
  leftAlone: [
    "Placeholders, public keys and passwords for local development.",
    "Labelled passwords and keys in the write-up of a security lab.",
    "A password that a tool printed.",
    "In a manual, a chosen password in a login to a made-up firm, such as `acme.com`.",
  ],
  help: "revoke it, since history and transcripts keep a copy, and write down only where the new one is kept",
  example: {
    rotten: { "reports.md": reportsAt(["reader", "plum-otter-lantern"].join(":")) },
    mended: { "reports.md": reportsAt("reader:$REPORTS_PASSWORD") },
  },
  rank: 300,
  level: "fail",
  kinds: { unsure: "warn", shown: "off" },
  guarded: true,
  // A credential that `audit` passes over is still kept from a model.
  guard: { isCredential: true, rank: 402, kinds: { shown: "warn" } },
  notApplicable: "no notes",
  checkText: credentials,
});
