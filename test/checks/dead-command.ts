import { type Case, type Cases, type Files, forOtherProject, project, rotted } from "../support/cases.ts";

type Change = Record<string, string | null>;

const json = (value: unknown): string => JSON.stringify(value);
const scripts = (...names: string[]): string =>
  json({ scripts: Object.fromEntries(names.map((name) => [name, `x ${name}`])) });
const uses = (...names: string[]): string =>
  json({ devDependencies: Object.fromEntries(names.map((name) => [name, "1"])) });
const shell = (...lines: string[]): string => ["```sh", ...lines, "```"].join("\n");
const fails = (text: string, before: Files, change: Change): Case => ({
  ...rotted(text, before, change),
  level: "fail",
});
const warns = (text: string, before: Files, change: Change): Case => ({
  ...rotted(text, before, change),
  level: "warn",
});

/** A commit renames `old` to `fresh` in one file. */
function renamed(text: string, file: string, content: string, others: Files = {}): Case {
  return fails(text, { [file]: content, ...others }, { [file]: content.replaceAll("old", "fresh") });
}

export default {
  "a script of a folder in another project": project(
    "From `site/web`, run `npm run dev`.\n\nThen run `npm run check`.",
    {
      "package.json": scripts("test"),
    },
  ),
  "targets that are said not to exist": project("There is no `make migrate` / `make stamp` target, on purpose.", {
    Makefile: "build:\n\tcc a.c\n",
  }),
  "a script that is gone, named twice": project(
    "Run `«npm run test:unit»` before each commit.\n\nCI calls `‹npm run test:unit›` too.",
    { "package.json": '{ "scripts": { "test": "vitest" } }' },
  ),
  "a target in a shell block": project("```bash\nmake build\n«make deploy»\n```", { Makefile: "build:\n\tcc a.c\n" }),
  "a script that exists, and a built-in command": project("Run `npm ci`, then `npm run lint`.", {
    "package.json": '{ "scripts": { "lint": "biome check" } }',
  }),
  "a cd that belongs to an earlier line": project(shell("cd app && npm run e2e", "", "npm run lint"), {
    "package.json": scripts("lint"),
    "app/package.json": scripts("e2e"),
  }),
  "a script that never existed": warns("Run `«npm run seed»`.", { "package.json": scripts("a") }, { "a.js": "" }),
  "an example that never existed": rotted(
    "Run a script, e.g. `npm run seed`.",
    { "package.json": scripts("a") },
    { "a.js": "" },
  ),
  "one command among others": project("Check the types (`npm run check`, `tsc`, etc.).", {
    "package.json": scripts("a"),
  }),
  "a template's instructions": project("Read the template.", {
    "package.json": scripts("a"),
    "templates/web/AGENTS.md": "Run `npm run dev`.\n",
  }),
  "a skill for any project, and one for this": {
    commits: [
      {
        "package.json": scripts("test", "sync:fares"),
        ".claude/skills/tdd/SKILL.md": "Run `npm test`.\n",
        ".claude/skills/fares/SKILL.md": "Run `npm run sync:fares`.\n",
      },
    ],
    files: { "package.json": scripts("a"), ".claude/skills/fares/SKILL.md": "Run `«npm run sync:fares»`.\n" },
    level: "fail",
  },
  "a prohibition": rotted(
    "Never run `npm run old`.",
    { "package.json": scripts("old") },
    { "package.json": scripts("a") },
  ),
  "the root's script, which only another package still has": renamed(
    "Run `«pnpm old»`.",
    "package.json",
    scripts("old"),
    {
      "packages/b/package.json": scripts("old"),
    },
  ),
  "the script of the package that the section is about": rotted(
    "## Frontend\n\nRun `npm run dev`.",
    { "package.json": scripts("dev"), "frontend/package.json": scripts("dev") },
    { "package.json": scripts("lint") },
  ),
  "a script that only another package had": renamed("Run `«npm run old»`.", "web/package.json", scripts("old")),
  "a workspace": renamed(
    "Run `«pnpm --filter @shop/old» dev`.",
    "web/package.json",
    json({ name: "@shop/old", scripts: { dev: "x" } }),
  ),
  "a script of any workspace": renamed(
    "Run `«pnpm -r old»` or `npx ‹turbo run old›`.",
    "web/package.json",
    scripts("old"),
  ),
  "a script whose name is also an installed program": rotted(
    "Run `pnpm knip`.",
    { "package.json": scripts("knip") },
    { "package.json": uses("knip") },
  ),
  "a tool": fails("Run `«npx jest» -t x`.", { "package.json": uses("jest") }, { "package.json": uses("vitest") }),
  "a tool whose settings are left": rotted(
    "Run `npx prettier .`.",
    { "package.json": uses("prettier"), ".prettierrc": "{}" },
    { "package.json": uses() },
  ),
  "a tool that works as well when downloaded": rotted(
    "Run `npx tsx a.ts`.",
    { "package.json": uses("tsx") },
    { "package.json": uses() },
  ),
  "a tool that was always downloaded": rotted("Run `npx prettier .`.", { "package.json": uses() }, { "a.js": "" }),
  "a package manager": fails(
    "Run `«yarn install»`.",
    { "package.json": "{}", "yarn.lock": "" },
    { "yarn.lock": null, "pnpm-lock.yaml": "" },
  ),
  "a lock file that is no longer tracked": rotted(
    "Run `npm ci`.",
    { "package-lock.json": "{}" },
    { "package-lock.json": null },
  ),
  "a target of an included makefile": renamed("Run `«make old»`.", "mk/a.mk", "old:\n\ttrue\n", {
    Makefile: "BIN := app\ninclude $(wildcard mk/*.mk)\n$(BIN):\n\ttrue\n",
  }),
  "a target that a loop now makes": rotted(
    "Run `make test-api`.",
    { Makefile: "test-api:\n\ttrue\n" },
    { Makefile: "define rule\ntest-$(1):\n\ttrue\nendef\n$(foreach m,api web,$(eval $(call rule,$(m))))\n" },
  ),
  "a makefile that CMake now writes": rotted(
    "Run `make test`.",
    { Makefile: "test:\n" },
    { Makefile: null, "CMakeLists.txt": "" },
  ),
  "a recipe of a module": renamed("Run `«just db::old»` and `just lint`.", "db.just", "old:\n  true\n", {
    justfile: "import 'more.just'\nmod db\n",
    "more.just": "lint:\n  true\n",
  }),
  "a task of an included Taskfile": renamed(
    "Run `«task d:old»` and `task docs:b`.",
    "docs/Taskfile.yml",
    "tasks:\n  old: {}\n  build: { aliases: [b] }\n",
    {
      "Taskfile.yml": "includes:\n  docs: { taskfile: ./docs, aliases: [d] }\n",
    },
  ),
  "a mise task": renamed("Run `«mise run old»` and `mise run db:seed`.", "mise.toml", '[tasks.old]\nrun = "x"\n', {
    "mise-tasks/db/seed.sh": "true\n",
  }),
  "a Python program": renamed("Run `«uv run old» --help`.", "pyproject.toml", '[project.scripts]\nold = "a:main"\n'),
  "a Python tool": fails(
    shell("«black» .", "‹poetry run black› ."),
    { "pyproject.toml": '[dependency-groups]\ndev = ["black>=24"]\n' },
    { "pyproject.toml": '[dependency-groups]\ndev = ["ruff"]\n' },
  ),
  "a Python tool that another package brings": rotted(
    "Run `uv run uvicorn app:app`.",
    { "pyproject.toml": '[project]\ndependencies = ["uvicorn"]\n', "uv.lock": 'name = "uvicorn"\n' },
    { "pyproject.toml": '[project]\ndependencies = ["fastapi[standard]"]\n' },
  ),
  "a poe task": renamed("Run `uv run «poe old»`.", "pyproject.toml", '[tool.poe.tasks]\nold = "x"\n'),
  "a Hatch script": renamed(
    "Run `«hatch run docs:old»`.",
    "pyproject.toml",
    '[tool.hatch.envs.docs.scripts]\nold = "x"\n',
  ),
  "a tox environment": renamed("Run `«tox -e py312,old»`.", "tox.ini", "[testenv:old]\ncommands = x\n"),
  "a nox session": renamed("Run `«nox -s old»`.", "noxfile.py", "@nox.session\ndef old(session):\n    pass\n"),
  "a crate": renamed(
    "Run `«cargo test -p old»`, or `cargo update -p serde`.",
    "a/Cargo.toml",
    '[package]\nname = "old"\n',
  ),
  "a Cargo example": fails(
    "Run `«cargo run --example old»` or `cargo run --bin till`.",
    { "Cargo.toml": '[package]\nname = "till"\n', "src/main.rs": "", "examples/old.rs": "" },
    { "examples/old.rs": null },
  ),
  "a Cargo feature": renamed("Run `«cargo build --features old»`.", "Cargo.toml", "[features]\nold = []\n"),
  "a Cargo alias": warns(
    "Run `«cargo old»`.",
    { ".cargo/config.toml": '[alias]\nold = "run"\n' },
    { ".cargo/config.toml": "" },
  ),
  "a Gradle module": renamed("Run `«./gradlew :core:old:test»`.", "settings.gradle.kts", 'include(":core:old")\n'),
  "a Gradle task": warns(
    "Run `«./gradlew clean old»`.",
    { "build.gradle": "task clean\ntasks.register('old')\n" },
    { "build.gradle": "" },
  ),
  "a Maven module": renamed(
    "Run `«mvn -pl old» test`.",
    "pom.xml",
    "<project><modules><module>old</module></modules></project>",
  ),
  "a Maven profile": warns(
    "Run `«./mvnw verify -Pold»`.",
    { "pom.xml": "<project><profiles><profile><id>old</id></profile></profiles></project>" },
    { "pom.xml": "<project/>" },
  ),
  "a rake task": warns(
    "Run `bundle exec «rake db:old»`.",
    { Rakefile: "", "lib/tasks/db.rake": "namespace :db do\n  task old: :environment do\n  end\nend\n" },
    { "lib/tasks/db.rake": null },
  ),
  "a gem's program": fails(
    "Run `«bundle exec rspec»`.",
    { Gemfile: 'gem "rspec-rails"\n' },
    { Gemfile: 'gem "minitest"\n' },
  ),
  "a .NET tool": warns(
    "Run `«dotnet csharpier» .`.",
    { ".config/dotnet-tools.json": json({ tools: { csharpier: { commands: ["dotnet-csharpier"] } } }) },
    { ".config/dotnet-tools.json": null },
  ),
  "a Go tool": renamed(
    "Run `«go tool old»` and `go tool cover`.",
    "go.mod",
    "module a\n\ntool (\n\texample.com/old/v2\n)\n",
  ),
  "a Composer script": renamed("Run `composer install` and `«composer old»`.", "composer.json", scripts("old")),
  "a Compose service": renamed(
    "Run `«docker compose logs -f old»`.",
    "compose.yaml",
    "services:\n  old: { image: a }\n",
  ),
  "a script to run if it is configured": project("```sh\nnpm run typecheck  # If configured\n```", {
    "package.json": '{ "scripts": { "lint": "biome check" } }',
  }),
  "commands that a slash parts": project(shell("make build / make lint / «make deploy»"), {
    Makefile: "build:\n\tcc a.c\nlint:\n\tlint a.c\n",
  }),
  "rules that are written for another project": forOtherProject("Run `make deploy`.", {
    Makefile: "build:\n\tcc a.c\n",
  }),
  "the project's own note among rules for another": forOtherProject("", {
    Makefile: "build:\n\tcc a.c\n",
    "tools/sync.py": "x = 1\n",
    "AGENTS.md": "The rules are copied by `tools/sync.py`.\n\nRun `«make deploy»`.\n",
  }),
  "a section on what is not there yet": project("## Tests (not yet implemented)\n\nUse `npm run e2e`.", {
    "package.json": '{ "scripts": { "lint": "biome check" } }',
  }),
} satisfies Cases;
