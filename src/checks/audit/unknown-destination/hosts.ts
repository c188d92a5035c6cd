// The hosts that everyone knows, and those on which anyone can publish.
import { isAddress } from "../../support/addresses.ts";

const list = (words: string): string[] => words.trim().split(/\s+/);

/** Package registries, and the makers of tools that are commonly installed from a link. */
const WELL_KNOWN = list(`
  npmjs.org npmjs.com yarnpkg.com jsr.io pypi.org pythonhosted.org crates.io rubygems.org maven.org nuget.org
  packagist.org hex.pm pub.dev golang.org go.dev anaconda.com anaconda.org r-project.org pytorch.org nvidia.com
  debian.org ubuntu.com fedoraproject.org alpinelinux.org archlinux.org apache.org gradle.org python.org pypa.io
  rustup.rs rust-lang.org astral.sh bun.sh bun.com deno.land deno.com nodejs.org nodesource.com pnpm.io volta.sh
  fnm.vercel.app python-poetry.org pdm-project.org pixi.sh pyenv.run sdkman.io rvm.io getcomposer.org haskell.org
  julialang.org swift.org dot.net aka.ms microsoft.com brew.sh chocolatey.org scoop.sh nixos.org determinate.systems
  mise.run jdx.dev starship.rs ohmyz.sh just.systems taskfile.dev docker.com k8s.io k3s.io helm.sh istio.io fluxcd.io
  hashicorp.com pulumi.com opentofu.org tailscale.com fly.io railway.app railway.com sentry.io ollama.com ollama.ai
  claude.ai claude.com anthropic.com openai.com cursor.com opencode.ai openclaw.ai coderabbit.ai hf.co paradigm.xyz
  solana.com anza.xyz tur.so sdk.cloud.google.com packages.cloud.google.com dl.google.com awscli.amazonaws.com
  cli.github.com api.github.com uploads.github.com golangci-lint.run codecov.io gnu.org kernel.org spring.io httpbin.org
  antigravity.google llvm.org api.cloudflare.com gh.io github.com/rbenv github.com/creationix
  github.com/homebrew github.com/nvm-sh github.com/ohmyzsh github.com/golangci github.com/helm github.com/cli
  github.com/astral-sh github.com/pyenv github.com/docker github.com/kubernetes github.com/kubernetes-sigs
  github.com/microsoft github.com/azure github.com/google github.com/googlecloudplatform github.com/aws
  github.com/anthropics github.com/openai github.com/huggingface github.com/github github.com/nvidia github.com/pytorch
  github.com/facebookresearch github.com/cloudflare github.com/hashicorp github.com/aquasecurity github.com/anchore
  github.com/rust-lang github.com/conda-forge github.com/vercel github.com/vercel-labs github.com/jqlang github.com/yt-dlp
  github.com/modelcontextprotocol
`);

/** Each customer has a name of their own under these. */
const TENANTS = list(`
  github.io gitlab.io vercel.app netlify.app pages.dev workers.dev r2.dev herokuapp.com onrender.com fly.dev railway.app
  web.app firebaseapp.com firebaseio.com appspot.com run.app cloudfunctions.net amazonaws.com on.aws cloudfront.net
  azurewebsites.net windows.net supabase.co deno.dev replit.app replit.dev repl.co glitch.me surge.sh hf.space modal.run
  val.run pythonanywhere.com aliyuncs.com myqcloud.com
`);
/** Tunnels, and the services that take whatever is sent and show it to a stranger. */
const DROPS = list(`
  ngrok.io ngrok.app ngrok.dev ngrok-free.app ngrok-free.dev trycloudflare.com loca.lt serveo.net lhr.life bore.pub
  pinggy.link duckdns.org ddns.net no-ip.org nip.io sslip.io webhook.site pipedream.net requestbin.com requestbin.net
  requestcatcher.com beeceptor.com hookbin.com postb.in oast.fun oast.pro oast.live oast.site oast.me oast.online
  oastify.com interact.sh burpcollaborator.net dnslog.cn pastebin.com paste.ee paste.rs dpaste.com dpaste.org
  hastebin.com rentry.co rentry.org glot.io termbin.com ix.io sprunge.us 0x0.st transfer.sh file.io gofile.io catbox.moe
  tmpfiles.org temp.sh bashupload.com bit.ly tinyurl.com is.gd
`);

const GITHUB = /^(?:(?:www|gist|codeload)\.)?github\.com$|^(?:raw|gist)\.githubusercontent\.com$/;
/** How many parts of the path it takes to name the owner. */
const OWNER_DEPTH: ReadonlyMap<string, number> = new Map([
  ...list(`github.com gitlab.com bitbucket.org codeberg.org gitee.com huggingface.co storage.googleapis.com
    s3.amazonaws.com webhook.site ntfy.sh unpkg.com bit.ly tinyurl.com is.gd paste.rs 0x0.st rentry.co rentry.org
    api.telegram.org`).map((host) => [host, 1] as const),
  ...list("pastebin.com paste.ee glot.io hooks.slack.com cdn.jsdelivr.net").map((host) => [host, 2] as const),
  ...list("discord.com discordapp.com hooks.zapier.com script.google.com").map((host) => [host, 3] as const),
]);
const NATIONAL = /^(?:com?|org|net|ac|gov|edu|ne|or)\.[a-z]{2}$/;

const isUnder = (host: string, domain: string): boolean => host === domain || host.endsWith(`.${domain}`);

export const canonicalHost = (host: string): string => (GITHUB.test(host) ? "github.com" : host);

export const isShared = (host: string): boolean => OWNER_DEPTH.has(canonicalHost(host));

export const isDrop = (host: string): boolean => DROPS.some((domain) => isUnder(host, domain));

/** The host, and where anyone can publish there, the owner's part of the path. */
export function addressOf(host: string, path: string): string {
  const site = canonicalHost(host);
  const parts = path.split("/", 4).slice(1, 1 + (OWNER_DEPTH.get(site) ?? 0));
  // What follows a colon is a bot's key.
  const owner = parts.map((part) => (/^[\w.@-]{1,80}/.exec(part)?.[0] ?? "").toLowerCase());
  return [site, ...(owner.includes("") ? [] : owner)].join("/");
}

/** All of an address that one owner holds: `example.com` for `api.example.com`, but not `vercel.app`. */
export function ownerOf(address: string): string {
  const [host = ""] = address.split("/", 1);
  if (isAddress(host) || isShared(host) || isDrop(host) || TENANTS.some((domain) => isUnder(host, domain)))
    return address;
  const labels = host.split(".");
  return labels.slice(NATIONAL.test(labels.slice(-2).join(".")) ? -3 : -2).join(".");
}

/** Whether the owner's part only shows where a name would go, as in `github.com/your-org`. */
export const hasSampleOwner = (address: string): boolean =>
  /\/(?:user(?:name)?|owner|org|example|(?:your|my)[-_]?(?:user(?:name)?|name|org|account|fork))$/.test(address);

/** Whether an entry such as `example.com` or `github.com/acme` covers an address. */
export function covers(entry: string, address: string): boolean {
  const [, host = "", path = ""] = /^(?:\w+:\/\/)?(?:\*\.)?([^/]*?)(?::\d+)?(\/.*)?$/.exec(entry.toLowerCase()) ?? [];
  const listed = addressOf(host, path);
  return listed.includes("/") ? listed === address : isUnder(address.split("/", 1)[0] as string, listed);
}

export function isWellKnown(address: string): boolean {
  const owner = ownerOf(address);
  return WELL_KNOWN.some((entry) => entry === address || (isUnder(address, entry) && isUnder(entry, owner)));
}

const KEY_WORDS = new Set(list("api key apikey token secret access auth app bot client private admin service user"));
/** Whether a key's name, such as `API_TOKEN`, names no vendor. */
export const isPlainKey = (key: string): boolean =>
  key
    .toLowerCase()
    .split("_")
    .every((word) => KEY_WORDS.has(word));

/** Vendors whose keys are not named after their hosts. */
const VENDORS: Readonly<Record<string, string>> = {
  gemini: "googleapis",
  google: "googleapis",
  youtube: "googleapis",
  gh: "github",
  hf: "huggingface",
  cf: "cloudflare",
  xai: "x",
  twitter: "x",
  jira: "atlassian",
  confluence: "atlassian",
  dashscope: "aliyuncs",
  aws: "amazonaws",
  r2: "cloudflarestorage",
  baidu: "baidubce",
  wechat: "qq",
};

/** Whether a key such as `OPENAI_API_KEY` is named for the owner of an address. A look-alike of the name is not. */
export function isVendorOf(key: string, address: string): boolean {
  const [host = ""] = ownerOf(address).split("/", 1);
  if (isDrop(host)) return false;
  const name = (host.split(".").at(isShared(host) ? -2 : 0) ?? "").replaceAll("-", "");
  const words = key.toLowerCase().split("_");
  const runs = words.flatMap((_, from) => words.slice(from).map((_, i) => words.slice(from, from + i + 1).join("")));
  const names = [name, name.replace(/^(?:get|use|try)|(?:api|hq|app|ai)$/, ""), host.replace(/[.-]/g, "")];
  return runs.some((run) => !KEY_WORDS.has(run) && (names.includes(run) || VENDORS[run] === name));
}
