// Credentials that have no form of their own, and are known by their place: after a label, in a header or in a URL.
import { once } from "../../base/lazy.ts";
import { anyOf } from "../../base/patterns.ts";
import type { FoundSecret } from "./found-secret.ts";
import { isMadeUpKeyBody, isMadeUpLabelledPassword, isMadeUpPassword } from "./placeholders.ts";
import { isRandom } from "./tokens.ts";

export const LABELLED_RULES = {
  "url-password": { name: "a password in a URL" },
  authorization: { name: "the credential of an Authorization header" },
  "labelled-key": { name: "a key or token" },
  "labelled-password": { name: "a password" },
} as const;

export type LabelledRule = keyof typeof LABELLED_RULES;
type Secret = FoundSecret<LabelledRule>;

const PASSWORD_LABEL = anyOf`pass(?:word|wd|phrase|wort), pwd, (?<!proxy|cgi|wsgi|grpc)_pass, kennwort, contraseña, senha, mot de passe,
  wachtwoord, hasło, lösenord, şifre, пароль, mật khẩu, 密码, 密碼, 口令, パスワード, 비밀번호`;
/** Every label above holds one of these. They open with rare characters, which is much the quickest to search for. */
export const PASSWORD_CUE = anyOf`w(?<=ssw|[Pp]w|nnw|htw), W(?<=[Ss][Ss]W|PW), _(?:pass|PASS), ph(?<=ssph), PH(?<=SSPH),
  h(?<=[Ss]enh)a, H(?<=SENH)A, ña, ło, ösenord, şif, Şif, ароль, ẩu, 密[码碼], 口令, パスワ, 비밀번, passe(?<=de passe)`;
const KEY_LABEL = anyOf`key, token, secret, schlüssel, clave, chave, clé, ключ, токен, 密钥, 秘钥, 金鑰, 令牌, キー, トークン, 키, 토큰`;

/** What stands between a label and its value, in prose, a table, JSON, YAML or a shell. */
const JOINT = String.raw`(?: API)?(?: (?:for|to|of) [\w .-]{1,30}?| ?\([^()\n]{1,30}\))?[*_"'\x60]{0,3}(?: {0,8}(?:=>|:=|[:=：|是为為は는은])| (?:is|ist|es|est|é):? | (?=\x60)|(?<=--[a-z-]{3,20}) )[ \t*"'\x60]{0,12}`;

const patterns = once(() => ({
  url: /:\/\/([^\s:/@"'`]{0,100}):([^\s/"'`]{4,200})@([\w.-]{1,200})/dg,
  header: /(?:Bearer|Authorization["']?: ?["']?(?:Basic|Token|Bot)) +([\w+/~][\w+/.~|-]{15,1000}={0,2})/dgi,
  key: new RegExp(String.raw`(${KEY_LABEL})${JOINT}([A-Za-z\d][\w+/.~-]{15,500}={0,2})`, "dgi"),
  password: new RegExp(
    String.raw`${PASSWORD_LABEL}${JOINT}([!#-&(-+\--:<-_a-{}~]{8,64})(?![!#-&(-+\--:<-_a-{}~])`,
    "dgi",
  ),
}));

/** Most things that are called a key or a token are ids, so a word before must say that it opens something. */
const OPENS = new RegExp(
  `${anyOf`api, access, auth, secret, private, bot, bearer, refresh, gateway, admin, master, service.role, signing,
    encryption, subscription, personal, exa, mistral, cohere, deepseek, serper, openai, gemini, brave, cloudflare, github,
    notion, todoist, trello, vercel, netlify`}[ _*-]{0,3}$`,
  "i",
);
const PUBLIC =
  /public|publishable|anon|site|search.?only|client.?(?:key|token)|vite_|react_app_|csrf|idempoten|verif|page|cursor|cache|gpg|ssh|mint|contract|algolia|(?:doc|file|folder|node|wiki|sheet|table|base|app).?token/i;
/** Addresses on a blockchain, digests, and the keys that vendors make to be published. */
const NO_SECRET =
  /^(?:0x[\da-fA-F]{40}$|pk[_.-]|phc_|pub|sb_publishable_|[sr]k_test_|test[_-]|sha\d|eyJ|AIza|6L[\w-]{38}$|AAAA[BC]|cli_|\$2)/;
const SOLANA_ADDRESS = /^(?=.*[A-Z])[1-9A-HJ-NP-Za-km-z]{43,44}$/;
/** A short URL that is no link and no source of an image. */
const OWN_REQUEST = /(?<!\]\(|(?:src|href)=["'])\b(?:https?|wss):\/\/\S*$/;
const FOR_PRACTICE =
  /\b(?:e\.g|for instance|bad|wrong|never|don't|local|dev|development|seed|seeded|default|mock|fake|sandbox)\b|exampl|ejemplo|exemplo|beispiel|sample|test|demo|dummy|fixture|hard-?cod|localhost|127\.0\.0\.1|❌|示例|例如|测试|默认|テスト|테스트/i;
const EXAMPLE = /exampl(?!e\.(?:com|org|net))|\bsample|dummy|\bfake|\bmock|\be\.g\b|looks? like|❌|\bbad\b|示例|例如/i;

const lineBefore = (text: string, at: number): string => lastOf(text, at, 80).split("\n").at(-1) ?? "";
const lastOf = (text: string, at: number, length: number): string => text.slice(Math.max(0, at - length), at);

function namesCredential(label: string, before: string, value: string): boolean {
  const name = /[\w-]*$/.exec(before)?.[0] ?? "";
  if (PUBLIC.test(before.slice(-30) + label) || /\barn:aws\S*$/.test(before)) return false;
  // The query of a link that someone else signed.
  if (/[?&;][\w.-]*$/.test(before) && (!/api.?$/i.test(name) || !OWN_REQUEST.test(before))) return false;
  if (OPENS.test(before)) return true;
  if (/^[A-Z][A-Z\d_]+_(?:KEY|TOKEN)$/.test(name + label)) return !SOLANA_ADDRESS.test(value);
  if (/^token$/i.test(label)) return name === "" && /^[\da-f]{32,}$|^[\w-]{45,}$/.test(value);
  return !/^(?:key|clave|chave|clé|schlüssel|ключ|キー|키)$/i.test(label);
}

function isLiveKey(text: string, start: number, value: string): boolean {
  if (NO_SECRET.test(value) || EXAMPLE.test(lastOf(text, start, 100) + value)) return false;
  // Cut short, a call, a path or the name of a file.
  if (/^(?:[…(*]|\.\.)/.test(text.slice(start + value.length)) || /\.\.|\.[a-z]{2,4}$|\/[a-z]{4,}\//.test(value))
    return false;
  return /\d/.test(value) && !isMadeUpKeyBody(value.replace(/^(?:[a-z]{2,12}[-_]){1,3}(?=.{16})/, ""));
}

function isLiveLogin(encoded: string): boolean {
  const [, user, password] = /^([ -9;-~]*):([ -~]*)$/.exec(Buffer.from(encoded, "base64").toString("latin1")) ?? [];
  return user !== undefined && !isMadeUpLabelledPassword(password || user);
}

const startOf = (match: RegExpExecArray, group: number): number => match.indices?.[group]?.[0] ?? 0;

function secretAt(rule: LabelledRule, start: number, { length }: string, harmless = false): Secret {
  return { rule, start, body: start, end: start + length, harmless };
}

function* inUrls(text: string): Generator<Secret> {
  for (const match of text.matchAll(patterns().url)) {
    const [, user = "", value = "", host = ""] = match;
    const isReferenceOrPort = /[{}<>[\]]|^\$|^\d+[?#,)]/.test(value);
    if (isReferenceOrPort) continue;
    yield secretAt("url-password", startOf(match, 2), value, isMadeUpPassword(value, user, host));
  }
}

function* inHeaders(text: string): Generator<Secret> {
  for (const match of text.matchAll(patterns().header)) {
    const [start, value] = [startOf(match, 1), (match[1] as string).replace(/(?<!\.)\.$/, "")];
    if (/basic /i.test(match[0]) ? isLiveLogin(value) : isLiveKey(text, start, value))
      yield secretAt("authorization", start, value);
  }
}

function* keys(text: string): Generator<Secret> {
  for (const match of text.matchAll(patterns().key)) {
    const [start, value] = [startOf(match, 2), (match[2] as string).replace(/(?<!\.)[._]$/, "")];
    const label = match[1] as string;
    // As in "clave API".
    const before = match[0].startsWith(" API", label.length) ? "API " : lineBefore(text, match.index);
    if (namesCredential(label, before, value) && isLiveKey(text, start, value))
      yield secretAt("labelled-key", start, value);
  }
}

function* passwords(text: string): Generator<Secret> {
  for (const match of text.matchAll(patterns().password)) {
    const [start, value] = [startOf(match, 1), (match[1] as string).replace(/(?<!\.)[.)*_\\]{1,3}$/, "")];
    const around = lastOf(text, start, 150) + text.slice(start + value.length, start + value.length + 60);
    // A link to a meeting or a shared folder carries its code by design.
    if (isMadeUpLabelledPassword(value) || /[?&]pwd=$/.test(lastOf(text, start, 5))) continue;
    if (!(isRandom(value) ? EXAMPLE : FOR_PRACTICE).test(around)) yield secretAt("labelled-password", start, value);
  }
}

/** A list for each rule, the surest first. Each is in order and disjoint. */
export function labelledSecrets(text: string): Secret[][] {
  return [inUrls, inHeaders, keys, passwords].map((find) => [...find(text)]);
}
