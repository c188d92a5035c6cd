// Instruction files, their imports, and rules.
import { posix } from "node:path";
import { HOME, ROOT } from "./draft.js";

const PLAIN = ["@%", "See @% for more", "- @%"];
const ODD = [
  "See @%.",
  "See @%, then go on",
  "See @%: it matters",
  "See (@%) too",
  'See "@%" too',
  "See:@%",
  "**@%**",
  "**Read**@%",
  "`code`@%",
  "[link](https://example.com)@%",
  "One<br>@%",
  "> @%",
  ">@%",
  "## About @%",
  "1. Read\t@%",
  "| a | b |\n| - | - |\n| c | @% |",
  "See @%#part",
  "mail@%",
  "See `@%` too",
  "See `cat @% now` too",
  "- See `cat @% now` too",
  "```\n@%\n```",
  "~~~\n@%\n~~~",
  "Code:\n\n    @%",
  "<!-- @% -->",
  "Text <!-- @% --> more",
  "<div>\n@%\n</div>",
];
const EXTENSIONS = [".txt", ".rst", ".json", ".yaml", ".ts", ".html", "", ".mdc", ".mdx", ".rules"];

const topOf = (path) => (path.startsWith(`${HOME}/`) ? HOME : ROOT);

function newTarget(draft, from) {
  const name = draft.name();
  const stem = draft.chance(85)
    ? name
    : draft.pick([`01-${name}`, `_${name}`, `é${name}`, `my ${name}`, `__${name}__`]);
  const here = posix.dirname(from);
  // A file in a folder of rules would load as a rule too.
  const beside = /\/(rules|instructions)\b/.test(here) ? [] : [here, `${here}/docs`, `${here}/docs`];
  return `${draft.pick([...beside, `${topOf(from)}/shared`])}/${stem}${draft.chance(80) ? ".md" : draft.pick(EXTENSIONS)}`;
}

function spell(draft, from, target) {
  const relative = posix.relative(posix.dirname(from), target);
  const spellings = [relative, relative, relative, relative, `./${relative}`, `./${relative}`, `{base}/${target}`];
  if (topOf(from) === HOME) spellings.push(`~/${posix.relative(HOME, target)}`);
  return draft.pick(spellings).replaceAll(" ", "\\ ");
}

/** A line that imports the first of `depth` files, each of which imports the next. */
function chain(draft, from, depth) {
  const target = `${posix.dirname(from)}/${draft.name()}.md`;
  draft.note(target, { blocks: depth > 1 ? [chain(draft, target, depth - 1)] : [] });
  return `@./${posix.basename(target)}`;
}

function importBlock(draft, from, nesting = 0) {
  const target = newTarget(draft, from);
  const blocks = [];
  if (nesting < 2 && draft.chance(20)) blocks.push(importBlock(draft, target, nesting + 1));
  if (draft.chance(6)) blocks.push(`@${posix.relative(posix.dirname(target), from)}`);
  if (draft.chance(94)) draft.note(target, { blocks });
  const written = spell(draft, from, target);
  const block = draft.pick(draft.chance(50) ? PLAIN : ODD).replace("%", written);
  return draft.chance(6) ? `${block}\n\nAgain @${written}` : block;
}

/** A file such as AGENTS.md. `imports` is the most that it has. */
export function instructions(draft, path, imports = 0) {
  if (draft.files.has(path)) return;
  if (draft.chance(4)) return void draft.files.set(path, draft.pick(["", "\n \n"]));
  const blocks = [];
  let before = "";
  if (draft.chance(10)) {
    const also = imports && draft.chance(50) ? `\nsee: also ${chain(draft, path, 1)}` : "";
    before = `---\ntitle: ${draft.mark(path, "frontmatter")}${also}\n---\n`;
  }
  if (draft.chance(4)) before = `\uFEFF${before}`;
  if (draft.chance(15)) blocks.push(`<!-- ${draft.mark(path, "block-comment")} -->`);
  if (draft.chance(10)) blocks.push(`Text <!-- ${draft.mark(path, "inline-comment")} --> more`);
  draft.times(0, imports, () => blocks.push(importBlock(draft, path), "Next"));
  if (imports && draft.chance(15)) blocks.push(chain(draft, path, draft.int(3, 8)));
  draft.note(path, { before, blocks });
}

/** Makes each of `names`, a map of names to their chance in percent, in a folder. */
export function someOf(draft, folder, names, imports = 0) {
  for (const [name, percent] of Object.entries(names)) {
    if (draft.chance(percent)) instructions(draft, `${folder}/${name}`, imports);
  }
}

const SCOPES = [
  'KEY: "src/**/*.ts"',
  'KEY:\n  - "src/**"\n  - "*.md"',
  'KEY: ["lib/**"]',
  "KEY: src/**, lib/**",
  'KEY: "**"',
  'KEY: "**/*"',
  "KEY: **/*.ts",
  "KEY:",
  "KEY: []",
  'KEY: ""',
  'globs: "src/**"',
  "description: House rules",
  'KEY: "src/**"\nother: [unclosed',
];

/** Rules in a folder, scoped by the frontmatter key `key`. */
export function rules(draft, folder, key, extension, most = 3) {
  draft.times(1, most, () => {
    const ending = draft.chance(88) ? extension : draft.pick([".mdc", ".txt", ".md"]);
    const path = `${folder}/${draft.chance(20) ? "team/" : ""}${draft.name()}${ending}`;
    const lead = draft.chance(8) ? draft.pick(["\n", "\uFEFF"]) : "";
    const before = draft.chance(75) ? `${lead}---\n${draft.pick(SCOPES).replace("KEY", key)}\n---\n` : "";
    draft.note(path, { before, blocks: draft.chance(12) ? [importBlock(draft, path)] : [] });
  });
}
