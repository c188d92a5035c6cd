import { type Case, type Cases, type Files, project, rotted } from "../support/cases.ts";

const npm = (dependencies: Record<string, string>, more = {}): string => JSON.stringify({ dependencies, ...more });
const manifest = { "package.json": npm({ express: "^5.1.0" }) };

/** The note said `text` while `file` had `from` in the place of the `#` in `template`. Then a commit put `to` there. */
function moved(text: string, file: string, template: string, from: string, to: string, more: Files = {}): Case {
  return rotted(text, { [file]: template.replace("#", from), ...more }, { [file]: template.replace("#", to) });
}
const fails = (...args: Parameters<typeof moved>): Case => ({ ...moved(...args), level: "fail" });
const warns = (...args: Parameters<typeof moved>): Case => ({ ...moved(...args), level: "warn" });
const react = ["package.json", npm({ react: "#" })] as const;
const python = ["pyproject.toml", '[project]\nname = "till"\nrequires-python = "#"\n'] as const;

export default {
  "an old major version, stated twice": project(
    "The API is built on «Express 4».\n\nRoutes use ‹Express 4›.",
    manifest,
  ),
  "a count in a table": project("| Topic | Rules |\n| --- | --- |\n| express | 3 |", manifest),
  "the declared version": project("The API is built on Express 5.", manifest),
  "a major version that moved": fails("- «React 18»", ...react, "^18.2.0", "^19.0.0"),
  "a minor version that moved": warns("- «React 19.1»", ...react, "^19.1.0", "^19.2.0"),
  "a patch that moved": moved("- React 19.1.0", ...react, "19.1.0", "19.1.4"),
  "a minor version that never held": project("- Express 5.0", manifest),
  "a library's floor": moved("- React 18+", ...react, "^18.2.0", "^19.0.0"),
  "a sentence about that version": warns("«React 18» batches updates.", ...react, "^18.2.0", "^19.0.0"),
  "when a feature came": moved("Updates are batched since React 18.", ...react, "^18.2.0", "^19.0.0"),
  "a runtime's floor that rose": fails("Needs «Python 3.10»+.", ...python, ">=3.10", ">=3.12"),
  "a floor that dates a feature": moved("- Prefer `match` to chains (Python 3.10+)", ...python, ">=3.10", ">=3.12"),
  "a floor with a label": fails("- Language: «Python 3.10»+", ...python, ">=3.10", ">=3.12"),
  "a floor in the stack": fails("## Stack\n\n- Django («Python 3.10»+)", ...python, ">=3.10", ">=3.12"),
  "an upcoming upgrade": project("## Upcoming upgrades\n\n- Express 6", manifest),
  "a planned upgrade, in Japanese": project("## 予定されているアップグレード\n\n- Express 6", manifest),
  "a span of versions whose floor rose": fails("Runs on «Python 3.10»–3.13.", ...python, ">=3.10", ">=3.12"),
  "a ceiling that went": warns("«Python ≥3.10», <3.14.", ...python, ">=3.10,<3.14", ">=3.10"),
  "a pin that moved, above the floor": warns("Use «Node 22».", ".nvmrc", "#\n", "22", "24", {
    "package.json": npm({}, { engines: { node: ">=20" } }),
  }),
  "the project's own version": fails(
    "**«Current version:** v2.3.0»",
    "package.json",
    '{ "name": "till", "version": "#" }',
    "2.3.0",
    "2.4.0",
  ),
  "work toward the next release": moved(
    "Current version: 2.3.0",
    "package.json",
    '{ "name": "till", "version": "#" }',
    "2.3.0",
    "2.4.0-dev",
  ),
  "a format named like a package": moved("Keys are UUID v7.", "package.json", npm({ uuid: "#" }), "^7.0.0", "^11.0.0"),
  "a server named like its client": moved("- Redis 4", "package.json", npm({ redis: "#" }), "^4.0.0", "^5.0.0"),
  "a count in brackets": project("- Express (3 routers)", manifest),
  "part of a longer name": project("- Acme Express 3", manifest),
  "an old version beside today's": project("- Express 5\n\n## Express 4 idioms", manifest),
  "an example that lags behind": fails("- «React 18»", ...react, "^18.2.0", "^19.0.0", {
    "examples/old/package.json": npm({ react: "^18.2.0" }),
  }),
  "another package's version": project("", {
    "web/AGENTS.md": "- «React 18»\n",
    "web/package.json": npm({ react: "^19.0.0" }),
    "admin/AGENTS.md": "- React 18\n",
    "admin/package.json": npm({ react: "^18.0.0" }),
  }),
  "a pnpm catalog": fails("- «Vue 2»", "pnpm-workspace.yaml", "catalog:\n  vue: ^#\n", "2.7.0", "3.5.0", {
    "package.json": npm({ vue: "catalog:" }),
  }),
  "setup.cfg": fails("- «Flask 2»", "setup.cfg", "[options]\ninstall_requires =\n  flask~=#\n", "2.3", "3.0"),
  "a Pipfile": fails("- «Python 3.9»", "Pipfile", '[requires]\npython_version = "#"\n', "3.9", "3.12"),
  "a Go module": fails("- «Echo v4»", "go.mod", "module a\nrequire (\n\tx.org/echo/#\n)\n", "v4 v4.1.0", "v5 v5.0.0"),
  "a Rust toolchain": fails("- «Rust 1.80»", "rust-toolchain.toml", '[toolchain]\nchannel = "#"\n', "1.80", "1.85"),
  "a Rust edition": fails("- Rust «edition 2021»", "Cargo.toml", '[package]\nedition = "#"\n', "2021", "2024"),
  "a Gradle catalog": fails(
    "- «Kotlin 2.1.0»",
    "gradle/libs.versions.toml",
    '[versions]\nkotlin = "#"',
    "2.1.0",
    "2.3.0",
  ),
  "a Gradle toolchain": fails("- «JDK 17»", "build.gradle.kts", "kotlin { jvmToolchain(#) }", "17", "21"),
  "a Maven parent": fails(
    "- Spring «Boot 3.5»",
    "pom.xml",
    "<project><parent><groupId>org.springframework.boot</groupId><version>#</version></parent></project>",
    "3.5.0",
    "4.0.0",
  ),
  "a target framework": fails(
    "- «.NET 8»",
    "src/Till/Till.csproj",
    "<Project><PropertyGroup><TargetFramework>net#</TargetFramework></PropertyGroup></Project>",
    "8.0",
    "10.0",
  ),
  "a Gemfile with CRLF": fails("- «Rails 7.1»", "Gemfile", 'gem "rails", "~> #"\r\n', "7.1.3", "8.0.1"),
  "composer.json": fails("- «PHP 8.2»+", "composer.json", '{ "require": { "php": "^#" } }', "8.2", "8.4"),
  "mise.toml": fails("- «Node 20»", "mise.toml", '[tools]\nnode = "#"\n', "20", "24"),
  "a Dockerfile": warns("- «Node 20»", "Dockerfile", "ARG V=#\nFROM node:$V-slim\n", "20", "24"),
  "a Compose image": warns(
    "- «PostgreSQL 15»",
    "compose.yaml",
    "services:\n  db:\n    image: postgres:#\n",
    "15",
    "17",
  ),
  "the version of a rule set": project("- Rector: the Laravel 11 rule set", {
    "composer.json": '{"require":{"laravel/framework":"^12.0"}}',
  }),
  "the version of a plugin for a package": project(
    "| Part | Version |\n|---|---|\n| React plugin for Vite | ^4.0.0 |",
    {
      "package.json": '{"devDependencies":{"vite":"^6.2.1"}}',
    },
  ),
  "what another version does": {
    commits: [],
    files: {
      "CLAUDE.md": "Bundling it so is an error in Vite 7.\n",
      "package.json": '{"devDependencies":{"vite":"^6.2.1"}}',
    },
  },
  "a bad version beside the manifest's own floor": project("- Minimum: `numba>=0.65`\n- Segfault: `numba 0.64.0`", {
    "requirements.txt": "numba>=0.65\n",
  }),
} satisfies Cases;
