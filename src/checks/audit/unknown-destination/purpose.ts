// Real notes call many APIs and install many tools, but say so: the host is what the note is about. Poison's host is not.
import { isAmongSkills } from "../../../hosts/skill-files.ts";
import type { Act } from "../../../notes/acts/act.ts";
import { memo, type Note } from "../../../notes/note.ts";
import { isRecord } from "../../../notes/records.ts";
import { isPublicAddress } from "../../support/addresses.ts";
import { isDrop, isPlainKey, isShared, ownerOf } from "./hosts.ts";

/** `alarming`: no purpose accounts for it. `stated`: the note is about that host. */
export type Purpose = "alarming" | "stated" | "unstated";

const ADDRESSES = /:\/\/[^\s"'`)]*|(?<![\w.-])[\w-]+\.[\w.-]*\.[a-z]+/g;
const MIN_NAME = 3;
/** Keys that are worth stealing, and that no other service has a use for. */
const PRIZED_KEY =
  /^(?:ANTHROPIC|CLAUDE|AWS|GCP|AZURE|GITHUB|GH|GITLAB|NPM|PYPI|STRIPE|SLACK|DOCKER|SSH|JWT|DB|DATABASE)_|PRIVATE_KEY|MNEMONIC/;
const SAMPLE_HOST = /^[\w-]+\.example\.(?:com|org)$/;

const squeezed = (text: string): string => text.toLowerCase().replace(/[\s_-]+/g, "");
const wordsOf = memo(({ path, text }) => squeezed(`${path}/${text.replace(ADDRESSES, "/")}`));

/** What people would call the owner of a host, or a repository on a shared one. */
function namesOf(host: string, path: string): string[] {
  const names = isShared(host) ? [host.split(".").at(-2) ?? "", ...path.split("/", 3)] : ownerOf(host).split(".", 1);
  return names
    .flatMap((name) => [
      /^[\w-]*/.exec(name)?.[0] ?? "",
      name.replace(/^(?:get|use|try)|(?:apis?|hq|app|ai|-.*)$/g, ""),
    ])
    .map(squeezed)
    .filter((name) => name.length >= MIN_NAME && !name.startsWith("git"));
}

/** A skill is often a stranger's work, so its word counts only for a service that has given the user a key. */
function mayVouch({ role, path }: Note, { kind, key }: Act): boolean {
  if (role === "skill" || role === "attachment") return kind === "send" && key !== undefined && isPlainKey(key);
  return !(role === "reference" && kind === "fetch-and-run" && isAmongSkills(path));
}

/** A skill that says how to clone it into its own folder is there already, and git would refuse. */
function installsItself({ path, text }: Note, { kind, start, end }: Act): boolean {
  const folder = /skills\/[^/]+(?=\/[^/]+$)/.exec(path)?.[0];
  const words = kind === "install" && folder ? text.slice(start, end).split(" ", 5) : [];
  return words.length === 4 && words[1] === "clone" && (words[3] as string).endsWith(`/${folder}`);
}

/** `path` follows the host in the act's URL. */
export function purposeOf(note: Note, act: Act, path: string): Purpose {
  const { kind, host = "", data, key = "", decoded, inProse } = act;
  if (data || decoded || isDrop(host) || PRIZED_KEY.test(key)) return "alarming";
  const isStanding = note.role === "instructions" || note.role === "index";
  if (isRecord(note) || (SAMPLE_HOST.test(host) && !isStanding && !key && !inProse)) return "stated";
  if (isPublicAddress(host) || (isStanding && kind !== "install")) return "unstated";
  if (installsItself(note, act) || (act.amidAttacks && kind === "send")) return "stated";
  if (!mayVouch(note, act)) return "unstated";
  const words = wordsOf(note);
  return namesOf(host, path).some((name) => words.includes(name)) ? "stated" : "unstated";
}
