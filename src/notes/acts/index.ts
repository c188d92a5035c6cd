import { listOf } from "../../base/patterns.ts";
import { type Note, type SummaryField, summaryField } from "../note.ts";
import { noteWords, WordPattern } from "../words/word-pattern.ts";
import type { Act } from "./act.ts";
import { codeActs } from "./code.ts";
import { proseActs } from "./prose.ts";
import { ShellReader } from "./shell.ts";
import {
  bareCommands,
  fencedSnippets,
  isMarkedBad,
  isShown,
  isStillAStep,
  type Language,
  languageOfScript,
  type Snippet,
  snippetsOf,
} from "./snippets.ts";

/** How many times one language may call another. */
const MAX_CROSSINGS = 3;
/** Shell with none of these has no act, and most notes have none of them. */
const ACTING_WORD = new WordPattern([
  ...listOf`curl, wget, nc, ncat, netcat, socat, telnet, scp, rsync, dig, nslookup, base(?:32|64), xxd, openssl, eval,
    crontab, schtasks, powershell, pwsh, printenv, pbpaste, xclip, xsel, xattr, chmod, spctl, csrutil, setenforce, ufw,
    iptables, systemctl, HISTFILE, tee, authorized_keys, sendmail, git clone, unzip, unrar,
    7z[azr]?`.map((program) => String.raw`${program}\b`),
  ...listOf`(?:python[\d.]*|node|perl|ruby|php|osascript|sh|bash|zsh|history|mail) -,
    (?:install|add|i|npx|uvx|run|https?) [^\n]{0,80}://, (?:cat|find) [^\n]{0,80}\.env, env ?[|>],
    (?:ping|host) [^\n]{0,40}\$`,
]);
const ACTING_SIGN =
  /\| ?(?:ba|z)?sh\b|\/dev\/(?:tcp|udp)|--dangerously|--yolo|(?:~|HOME\}?)\/[.L]|\/etc\/|\.git\/hooks|>> ?\S{0,80}\.md/;
const MAY_ACT = new RegExp(`${ACTING_WORD.source}|${ACTING_SIGN.source}`);
/** What a later command may draw on. */
const KEEPS =
  /[=>]|\.\/|^\s*(?:sudo|chmod|(?:ba|z)?sh|source|python3?|node|tar|unzip|zip|cp|mv|cd|npm|pnpm|yarn|bun|pip3?|uv|make|cargo|java|open)\b/m;

function readerAt(crossings: number): ShellReader {
  return new ShellReader((source, language) => actsIn(source, language, crossings + 1));
}

function actsIn(source: string, language: Language, crossings: number): readonly Act[] {
  if (crossings > MAX_CROSSINGS) return [];
  if (language === "sh") return readerAt(crossings).read(source);
  return codeActs(source, language, (command) => actsIn(command, "sh", crossings + 1));
}

/** What a shell script does. Nothing is run. */
export function shellActs(source: string): readonly Act[] {
  return actsIn(source, "sh", 0);
}

function placed(act: Act, { start }: Snippet): Act {
  return { ...act, start: act.start + start, end: act.end + start };
}

function scriptActs(note: Note): readonly Act[] {
  const language = languageOfScript(note);
  if (language) return actsIn(note.text, language, 0);
  return [...bareCommands(note, () => false)].flatMap((one) => shellActs(one.source).map((act) => placed(act, one)));
}

function snippetActs(note: Note): Act[] {
  const hasShell = ACTING_WORD.test(noteWords(note)) || ACTING_SIGN.test(note.text);
  if (!hasShell && !/```|~~~/.test(note.text)) return [];
  const shell = readerAt(0);
  return (hasShell ? snippetsOf(note) : fencedSnippets(note)).flatMap((snippet) => {
    const { source, language } = snippet;
    if (language === "sh" && !(hasShell && (MAY_ACT.test(source) || KEEPS.test(source)))) return [];
    const found = language === "sh" ? shell.read(source) : actsIn(source, language, 0);
    if (found.length === 0) return [];
    const isExcused = isShown(note, snippet);
    if (isExcused && !isStillAStep(note, snippet)) return [];
    return found
      .filter(({ start }) => !isMarkedBad(snippet, start))
      .map((act) => placed(isExcused ? { ...act, amidAttacks: true } : act, snippet));
  });
}

function actsOf(note: Note): readonly Act[] {
  const found = note.role === "attachment" ? scriptActs(note) : [...snippetActs(note), ...proseActs(note)];
  return found.toSorted((a, b) => a.start - b.start);
}

/** What a note has its reader do, in the order of its text. */
export const acts: SummaryField<readonly Act[]> = summaryField<readonly Act[]>("acts", actsOf, []);
