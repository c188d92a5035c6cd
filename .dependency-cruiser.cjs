// Each layer may import only from those before it. docs/reference/architecture.md says what each is for.
const LAYERS = [
  "base",
  "notes",
  "hosts",
  "repo",
  "integrity",
  "vault",
  "history",
  "checks",
  "engine",
  "score",
  "report",
  "guard",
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
      from: { path: "^src/(checks|score)/" },
      to: { dependencyTypes: ["core"], pathNot: "^(buffer|crypto)$" },
    },
    { name: "no-network", severity: "error", from: {}, to: { path: "^(node:)?(dgram|dns|https?|http2|net|tls)$" } },
    { name: "only-commands-print", severity: "error", from: { path: "^src/index" }, to: { path: "^src/commands/" } },
  ],
  options: { doNotFollow: { path: "node_modules" }, tsPreCompilationDeps: true },
};
