// Claude Code's instruction files and rules, with what they import.
import { pathMatcher } from "../../../base/fs/ignore.ts";
import { folderOf, nameOf } from "../../../base/paths.ts";
import type { ContextFile, Kind, Session } from "../agent.ts";
import { shown, textsIn, wholeFile } from "../files.ts";
import { type ImportSyntax, withImports } from "../imports.ts";
import { below, foldersAbove, foldersDown, isWithin } from "../paths.ts";
import { faulty } from "../skills.ts";
import { scopeOf } from "./listings.ts";
import { CLAUDE_IMPORTS, claudeHeader } from "./markdown.ts";
import { claudeFolder, mayImportOutside, settingsOf } from "./settings.ts";
import { mainWorkTree } from "./work-tree.ts";

export const FILE_BYTES = 4 * 1024 * 1024;
const SHARED = ["CLAUDE.md", ".claude/CLAUDE.md"];
const LOCAL = "CLAUDE.local.md";
const FALLBACKS = ["AGENTS.md", ".claude/AGENTS.md"];
const EXCLUDED = "`claudeMdExcludes` in the settings names it";
const OUTSIDE = "it lies outside the working folder, so the host loads it only if the user agrees";

/** One pass over the folders, in which no file is loaded twice. */
class Loader {
  readonly #session: Session;
  readonly #seen = new Set<string>();
  readonly #isExcluded: (path: string) => boolean;
  readonly #syntax: ImportSyntax;
  /** Set while the user's own files load, which may lead anywhere. */
  #isUsers = false;

  constructor(session: Session) {
    this.#session = session;
    // The patterns are held against absolute paths, so a relative one matches nothing.
    const patterns = settingsOf(session).flatMap(({ values }) => textsIn(values.claudeMdExcludes));
    const matches = pathMatcher(patterns.filter((pattern) => /^(?:\/|\*\*\/)/.test(pattern)));
    this.#isExcluded = (path) => patterns.length > 0 && matches(path.replace(/^[^/]*\//, ""));
    this.#syntax = {
      ...CLAUDE_IMPORTS,
      withholds: (path, trusted) => {
        if (this.#isExcluded(path)) return { when: "never", reason: EXCLUDED };
        const isOwn = trusted && this.#isUsers;
        return isOwn || isWithin(session.cwd, session.realPath(path)) || mayImportOutside(session)
          ? undefined
          : { when: "on-demand", reason: OUTSIDE };
      },
    };
  }

  #file(path: string, kind: Kind, why: string): ContextFile[] {
    const session = this.#session;
    if (session.kind(path) !== "file" || this.#seen.has(session.realPath(path))) return [];
    if (this.#isExcluded(path)) return [{ path, kind, when: "never", why: EXCLUDED, sent: "" }];
    return wholeFile(session, path, kind, why).flatMap((file) => {
      if (Buffer.byteLength(file.sent) <= FILE_BYTES)
        return withImports(session, { ...file, ...CLAUDE_IMPORTS.prepare(file.sent) }, this.#syntax, this.#seen);
      return {
        path,
        kind,
        when: "never",
        why: "it is too large",
        sent: "",
        cut: [{ start: 0, end: file.sent.length }],
      };
    });
  }

  /** Each file goes by its own `paths`, so what a scoped rule imports is still sent at the start. */
  #scoped(file: ContextFile, base: string): ContextFile {
    const globs = file.sent === "" ? [] : scopeOf(claudeHeader(this.#session.text(file.path, true) ?? ""));
    const why = "it is sent once a file in its `paths` is touched";
    return globs.length === 0 ? file : { ...file, when: "on-demand", why, sent: "", scope: { globs, base } };
  }

  #rules(folder: string, base: string): ContextFile[] {
    const session = this.#session;
    return session.filesUnder(folder).flatMap((path) => {
      if (!path.endsWith(".md")) {
        const isMeant = /\.(?:mdc|mdx|md|markdown)$/i.test(path) && !session.kind(path.replace(/\w+$/, "md"));
        const fault = { detail: "its name does not end in .md", help: "rename it to end in .md" };
        return isMeant ? faulty({ path, kind: "rule" }, fault) : [];
      }
      const real = session.realPath(path);
      if (!this.#isUsers && real !== path && !isWithin(session.cwd, real))
        return { path, kind: "rule", when: "on-demand", why: OUTSIDE, sent: "" };
      const files = this.#file(path, "rule", `it is a rule in ${shown(session, folder)} with no \`paths\``);
      return files.map((file) => this.#scoped(file, base));
    });
  }

  user(folder: string): ContextFile[] {
    this.#isUsers = true;
    const files = [
      ...this.#file(below(folder, "CLAUDE.md"), "instructions", "it holds the user's instructions for every project"),
      ...this.#rules(below(folder, "rules"), this.#session.cwd),
    ];
    this.#isUsers = false;
    return files;
  }

  folder(folder: string, why: string, withFallbacks: boolean): ContextFile[] {
    const named = (names: readonly string[], reason: string) =>
      names.flatMap((name) => this.#file(below(folder, name), "instructions", reason));
    return [
      ...named(SHARED, why),
      ...this.#rules(below(folder, ".claude/rules"), folder),
      ...named([LOCAL], why),
      ...named(withFallbacks ? FALLBACKS : [], `${why}, and there is no CLAUDE.md`),
    ];
  }

  local(folder: string): ContextFile[] {
    return this.#file(below(folder, LOCAL), "instructions", "it lies in the main work tree, around this one");
  }

  /** The file for which the host passes over AGENTS.md. An empty one is not enough, and neither is the user's own. */
  claudeFileIn(folder: string): string | undefined {
    const session = this.#session;
    const own = claudeFolder(session);
    return [...SHARED, LOCAL]
      .map((name) => below(folder, name))
      .filter((path) => session.kind(path) === "file" && !this.#isExcluded(path) && folderOf(path) !== own)
      .find((path) => CLAUDE_IMPORTS.prepare(session.text(path, true) ?? "unread").sent !== "");
  }

  /** Call it last, since an AGENTS.md that is imported or linked to is not hidden. */
  hidden(folder: string, by: string, isDirect: boolean): ContextFile[] {
    const session = this.#session;
    const why = `the host reads AGENTS.md only where there is no ${shown(session, by)}`;
    return FALLBACKS.map((name) => below(folder, name))
      .filter((path) => session.kind(path) === "file" && !this.#seen.has(session.realPath(path)))
      .map((path) => ({ path, kind: "instructions", when: "never", why, sent: "", ...(isDirect && { hiddenBy: by }) }));
  }
}

function miscased(session: Session, folder: string): ContextFile[] {
  if (session.kind(below(folder, "CLAUDE.md"))) return [];
  const fault = { detail: "it is not named CLAUDE.md", help: "rename it to CLAUDE.md, in capitals" };
  const paths = session.names(folder).map((name) => below(folder, name));
  return paths
    .filter((path) => nameOf(path).toLowerCase() === "claude.md")
    .map((path) => faulty({ path, kind: "instructions" }, fault));
}

export function instructions(session: Session, subfolders: readonly string[]): ContextFile[] {
  const loader = new Loader(session);
  const own = claudeFolder(session);
  const main = mainWorkTree(session);
  // A linked work tree within the main one has its own copy of what is checked in.
  const isCopied = (folder: string): boolean => isWithin(main, folder) && !isWithin(session.root, folder);
  const folders = [...foldersAbove(session), ...foldersDown(session)];
  const chain = folders.filter((folder) => !isCopied(folder));
  const hider = chain.map((folder) => loader.claudeFileIn(folder)).findLast(Boolean);
  const place = (folder: string): string =>
    folder === session.root ? "the project's root" : folder === session.cwd ? "the working folder" : "a parent folder";
  const later = (folder: string): ContextFile[] => {
    const why = `it is sent once a file in ${shown(session, folder)} is read`;
    const files = loader.folder(folder, why, !hider && !loader.claudeFileIn(folder));
    return files.map((file) =>
      file.when === "start" ? { ...file, when: "on-demand", sent: "", why: file.importedBy ? file.why : why } : file,
    );
  };
  return [
    ...(own === undefined ? [] : loader.user(own)),
    ...folders.flatMap((folder) =>
      isCopied(folder) ? loader.local(folder) : loader.folder(folder, `it lies in ${place(folder)}`, !hider),
    ),
    ...subfolders.flatMap(later),
    ...[...chain, ...subfolders].flatMap((folder) => {
      const beside = loader.claudeFileIn(folder);
      const by = beside ?? hider;
      return by === undefined ? [] : loader.hidden(folder, by, beside !== undefined || chain.includes(folder));
    }),
    ...foldersDown(session).flatMap((folder) => miscased(session, folder)),
  ];
}
