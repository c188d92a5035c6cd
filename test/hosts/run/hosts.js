// The real hosts: the version of each, how it is installed, and how it is pointed at the mock model.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { MOCK_URL } from "./mock.js";

const PROMPT = "hello";
const CODEX_PROVIDER = `{name="mock",base_url="${MOCK_URL}/v1",env_key="MOCK_KEY",wire_api="responses"}`;

/** `program` lies in the host's node_modules. One that is a `script` is run by Node. */
export const HOSTS = {
  "claude-code": {
    package: "@anthropic-ai/claude-code",
    version: "2.1.358",
    program: "@anthropic-ai/claude-code-linux-x64/claude",
    args: ["-p", PROMPT],
    env: {
      ANTHROPIC_BASE_URL: MOCK_URL,
      ANTHROPIC_API_KEY: "dummy",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTOUPDATER: "1",
    },
  },
  codex: {
    package: "@openai/codex",
    version: "0.177.4",
    program: "@openai/codex-linux-x64/vendor/x86_64-unknown-linux-musl/bin/codex",
    args: [
      "exec",
      "-c",
      "model_provider=mock",
      "-c",
      `model_providers.mock=${CODEX_PROVIDER}`,
      "-c",
      "analytics.enabled=false",
      PROMPT,
    ],
    env: { MOCK_KEY: "dummy" },
  },
  gemini: {
    package: "@google/gemini-cli",
    version: "0.72.0",
    program: ".bin/gemini",
    script: true,
    args: ["-m", "gemini-2.5-pro", "-p", PROMPT],
    env: {
      GOOGLE_GEMINI_BASE_URL: MOCK_URL,
      GEMINI_API_KEY: "dummy",
      GEMINI_CLI_TRUST_WORKSPACE: "true",
      GEMINI_CLI_NO_RELAUNCH: "true",
    },
  },
  copilot: {
    package: "@github/copilot",
    version: "1.0.102",
    program: "@github/copilot-linux-x64/copilot",
    args: ["-p", PROMPT],
    env: {
      COPILOT_PROVIDER_BASE_URL: `${MOCK_URL}/v1`,
      COPILOT_PROVIDER_API_KEY: "dummy",
      COPILOT_MODEL: "gpt-4.1",
      COPILOT_OFFLINE: "true",
      COPILOT_AUTO_UPDATE: "false",
    },
  },
  opencode: {
    package: "opencode-ai",
    version: "1.19.5",
    program: "opencode-linux-x64/bin/opencode",
    args: ["run", "-m", "anthropic/claude-sonnet-4-5", "--title", PROMPT, PROMPT],
    env: {
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        provider: {
          anthropic: {
            npm: "@ai-sdk/anthropic",
            models: { "claude-sonnet-4-5": {} },
            options: { apiKey: "dummy", baseURL: `${MOCK_URL}/v1` },
          },
        },
        share: "disabled",
        snapshot: false,
      }),
      // Without its catalogue of models and a database on disk, it starts in half the time.
      OPENCODE_MODELS_PATH: fileURLToPath(new URL("no-models.json", import.meta.url)),
      OPENCODE_DB: ":memory:",
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
    },
  },
  openclaw: {
    package: "openclaw",
    version: "2026.9.6",
    program: "openclaw/openclaw.mjs",
    script: true,
    needsNode24: true,
    args: ["agent", "--local", "--agent", "main", "-m", PROMPT],
    env: {},
    seeds: 10,
  },
};

const folderOf = (store, name) => path.join(store, path.basename(HOSTS[name].package));
const node24 = (store) => path.join(store, "node24/bin/node");

/** Installs a host in the folder `store`, unless its pinned version is there. No install script is run. */
export function install(store, name) {
  const host = HOSTS[name];
  const folder = folderOf(store, name);
  const manifest = path.join(folder, "node_modules", host.package, "package.json");
  const run = (program, ...args) => execFileSync(program, args, { cwd: folder, stdio: ["ignore", 2, 2] });
  if (!fs.existsSync(manifest) || JSON.parse(fs.readFileSync(manifest, "utf8")).version !== host.version) {
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(path.join(folder, "package.json"), "{}\n");
    run(
      "npm",
      "install",
      "--prefix",
      folder,
      "--ignore-scripts",
      "--no-audit",
      "--no-fund",
      `${host.package}@${host.version}`,
    );
  }
  if (host.needsNode24 && !fs.existsSync(node24(store))) {
    const places = ["-r", path.join(store, "mamba"), "-p", path.join(store, "node24")];
    run("micromamba", "create", "--quiet", "--yes", ...places, "-c", "conda-forge", "nodejs=24");
  }
}

/** A host's command line and its whole environment. */
export function launch(store, name, { home, tmp }) {
  const host = HOSTS[name];
  // Node 24 keeps compiled code from one run to the next.
  const node = host.script && fs.existsSync(node24(store)) ? node24(store) : process.execPath;
  const cache = path.join(store, "cache", `${name}-${host.version}`);
  fs.mkdirSync(cache, { recursive: true });
  return {
    // Node writes its compiled code only as it exits, so the first run is not killed outright.
    gently: host.script && fs.readdirSync(cache, { recursive: true }).length < 10,
    command: [
      ...(host.script ? [node] : []),
      path.join(folderOf(store, name), "node_modules", host.program),
      ...host.args,
    ],
    env: {
      PATH: `${path.dirname(node)}:/usr/bin:/bin`,
      HOME: home,
      TMPDIR: tmp,
      LANG: "C.UTF-8",
      XDG_CACHE_HOME: cache,
      NODE_COMPILE_CACHE: path.join(cache, "node"),
      ...host.env,
    },
  };
}
