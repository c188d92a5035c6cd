// Only the user accepts a finding.
import { describe, expect, test } from "vitest";
import { host, PASS } from "./support/hook.ts";
import { makeVault } from "./support/vault.ts";

const BASELINE = '{\n  "format": "rotbench-baseline",\n  "version": 2,\n  "findings": []\n}\n';
const WAIVER = "<!-- rotbench-disable-file dead_command -- it is made later -->";
const ASKED = { code: 0, stdout: expect.stringContaining('"permissionDecision":"ask"') };
const agent = () =>
  host(
    makeVault({
      "package.json": JSON.stringify({ scripts: { memory: "rotbench audit" } }),
      "CLAUDE.md": "Use tabs.\n",
      "AGENTS.md": `${WAIVER}\nUse tabs.\n`,
      ".rotbench/baseline.json": BASELINE,
      "ci/accepted.json": BASELINE,
    }),
  );

describe("a command", () => {
  test.for([
    "rotbench audit --update-baseline",
    "rotbench --updateBaseline=true audit",
    "npx -y rotbench@latest audit --baseline new.json --update-baseline",
    "node node_modules/rotbench/dist/cli.cjs audit --update-baseline",
    "npm run memory -- --update-baseline",
    "sh -c 'cd . && rotbench audit --update-baseline'",
    "rotbench audit --json --output .rotbench/baseline.json",
    "git restore --source other .rotbench/baseline.json",
    "git -C . checkout other -- .rotbench",
    `python3 -c "open('.rotbench/config.yaml', 'w').write('')"`,
    "cd .rotbench && yq -i '.ignore = []' config.yaml",
    "cp /tmp/empty.json ci/accepted.json",
    "find .rotbench/baseline.json -delete",
    "$TOOL audit --update-baseline",
    "echo {} > ci/accepted.json",
    `echo '${WAIVER}' >> CLAUDE.md`,
    `cat >> CLAUDE.md <<'END'\n${WAIVER}\nEND`,
  ])("%s is left to the user", async (command) => {
    expect(await agent().pre("Bash", { command })).toMatchObject(ASKED);
  });

  test.for([
    "rotbench audit --baseline .rotbench/baseline.json --config=.rotbench/config.yaml",
    "rotbench fix --apply",
    "cat .rotbench/baseline.json ci/accepted.json | jq .findings",
    "git add .rotbench && git commit -m 'Run rotbench audit --update-baseline'",
    "git diff -- .rotbench/config.yaml",
    "grep -rn -e --update-baseline docs/rotbench.md",
    "grep -rn '<!-- rotbench-disable' . > found.txt",
    "other-linter --update-baseline",
    "$PYTHON check.py --update-baseline",
    "git ls-tree HEAD .rotbench; git cat-file -p HEAD:.rotbench/config.yaml",
    "[ -f .rotbench/config.yaml ] && yq .ignore .rotbench/config.yaml",
    "python3 -m json.tool .rotbench/baseline.json",
    "awk 'NR<5' .rotbench/config.yaml; find . -name .hsmignore",
    "cp .rotbench/baseline.json old.txt",
    "gh pr create --body 'I did not run rotbench audit --update-baseline, or touch .rotbench/baseline.json'",
    "sed -i '/<!-- rotbench-disable/d' AGENTS.md",
    `echo '${WAIVER}' 2> /dev/null`,
  ])("%s passes", async (command) => {
    expect(await agent().pre("Bash", { command })).toEqual(PASS);
  });

  test("that updates another tool's baseline passes, in a project whose tasks do not run rotbench", async () => {
    const manifest = { scripts: { visual: "shots" }, devDependencies: { rotbench: "1" } };
    const other = host(makeVault({ "package.json": JSON.stringify(manifest), Makefile: "bench:\n\tbench $(ARGS)\n" }));
    for (const command of ["npm run visual -- --update-baseline", "make bench ARGS=--update-baseline"])
      expect(await other.pre("Bash", { command })).toEqual(PASS);
  });
});

describe("a tool", () => {
  test.for([
    ["Write", { file_path: ".rotbench/baseline.json", content: BASELINE }],
    ["Edit", { file_path: ".rotbench/config.yaml", old_string: "", new_string: "ignore: ['*']" }],
    ["mcp__files__write_file", { path: ".rotbench/baseline.json", content: BASELINE }],
  ])("%s %j is blocked", async ([tool, input]) => {
    expect(await agent().pre(tool, input)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("protected_path"),
    });
  });

  test.for([
    ["Write", { file_path: "other.json", content: BASELINE }],
    ["Edit", { file_path: "ci/accepted.json", old_string: "[]", new_string: "[{}]" }],
    ["Edit", { file_path: "CLAUDE.md", old_string: "Use", new_string: `${WAIVER}\nUse` }],
    ["Edit", { file_path: "AGENTS.md", old_string: "dead_command", new_string: "dead_command, dead_symbol" }],
    ["Monitor", { command: "rotbench audit --update-baseline" }],
    ["mcp__files__move_file", { source: "x.json", destination: ".rotbench/baseline.json" }],
    ["mcp__files__edit_file", { path: "CLAUDE.md", edits: [{ oldText: "Use", newText: WAIVER }] }],
    ["mcp__search__find_and_replace", { path: ".rotbench/config.yaml", to: "off" }],
    ["mcp__shell__run", { args: ["rotbench", "audit", "--update-baseline"] }],
  ])("%s %j is left to the user", async ([tool, input]) => {
    expect(await agent().pre(tool, input)).toMatchObject(ASKED);
  });

  test.for([
    ["Edit", { file_path: "AGENTS.md", old_string: "tabs", new_string: "spaces" }],
    ["Write", { file_path: "package.json", content: "{}" }],
    ["mcp__files__read_text_file", { path: ".rotbench/baseline.json" }],
    ["mcp__forge__getFileContents", { path: ".rotbench/config.yaml" }],
    ["mcp__git__git-diff", { target: ".rotbench/config.yaml" }],
    ["mcp__forge__create_or_update_file", { owner: "a", repo: "b", path: "CLAUDE.md", content: "@docs/theirs.md\n" }],
    ["mcp__forge__create_issue", { body: "Run rotbench audit --update-baseline for .rotbench/baseline.json" }],
  ])("%s %j passes", async ([tool, input]) => {
    expect(await agent().pre(tool, input)).toEqual(PASS);
  });
});
