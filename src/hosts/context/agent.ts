// What an agent gives its model when it is started in a folder. All paths here are absolute, with forward slashes.
import type { Span } from "../../base/span.ts";

export type When =
  /** Its text is in the first request. */
  | "start"
  /** Only its name or description is, and the model may ask for the rest. */
  | "listed"
  /** The host sends it later, when a matching file is touched or the user calls it. */
  | "on-demand"
  /** It looks like something that this host would load, but the host passes over it. */
  | "never";

export type Kind = "instructions" | "rule" | "import" | "memory" | "skill" | "subagent" | "command";

export interface ContextFile {
  readonly path: string;
  readonly kind: Kind;
  readonly when: When;
  /** Why it loads or does not, as a phrase such as "it lies in the project's root". */
  readonly why: string;
  /** The text of it that is in the first request. */
  readonly sent: string;
  /** The spans of its text that a limit cuts off. */
  readonly cut?: readonly Span[];
  /** The size in force of a budget that it shares with the files before it. */
  readonly budget?: number;
  /** The spans that the host leaves out by design, such as comments. */
  readonly stripped?: readonly Span[];
  readonly importedBy?: string;
  /** The file that the host loads in its place. */
  readonly hiddenBy?: string;
  /** The fault, in name, place or frontmatter, for which a file is never loaded. Unset where its author meant that. */
  readonly fault?: { readonly detail: string; readonly help: string; readonly at?: Span };
  /** The patterns that a rule is scoped to, and the folder that they start from. */
  readonly scope?: { readonly globs: readonly string[]; readonly base: string };
  /** What a skill, subagent or command is called. */
  readonly name?: string;
}

/** The files that an agent can see, as far as we may read them. */
export interface Session {
  /** Where the agent is started. */
  readonly cwd: string;
  /** The top of the work tree, or `cwd` outside a repository. */
  readonly root: string;
  /** Undefined where the user's own files are left out, as in an audit without `--home`. */
  readonly home: string | undefined;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Whether the project may lead us outside itself. */
  readonly anywhere: boolean;
  /** Follows symlinks. */
  kind(path: string): "file" | "folder" | undefined;
  /** The names in a folder, sorted. */
  names(folder: string): readonly string[];
  /** The files below a folder, sorted. */
  filesUnder(folder: string): readonly string[];
  realPath(path: string): string;
  /**
   * A file's text as a host reads it, with its byte order mark and carriage returns. Undefined if it is absent or out of
   * bounds. A project is untrusted, so what it names is read only inside it. `trusted` says that the path came from the
   * user's own files or from the host.
   */
  text(path: string, trusted?: boolean): string | undefined;
}

export interface WrittenImport {
  /** From the `@` to the end of the path. */
  readonly at: Span;
  readonly path: string;
  /** A longer reading of the path, markup and all, that the host tries too. */
  readonly alternative?: string;
  /** It lies in code or a comment, so its author may not have meant it. */
  readonly isInert?: boolean;
}

export interface ImportSyntax {
  /** The imports in a file's text, in order. */
  find(text: string): readonly WrittenImport[];
  /** How many imports deep the host follows. */
  readonly hops: number;
  /** It sends a file each time that it is imported, so a shorter way to one lets its own imports go deeper. */
  readonly repeats?: boolean;
  /** Whether `~/` is the home folder. */
  readonly fromHome?: boolean;
  /** The host refuses a project's imports of what lies outside it. */
  readonly insideOnly?: boolean;
  /** Paths start from where a symlinked file really lies: in every file, or only in one that was itself imported. */
  readonly fromRealPath?: boolean | "imported";
  /** How many files one instruction file may pull in, at all depths together. */
  readonly most?: number;
  /** Why the host does not load a file with its importer, if it does not. */
  withholds?(path: string, trusted: boolean): { readonly when: When; readonly reason: string } | undefined;
  /** What the host drops from the end of a path at which there is no file. */
  readonly forgives?: RegExp;
  /** Whether it loads a file of this type. The default is any. */
  takes?(path: string): boolean;
  /** It puts an error in the place of an import that finds no file, so a bare `@word` is garbled. */
  readonly marksFailures?: boolean;
  /** What it sends of an imported file. The default is all. */
  prepare?(text: string): Pick<ContextFile, "sent" | "stripped">;
}

export interface Agent {
  /** As given to `--host`. */
  readonly name: string;
  readonly title: string;
  /** The version that the tests ran. Unset if its rules come only from its code or its documentation. */
  readonly ran?: string;
  /** Set where it follows `@path` imports. */
  readonly imports?: ImportSyntax;
  /** What in the project shows that it is in use, as in "it has .codex/". */
  sign(session: Session): string | undefined;
  /** In the order of loading, and then the rest. Each file comes once. */
  load(session: Session): readonly ContextFile[];
}
