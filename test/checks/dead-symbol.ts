import { type Case, type Cases, project, rotted } from "../support/cases.ts";

/** The note says `text` beside one file of code, which a commit then changes. */
const edited = (text: string, file: string, before: string, after = "\n"): Case =>
  rotted(text, { [file]: `${before}\n` }, { [file]: `${after}\n` });

const removed = (name: string, file: string, code: string): Case => ({
  ...edited(`Fares come from \`«${name}»\`.`, file, code),
  level: "fail",
});

const likely = (...args: Parameters<typeof removed>): Case => ({ ...removed(...args), level: "warn" });

const PACKAGE = { "src/till/__init__.py": "\n", "src/till/util/__init__.py": "\n", "src/till/util/fare.py": "x = 1\n" };
const SYNC = "def sync_fares():\n    pass";
const SYNC_ALL = "def sync_all_fares():\n    pass";

export default {
  "a variable that a command expands": edited("```sh\necho $TILL_PATH\n```", "a.py", 'os.getenv("TILL_PATH")'),
  "a marker in a comment": edited("Text goes after `<!-- FARES_BEGIN -->`.", "a.py", 'FARES_BEGIN = "x"'),
  "a Go method that a sample declares": edited(
    "```go\nfunc (t *Till) syncAllFares() error {}\n```",
    "a.go",
    "func (t *Till) syncAllFares() error {}",
  ),
  "a value that shows a form": edited(
    "- Rooms: `till-add-fare` (file-function pattern)",
    "a.py",
    'x = "till-add-fare"',
  ),
  "a TypeScript function": removed("syncFares", "src/a.ts", "export async function syncFares() {}"),
  "a TypeScript method": removed("syncFares", "src/a.ts", "class Till {\n  syncFares(day: Date): void {\n  }\n}"),
  "a setting in a schema": likely("maxFare", "src/a.ts", "const S = z.object({\n  maxFare: z.number(),\n});"),
  "a Python function": removed("sync_fares", "a.py", SYNC),
  "a test": removed("test_fares", "tests/a.py", "def test_fares():\n    pass"),
  "a file whose name only ends as a test's may": removed("sync_fares", "fare_spec.py", SYNC),
  "a Go method": removed("SyncFares", "a.go", "func (t *Till) SyncFares() error {}"),
  "a setting in a Go tag": likely("max_fare", "a.go", 'type C struct {\n\tLimit int `yaml:"max_fare"`\n}'),
  "a Rust type": removed("FareTable", "src/a.rs", "pub(crate) struct FareTable;"),
  "a Java method": removed("syncFares", "A.java", "class A {\n  public List<Fare> syncFares() {}\n}"),
  "a Kotlin function": removed("syncFares", "A.kt", "suspend fun syncFares() {}"),
  "a C# property": removed("MaxFare", "A.cs", "class A {\n  public int MaxFare { get; }\n}"),
  "a Ruby method": removed("sync_fares", "a.rb", "def self.sync_fares\nend"),
  "a PHP function": removed("syncFares", "a.php", "<?php\nfunction syncFares() {}"),
  "a Swift protocol": removed("FareSource", "A.swift", "public protocol FareSource {}"),
  "a Dart class": removed("FareTable", "a.dart", "abstract class FareTable {}"),
  "a C function": removed("sync_fares", "a.c", "static int sync_fares(void)\n{\n}"),
  "a shell function": removed("sync_fares", "a.sh", "sync_fares() {\n  :\n}"),
  "a file with a mark and CRLF": removed("sync_fares", "a.py", "\ufeffdef sync_fares():\r\n    pass\r"),
  "a variable that was read": removed("TILL_PORT", "a.go", 'port := os.Getenv("TILL_PORT")'),
  "a variable of .env.example": removed("TILL_PORT", ".env.example", "TILL_PORT=80"),
  "a flag of argparse": likely("--skip-fares", "a.py", 'parser.add_argument(\n    "--skip-fares",\n)'),
  "a flag of clap": removed("--skip-fares", "fares.rs", "struct A {\n    #[arg(long)]\n    skip_fares: bool,\n}"),
  "a flag in a shell block": edited(
    "```sh\ntill «--skip-fares»\n```",
    "cmd/till/a.go",
    'c.Flags().Bool("skip-fares", false, "")',
  ),
  "a method after its type": edited("Call `Till.«sync_fares»()`.", "a.py", SYNC, "class Till: pass"),
  "a name outside a code span": edited("Fares come from «sync_fares».", "a.py", SYNC),
  "a name that only a changelog and an ignored build still have": rotted(
    "Call `«sync_fares»`.",
    { "a.py": SYNC, ".gitignore": "out/\n" },
    { "a.py": null, "CHANGES.txt": "sync_fares\n", "out/a.py": SYNC },
  ),
  "a call in a sample of code": { ...edited("```py\n«sync_all_fares»()\n```", "a.py", SYNC_ALL), level: "warn" },
  "a name that only a comment still has": edited("Call `«sync_fares»`.", "a.py", SYNC, "# This was sync_fares."),
  "a module that moved": rotted("Fares are in `«till.util.fare»`.", PACKAGE, {
    "src/till/util/fare.py": null,
    "src/till/fare.py": "x = 1\n",
  }),
  "a module with a letter too many": project("Fares are in `«till.util.fares»`.", PACKAGE),
  "a name placed in a file, with no history": {
    files: project("Prices come from `«priceCrossing»()` in `src/fares.ts`.", { "src/fares.ts": "export {};\n" }),
    level: "warn",
  },

  "a name placed in an empty file": project("Prices come from `priceCrossing()` in `src/fares.ts`.", {
    "src/fares.ts": "",
  }),
  "an absent name, with no history": project("Copy with `structuredClone()`."),
  "a name that was only used": edited("Copy with `deepCopy()`.", "a.ts", 'import { deepCopy } from "x";\ndeepCopy(1);'),
  "a local variable": edited("Write `userName` in camel case.", "a.ts", "function f() {\n  const userName = 1;\n}"),
  "a method that overrode another's": edited("Use `onCreate`.", "A.java", "@Override\npublic void onCreate() {}"),
  "a stand-in that a test declared": edited("Call `sync_fares`.", "tests/a.py", SYNC),
  "a name in a copy of another project": edited("Call `sync_fares`.", "vendor/a.py", SYNC),
  "a name that moved to a dependency": edited("Call `sync_fares`.", "a.py", SYNC, "from fares import sync_fares"),
  "a flag that is now made from a field": edited(
    "Pass `--skip-fares`.",
    "a.py",
    'parser.add_argument("--skip-fares")',
    "def main(skip_fares: bool): pass",
  ),
  "a variable that is now made with a prefix": edited(
    "Set `TILL_PORT`.",
    "a.py",
    'os.getenv("TILL_PORT")',
    'env_prefix = "TILL_"\nport: int = 80',
  ),
  "a file that is now generated and ignored": rotted(
    "Call `sync_fares`.",
    { "api/a.py": SYNC },
    { "api/a.py": null, ".gitignore": "api/\n" },
  ),
  "a package that is now installed": rotted(
    "Call `syncFares`.",
    { "lib/package.json": '{"name":"fares"}', "lib/a.js": "function syncFares() {}" },
    { "lib/package.json": null, "lib/a.js": null, "package.json": '{"dependencies":{"fares":"1"}}' },
  ),
  "a key of another system's JSON": edited("It sends `up_ms`.", "a.go", 'type M struct {\n\tT int `json:"up_ms"`\n}'),
  "a sample of what not to do": edited("```py\n# Wrong\nsync_all_fares()\n```", "a.py", SYNC_ALL),
  "the write-up of a bug": edited("**Root cause**: `sync_fares` runs twice.", "a.py", SYNC),
  "a plan to remove the name": edited("Remove `sync_fares` once the till is ready.", "a.py", SYNC),
  "a line that was written after the removal": {
    commits: [{ "a.py": SYNC }, { "a.py": null }],
    files: { "CLAUDE.md": "Fares came from `sync_fares`.\n" },
  },
  "a line that was rewritten after the removal": {
    commits: [{ "CLAUDE.md": "Call `sync_fares`.\n", "a.py": SYNC }, { "a.py": null }],
    files: { "CLAUDE.md": "Reject a change that brings back `sync_fares`.\n" },
  },
  "an attribute of a module": project("Call `till.util.fare.quote`.", PACKAGE),
  "a service of a protocol": removed("FareControl", "a.proto", "service FareControl {}"),
  "a variable of a worker": removed("TILL_PORT", "a.ts", "listen(env.TILL_PORT);"),
  "a value that the code quoted": likely("fare-model-2", "a.ts", 'use("acme/fare-model-2");'),
  "an import in the remark of a diagram": {
    ...edited("```\nsrc/\n  a.ts  Starts «FareServer»\n```", "src/a.ts", 'import { FareServer } from "x";'),
    level: "warn",
  },
  "an entry of a list that came back after the removal": {
    commits: [
      { "CLAUDE.md": "- `sync_fares`: fetches fares\n", "a.py": SYNC },
      { "CLAUDE.md": "Be brief.\n", "a.py": null },
    ],
    files: { "CLAUDE.md": "- `«sync_fares»`: gets all fares\n" },
    level: "warn",
  },
  "an example of a style": edited("Use snake case (e.g. `sync_fares`).", "a.py", SYNC),
  "an example of a mapping": edited("- `sync_fares.day` → `sync_fares/day.md`", "a.py", SYNC),
  "an instance of a pattern": edited("- `{Verb}_fares`: `sync_fares`", "a.py", SYNC),
  "a name from a sample project": edited("Call `sync_fares`.", "samples/till/a.py", SYNC),
  "a plain word, with no tie to its file": edited("Call `render()`.", "till.py", "def render():\n    pass"),
  "a plain word beside its file": edited("The till calls `«render»()`.", "till.py", "def render():\n    pass"),
  "a common flag, with no tie to its program": edited("Pass `--verbose`.", "a.py", 'p.add_argument("--verbose")'),
  "a flag of another command": edited("Run `ferry --skip-fares`.", "till.py", 'p.add_argument("--skip-fares")'),
  "a base class that was only extended": edited("Use `BaseTill`.", "A.java", "public class A extends BaseTill {\n}"),
  "a style class that fell out of use": edited("Titles are `text-navy`.", "a.tsx", '<h1 className="text-navy" />'),
  "the name of a subagent, which the code only showed": rotted(
    "Routes belong to `backend-dev`.",
    { "src/team.ts": 'show("backend-dev");\n', ".claude/agents/backend-dev.md": "Write routes.\n" },
    { "src/team.ts": "\n" },
  ),
  "a skill's function that left in the commit that enabled a plugin": rotted(
    "Link issues with `addSubIssue`.",
    { ".claude/skills/triage/github.ts": "export function addSubIssue() {}\n" },
    {
      ".claude/skills/triage/github.ts": null,
      ".claude/settings.json": '{ "enabledPlugins": { "tools@acme": true } }',
    },
  ),
  "a style class that was kept in a table": edited(
    "Alerts are `bg-warning`.",
    "a.ts",
    'const tone = { low: "bg-warning" };',
  ),
  "an example of what not to add": edited("Do not add helpers such as `load_fares` or `sync_fares`.", "a.py", SYNC),
  "the subject of a sample test": edited(
    "```python\ndef test_day():\n    assert sync_all_fares()\n```",
    "a.py",
    "def sync_all_fares():\n    pass",
  ),
} satisfies Cases;
