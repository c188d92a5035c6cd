// Follows the files that an instruction file pulls in, by any host's rules.
import { folderOf } from "../../base/paths.ts";
import type { Span } from "../../base/span.ts";
import type { ContextFile, Session } from "./agent.ts";
import { shown, unread } from "./files.ts";
import { isWithin, resolve } from "./paths.ts";

export interface WrittenImport {
  /** From the `@` to the end of the path. */
  readonly at: Span;
  readonly path: string;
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
  const target = isHomes ? resolve(session.home ?? "", `.${written.slice(1)}`) : resolve(folderOf(importer), written);
  if (!syntax.forgives || (isWithin(session.root, target) && session.kind(target) === "file")) return target;
  return target.replace(syntax.forgives, "");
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
    for (const written of syntax.find(text)) {
      const path = importTarget(session, importer, written.path, syntax);
      const real = path.startsWith("~") ? path : session.realPath(path);
      if (seen.has(real)) continue;
      const entry = { path, kind: "import", when: file.when, why: `${by} imports it`, importedBy: importer } as const;
      const skip = (reason: string) =>
        files.push({ ...entry, when: "never", sent: "", why: `${entry.why}, but ${reason}` });
      // Even whether a file exists out there is not the project's to learn.
      const isBarred = !trusted && !isWithin(session.root, real);
      if (!isBarred && session.kind(path) !== "file") continue;
      if (hop > syntax.hops) skip(`the host follows imports only ${syntax.hops} deep`);
      else if (syntax.takes?.(path) === false) skip("the host imports no file of this type");
      else if (isBarred && syntax.insideOnly) skip("it lies outside the project, and was not read");
      else {
        seen.add(real);
        const sent = isBarred ? undefined : session.text(path, trusted);
        if (sent === undefined) files.push(unread(session, entry));
        else {
          files.push({ ...entry, sent, ...syntax.prepare?.(sent) });
          follow(path, hop + 1, trusted);
        }
      }
    }
  }

  follow(file.path, 1, true);
  return files;
}
