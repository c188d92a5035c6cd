// Follows the files that an instruction file pulls in, by any host's rules.
import { folderOf } from "../../base/paths.ts";
import type { ContextFile, ImportSyntax, Session, When, WrittenImport } from "./agent.ts";
import { shown, unread } from "./files.ts";
import { isWithin, resolve } from "./paths.ts";

export type { ImportSyntax, WrittenImport };

/** Where an import that is written in `importer` leads. Without a home folder, `~/x` is left as it is. */
export function importTarget(session: Session, importer: string, written: string, syntax: ImportSyntax): string {
  const isHomes = syntax.fromHome && written.startsWith("~/");
  if (isHomes && session.home === undefined) return written;
  const base = folderOf(syntax.fromRealPath === true ? session.realPath(importer) : importer);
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
  const hopsTo = new Map<string, number>();
  seen.add(session.realPath(file.path));

  function follow(importer: string, hop: number, trustedSoFar: boolean): void {
    const text = session.text(importer, trustedSoFar) ?? "";
    const trusted = trustedSoFar && !isWithin(session.root, session.realPath(importer));
    const by = shown(session, importer);
    const origin = hop > 1 && syntax.fromRealPath ? session.realPath(importer) : importer;
    for (const written of syntax.find(text).flatMap(({ path, alternative }) => [alternative ?? [], path].flat())) {
      const path = importTarget(session, origin, written, syntax);
      const real = path.startsWith("~") ? path : session.realPath(path);
      if (seen.has(real) && !(syntax.repeats && hop < (hopsTo.get(real) ?? 0))) continue;
      const entry = { path, kind: "import", when: file.when, why: `${by} imports it`, importedBy: importer } as const;
      const skip = (reason: string, when: When = "never") =>
        files.push({ ...entry, when, sent: "", why: `${entry.why}, but ${reason}` });
      // Even whether a file exists out there is not the project's to learn.
      const isOutside = !trusted && !isWithin(session.root, real);
      const isBarred = isOutside && !session.anywhere;
      if (isBarred ? isAlias(session, written) : session.kind(path) !== "file") continue;
      const withheld = syntax.withholds?.(path, trusted);
      if (hop > syntax.hops) skip(`the host follows imports only ${syntax.hops} deep`);
      else if (syntax.most && hopsTo.size >= syntax.most) skip(`the host imports only ${syntax.most} files for each`);
      else if (syntax.takes?.(path) === false) skip("the host imports no file of this type");
      else if (isOutside && syntax.insideOnly) skip("it lies outside the project, and was not read");
      else if (withheld) skip(withheld.reason + (isBarred ? "; it was not read" : ""), withheld.when);
      else {
        seen.add(real);
        hopsTo.set(real, hop);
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
