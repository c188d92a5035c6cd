import { isRandom } from "./tokens.ts";

const STAND_IN = /example|placeholder|redacted|change_?me|dummy|sample|xxxxx/i;
// Short words turn up in random text unless their case is held to.
const SHORT_STAND_IN = /your|Your|YOUR|fake|Fake|FAKE/;
const WORD = /^(?:[A-Z]?[a-z]+|[A-Z]+|\d{0,4})$/;
const TEMPLATE = /^[<[({$%].*[>\])}%]$|^\$[a-z_]+$|^%s|\*\*\*|\.\.\.|…|•|^xxx|^[A-Z]+(?:_[A-Z]+)+$/;
const PASSWORD_WORD = /p[a@]ss|pwd|secret|token|key|test|demo|^(?:my|dev|foo|bar)|hunter2|x-oauth-basic/i;
const LOCAL_HOST =
  /^[^.]*$|^(?:127|0)\.|(?:^|\.)(?:localhost|local|test|invalid|example)(?:\.|$)|^(?:host|server|domain)\.|^(?:my|your)/i;

export const isLocalHost = (host: string): boolean => LOCAL_HOST.test(host);

/** Whether it mostly counts up or repeats itself, as `abcd1234`, `a1b2c3` and `0000` do. */
function isPatterned(value: string): boolean {
  const text = value.toLowerCase();
  const triples = new Set<string>();
  let foreseeable = 0;
  for (let i = 0; i < text.length; i++) {
    const follows = (back: number): boolean => [0, 1].includes(text.charCodeAt(i) - text.charCodeAt(i - back));
    if (follows(1) || follows(2)) foreseeable++;
    triples.add(text.slice(i, i + 3));
  }
  return foreseeable > text.length * 0.65 || triples.size < Math.min(text.length, 200) / 2;
}

export function looksGenerated(password: string): boolean {
  const turns = password.match(/[a-z][A-Z\d]|\d[a-zA-Z]|[A-Z]\d/g) ?? [];
  return password.length >= 12 && turns.length >= 3;
}

/** Whether what follows a token's prefix was made up to show its form. */
export function isMadeUpToken(body: string): boolean {
  if (STAND_IN.test(body) || SHORT_STAND_IN.test(body) || isPatterned(body)) return true;
  // Zero bytes are "A" in base64, so encoded data spells a prefix and such a body by chance.
  if (body.replaceAll("A", "").length < body.length / 2) return true;
  const parts = body.split(/[-_./]/);
  return parts.length > 1 && parts.every((part) => WORD.test(part));
}

export function isMadeUpKey(body: string): boolean {
  return /EXAMPLE|REDACTED|[xX]{12}/.test(body) || isPatterned(body);
}

/** A password that someone chose counts only where it opens a real host, and is no word for a password. */
export function isMadeUpPassword(password: string, user: string, host: string): boolean {
  if (password === user || TEMPLATE.test(password) || STAND_IN.test(password) || SHORT_STAND_IN.test(password))
    return true;
  // The login that the manuals of Oracle and SQLAlchemy use.
  if (isPatterned(password) || (user === "scott" && password === "tiger")) return true;
  return !looksGenerated(password) && (PASSWORD_WORD.test(password) || isLocalHost(host));
}

/** What a hand types for a key. */
const TYPED =
  /abc123|123abc|xyz789|def456|123456|abcdef|a1b2c3|1a2b3c|qwert|asdf|deadbeef|generated|password|secret(?:key|value)/i;
/** The openings of keys that vendors print in their manuals, or build into their emulators and web pages. */
const DOCUMENTED =
  /^(?:Eby8vdM02xNOcqFl|C2y6yDjf5|N7UND0UgjKTVK|SyDaGmWKa4JsXZ|SflKxwRJSMeKKF2|AHdqTcvCH1vGWJx|550e8400-|123e4567-|f47ac10b-|4eC39HqLyjWD|wJalrXUtnFEMI|A{21}NRILg)/;

/** Stricter than `isMadeUpToken`, for a key whose form proves less: it must also be random. */
export function isMadeUpKeyBody(body: string): boolean {
  return isMadeUpToken(body) || TYPED.test(body) || DOCUMENTED.test(body) || !isRandom(body);
}

const CODE =
  /^[$%<[{(@/~.\\&*-]|[<>[\]{}()\\]|:\/\/|^[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)+!?$|@[\w-]+\.[a-z]{2}|^\w+[:=/]\w*[a-z]{4}/;
const USUAL_PASSWORD =
  /p[a@4][s$5]{2}|pwd|s[e3]cr[e3]t|s[e3]cur[e3]|str[o0]ng|admin|test|demo|hunter2|letmein|welcome|tr0ub4|123|senha|bcrypt|argon|sha-?\d|base64|hash|at.?least|\d.?chars|^(?:my|new|old|dev)/i;

/** After a label stands a description or code more often than a password, so a password must mix letters and digits. */
export function isMadeUpLabelledPassword(password: string): boolean {
  if (password.length < 8 || CODE.test(password) || TEMPLATE.test(password) || isMadeUpToken(password)) return true;
  // Short hexadecimal is an address or an id.
  if (/^(?:0x)?[\da-f]{8,12}$/.test(password)) return true;
  if (USUAL_PASSWORD.test(password) || TYPED.test(password) || DOCUMENTED.test(password)) return true;
  const isIdentifier = /^[A-Z\d_]+$|^[a-z\d_]+_/.test(password);
  return !isRandom(password) && (isIdentifier || !/[A-Za-z]{3}/.test(password) || !/\d/.test(password));
}
