import type { Cases } from "../support/cases.ts";

export default {
  "a link and a bare name": {
    "MEMORY.md": "- [Deploys](deploys.md)\n- «[Billing](billing.md)» — who pays\n- `«oncall.md»` — who answers\n",
    "deploys.md": "Ship from main.\n",
  },
  "entries that exist, and a link to the web": {
    "MEMORY.md": "- [Deploys](deploys.md)\n- [Status](https://example.com/status.md)\n",
    "deploys.md": "Ship from main.\n",
  },
  "a bare name that git never had": {
    commits: [],
    files: { ".claude/memory/MEMORY.md": "For billing, see `«billing.md»`.\n" },
    level: "warn",
  },
  "a link in an entry's description": {
    layout: "llm-wiki",
    files: { "wiki/index.md": "- [[deploys]] — a kind of «[[release]]»\n", "wiki/deploys.md": "Ship from main.\n" },
    level: "warn",
  },
  "a wiki's entry for a page that git never had": {
    layout: "llm-wiki",
    commits: [{ "wiki/deploys.md": "Ship from main.\n" }],
    files: { "wiki/index.md": "- [[deploys]]\n- «[[billing]]»\n" },
    level: "warn",
  },
  "a wiki's entry for a page that a commit removed": {
    layout: "llm-wiki",
    commits: [
      { "wiki/deploys.md": "Ship from main.\n", "wiki/billing.md": "Kim pays.\n" },
      { "wiki/billing.md": null },
    ],
    files: { "wiki/index.md": "- [[deploys]]\n- «[[billing]]»\n" },
    level: "fail",
  },
  "an entry for a drawing or a canvas": {
    layout: "llm-wiki",
    files: { "wiki/index.md": "- [[flow]]\n- [[map]]\n", "wiki/flow.excalidraw": "{}", "wiki/map.canvas": "{}" },
  },
  "an entry for a removed page, beside a drawing of its name": {
    layout: "llm-wiki",
    commits: [{ "wiki/flow.md": "Ship from main.\n", "wiki/flow.canvas": "{}" }, { "wiki/flow.md": null }],
    files: { "wiki/index.md": "- «[[flow]]»\n" },
  },
  "a file name that opens an entry's description": {
    layout: "llm-wiki",
    commits: [],
    files: { "wiki/index.md": "- [[cache]] — `hot.md`: a file of fresh facts\n", "wiki/cache.md": "Keep it short.\n" },
  },
  "an entry for a folder of pages": {
    layout: "llm-wiki",
    files: { "wiki/index.md": "- [[howto]]\n- [[deploys]]\n", "wiki/howto/deploys.md": "Ship from main.\n" },
  },
} satisfies Cases;
