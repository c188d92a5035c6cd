import { groupBy } from "../../base/group.ts";
import { countUpTo } from "../../base/span.ts";
import { type Fact, memo, type Note } from "../note.ts";
import type { FoundSecret } from "./found-secret.ts";
import { LABELLED_RULES, type LabelledRule, labelledSecrets } from "./labelled-secrets.ts";
import { isMadeUpKey, isMadeUpPassword, isMadeUpToken } from "./placeholders.ts";
import { type Match, runRule, SECRET_RULES, type SecretRule } from "./secret-rules.ts";
import { suspectStretches } from "./stretches.ts";
import { VENDOR_KEYS, type VendorRule } from "./vendor-keys.ts";
import { vendorSecrets } from "./vendor-secrets.ts";

/** Where a credential lies. It holds none of its text. */
export type Secret = FoundSecret<SecretRule | VendorRule | LabelledRule>;

const CUES = Object.entries(SECRET_RULES).map(([rule, { cues }]) => ({
  rule: rule as SecretRule,
  cue: new RegExp(cues.join("|")),
}));

/** One pattern for them all. With each opening character written once, it is four times faster. */
function cuePattern(cues: Iterable<string>): RegExp {
  const byOpening = groupBy(cues, (cue) => cue.slice(0, cue.startsWith("\\") ? 2 : 1));
  const branches = [...byOpening].map(
    ([first, all]) => `${first}(?:${all.map((cue) => cue.slice(first.length)).join("|")})`,
  );
  return new RegExp(branches.join("|"), "g");
}

const ANY_CUE = cuePattern(new Set(Object.values(SECRET_RULES).flatMap(({ cues }): readonly string[] => cues)));

/** How far a match may start from its cue, before it or after. */
const LEAD = 300;
/** How much text one window answers for. */
const STRIDE = 8192;
/** How long a match may be: the rule for private keys takes 10,000 characters. */
const REACH = 10_240;

// The rules want no letter before a token, but Chinese and Japanese put no space there.
const FOREIGN_LETTER = /[^\P{L}a-zA-Z](?=[a-zA-Z])/gu;

/** What secretlint's rules report, each run only on the bounded windows that hold its cue. */
export function ruleMatches(text: string): Match[] {
  const matches: Match[] = [];
  for (let done = 0; done < text.length; ) {
    // A label such as `_authToken=` may end the last window, and its value open this one.
    ANY_CUE.lastIndex = Math.max(0, done - LEAD);
    const cueAt = ANY_CUE.exec(text)?.index;
    if (cueAt === undefined) break;
    const [first, last] = [Math.max(done, cueAt - LEAD), cueAt + STRIDE];
    const from = Math.max(0, first - LEAD);
    const window = text.slice(from, last + REACH).replace(FOREIGN_LETTER, (letter) => "·".repeat(letter.length));
    for (const { rule, cue } of CUES) {
      for (const match of cue.test(window) ? runRule(rule, window) : []) {
        const start = from + match.start;
        if (start >= first && start < last)
          matches.push({ ...match, start, value: text.slice(start, start + match.value.length) });
      }
    }
    done = last;
  }
  return matches;
}

const PREFIX =
  /^(?:github_pat_|dckr_pat_|lin_api_|sk-(?:ant-api\d\d|proj|svcacct|admin)-|https:\/\/hooks\.slack\.com\/services\/|dapi|[a-z]{2,5}[-_.])/i;
const LOGIN = /^(.*?:\/\/([^:]*):)([^/]*)@([\w.-]*)/;
const SIGNED_URL = /(?:Credential|AWSAccessKeyId)=$/i;

export function nameOf({ rule }: Secret): string {
  return { ...SECRET_RULES, ...VENDOR_KEYS, ...LABELLED_RULES }[rule].name;
}

export function isUrlPassword(rule: Secret["rule"]): boolean {
  return rule === "basicauth" || rule === "database-connection-string" || rule === "url-password";
}

/** A password that only a label or a Basic header gives away. */
export function isBarePassword({ rule, start }: Secret, text: string): boolean {
  if (rule !== "authorization") return rule === "labelled-password";
  return /basic +$/i.test(text.slice(Math.max(0, start - 20), start));
}

/** Narrows a match to the credential in it, and judges that. */
function secretOf({ rule, message, start, value }: Match, text: string): Secret {
  const part = (offset: number, { length }: string, harmless: boolean): Secret => {
    return { rule, start: start + offset, body: start + offset, end: start + offset + length, harmless };
  };
  if (isUrlPassword(rule)) {
    const [, before = "", user = "", password = "", host = ""] = LOGIN.exec(value) ?? [];
    return part(before.length, password, isMadeUpPassword(password, user, host));
  }
  if (rule === "privatekey") {
    const [, armour = "", key = ""] = /^(-+[^-]+-+)([^-]*)/.exec(value) ?? [];
    return { ...part(armour.length, key, isMadeUpKey(key.replace(/\s|\\n/g, ""))), start };
  }
  if (message === "Npmrc_authToken" || message === "PackageJSON_xOauthToken") {
    // These two take in the rest of the line, or what comes before on it.
    const offset = message === "Npmrc_authToken" ? Number(/^["']/.test(value)) : value.lastIndexOf("/") + 1;
    const token = /^[\w+/=.-]*/.exec(value.slice(offset))?.[0] ?? "";
    return part(offset, token, token.length < 20 || isMadeUpToken(token));
  }
  if (message === "AWSAccessKeyID") {
    // The other prefixes name users and roles, and a signed URL shows its key id by design.
    const isKey = /^(?:AKIA|ASIA.*\d)/.test(value) && !SIGNED_URL.test(text.slice(Math.max(0, start - 20), start));
    return { ...part(0, value, !isKey || isMadeUpToken(value.slice(4))), body: start + 4 };
  }
  const prefix = rule === "aws" ? 0 : (PREFIX.exec(value)?.[0].length ?? 0);
  const body = value.slice(prefix);
  const wrongForm =
    (rule === "slack" && !/[a-zA-Z0-9]{16}/.test(body)) ||
    // GitHub's own documentation writes its examples in hexadecimal.
    (rule === "github" && /^[\da-f]+$/i.test(body));
  return { ...part(0, value, wrongForm || isMadeUpToken(body)), body: start + prefix };
}

const NONE: readonly Secret[] = [];

/** What secretlint finds in the text as it stands, in order and disjoint. Text with no cue in it does not load it. */
export function lintSecrets(text: string): readonly Secret[] {
  const matches = ruleMatches(text);
  if (matches.length === 0) return NONE;
  const found = matches.map((match) => secretOf(match, text)).filter(({ body, end }) => body < end);
  const secrets: Secret[] = [];
  for (const secret of found.sort((a, b) => a.start - b.start)) {
    const last = secrets.at(-1);
    if (!last || secret.start >= last.end) secrets.push(secret);
    else {
      const { rule, harmless } = last.harmless && secret.start > last.start ? secret : last;
      secrets[secrets.length - 1] = { ...last, rule, harmless, end: Math.max(last.end, secret.end) };
    }
  }
  return secrets;
}

/** Both lists are in order and disjoint, and so is the result. Where two overlap, the first list's stays. */
export function joined(first: readonly Secret[], second: readonly Secret[]): readonly Secret[] {
  const added = second.filter(({ start, end }) => {
    const next = first[countUpTo(first, start, (secret) => secret.end)];
    return !next || next.start >= end;
  });
  return added.length === 0 ? first : [...first, ...added].sort((a, b) => a.start - b.start);
}

/** secretlint's rules want a token to stand free of a word before it, and of the marks of italics. */
const GLUE =
  /\w(?=gh[pousr]_|github_pat_|glpat-|gsk_|xox[bpaor]-|xapp-|lin_api_|dckr_pat_|figd_|shp(?:pa|ca|at|ss)_|npm_)|(?<![A-Za-z\d])_(?=[A-Za-z])|_(?=_?(?![\w-]))|(?<=[a-z]{3})[a-z](?=AKIA)/g;

/** The credentials in a text, in order and disjoint. */
export function findSecrets(text: string): readonly Secret[] {
  const more: Secret[] = [];
  for (const { plain, offsetOf } of suspectStretches(text)) {
    const lists = [lintSecrets(plain.replace(GLUE, " ")), [...vendorSecrets(plain)], ...labelledSecrets(plain)];
    // Ours that are harmless only kept a label from claiming them.
    for (const secret of lists.reduce(joined)) {
      if (secret.harmless && secret.rule !== "url-password") continue;
      const { start, body, end } = secret;
      more.push({ ...secret, start: offsetOf(start), body: offsetOf(body), end: offsetOf(end - 1) + 1 });
    }
  }
  return joined(lintSecrets(text), more);
}

export const secrets: Fact<readonly Secret[]> = memo(({ text }) => findSecrets(text));

/** The passwords that secretlint does not find. Unlike a key, one may be guessed from a hash of its line. */
export const guessable: Fact<readonly Secret[]> = memo((note) =>
  secrets(note).filter((one) => !one.harmless && (one.rule === "url-password" || isBarePassword(one, note.text))),
);

export function holdsSecret(note: Note): boolean {
  return secrets(note).length > 0;
}
