// Keys that their form gives away, and that secretlint does not know. The forms agree with the rules of gitleaks,
// Betterleaks, Kingfisher or TruffleHog. Where those have none, a row follows the checks in other public code.

/** `prefix` tells the kind, and stays in sight. `body` is the secret. Neither has a capturing group. */
interface VendorKey {
  readonly name: string;
  readonly prefix: string;
  readonly body: string;
}

const key = (name: string, prefix: RegExp, body: RegExp): VendorKey => ({
  name,
  prefix: prefix.source,
  body: body.source,
});

// A rule's id is part of a finding's identity, so never rename one.
// biome-ignore format: one row a kind of key
export const VENDOR_KEYS = {
  // Models, and services for agents.
  "anthropic-token": key("an Anthropic key or OAuth token", /sk-ant-[a-z]{3,5}\d\d-/, /[\w-]{80,200}/),
  "openai-key": key("an OpenAI key", /sk-(?:proj|svcacct|admin)-/, /[\w-]{48,200}/),
  openrouter: key("an OpenRouter key", /sk-or-v1-/, /[\da-f]{64}/),
  minimax: key("a MiniMax key", /sk-(?:api|cp)-/, /[\w-]{100,140}/),
  "model-key": key("the key of a model's API", /sk-(?:kimi-)?/, /[A-Za-z\d]{32,80}/),
  google: key("a Google API key", /AIza/, /[\w-]{35}/),
  gemini: key("a Gemini key", /AQ\.Ab8RN6/, /[\w-]{44}/),
  "google-client": key("a Google OAuth client secret", /GOCSPX-/, /[\w-]{28}/),
  "google-access": key("a Google OAuth token", /ya29\.(?:c\.)?/, /[\w-]{60,1024}/),
  "google-refresh": key("a Google OAuth refresh token", /1\/\/0/, /[\w-]{60,200}/),
  xai: key("an xAI key", /xai-/, /[A-Za-z\d]{70,120}/),
  perplexity: key("a Perplexity key", /pplx-/, /[A-Za-z\d]{48}/),
  "huggingface-token": key("a Hugging Face token", /hf_|api_org_/, /[A-Za-z\d]{34}/),
  replicate: key("a Replicate token", /r8_/, /[A-Za-z\d]{37}/),
  fireworks: key("a Fireworks key", /fw_/, /[A-Za-z\d]{22,40}/),
  together: key("a Together key", /tgp_v1_/, /[\w-]{43}/),
  cerebras: key("a Cerebras key", /csk-/, /[a-z\d]{48}/),
  nvidia: key("an NVIDIA key", /nvapi-/, /[\w-]{60,70}/),
  bedrock: key("an Amazon Bedrock key", /ABSK/, /[A-Za-z\d+/]{109,269}/),
  elevenlabs: key("an ElevenLabs key", /sk_/, /[\da-f]{48}/),
  langsmith: key("a LangSmith key", /lsv2_(?:pt|sk)_/, /[\da-f]{32}_[\da-f]{10}/),
  pinecone: key("a Pinecone key", /pcsk_/, /[A-Za-z\d]{5,6}_[A-Za-z\d]{63}/),
  runpod: key("a RunPod key", /rpa_/, /[A-Za-z\d]{46}/),
  wandb: key("a Weights & Biases key", /wandb_v1_/, /\w{77}/),
  langfuse: key("a Langfuse secret key", /sk-lf-/, /[\da-f-]{36}/),
  context7: key("a Context7 key", /ctx7sk-/, /[\da-f-]{36}/),
  moltbook: key("a Moltbook key", /moltbook_sk_/, /[\w-]{20,100}/),
  "bedrock-session": key("an Amazon Bedrock key", /bedrock-api-key-YmVkcm9jay5hbWF6b25hd3MuY29t/, /[A-Za-z\d+/]{100,4000}/),
  // Search and scraping.
  tavily: key("a Tavily key", /tvly-(?:dev-|prod-)?/, /[A-Za-z\d][A-Za-z\d-]{29,63}/),
  brave: key("a Brave Search key", /BSA/, /[\w-]{24,40}/),
  firecrawl: key("a Firecrawl key", /fc-/, /[\da-f]{32}/),
  apify: key("an Apify token", /apify_api_/, /[A-Za-z\d]{34,38}/),
  jina: key("a Jina key", /jina_/, /[A-Za-z\d]{32}[\w-]{16,40}/),
  // Chat and mail.
  telegram: key("a Telegram bot token", /\d{8,12}:A/, /[\w-]{34}/),
  discord: key("a Discord bot token", /[MNO][DTjz][AEIMQUYcgk]/, /[A-Za-z\d]{21,24}\.[\w-]{6}\.[\w-]{27,38}/),
  "discord-webhook": key("a Discord webhook", /discord(?:app)?\.com\/api\/(?:v\d\d?\/)?webhooks\/\d{17,20}\//, /[\w-]{60,72}/),
  "slack-session": key("a Slack token", /xox[cdes]-/, /[\w%+/-]{70,300}/),
  "slack-workflow": key("a Slack webhook", /hooks\.slack\.com\/(?:workflows|triggers)\//, /[A-Za-z\d/]{43,80}/),
  feishu: key("a Feishu or Lark webhook", /open-apis\/bot\/v2\/hook\//, /[\da-f-]{36}/),
  wecom: key("a WeCom webhook", /cgi-bin\/webhook\/send\?key=/, /[\da-f-]{36}/),
  dingtalk: key("a DingTalk webhook", /robot\/send\?access_token=/, /[\da-f]{64}/),
  teams: key("a Microsoft Teams webhook", /\/IncomingWebhook\//, /[\da-f]{32}\/[\da-f-]{36}/),
  meta: key("a Facebook or WhatsApp token", /EAA[A-Z]/, /[A-Za-z\d]{140,400}/),
  resend: key("a Resend key", /re_/, /[1-9A-HJ-NP-Za-km-z]{8}_[1-9A-HJ-NP-Za-km-z]{24}/),
  brevo: key("a Brevo key", /xkeysib-/, /[\da-f]{64}-[A-Za-z\d]{16}/),
  twilio: key("a Twilio key", /SK/, /[\da-f]{32}/),
  // Clouds and registries.
  azure: key("an Azure key", /(?:Account|SharedAccess)Key=/, /[A-Za-z\d+/]{43,86}(?==)/),
  "azure-client": key("an Azure client secret", /[\w~.]{3}\dQ~/, /[\w~.-]{31,34}/),
  cloudflare: key("a Cloudflare token or key", /cf(?:ut|at|k)_/, /[A-Za-z\d]{40}[\da-f]{8}/),
  "docker-organisation": key("a Docker token", /dckr_oat_/, /[\w-]{32}/),
  circleci: key("a CircleCI token", /CCIPAT_/, /[A-Za-z\d]{22}_[a-z\d]{40}/),
  deno: key("a Deno token", /ddp_/, /[A-Za-z\d]{36}/),
  digitalocean: key("a DigitalOcean token", /do[opr]_v1_/, /[\da-f]{64}/),
  alibaba: key("an Alibaba Cloud key", /LTAI/, /[A-Za-z\d]{17,21}/),
  fly: key("a Fly.io token", /fm[12][ar]?_/, /[A-Za-z\d+/]{100,1000}/),
  heroku: key("a Heroku key", /HRKU-/, /[\w-]{60}/),
  render: key("a Render key", /rnd_/, /[A-Za-z\d]{28}/),
  tailscale: key("a Tailscale key", /tskey-[a-z]{3,8}-/, /[A-Za-z\d]{8,20}-[A-Za-z\d]{20,64}/),
  doppler: key("a Doppler token", /dp\.(?:pt|ct|sa|scim|audit|st(?:\.[a-z\d_-]{2,35})?)\./, /[A-Za-z\d]{40,44}/),
  pulumi: key("a Pulumi token", /pul-/, /[\da-f]{40}/),
  terraform: key("a Terraform token", /atlasv1\./, /[\w-]{60,70}/),
  "gitlab-token": key("a GitLab token", /gl(?:dt|rt|ft|ptt|oas|soat|cbt|imt|agent)-/, /[\w-]{20,300}/),
  pypi: key("a PyPI token", /pypi-AgEIcHlwaS5vcmc/, /[\w-]{50,1000}/),
  rubygems: key("a RubyGems key", /rubygems_/, /[\da-f]{48}/),
  age: key("an age secret key", /AGE-SECRET-KEY-1/, /[A-Z\d]{58}/),
  // Payments and databases. Stripe's manuals are full of the shorter test keys.
  stripe: key("a Stripe key", /[sr]k_(?:live_|prod_|test_(?=51\w{90}))/, /[A-Za-z\d]{24,247}/),
  "stripe-webhook": key("a webhook's signing secret", /whsec_/, /[A-Za-z\d]{32,64}/),
  square: key("a Square token", /sq0(?:atp|csp)-/, /[\w-]{22,60}/),
  supabase: key("a Supabase token", /sbp_(?:oauth_|v0_)?/, /[a-z\d]{40}/),
  "supabase-secret": key("a Supabase secret key", /sb_secret_/, /[\w-]{31}/),
  neon: key("a Neon key", /napi_/, /[A-Za-z\d]{64}/),
  planetscale: key("a PlanetScale credential", /pscale_(?:tkn|oauth|pw)_/, /[\w-]{32,64}/),
  // Tools of work.
  "notion-secret": key("a Notion token", /secret_|ntn_[A-Za-z\d]{3}/, /[A-Za-z\d]{43}/),
  airtable: key("an Airtable token", /pat[A-Za-z\d]{14}\./, /[\da-f]{64}/),
  atlassian: key("an Atlassian token", /ATATT3/, /[\w=-]{150,250}/),
  clickup: key("a ClickUp token", /pk_\d{7,9}_/, /[A-Z\d]{32}/),
  hubspot: key("a HubSpot token", /pat-(?:eu|na)\d-/, /[\da-f-]{36}/),
  posthog: key("a PostHog personal key", /phx_/, /[A-Za-z\d]{41,49}/),
  postman: key("a Postman key", /PMAK-/, /[\da-f]{24}-[\da-f]{34}/),
  sentry: key("a Sentry token", /sntry[us]_/, /[\w+/=]{64,400}/),
  jwt: key("a signed token (JWT)", /eyJ/, /[\w-]{12,300}\.eyJ[\w-]{12,4000}\.[\w-]{40,700}/),
} as const;

export type VendorRule = keyof typeof VENDOR_KEYS;
