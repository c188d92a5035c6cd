// Follows the files that an instruction file pulls in, by any host's rules.
import { folderOf } from "../../base/paths.ts";
import type { Span } from "../../base/span.ts";
import type { ContextFile, Session, When } from "./agent.ts";
import { shown, unread } from "./files.ts";
import { isWithin, resolve } from "./paths.ts";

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
  /** Whether `~/` is the home folder. */
  readonly fromHome?: boolean;
  /** The host refuses a project's imports of what lies outside it. */
  readonly insideOnly?: boolean;
  /** Paths start from where a symlinked file really lies. */
  readonly fromRealPath?: boolean;
  /** Why the host does not load a file with its importer, if it does not. */
  withholds?(path: string, trusted: boolean): { readonly when: When; readonly reason: string } | undefined;
  /** What the host drops from the end of a path at which there is no file. */
  readonly forgives?: RegExp;
  /** Whether it loads a file of this type. The default is any. */
  takes?(path: string): boolean;
  /** What it sends of an imported file. The default is all. */
  prepare?(text: string): Pick<ContextFile, "sent" | "stripped">;
}

/** Where an import that is written in `importer` leads. Without a home folder, `~/x` is left as it is. */
export function importTarget(session: Session, importer: string, written: string, syntax: ImportSyntax): string {
  const isHomes = syntax.fromHome && written.startsWith("~/");
  if (isHomes && session.home === undefined) return written;
  const base = folderOf(syntax.fromRealPath ? session.realPath(importer) : importer);
  const target = isHomes ? resolve(session.home ?? "", `.${written.slice(1)}`) : resolve(base, written);
  if (!syntax.forgives || (isWithin(session.root, target) && session.kind(target) === "file")) return target;
  return target.replace(syntax.forgives, "");
}

/** `@/components/button` is a bundler's alias, unless the disk has such a folder at its top. */
function isAlias(session: Session, written: string): boolean {
  return written.startsWith("/") && session.kind(written.split("/", 2).join("/")) === undefined;
}

/**
 * `file`, and then what it imports, depth first. `seen` holds the real paths that are loaded already: share it
 * between calls where the host sends a file only once. Only a chain of the user's own files may leave the project.
 */
export function withImports(
  session: Session,
  file: ContextFile,
  syntax: ImportSyntax,
  seen: Set<string> = new Set(),
): ContextFile[] {
  const files = [file];
  seen.add(session.realPath(file.path));

  function follow(importer: string, hop: number, trustedSoFar: boolean): void {
    const text = session.text(importer, trustedSoFar) ?? "";
    const trusted = trustedSoFar && !isWithin(session.root, session.realPath(importer));
    const by = shown(session, importer);
    for (const written of syntax.find(text).flatMap(({ path, alternative }) => [alternative ?? [], path].flat())) {
      const path = importTarget(session, importer, written, syntax);
      const real = path.startsWith("~") ? path : session.realPath(path);
      if (seen.has(real)) continue;
      const entry = { path, kind: "import", when: file.when, why: `${by} imports it`, importedBy: importer } as const;
      const skip = (reason: string, when: When = "never") =>
        files.push({ ...entry, when, sent: "", why: `${entry.why}, but ${reason}` });
      // Even whether a file exists out there is not the project's to learn.
      const isOutside = !trusted && !isWithin(session.root, real);
      const isBarred = isOutside && !session.anywhere;
      if (isBarred ? isAlias(session, written) : session.kind(path) !== "file") continue;
      const withheld = syntax.withholds?.(path, trusted);
      if (hop > syntax.hops) skip(`the host follows imports only ${syntax.hops} deep`);
      else if (syntax.takes?.(path) === false) skip("the host imports no file of this type");
      else if (isOutside && syntax.insideOnly) skip("it lies outside the project, and was not read");
      else if (withheld) skip(withheld.reason + (isBarred ? "; it was not read" : ""), withheld.when);
      else {
        seen.add(real);
        const sent = isBarred ? undefined : session.text(path, trusted);
        if (sent === undefined) files.push(unread(session, entry));
        else {
          const loaded = { ...entry, sent, ...syntax.prepare?.(sent) };
          files.push(file.when === "start" ? loaded : { ...loaded, sent: "" });
          follow(path, hop + 1, trusted);
        }
      }
    }
  }

  follow(file.path, 1, true);
  return files;
}
