// What the files in test/checks/ are made of. test/checks.test.ts runs them.

/** Paths and their text. `«…»` marks a finding and `‹…›` a related place; an empty mark at the start is the whole file. */
export type Files = Record<string, string>;

export interface Case {
  files: Files;
  /** The layout to read the folder as, where the files do not tell. */
  layout?: string;
  /** Makes a git repository with these commits, in which null removes a file. `files` are then written and committed. */
  commits?: Record<string, string | null>[];
  /** Whether the findings fail or warn. */
  level?: "fail" | "warn";
  /** What the owner recorded, in turn, before `files` were written. */
  recorded?: { files: Files; actor?: string }[];
  /** The recorded notes that were then erased. */
  forgotten?: string[];
  /** Where findings lie that are in none of `files`, as SARIF names it. The vault as a whole is ".". */
  elsewhere?: string[];
}

/** By title. A string is the text of the vault's only note. A case with no marks must give no finding. */
export type Cases = Record<string, string | Files | Case>;

/** A repository without history, whose CLAUDE.md says `text`. */
export const project = (text: string, files: Files = {}): Files => ({
  ".git/HEAD": "ref: refs/heads/main\n",
  "CLAUDE.md": `# Project\n\n${text}\n`,
  ...files,
});

/** A repository whose CLAUDE.md said `text` beside the files `before`, until a commit made the `change`. */
export const rotted = (text: string, before: Files, change: Record<string, string | null>): Case => ({
  commits: [{ "CLAUDE.md": `# Project\n\n${text}\n`, ...before }, change],
  files: { "CLAUDE.md": `# Project\n\n${text}\n` },
});

/** A repository whose CLAUDE.md names a dozen files that it never had, and then says `text`. */
export const forOtherProject = (text: string, files: Files = {}): Case => ({
  commits: [{ "README.md": "Rules to copy.\n" }],
  files: {
    "CLAUDE.md": `${[..."abcdefghijkl"].map((name) => `Keep \`app/${name}/views.py\` short.`).join("\n\n")}\n\n${text}\n`,
    ...files,
  },
});

/** A note with frontmatter. */
export const note = (fields: string, ...body: string[]): string => `---\n${fields}\n---\n${body.join("\n")}\n`;

/** A note whose list items are claims, beside the note that they may cite. */
export const distilled = (...body: string[]): Files => ({
  "distilled/billing.md": note("name: billing", ...body),
  "policy.md": note("name: policy", "Refunds stop at 500 EUR."),
});

export const config = (yaml: string): Files => ({ ".rotbench/config.yaml": `${yaml}\n` });
