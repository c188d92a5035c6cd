// Each layer may import only from those before it. docs/architecture.md says what each is for.
const LAYERS = [
  "text",
  "poison",
  "vault",
  "attest",
  "history",
  "facts",
  "cache",
  "layouts",
  "config",
  "memory",
  "stores",
  "timeline",
  "lineage",
  "lifecycle",
  "checks",
  "rules",
  "engine",
  "repairs",
  "score",
  "report",
  "jobs",
  "inventory",
  "guard",
  "wrap",
  "mcp",
  "hook",
  "conform",
  "drill",
  "commands",
];

const upward = LAYERS.map((layer, i) => ({
  name: `${layer}-imports-a-later-layer`,
  severity: "error",
  from: { path: `^src/${layer}/` },
  to: { path: `^src/(${[...LAYERS.slice(i + 1), "cli", "index"].join("|")})[/.]` },
}));

module.exports = {
  forbidden: [
    ...upward,
    { name: "no-cycles", severity: "error", from: {}, to: { circular: true } },
    {
      name: "checks-do-no-io",
      severity: "error",
      from: { path: "^src/(checks|rules|score)/" },
      to: { dependencyTypes: ["core"] },
    },
    { name: "no-network", severity: "error", from: {}, to: { path: "^(node:)?(dgram|dns|https?|http2|net|tls)$" } },
    { name: "only-commands-print", severity: "error", from: { path: "^src/index" }, to: { path: "^src/commands/" } },
  ],
  options: { doNotFollow: { path: "node_modules" }, tsPreCompilationDeps: true },
};
