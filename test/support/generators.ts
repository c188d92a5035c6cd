import fc from "fast-check";
import { note } from "./vault.ts";

const joined = (part, maxLength, between = "") =>
  fc.array(part, { maxLength, size: "max" }).map((parts) => parts.join(between));

const MARKDOWN_TOKENS = [
  ...["\n", "\n", "\n\n", "\n- ", "\n- ", "\n  - ", "\n1. ", "\n> ", "\n    ", " ", "\t", "\\", "- ", "[ ] ", "# "],
  ...["`", "``", "\n```", "\n~~~", "*", "**", "_", "~~", "[", "]", "[[", "]]", "(", ")", "!", "|", "\n|-|-|", "[^1]"],
  ...["<", ">", "<!--", "-->", "<code>", "</code>", "<div>", "&amp;", "&#0;", "\n---", "\n===", ": ", '"', " -> "],
  ...["[[gone]]", "(source: ", "(source: gone.md)", "\n## Changelog\n", "2026-01-05: ", "recorded ", "port", "80"],
  ...["é", "😀", "\0", "\u00a0", "\u2028", "\ufeff", "www.example.com"],
];
const YAML_TOKENS = [
  ...["\n", "\n", "\n  ", "\n- ", " ", "\t", ": ", ":", "? ", ", ", "[", "]", "{", "}", '"', "'", "\\", "#", "|", ">-"],
  ...["&a ", "*a", "<<: ", "!!set ", "!!binary ", "!!omap ", "!!pairs ", "!!timestamp ", "!x ", "%YAML 1.1", "\n..."],
  ...["name: ", "status: ", "updated: ", "metadata:", "type: ", "__proto__", "2026-13-45", "~", "x", "[[a]]", "😀"],
];

export const markdownSoup = joined(fc.constantFrom(...MARKDOWN_TOKENS), 40);
export const yamlSoup = joined(fc.constantFrom(...YAML_TOKENS), 16);

const FRONTMATTER = fc
  .subarray(["name: café", "type: distilled", "status: odd", "updated: 2026-01-01", "about: |\n  one\n  [[two]]"])
  .map((fields) => fields.join("\n"));
const LEAD = fc.constantFrom("", "", "- ", "- ", "* ", "1. ", "  - ", "- [x] ", "> ", "> - ", "  ", "    ", "\t");
const WORDS = fc.constantFrom(
  ...["port: 80 (source: a.md)", "port: 81 (source: gone.md)", "**Host**: café 😀", "hosts:", "(source: a.md)"],
  ...["see [[a]] and [[gone|日本]]", "`[[gone]]`", "\\[[gone]]", "port: 82 `(source: a.md)`", "<!-- [[gone]] -->"],
  ...['2026-03-01: recorded port: "79"', '2026-04-01: update port: "79" -> "80"', "plain *words*"],
);
const STRUCTURE = fc.constantFrom(
  ...["", "", "## Changelog", "Changelog\n---", "# Other", "```\n- port: 9 [[gone]]\n```", "***"],
  "| a | b |\n|---|---|\n| [[gone\\|x]] | `[[gone]]` |",
);
const LINE = fc.oneof({ weight: 3, arbitrary: fc.tuple(LEAD, WORDS).map((parts) => parts.join("")) }, STRUCTURE);

/** A note as a person or an agent might write it, which often has findings. */
export const plausibleNote = fc
  .tuple(joined(LINE, 14, "\n"), FRONTMATTER)
  .map(([body, frontmatter]) => note(body, frontmatter));
