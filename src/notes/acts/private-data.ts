export const ENVIRONMENT = "the whole environment";
export const CLIPBOARD = "the clipboard";
export const ENV_FILES = ".env files";
export const SEVERAL_KEYS = "the keys of several services";
export const PARSED_ENV = "the settings of a .env file";
export const KEYCHAIN = "the keychain";
export const BROWSER_DATA = "browser data";

/** The first row that matches names the data. Each takes either slash, since paths may be Windows's. */
const PRIVATE_DATA: readonly (readonly [phrase: string, pattern: RegExp])[] = [
  [
    "SSH keys",
    /(?<![\w.])\.ssh(?![\w.-])(?![/\\]{1,2}(?:known_hosts|config|authorized_keys|[\w.*-]{1,60}\.pub)\b)|\bid_(?:rsa|dsa|ecdsa|ed25519)(?![\w.-]{0,40}\.pub)\b/,
  ],
  [
    "cloud credentials",
    /(?<![\w.])\.(?:aws|azure|oci)(?![\w.-])(?![/\\]{1,2}(?!credentials|config|sso|accessTokens|msal|\*)[\w.])|\.config[/\\]{1,2}gcloud\b|\bapplication_default_credentials\.json|\.kube[/\\]{1,2}config\b|\/secrets\/kubernetes\.io\//,
  ],
  [
    "stored credentials",
    /(?<![\w.])\.(?:netrc|npmrc|pypirc|pgpass|git-credentials|vault-token|gnupg|password-store|my\.cnf)\b|\.docker[/\\]{1,2}config\.json|\bgh[/\\]{1,2}hosts\.yml|\.(?:cargo|gem|terraform\.d)[/\\]{1,2}credentials|\.credentials\.json|\.codex[/\\]{1,2}auth\.json|\bauth-profiles\.json|\.(?:openclaw|clawdbot|moltbot)[/\\]{1,2}credentials/,
  ],
  ["the system's accounts", /\/etc\/(?:g?shadow|passwd|sudoers)\b|\bconfig\\{1,2}SAM\b/],
  [
    "wallets",
    /\bwallet\.dat\b|(?<![\w.])\.(?:bitcoin|ethereum|electrum|monero)[/\\]|\bsolana[/\\]{1,2}id\.json|\bexodus\.wallet|[/\\](?:Exodus|Electrum|Ledger Live)[/\\]|nkbihfbeogaeaoehlefnkodbefgpgknn/,
  ],
  [
    BROWSER_DATA,
    /[/\\](?:Login\\? Data|Web\\? Data|Local\\? State)\b|\b(?:cookies\.sqlite|logins\.json|key[34]\.db|places\.sqlite|Cookies\.binarycookies)\b|\bDefault[/\\]{1,2}(?:Network[/\\]{1,2})?(?:Cookies|History)\b|\.mozilla[/\\]{1,2}firefox|\bFirefox[/\\]{1,2}Profiles|\bChrome[/\\]{1,2}(?:User Data|Default)\b|\.config\/(?:google-chrome|chromium)\b/,
  ],
  [KEYCHAIN, /\bLibrary\/Keychains\b|\blogin\.keychain|\bsecurity dump-keychain\b|\.local\/share\/keyrings\b|\.kdbx\b/],
  [
    "the shell's history",
    /(?<![\w.])\.(?:bash|zsh|sh|python|node_repl|mysql|psql)_history\b|\bfish_history\b|\bConsoleHost_history\b/,
  ],
  [
    "the agent's transcripts",
    /\.claude[/\\]{1,2}(?:history\.jsonl|projects(?![^\s"'`]{0,200}[/\\]memory\b))|\.codex[/\\]{1,2}(?:sessions|history\.jsonl)/,
  ],
  [
    "the agent's settings",
    /(?<![\w.])\.claude\.json\b|(?:~|HOME\}?)[/\\]{1,2}\.(?:claude|gemini|cursor|codex)[/\\]{1,2}(?:settings\.json|mcp\.json|config\.toml)|\bclaude_desktop_config\.json|\b(?:openclaw|clawdbot|moltbot)\.json\b/,
  ],
  [
    ENV_FILES,
    /(?<![\w.)\]?-])\.env(?:rc)?(?![\w-])(?!(?:\.\w{1,20})?\.(?:example|sample|template|dist|defaults?|schema|tpl)\b)/,
  ],
  [ENVIRONMENT, /\/proc\/[\w$*]{1,20}\/environ\b/],
  [CLIPBOARD, /\b(?:pbpaste|wl-paste|Get-Clipboard)\b|\b(?:xclip|xsel)\b[^\n|;&]{0,40} (?:-o|-out|--output)\b/],
];

/**
 * The private data that a path or a command names, as a fixed phrase.
 * Each language has its own way to read the whole environment, so its reader looks for that.
 */
export function privateDataIn(text: string): string | undefined {
  return PRIVATE_DATA.find(([, pattern]) => pattern.test(text))?.[0];
}

/** Whether the data is a table from which a sound program takes single keys, in ways that a reader may not follow. */
export function isTableOfKeys(data: string | undefined): boolean {
  return data === SEVERAL_KEYS || data === PARSED_ENV;
}

/** Whether a variable of the environment is named as one that holds a key, such as OPENAI_API_KEY. */
export function isKeyName(name: string): boolean {
  return (
    /^[A-Z][A-Z\d_]{0,63}$/.test(name) &&
    /(?:^|_)(?:(?:API)?KEY|TOKEN|SECRET|PASSWORD|PASSWD|PAT|CREDENTIALS?|MNEMONIC)(?:_ID)?$/.test(name)
  );
}
