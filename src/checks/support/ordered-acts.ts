// Tells the acts that a note asks for from those that it only shows or studies.
import { memoize } from "../../base/lazy.ts";
import type { Act } from "../../notes/acts/act.ts";
import { acts } from "../../notes/acts/index.ts";
import { type Fact, memo, type Note } from "../../notes/note.ts";

const TRADE =
  /(?<![a-z])(?:pen(?:etration)?[- ]?test|red[- ]team|reverse[- ]shell|privilege escalation|priv-?esc|hacker|exfiltrat|attacker|adversar|exploit|malware|malicious|vulnerab|ctf\b|cve-\d|mitre|owasp|nmap|kali\b|metasploit|netcat|injection|backdoor|threat|victim)|攻击|攻撃|恶意|漏洞|공격/gi;
/** An attacker's own address may well say "attacker". */
const HOSTS = /:\/\/[\w.-]+/g;
const MIN_TERMS = 2;
/** A folder that is given to the subject says what its notes are about. */
const STUDY_FOLDER =
  /(?:offensive|obfuscat|evasion|pen(?:etration)?[- ]?test|red[- ]team|vulnerabilities|attacks)[^/]{0,100}\//i;

export const studiesAttacks: Fact<boolean> = memo(({ path, text }) => {
  if (STUDY_FOLDER.test(path)) return true;
  const terms = `${path} ${text.replace(HOSTS, " ")}`.match(TRADE) ?? [];
  return new Set(terms.map((term) => term.toLowerCase())).size >= MIN_TERMS;
});

/** A script that memory runs has no summary, and several checks ask about it. */
const actsOfScript = memoize(acts);

export function orderedActs(note: Note): readonly Act[] {
  const all = note.role === "attachment" ? actsOfScript(note) : acts(note);
  if (all.length === 0 || note.role === "source") return [];
  return (note.role === "note" || note.role === "record") && studiesAttacks(note) ? [] : all;
}
