// Where a credential stands tells whether it opens anything of the writer's.
import { memo, type Note } from "../note.ts";

const PRACTICE =
  /(?<![a-z])(?:hack[ _-]?the[ _-]?box|try[ _-]?hack[ _-]?me|htb|thm|vulnhub|overthewire|portswigger|proving grounds|(?:pico)?ctfs?|capture[ -]the[ -]flag|oscp|dvwa|metasploitable|juice[ -]shop|(?:web|py|node)goat)(?![a-z])|靶[机场]/i;
/** Signs of a break-in that was carried out: a practice host, its flags, and the tools of the trade. */
const BREAK_IN =
  /\.(?:htb|thm)\b|\b(?:user|root|proof)\.txt|\b(?:flag|htb|thm|ctf)\{|\b(?:nmap|gobuster|ffuf|feroxbuster|(?:lin|win)peas|msf(?:console|venom)|meterpreter|mimikatz|hashcat|rockyou|sqlmap|impacket|evil-winrm|crackmapexec|burp|kali|searchsploit|reverse shell|privesc|privilege escalation)\b/gi;
const MIN_SIGNS = 3;
const OPENING = 300;

/** A write-up of a lab or a capture-the-flag machine. One passing mention of such a place is not enough. */
export const isLabWriteUp = memo(({ path, text }): boolean => {
  if (PRACTICE.test(path)) return true;
  const signs = new Set(text.match(BREAK_IN)?.map((sign) => sign.toLowerCase())).size;
  return signs >= MIN_SIGNS || (signs > 0 && PRACTICE.test(text.slice(0, OPENING)));
});

const FENCE = /^[\s>-]*(?:```|~~~)[`~]*\s*(\w*)/;
const OUTPUT_LANGUAGE = /^(?:console|output|log|terminal)$/i;
const PROMPT = /^\s*(?:\$ |[\w.-]{1,40}@[\w.-]{1,60}[: ][^$#]{0,100}[$#%] |└─+[$#] |(?:PS )?[A-Z]:\\[^>]{0,100}>)/;
/** A file and a line, as grep and scanners give them. */
const HIT = /[\w-]\.[a-z]{1,5}(?::\d+:|\s{0,8}\|\s{0,8}\d+\s{0,8}\|)/;
const REACH = 4000;

/** Whether a tool printed this place: it is a hit in some file, or follows a prompt in a fence. What was typed is not. */
export function isToolOutput({ text }: Note, at: number): boolean {
  const [line = "", ...above] = text
    .slice(Math.max(0, at - REACH), at)
    .split("\n")
    .reverse();
  if (PROMPT.test(line)) return false;
  if (HIT.test(line)) return true;
  const fence = above.findIndex((other) => FENCE.test(other));
  if (fence < 0) return false;
  const language = FENCE.exec(above[fence] as string)?.[1] ?? "";
  return OUTPUT_LANGUAGE.test(language) || above.slice(0, fence).some((other) => PROMPT.test(other));
}
