import { load, once } from "../../base/lazy.ts";

const URL_PASSWORD = String.raw`://[^\s:/]{1,256}:[^\s@/]{1,256}@`;

/**
 * For each of secretlint's rules, what to call its find, and cues of which every match holds one. A cue only decides
 * whether the rule is worth running. It opens with one literal character, and a rare one is the quickest to search for.
 * `gcp` is absent because it reads only .json and .p12 files, and `filter-comments` because a note must not waive its
 * own secrets.
 */
export const SECRET_RULES = {
  aws: {
    name: "an AWS key",
    cues: ["A(?:3T.|KIA|GPA|IDA|ROA|IPA|NPA|NVA|SIA)[A-Z0-9]{16}", "CCESS_?(?:KEY|[Kk]ey)", "ccess_?(?:KEY|[Kk]ey)"],
  },
  privatekey: { name: "a private key", cues: ["-BEGIN[ A-Z]{0,9}PRIVATE KEY"] },
  npm: { name: "an npm or Git access token", cues: [String.raw`_(?<=npm_)\w{36}`, "_authToken=", ":x-oauth-basic@"] },
  slack: {
    name: "a Slack token or webhook",
    cues: ["-(?<=xox[bpaor]-|xapp-)", String.raw`\.(?<=[Cc][Kk]\.)[Cc][Oo][Mm]/[Ss][Ee]`],
  },
  sendgrid: { name: "a SendGrid key", cues: [String.raw`\.(?<=SG\.)\w`] },
  shopify: { name: "a Shopify token", cues: ["_(?<=shp(?:pa|ca|at|ss)_)"] },
  github: { name: "a GitHub token", cues: [String.raw`_(?<=gh[pousr]_)\w{36}`, "_(?<=github_)pat_"] },
  gitlab: { name: "a GitLab token", cues: ["-(?<=glpat-)"] },
  grafana: { name: "a Grafana token", cues: ["_(?<=gl(?:c|sa)_)"] },
  openai: { name: "an OpenAI key", cues: ["T3BlbkFJ"] },
  anthropic: { name: "an Anthropic key", cues: ["-(?<=sk-)ant-api"] },
  groq: { name: "a Groq key", cues: ["_(?<=gsk_)"] },
  huggingface: { name: "a Hugging Face token", cues: ["_(?<=hf_)[a-zA-Z]{34}"] },
  linear: { name: "a Linear key", cues: ["_(?<=lin_)api_"] },
  notion: { name: "a Notion token", cues: [String.raw`_(?<=ntn_)\d`] },
  "1password": { name: "a 1Password token", cues: ["_(?<=ops_)ey"] },
  "hashicorp-vault": { name: "a HashiCorp Vault token", cues: [String.raw`\.(?<=hv[sbr]\.)`] },
  vercel: { name: "a Vercel token", cues: ["_(?<=vc[piark]_)"] },
  databricks: { name: "a Databricks token", cues: ["dapi[A-Fa-f0-9]{32}"] },
  docker: { name: "a Docker token", cues: ["_(?<=dckr_)pat_"] },
  figma: { name: "a Figma token", cues: ["_(?<=figd_)"] },
  // Last, so that a token in the place of a password is called by its own name.
  "database-connection-string": { name: "the password of a database", cues: [URL_PASSWORD] },
  basicauth: { name: "a password in a URL", cues: [URL_PASSWORD] },
} as const;

export type SecretRule = keyof typeof SECRET_RULES;

/** What a rule reported. `message` is secretlint's id for the form of the credential. */
export interface Match {
  readonly rule: SecretRule;
  readonly message: string;
  readonly start: number;
  readonly value: string;
}

interface Message {
  readonly id: string;
  readonly props: Readonly<Record<string, string | undefined>>;
}

/** The part of secretlint's interface that its scanners use. Its own engine is asynchronous, and ours is not. */
interface Scanner {
  readonly meta: { readonly id: string };
  create(
    context: {
      createTranslator(): (id: string, props: Message["props"]) => Message;
      report(found: { message: Message; range: readonly [number, number] }): void;
    },
    options: { enableIDScanRule: boolean },
  ): { file(source: { content: string; filePath: string }): void };
}

const scanners = once(() => {
  const { rules } = load<{ rules: readonly Scanner[] }>("@secretlint/secretlint-rule-preset-recommend");
  return new Map(rules.map((scanner) => [scanner.meta.id.replace("@secretlint/secretlint-rule-", ""), scanner]));
});

/** A note may quote any file, and the npm rule looks for different things in these two. */
const NPM_FILES = ["package.json", ".npmrc"];

export function runRule(rule: SecretRule, content: string): Match[] {
  const matches: Match[] = [];
  const scanner = scanners()
    .get(rule)
    ?.create(
      {
        createTranslator: () => (id, props) => ({ id, props }),
        report({ message: { id, props }, range }) {
          // Some rules give a range that starts at the label before the value, and so ends too early.
          const value = Object.values(props)[0] ?? "";
          if (id !== "AWSAccountID")
            matches.push({ rule, message: id, start: content.indexOf(value, range[0]), value });
        },
      },
      { enableIDScanRule: true },
    );
  for (const filePath of rule === "npm" ? NPM_FILES : ["note.md"]) scanner?.file({ content, filePath });
  return matches;
}
