import { type Cases, type Files, forOtherProject, note, project } from "../support/cases.ts";

const CODE = { "services/api/track.js": "", "app/(shop)/[id]/page.tsx": "" };
const scoped = (paths: string, more: Files = {}): Files =>
  project("Be brief.", { ...CODE, ".claude/rules/api.md": note(`paths: ${paths}`, "Return problems."), ...more });

export default {
  "a folder that moved": scoped("«api/**/*.js»"),
  "a Cursor rule": project("Be brief.", {
    ...CODE,
    ".cursor/rules/a.mdc": note("globs: «lib/*.js»,bin/*.js", "Be exact."),
  }),
  "a rule that always applies": project("Be brief.", {
    ".cursor/rules/a.mdc": note("globs: lib/*.js\nalwaysApply: true", "Be exact."),
  }),
  "one pattern of two matches": scoped('["api/**", "services/**/*.{js,ts}"]'),
  "a bare name, at any depth": scoped('"*.js"'),
  "a folder": scoped("services/api/"),
  "brackets in a route": scoped('"app/(shop)/[id]/*.tsx"'),
  "files that git ignores": scoped("dist/**/*.js", { ".gitignore": "dist\n" }),
  "many wildcards": scoped(`"«${"*a".repeat(40)}b»"`, { [`${"a".repeat(200)}.js`]: "" }),
  "a guard for a folder that was emptied before": {
    commits: [{ "services/old.js": "" }, { "services/old.js": null }],
    files: scoped("services/*.js"),
  },
  "files that were removed after the rule was written": {
    commits: [{ ...scoped("services/*.js"), "services/old.js": "" }, { "services/old.js": null }],
    files: scoped("«services/*.js»"),
  },
  "a rule among those for another project": forOtherProject("", {
    ...CODE,
    ".claude/rules/api.md": note("paths: api/*.js", "Return problems."),
  }),
  "a rule whose pattern is its own name": {
    ".git/HEAD": "ref: refs/heads/main\n",
    ".cursor/rules/qa/config.mdc": "---\ndescription: Checks\nglobs: qa/config.mdc\n---\nCheck the settings.\n",
  },
} satisfies Cases;
