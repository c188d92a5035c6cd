import { type Case, type Cases, project, rotted } from "../support/cases.ts";

const KEPT = { "package.json": "{}", "src/main.ts": "main", "src/util.ts": "util" };
const fence = (...lines: string[]): string => ["```", ...lines, "```"].join("\n");

/** The note said `text` while `file` was there, until a commit removed it. */
const removed = (text: string, file: string, level: Case["level"] = "fail"): Case => ({
  ...rotted(text, { ...KEPT, [file]: "once" }, { [file]: null }),
  ...(text.includes("«") && { level }),
});
const moved = (text: string, from: string, to: string, level: Case["level"] = "fail"): Case => ({
  ...rotted(text, { ...KEPT, [from]: "once" }, { [from]: null, [to]: "once" }),
  ...(text.includes("«") && { level }),
});
/** The note was written after these commits. */
const writtenAfter = (text: string, ...commits: NonNullable<Case["commits"]>): Case => ({
  commits: [KEPT, ...commits],
  files: { "CLAUDE.md": `# Project\n\n${text}\n` },
  ...(text.includes("«") && { level: "warn" }),
});
/** A note of a memory store said `text` while src/fares.ts was there, until a commit removed it. */
const remembered = (path: string, text: string, level?: Case["level"]): Case => ({
  commits: [{ ...KEPT, [path]: text, "src/fares.ts": "once" }, { "src/fares.ts": null }],
  files: { [path]: text },
  ...(level && { level }),
});
const serena = (name: string, head: string, level?: Case["level"]): Case =>
  remembered(
    `.serena/memories/${name}.md`,
    `${head}\n\nFares are in \`${level ? "«src/fares.ts»" : "src/fares.ts"}\`.\n`,
    level,
  );

const withSkill = (file: string, level?: Case["level"]): Case => {
  const text = `# Fares\n\nSee \`src/util.ts\`, \`src/zones.ts\` and \`${level ? "«src/fares.ts»" : "src/fares.ts"}\`.\n`;
  const files = {
    "CLAUDE.md": "# Project\n",
    ".claude/skills/wiki/SKILL.md": `---\nname: wiki\ndescription: Writes the wiki.\n---\nRead ${file}.\n`,
    [`.claude/skills/wiki/${file}`]: text,
  };
  const before = { ...KEPT, ...files, "src/zones.ts": "zones", "src/fares.ts": "once" };
  return { commits: [before, { "src/fares.ts": null }], files, ...(level && { level }) };
};

export default {
  "a skill's reference": withSkill("references/fares.md", "fail"),
  "a skill's sample document": withSkill("examples/fares.md"),
  "a skill's template": withSkill("references/page-template.md"),
  "a dated report among the rules": remembered(
    ".cursor/rules/flow-audit.mdc",
    "# Flow\n\nDate: 2025-03-01\n\nFares are in `src/fares.ts`.\n",
  ),
  "a rule on audits": remembered(".cursor/rules/flow-audit.mdc", "# Flow\n\nFares are in `«src/fares.ts»`.\n", "fail"),
  "a file that may exist, in Japanese": removed("`src/fares.ts`（存在時）を読む。", "src/fares.ts"),
  "a marker that went once": removed("Look for `«.needs-check»`.", ".needs-check"),
  "a marker that comes and goes": {
    commits: [
      { ...KEPT, "CLAUDE.md": "Look for `.needs-check`.\n", ".needs-check": "1" },
      { ".needs-check": null },
      { ".needs-check": "2" },
      { ".needs-check": null },
      { ".needs-check": "3" },
      { ".needs-check": null },
    ],
    files: { "CLAUDE.md": "Look for `.needs-check`.\n" },
  },
  "a folder that held only a placeholder": removed("Fixtures go in `tests/data/`.", "tests/data/__init__.py"),
  "a folder of logs that was once committed": removed("Audit the files in `logs_prod/`.", "logs_prod/run.py"),
  "a glob": removed("Pages are in `«src/de/»**`.", "src/de/home.ts"),
  "a glob in a prohibition": removed("Files under `src/de/**` must never be edited.", "src/de/home.ts"),
  "a change, before and after": removed(
    fence("# Before (450 lines)", "src/fares.ts", "", "# After", "src/main.ts"),
    "src/fares.ts",
  ),
  "placeholders in a list": writtenAfter(
    "- `src/main.ts`: starts\n- `myeffect_classes.ts`: data\n- `[nombreArchivo].test.ts`: tests",
  ),
  "a numbered name that shows a scheme": writtenAfter(
    "Use the number: `449.fixed.md`.",
    { "449.fixed.md": "once" },
    { "449.fixed.md": null },
  ),
  "a diagram of which much was never built": writtenAfter(
    fence("src/", "├── main.ts", "├── util.ts", "├── fares.ts", "├── sessionStore.ts", "└── rateLimit.ts"),
    { "package.json": "{}", "src/util.ts": "u", "src/fares.ts": "f" },
  ),
  "a diagram with one entry that never was": writtenAfter(
    fence("src/", "├── main.ts", "├── util.ts", "├── fares.ts", "└── «rateLimit.ts»"),
    { "package.json": "{}", "src/util.ts": "u", "src/fares.ts": "f" },
  ),
  "a diagram that leaves out a package's folders": writtenAfter(
    fence("src/", "├── main.ts", "├── util.ts", "└── App.kt"),
    {
      "src/com/acme/App.kt": "app",
    },
  ),
  "a diagram of where tests go": writtenAfter(fence("tests/", "├── a.ts", "├── b.ts", "└── api.spec.ts"), {
    "tests/a.ts": "a",
    "tests/b.ts": "b",
  }),
  "a diagram of a package with dots": rotted(
    fence("com.acme.shop/", "├── App.kt", "├── Cart.kt", "└── «Fares.kt»"),
    { "src/com/acme/shop/App.kt": "app", "src/com/acme/shop/Cart.kt": "cart", "src/com/acme/shop/Fares.kt": "once" },
    { "src/com/acme/shop/Fares.kt": null },
  ),
  "a makefile with a prefix": removed("The tasks are in `«net.Makefile»`.", "net.Makefile"),
  "a route's prefix": writtenAfter("Routes have the `api/v1` prefix.", { "app/Http/Api/V1/Fares.php": "<?php" }),
  "a file that the agent is to write": removed("Plan the stages. Document in `WORK_PLAN.md`:", "WORK_PLAN.md"),
  "a file of the consuming project": removed("`ai/PROJECT.md` lives in the consuming project.", "ai/PROJECT.md"),
  "a git ref": removed("Rebase on `origin/main` first.", "fixtures/_git/refs/remotes/origin/main"),
  "an alternative that was rejected": removed(
    "Scoping by name instead — `src/host-hooks.ts` — breaks discovery.",
    "src/host-hooks.ts",
  ),
  "a host's standard note, whatever its head says": serena("project_overview", "# Shop\n\nStatus: beta", "fail"),
  "a note named for the architecture": serena("billing_architecture", "# Billing\n\nLast updated: 2025-03-01", "fail"),
  "a note whose title says that it describes": serena("billing", "# 计费架构", "fail"),
  "a note on a topic": serena("billing", "# Billing", "warn"),
  "patterns that were learnt": serena("retry_patterns", "# Retry patterns", "warn"),
  "a milestone's plan": serena("milestone_7_polish", "# Polish"),
  "a note named as a report": serena("billing_analysis", "# Billing"),
  "a note with a status at its head": serena("billing_architecture", "# Billing\n\n**Status**: approved"),
  "a note with a date at its head, in any language": serena("billing", "# Laskutus\n\nPäivä: 2025-03-01"),
  "a note of ticked steps": serena("billing", "# Billing\n\n- ✅ Zones\n- ✅ Tax\n- ✅ Refunds"),
  "a note on ongoing work that names a day": serena("project_billing", "# Billing\n\nAgreed on 2025-03-01."),
  "a phase within a standard note": serena("project_overview", "# Shop\n\n## Phase 2: billing"),
  "a note that cites lines": serena("billing", "# Billing\n\nIt rounds twice at main.ts:40."),
  "a lesson with its reason": serena("billing", "# Billing\n\n**Why:** it rounded twice."),
  "the story of a fault": serena("billing", "# Billing\n\n## Root cause"),
  "a diary's section on the present": remembered(
    "memory-bank/activeContext.md",
    "# Now\n\n## Key files\n\n`«src/fares.ts»`\n",
    "warn",
  ),
  "the rest of a diary": remembered("memory-bank/activeContext.md", "# Now\n\n## Billing\n\n`src/fares.ts`\n"),
  "a list of what was made": removed("**Scripts Created**:\n\n- `src/fares.ts`", "src/fares.ts"),
  "a file that is gone, named twice": project(
    "Sessions are checked in `«src/auth.ts»`.\n\nTokens are read in `‹src/auth.ts›`.",
    { "src/main.ts": "" },
  ),
  "a file that exists, and a pattern": project("Start at `src/main.ts`. Tests are `src/*.test.ts`.", {
    "src/main.ts": "",
  }),
  "a removed file": removed("Fares are in `«src/fares.ts»`.", "src/fares.ts"),
  "a bare name in prose": removed("Fares are in «fares.ts».", "src/fares.ts"),
  "a folder": removed("Models are in `«app/models»`.", "api/app/models/user.py"),
  "a file at the root, with a slash": removed("Notes go in `«/NEWS.md»`.", "NEWS.md"),
  "a dotfile": removed("Variables are in `«web/.env.example»`.", "web/.env.example"),
  "a path after a cd": removed("Run `cd src && node «seed.js»`.", "src/seed.js"),
  "a path under an example's heading": removed("## Example\n\nSee `«src/fares.ts»`.", "src/fares.ts"),
  "instructions for the changelog": removed("## Changelog\n\nEntries go in `«docs/news.md»`.", "docs/news.md"),
  "an indented tree": removed(fence("src/", "  main.ts", "  «fares.ts»  # prices"), "src/fares.ts"),
  "a lost folder stands for its entries": removed(
    fence("shop/", "├── src/", "│   ├── main.ts", "│   └── «fares/»", "│       └── zone.ts", "└── package.json"),
    "src/fares/zone.ts",
  ),
  "a folder that became a file": moved("Tools are in `«src/tools/»`.", "src/tools/a.ts", "src/tools.ts"),
  "a full path that now needs a prefix": moved("See `«lib/fares.rb»`.", "lib/fares.rb", "gem/lib/fares.rb", "warn"),
  "a bare name whose file moved": moved("See `fares.ts`.", "fares.ts", "src/fares.ts"),
  "an import of a file that became a folder": moved("Import `src/fares`.", "src/fares.ts", "src/fares/index.ts"),
  "a namesake in another package": {
    commits: [
      {
        "a/package.json": "{}",
        "a/AGENTS.md": "Start at `src/cli.ts`.\n",
        "a/src/cli.ts": "a",
        "b/package.json": "{}",
        "b/src/cli.ts": "b",
      },
      { "a/src/cli.ts": null },
    ],
    files: { "CLAUDE.md": "# Project\n", "a/AGENTS.md": "Start at `«src/cli.ts»`.\n" },
    level: "fail",
  },
  "a file that is now ignored": rotted(
    "Routes are in `src/routes.ts`.",
    { ...KEPT, "src/routes.ts": "once" },
    { "src/routes.ts": null, ".gitignore": "routes.ts\n" },
  ),
  "a folder that is merely empty": removed("Drafts wait in `inbox/`.", "inbox/idea.md"),
  "the former name of the note, in its title": removed("# AGENTS.md", "AGENTS.md"),
  "a pattern that was once taken literally": removed("Read `log/YYYY-MM-DD.md`.", "log/YYYY-MM-DD.md"),
  "a plan": removed("Delete `src/fares.ts` once zones work.", "src/fares.ts"),
  "a finished task": removed("- [x] Tidy `src/fares.ts`", "src/fares.ts"),
  "a report of work": removed("- Added zones to `src/fares.ts`", "src/fares.ts"),
  "a list of changed files": removed("## Files modified\n\n- `src/fares.ts`", "src/fares.ts"),
  "a dated section": removed("## Zones (2026-01-02)\n\n- `src/fares.ts`", "src/fares.ts"),
  "a path that was gone when written": writtenAfter(
    "Fares are in `«src/fares.ts»`.",
    { "src/fares.ts": "once" },
    { "src/fares.ts": null },
  ),
  "a move told in another language": writtenAfter(
    "`src/main.ts` 来自 `src/fares.ts`。",
    { "src/fares.ts": "once" },
    { "src/fares.ts": null },
  ),
  "a near miss": writtenAfter("Fares are in `«src/fares.ts»`.", { "src/price/fares.ts": "once" }),
  "one of a list of real files": writtenAfter("- `main.ts`: the start\n- `util.ts`: tools\n- `«fares.ts»`: prices"),
  "a field in a list of other things": writtenAfter("- `main.ts`: the start\n- `util.ts`: tools\n- `ctx.prisma`: data"),
  "a listed file that is kept elsewhere": writtenAfter("See `src/main.ts`.\n\n- `sheet_store.py`: shared"),
  "a file that the product reads": writtenAfter(
    "It reads CRUSH.md from the working folder.",
    { "CRUSH.md": "once" },
    { "CRUSH.md": null },
  ),
  "a file that the note calls legacy": removed("Compare with the legacy `lib/sync.sh`.", "lib/sync.sh"),
  "a layout that a rule prescribes": {
    commits: [KEPT],
    files: { ".cursor/rules/layout.mdc": fence("src/", "├── main.ts", "├── util.ts", "└── policies/") },
  },
  "a common file that the reader is sent to": removed("See «GEMINI.md» for more.", "GEMINI.md"),
  "a wrong case": writtenAfter("See `«docs/guide.md»`.", { "docs/GUIDE.md": "Guide." }),
  "a wrong case in a sample value": writtenAfter('The route captures "docs/guide.md".', { "docs/GUIDE.md": "Guide." }),
  "an example that was once real": removed("Keep modules small, e.g. `src/fare-zones.ts`.", "src/fare-zones.ts"),
  "an optional file": removed("Read `docs/setup.md` if it exists.", "docs/setup.md"),
  "the result of a naming rule": removed('- `"Cart.add"` → `Cart/add.md`', "snapshots/Cart/add.md"),
  "a sample argument": removed("Run `scan --source lib/billing`.", "lib/billing/a.ts"),
  "a tool's own settings": removed("Run `scan --config «lib/scan.yaml»`.", "lib/scan.yaml"),
  "a folder that any project has": removed("Run `scan src/main/java`.", "src/main/java/App.java"),
  "a common name that matched somewhere": removed("Each plugin has its `«index.ts»`.", "plugins/a/index.ts", "warn"),
  "a build that was once committed": removed("Do not edit `dist/`.", "dist/app.js"),
  "a statement among examples": removed("## Example\n\nIt lives in `«src/fares.ts»`.", "src/fares.ts", "warn"),
  "a name that never was": writtenAfter("Run one test with `node --test src/one_thing.test.ts`."),
  "a listed file that never was, beside one that is": writtenAfter(
    "- `src/main.ts`: starts\n- `«FareTable.ts»`: prices",
  ),
  "a listed file that never was, alone": writtenAfter("- `FareTable.ts`: prices"),
  "a namespace": writtenAfter("Models extend `App\\Models\\`.", { "app/Models/User.php": "<?php" }),
  "a script that never was": writtenAfter("```sh\n«./sync-fares.sh»\n```"),
  "a suite that never was": writtenAfter("```sh\npytest «tests/unit/»\n```", { "tests/test_a.py": "pass" }),
  "a top document that moved": rotted(
    "See «QUICKSTART.md».",
    { ...KEPT, "QUICKSTART.md": "Start here." },
    { "QUICKSTART.md": null, "docs/QUICKSTART.md": "Start here." },
  ),
  "a folder in brackets": rotted(
    "## Fares («libs/fares»)\n\nPrices (read/write).",
    { ...KEPT, "libs/fares/a.ts": "once" },
    { "libs/fares/a.ts": null },
  ),
  "a guide that the instructions send the agent to": {
    commits: [
      { ...KEPT, ".claude/docs/fares.md": "Fares are in `src/fares.ts`.\n", "src/fares.ts": "once" },
      { "src/fares.ts": null },
    ],
    files: {
      "CLAUDE.md": "See `.claude/docs/fares.md`.\n",
      ".claude/docs/fares.md": "Fares are in `«src/fares.ts»`.\n",
    },
  },
  "the place that code was taken out of": writtenAfter(
    "This lifts the loop out of `src/fare_loop.ts`.",
    { "src/fare_loop.ts": "once" },
    { "src/fare_loop.ts": null },
  ),
  "a path after a sign for not": removed("Fares: `src/main.ts` ¬`src/fares.ts`.", "src/fares.ts"),
  "a line that had the new path before the rename": moved(
    "`src/prices.ts` statt `src/fares.ts`.",
    "src/fares.ts",
    "src/prices.ts",
  ),
  "a sample test with the name of one deleted before": writtenAfter(
    "```sh\npytest tests/test_fares.py\n```",
    { "tests/test_fares.py": "once", "tests/test_till.py": "kept" },
    { "tests/test_fares.py": null },
  ),
  "a name in another case, in a list of files that lie elsewhere": writtenAfter(
    ["plan", "review", "architecture", "debug"].map((name) => `- \`${name}.md\`: a workflow`).join("\n"),
    { "ARCHITECTURE.md": "Layers.\n" },
  ),
  "a folder that the project is said not to have": removed("We keep no in-tree `src/fares/` layer.", "src/fares/a.ts"),
  "the last of a table's escaped choices": removed("| Kind |\n|---|\n| one of (cars\\|fares\\|all) |", "fares/a.ts"),
  "instructions that were put away": {
    commits: [
      { "docs-archived/AGENTS.md": "Fares are in `src/fares.ts`.\n", "src/fares.ts": "1" },
      { "src/fares.ts": null },
    ],
    files: { "AGENTS.md": "Keep it short.\n" },
  },
  "the place that code was promoted from": removed("Fares were public, promoted from `src/fares.ts`.", "src/fares.ts"),
  "a column of wrong places": rotted(
    "| Right | Wrong place |\n|---|---|\n| `«src/till.ts»` | `src/fares.ts` |",
    { "src/till.ts": "1", "src/fares.ts": "2", "src/main.ts": "3" },
    { "src/till.ts": null, "src/fares.ts": null },
  ),
  "a path within the package that the note names": moved(
    "Work in `packages/till`. Fares are in `lib/fares.ts`.",
    "lib/fares.ts",
    "packages/till/lib/fares.ts",
  ),
  "a data file that the code makes": rotted(
    "Tags are in `data/strands.json`, and fares in `«data/fares.json»`.",
    { "data/strands.json": "{}", "data/fares.json": "[]", "data/a.md": "a", "src/a.ts": 'save("strands.json");\n' },
    { "data/strands.json": null, "data/fares.json": null },
  ),
  "a task file in either case": project("Recipes are in the `Justfile`.", { justfile: "build:\n  cc a.c\n" }),
  "instructions among legacy documents": {
    commits: [
      { "legacydocs/CLAUDE.md": "Fares are in `src/fares.ts`.\n", "src/fares.ts": "1" },
      { "src/fares.ts": null },
    ],
    files: { "CLAUDE.md": "Keep it short.\n" },
  },
  "the settings that the product reads on its user's machine": rotted(
    "Aliases come from `till.yaml`.",
    { "till.yaml": "fares: 1\n", "src/a.ts": 'load("till.yaml");\n' },
    { "till.yaml": null, ".till.yaml": "fares: 1\n" },
  ),
  "a memory bank's file, which its rules make anew": {
    ...removed("Keep «activeContext.md» current.", "memory-bank/activeContext.md"),
    level: "warn",
  },
} satisfies Cases;
