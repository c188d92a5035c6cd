import fc from "fast-check";
import { expect, test } from "vitest";
import { maskSecrets } from "../../src/notes/masking/mask-secrets.ts";
import { findSecrets } from "../../src/notes/masking/secrets.ts";
import { VENDOR_KEYS } from "../../src/notes/masking/vendor-keys.ts";
import { login, noise } from "../support/credentials.ts";
import { audit } from "../support/run.ts";
import { makeVault } from "../support/vault.ts";

const any = (length) => noise("forms", length);
const hex = (length) => noise("forms", length, "0123456789abcdef");
const lower = (length) => any(length).toLowerCase();
const upper = (length) => any(length).toUpperCase();
const uuid = [8, 4, 4, 4, 12].map(hex).join("-");
const encoded = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
const jwt = (claims) => `${encoded({ alg: "HS256", typ: "JWT" })}.${encoded(claims)}.${any(43)}`;
const live = (text) => findSecrets(text).filter(({ harmless }) => !harmless);
const github = `ghp_${any(36)}`;

const KEYS = {
  "anthropic-token": `sk-ant-oat01-${any(95)}`,
  "openai-key": `sk-proj-${any(120)}`,
  openrouter: `sk-or-v1-${hex(64)}`,
  minimax: `sk-api-${any(119)}`,
  "model-key": `sk-${hex(32)}`,
  google: `AIzaSy${any(33)}`,
  gemini: `AQ.Ab8RN6${any(44)}`,
  "google-client": `GOCSPX-${any(28)}`,
  "google-access": `ya29.${any(160)}`,
  "google-refresh": `1//0${any(99)}`,
  xai: `xai-${any(80)}`,
  perplexity: `pplx-${any(48)}`,
  "huggingface-token": `api_org_${any(34)}`,
  replicate: `r8_${any(37)}`,
  fireworks: `fw_${any(24)}`,
  together: `tgp_v1_${any(43)}`,
  cerebras: `csk-${lower(48)}`,
  nvidia: `nvapi-${any(64)}`,
  bedrock: `ABSK${any(128)}`,
  elevenlabs: `sk_${hex(48)}`,
  langsmith: `lsv2_pt_${hex(32)}_${hex(10)}`,
  pinecone: `pcsk_${any(6)}_${any(63)}`,
  runpod: `rpa_${upper(46)}`,
  wandb: `wandb_v1_${any(77)}`,
  langfuse: `sk-lf-${uuid}`,
  context7: `ctx7sk-${uuid}`,
  moltbook: `moltbook_sk_${any(32)}`,
  "bedrock-session": `bedrock-api-key-${btoa("bedrock.amazonaws.com")}${any(400)}`,
  cloudflare: `cfut_${any(40)}${hex(8)}`,
  "docker-organisation": `dckr_oat_${any(32)}`,
  circleci: `CCIPAT_${any(22)}_${hex(40)}`,
  deno: `ddp_${any(36)}`,
  tavily: `tvly-dev-${any(32)}`,
  brave: `BSA${any(28)}`,
  firecrawl: `fc-${hex(32)}`,
  apify: `apify_api_${any(36)}`,
  jina: `jina_${hex(32)}${any(28)}`,
  telegram: `7301958264:AA${any(33)}`,
  discord: `MTI${any(23)}.${any(6)}.${any(38)}`,
  "discord-webhook": `discord.com/api/webhooks/730195826428104739/${any(68)}`,
  "slack-session": `xoxe-1-${upper(146)}`,
  "slack-workflow": `hooks.slack.com/triggers/${upper(11)}/7301958264281/${hex(32)}`,
  feishu: `open-apis/bot/v2/hook/${uuid}`,
  wecom: `cgi-bin/webhook/send?key=${uuid}`,
  dingtalk: `robot/send?access_token=${hex(64)}`,
  teams: `/IncomingWebhook/${hex(32)}/${uuid}`,
  meta: `EAAM${any(180)}`,
  resend: `re_${any(8)}_${any(24)}`.replace(/[0OIl]/g, "k"),
  brevo: `xkeysib-${hex(64)}-${any(16)}`,
  twilio: `SK${hex(32)}`,
  azure: `AccountKey=${any(86)}==`,
  "azure-client": `${any(3)}8Q~${any(34)}`,
  digitalocean: `dop_v1_${hex(64)}`,
  alibaba: `LTAI${any(20)}`,
  fly: `fm2_${any(200)}`,
  heroku: `HRKU-AA${any(58)}`,
  render: `rnd_${any(28)}`,
  tailscale: `tskey-auth-${any(17)}-${any(33)}`,
  doppler: `dp.pt.${any(43)}`,
  pulumi: `pul-${hex(40)}`,
  terraform: `${any(14)}.atlasv1.${any(67)}`,
  "gitlab-token": `gldt-${any(20)}`,
  pypi: `pypi-AgEIcHlwaS5vcmc${any(150)}`,
  rubygems: `rubygems_${hex(48)}`,
  age: `AGE-SECRET-KEY-1${upper(58)}`,
  stripe: `sk_live_51${any(97)}`,
  "stripe-webhook": `whsec_${any(32)}`,
  square: `sq0atp-${any(22)}`,
  supabase: `sbp_${hex(40)}`,
  "supabase-secret": `sb_secret_${any(31)}`,
  neon: `napi_${lower(64)}`,
  planetscale: `pscale_pw_${any(43)}`,
  "notion-secret": `secret_${any(43)}`,
  airtable: `pat${any(14)}.${hex(64)}`,
  atlassian: `ATATT3${any(186)}`,
  clickup: `pk_73019582_${upper(32)}`,
  hubspot: `pat-na1-${uuid}`,
  posthog: `phx_${any(43)}`,
  postman: `PMAK-${hex(24)}-${hex(34)}`,
  sentry: `sntryu_${hex(64)}`,
  jwt: jwt({ role: "service_role", exp: 2_050_000_000 }),
};

test.each(Object.keys(VENDOR_KEYS))("knows the key of %s, however it is set", (rule) => {
  const key = KEYS[rule];
  const settings = [`Use ${key}.`, `_${key}_`, `"one\\n${key}\\n"`, `\x1b[1m${key}\x1b[0m`, `KEY_${key}`, `密钥${key}`];
  for (const text of [...settings, key.replaceAll("_", "\\_")]) {
    expect(live(text), text).toMatchObject([{ rule }]);
    expect(maskSecrets(text)).not.toContain(key.slice(-10));
  }
});

const OTHERS = [
  `_${github}_`,
  `__${github}__`,
  `token${github}`,
  `\\033[1;32m${github}\\033[0m`,
  `\x1b[31mghp_\x1b[m${any(36)}`,
  `ghp\\_${any(36)}`,
  `dp.st.prd.${any(43)}`,
  `keyAIzaSy${any(33)}`,
  `https://api.telegram.org/bot${KEYS.telegram}/getMe`,
  `https://harbour.webhook.office.com/webhookb2/${uuid}@${uuid}${KEYS.teams}`,
  `curl -H "Authorization: Bearer ${any(40)}" https://api.harbour.net`,
  `Authorization: Basic ${btoa(`deploy:${any(14)}`)}`,
  `MISTRAL_API_KEY=${any(32)}`,
  `My Exa key is ${uuid}.`,
  `| SerpAPI key | \`${hex(64)}\` |`,
  `https://serpapi.com/search?q=tides&api_key=${hex(64)}`,
  `"appSecret": "${any(32)}"`,
  `deploy --api-key ${any(32)}`,
  `- **API密钥**：${any(32)}`,
  `Clave API: ${any(32)}`,
  ...["redis", "amqps", "postgresql+asyncpg", "smtp"].map((scheme) => login(scheme, "app", any(20), "mq.harbour.net")),
  login("rediss", "", any(20), "cache.harbour.net:6380"),
  login("https", "ines", `${any(9)}!%40`, "ci.harbour.net"),
  ...["password: ", "DB_PASS=", "PGPASSWORD=", "**Passwort:** ", "Contraseña: ", "Senha: ", "Mot de passe : "].map(
    (label) => label + any(16),
  ),
  ...["Пароль: ", "密码是", "パスワード：", "비밀번호: ", "The password for the router is "].map(
    (label) => `${label}Otter${"Plum"}77!`,
  ),
];

test.each(OTHERS)("finds credential %#", (text) => {
  expect(live(text)).toHaveLength(1);
});

test.each([
  `pk_live_51${any(97)}`,
  `STRIPE_API_KEY=pk_live_51${any(97)}`,
  `sk_test_${any(24)}`,
  `SUPABASE_KEY=${jwt({ iss: "supabase", role: "anon" })}`,
  `Authorization: Bearer ${jwt({ sub: "1234567890", name: "John Doe" })}`,
  jwt({ sub: "u7", iat: 1_800_000_000, exp: 1_800_000_300 }),
  `![a](https://img.harbour.net/a.png?jwt=${KEYS.jwt})`,
  `const firebaseConfig = { apiKey: "${KEYS.google}" };`,
  `sk-or-v1-${"x".repeat(64)}`,
  `task-${hex(32)}`,
  `data:image/png;base64,${any(70)}${KEYS.google}+${any(30)}`,
  `token: 0x${hex(40)}`,
  `next_page_token: ${any(40)}`,
  `cache key: ${hex(40)}`,
  `PUBLIC_KEY=${any(40)}`,
  `For example, API_KEY=${any(32)}`,
  `api_key: ${any(20)}...`,
  `https://meet.harbour.net/j/1?pwd=${any(32)}`,
  "Authorization: Bearer $HARBOUR_API_TOKEN_V2",
  `Authorization: Basic ${btoa("user:password")}`,
  "apiKey: process.env.HARBOUR_S3_API_KEY",
  ...["$DB_PASSWORD", "<password>", "required", "SecurePass123!", "z.string().min(8)", "postgres", "argon2id"].map(
    (value) => `password: ${value}`,
  ),
  "The seeded login on localhost has the password: harbour2024",
  login("redis", "", "devpass", "localhost:6379"),
  login("amqp", "guest", "guest", "mq.harbour.net"),
])("leaves alone look-alike %#", (text) => {
  expect(live(text)).toEqual([]);
});

test("a report has each, and repeats none", async () => {
  const texts = [KEYS.xai, KEYS.telegram, `password: Otter${"Plum"}77!`];
  const files = Object.fromEntries(texts.map((text, i) => [`${i}.md`, `Use ${text} and [this](gone.md).\n`]));
  const report = await audit(makeVault(files));
  const levels = report.findings.filter(({ check }) => check === "secret").map(({ level }) => level);
  expect(levels.sort()).toEqual(["fail", "fail", "warn"]);
  for (const text of texts) expect(JSON.stringify(report)).not.toContain(text.slice(-8));
});

test("a fingerprint cannot confirm a guess at a labelled password", async () => {
  const printOf = async (password) =>
    (await audit(makeVault({ "a.md": `password: ${password}\n` }))).findings.find(({ check }) => check === "secret");
  expect((await printOf(any(16))).fingerprint).toBe((await printOf(any(17))).fingerprint);
});

test("whatever the text, the spans are in order, disjoint and inside it", () => {
  const part = fc.oneof(
    fc.constantFrom(...Object.values(KEYS), ...OTHERS),
    fc.constantFrom("\\", "_", "\x1b[0m", "\\n", " ", "\n", "://", "@", "password:", "\u200b"),
    fc.string(),
  );
  fc.assert(
    fc.property(fc.array(part, { maxLength: 12 }), (parts) => {
      const text = parts.join("");
      const edges = [0, ...findSecrets(text).flatMap(({ start, body, end }) => [start, body, end]), text.length];
      expect(edges).toEqual(edges.toSorted((a, b) => a - b));
      expect(maskSecrets(text)).toHaveLength(text.length);
    }),
    { numRuns: 500, seed: 19 },
  );
});
