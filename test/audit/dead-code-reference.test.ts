import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { writeFiles } from "../../src/base/fs/scratch.ts";
import { commitAll, findingsOf, findingsOn, git, partialClone, shell } from "../support/project.ts";
import { audit } from "../support/run.ts";
import { makeVault } from "../support/vault.ts";

const CHECK = "dead_code_reference";
const FILES = {
  "package.json": '{ "dependencies": { "zod": "4" } }',
  ".gitignore": "*.gen.ts\n/docs/site/\n!kept.gen.ts\n[z-a]\n",
  ".gitmodules": '[submodule "engine"]\n\tpath = src/engine\n',
  "src/auth/session.ts": "",
  "src/app/(shop)/[id]/page.tsx": "",
  "docs/Team Notes.md": "",
  "scripts/deploy.sh": "",
  "api/pyproject.toml": "",
  "api/.gitignore": "secrets.py\n",
  "api/app/main.py": "",
};

test.each([
  ["Sessions live in `src/session.ts`.", "src/session.ts"],
  ["Sessions live in src/login.ts.", "src/login.ts"],
  ["See **src/login.ts** (line 4).", "src/login.ts"],
  ["Look at `src/login.ts:12-20`.", "src/login.ts"],
  ["Look at `src/login.ts#L12`.", "src/login.ts"],
  ["Look at `src\\login.ts`.", "src/login.ts"],
  ["Look at `/src/login.ts`.", "src/login.ts"],
  ["Look at `auth/login.ts`.", "auth/login.ts"],
  ["Follow the pattern in `login_form.py`.", "login_form.py"],
  ["Hooks are in `src/hooks/`.", "src/hooks"],
  ["Look at `src/Auth/session.ts`.", "src/Auth/session.ts"],
  ["Look at `src/kept.gen.ts`.", "src/kept.gen.ts"],
  ["Never edit `src/schema.ts`.", "src/schema.ts"],
  ["Look at `src/app/(shop)/[id]/layout.tsx`.", "src/app/(shop)/[id]/layout.tsx"],
  ["`src/one.ts` was moved to `src/two.ts`.", "src/two.ts"],
  ["| Area | File |\n|-|-|\n| Login | `src/login.ts` |", "src/login.ts"],
  ["## History\n\nNone.\n\n## Layout\n\n- `src/login.ts`", "src/login.ts"],
  ["Run `bash scripts/release.sh --dry`.", "scripts/release.sh"],
  [shell("./scripts/release.sh --dry"), "scripts/release.sh"],
  [shell("cd api", "python app/worker.py"), "app/worker.py"],
  ["```\nsrc/\n├── auth/\n│   ├── session.ts\n│   └── login.ts  # the form\n└── app/\n```", "src/auth/login.ts"],
  ["```\nshop/\n|-- src/\n|   |-- auth/\n|   `-- hooks/\n`-- package.json\n```", "src/hooks"],
])("reports %j", async (text, dead) => {
  expect((await findingsOn(CHECK, FILES, text)).map(({ detail }) => detail.split('"')[1])).toEqual([dead]);
});

test.each([
  "See `src/auth/session.ts`, `auth/session.ts`, `session.ts`, `app/main.py` and `docs/Team Notes.md`.",
  "Import from `src/auth/session` or `./session.js`.",
  "We use Node.js, `Next.js`, `coverage.py`, `zod/mini` and `@scope/kit/index.js`.",
  "Call `/api/users` or `GET /docs/intro`, and read src/docs as one.",
  "Tests are `src/**/*.test.ts`, `src/<name>.ts`, `src/{a,b}.ts`, `docs/[topic].md` and `path/to/thing.ts`.",
  "Keep names short, e.g. `src/cart.ts`.",
  "Look at `src/types.gen.ts`, `docs/site/index.html`, `api/secrets.py`, `dist/index.js` and `src/engine/core.rs`.",
  "Settings are in `~/.config/tool/init.sh`, `$HOME/scripts/run.sh` and `../other/src/run.ts`.",
  "`src/login.ts` was deleted.",
  "Create `src/login.ts` for the form.",
  "The form will live in `src/login.ts`.",
  "There is no `src/login.ts`.",
  "It is `src/login.ts` in the billing repo.",
  "Work on the branch `docs/tidy-up`.",
  "Removed files:\n\n- `src/login.ts`\n- `src/logout.ts`",
  "## Changelog\n\n- Tidied `src/login.ts`",
  "- 2026-01-02: tidied `src/login.ts`",
  "- [ ] `src/login.ts`",
  "~~`src/login.ts`~~ <!-- `src/logout.ts` -->",
  "[`src/login.ts`](https://example.com/src/login.ts)",
  "```ts\nimport x from 'src/login.ts';\n```",
  shell("mkdir src/login", "node scripts/deploy.sh > docs/report.md", "# src/login.ts"),
  shell("cd ~/elsewhere", "node src/login.ts"),
  "Push to `docs/tidy-up` first.",
  "PR 12 (`docs/tidy-up`) is open.",
  "Track progress in `docs/state.json`.",
  "State is persisted to `docs/state.json`.",
  "```\nbilling/\n├── cart.ts\n└── tax.ts\n```",
  "```\nsrc/\n├── auth/\n├── app/\n└── login.ts  # planned\n```",
  "Proposed layout:\n\n```\nsrc/\n├── auth/\n├── app/\n└── login.ts\n```",
])("passes %j", async (text) => {
  expect(await findingsOn(CHECK, FILES, text)).toEqual([]);
});

test("one dead file is one finding, at its span, with the likely path", async () => {
  const found = await findingsOn(CHECK, FILES, "In `src/session.ts:3`.\n\nAnd `src/session.ts`.");
  expect(found).toMatchObject([{ line: 3, column: 5, related: [{ line: 5 }] }]);
  expect(found[0].help).toContain("src/auth/session.ts");
});

test("history gives the commit and the new name", async () => {
  const files = { "lib/cart.ts": "export const cart = 1;\n", "lib/tax.ts": "tax\n" };
  const dir = makeVault({ ...files, "CLAUDE.md": "See `lib/cart.ts`.\n\nSee `lib/tax.ts`.\n" });
  commitAll(dir);
  git(dir, "mv", "lib/cart.ts", "basket.ts");
  git(dir, "rm", "lib/tax.ts");
  git(dir, "config", "i18n.logOutputEncoding", "UTF-16");
  commitAll(dir);
  const commit = git(dir, "rev-parse", "HEAD").slice(0, 9);
  expect((await findingsOf(CHECK, dir)).map(({ detail }) => detail.split(": ")[1])).toEqual([
    `commit ${commit} renamed it, and it is now "basket.ts"`,
    `commit ${commit} removed it`,
  ]);
});

test("a rename is not called a removal, though nothing took the path's place", async () => {
  const files = { "lib/cart.ts": "export const cart = 1;\n", "old/tax.ts": "tax\n" };
  const dir = makeVault({ ...files, "CLAUDE.md": "See `lib/cart.ts`.\n\nSee `old/`.\n" });
  commitAll(dir);
  git(dir, "mv", "lib/cart.ts", "basket.ts");
  git(dir, "mv", "old/tax.ts", "lib/vat.ts");
  commitAll(dir);
  git(dir, "rm", "basket.ts");
  commitAll(dir);
  expect((await findingsOf(CHECK, dir)).map(({ detail }) => detail.split(/commit \w+ /)[1])).toEqual([
    'renamed it to "basket.ts", which it has since left',
    'moved files out of it, such as to "lib/vat.ts"',
  ]);
});

test("a folder is not said to have moved because one of its files is like a new one", async () => {
  const files = { "old/info.ts": "boilerplate\n", "old/tax.ts": "tax\n", "old/cart.ts": "cart\n" };
  const dir = makeVault({ ...files, "lib/main.ts": "main\n", "CLAUDE.md": "See `old/`.\n" });
  commitAll(dir);
  git(dir, "mv", "old/info.ts", "lib/about.ts");
  git(dir, "rm", "-r", "old");
  commitAll(dir);
  expect((await findingsOf(CHECK, dir)).map(({ detail }) => detail.split(/commit \w+ /)[1])).toEqual(["removed it"]);
});

/** A project whose notes cite `count` files, each since renamed in a commit of its own. */
function renamedOneByOne(count) {
  const names = Array.from({ length: count }, (_, i) => `part${i}.ts`);
  const dir = makeVault({
    ...Object.fromEntries(names.map((name) => [`lib/${name}`, `export const name = "${name}";\n`])),
    "CLAUDE.md": names.map((name) => `See \`lib/${name}\`.\n`).join("\n"),
    "other.txt": "Other.\n",
  });
  commitAll(dir);
  for (const name of names) {
    git(dir, "mv", `lib/${name}`, `lib/new-${name}`);
    git(dir, "commit", "-qm", name);
  }
  return { dir, present: names.map((name) => `"lib/new-${name}"`) };
}

const presentNames = async (dir) => (await findingsOf(CHECK, dir)).map(({ detail }) => detail.split("it is now ")[1]);

test("every rename is named, however many commits made them", async () => {
  const { dir, present } = renamedOneByOne(210);
  expect(await presentNames(dir)).toEqual(present);
});

test("a commit whose files a partial clone lacks hides no other rename", async () => {
  const { dir, present } = renamedOneByOne(60);
  writeFiles(dir, { "other.txt": null, "else.txt": "Else.\n" });
  commitAll(dir);
  expect(await presentNames(partialClone(dir))).toEqual(present);
});

test("eight renames in a row are followed", async () => {
  const dir = makeVault({ "lib/step0.ts": "export const step = 0;\n", "CLAUDE.md": "See `lib/step0.ts`.\n" });
  commitAll(dir);
  for (let step = 1; step <= 8; step++) {
    git(dir, "mv", `lib/step${step - 1}.ts`, `lib/step${step}.ts`);
    commitAll(dir);
  }
  expect(await presentNames(dir)).toEqual(['"lib/step8.ts"']);
});

const borrow = (name) => (own, other) => {
  fs.rmSync(path.join(own, name), { recursive: true });
  fs.symlinkSync(path.join(other, name), path.join(own, name));
};
const commonDir = (own, other) => fs.writeFileSync(path.join(own, "commondir"), other);

test.each([
  ["commondir", commonDir],
  ["a symlinked objects", borrow("objects")],
  ["alternates", (own, other) => fs.writeFileSync(path.join(own, "objects/info/alternates"), `${other}/objects\n`)],
  [
    "symlinks within objects",
    (own, other) => {
      for (const name of fs.readdirSync(path.join(other, "objects")).filter((entry) => entry.length === 2))
        fs.symlinkSync(path.join(other, "objects", name), path.join(own, "objects", name));
    },
  ],
  [
    "a .git file that names a folder in the vault",
    (own, other) => {
      commonDir(own, other);
      fs.writeFileSync(path.join(own, "gitdir"), own);
      fs.renameSync(own, `${own}-store`);
      fs.writeFileSync(own, "gitdir: .git-store\n");
    },
  ],
])("%s does not lead to a history outside", async (_name, arrange) => {
  const other = makeVault({ "src/tax.ts": "tax\n", "kept.txt": "kept\n" });
  commitAll(other);
  git(other, "rm", "src/tax.ts");
  commitAll(other);
  const dir = makeVault({ "CLAUDE.md": "See `src/tax.ts`.\n", "src/index.ts": "" });
  git(dir, "init");
  fs.writeFileSync(path.join(dir, ".git/HEAD"), `${git(other, "rev-parse", "HEAD")}\n`);
  arrange(path.join(dir, ".git"), path.join(other, ".git"));
  expect(await findingsOf(CHECK, dir)).toMatchObject([{ detail: '"src/tax.ts" is not in the repository' }]);
});

test("a vault that merely lies in a repository is judged only with proof", async () => {
  const text = "See `src/login.ts`, `lib/cart.ts` and `parser.py`.\n";
  const dir = makeVault({ ".git/HEAD": "", ".obsidian/app.json": "{}", "src/index.ts": "", "Ideas.md": text });
  expect(await findingsOf(CHECK, dir)).toEqual([]);
  expect(await findingsOf(CHECK, dir, { repo: dir })).toMatchObject([
    { detail: '"src/login.ts" is not in the repository' },
  ]);
});

test("without a repository the check says how to name one", async () => {
  const report = await audit(makeVault({ "CLAUDE.md": "See `src/login.ts`.\n" }));
  expect(JSON.stringify(report.coverage)).toContain("no repository; pass --repo DIR");
});

test("a skill is held to a removed file only where it is evidently the project's own", async () => {
  const dir = makeVault({
    ...FILES,
    "scripts/seed.sh": "",
    ".claude/skills/own/SKILL.md": "Read `src/auth/session.ts` and `scripts/deploy.sh`. Then run `scripts/seed.sh`.\n",
    ".claude/skills/any/SKILL.md": "Then run `scripts/seed.sh`.\n",
  });
  commitAll(dir);
  fs.rmSync(path.join(dir, "scripts/seed.sh"));
  commitAll(dir);
  expect((await findingsOf(CHECK, dir)).map(({ note }) => note)).toEqual([".claude/skills/own/SKILL.md"]);
});
