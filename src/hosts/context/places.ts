// Where hosts look for their files and settings.
import type { Table } from "../../base/data.ts";
import { folderOf } from "../../base/paths.ts";
import type { Agent, ContextFile, Session } from "./agent.ts";
import { settingsIn, shown, signAmong, subfoldersWith, wholeFile } from "./files.ts";
import type { ImportSyntax } from "./imports.ts";
import { below, foldersAbove, foldersDown, isWithin } from "./paths.ts";

export function signedBy(...names: readonly string[]): Agent["sign"] {
  return (session) => signAmong(session, names);
}

/** From the working folder upwards. Outside a repository, some hosts go on to the top of the disk. */
export function foldersUp(session: Session): string[] {
  const above = session.kind(below(session.root, ".git")) ? [] : foldersAbove(session);
  return [...above, ...foldersDown(session)].reverse();
}

/** Each of `names` in each of `folders`. A folder is undefined where it is the user's, and left out. */
export function pathsIn(folders: readonly (string | undefined)[], ...names: readonly string[]): string[] {
  return folders.flatMap((folder) => (folder === undefined ? [] : names.map((name) => below(folder, name))));
}

/** Those of these instruction files that exist, each sent whole. */
export function instructionsAt(session: Session, paths: readonly string[]): ContextFile[] {
  return paths.flatMap((path) => {
    const folder = folderOf(path);
    const place = folder === session.root ? "the project's root" : shown(session, folder);
    return wholeFile(session, path, "instructions", `it lies in ${place}`);
  });
}

export function passedOver({ path, kind }: Pick<ContextFile, "path" | "kind">, why: string): ContextFile {
  return { path, kind, when: "never", why, sent: "" };
}

export function hidden(session: Session, file: ContextFile, by: ContextFile): ContextFile {
  return { ...passedOver(file, `the host takes ${shown(session, by.path)} in its place`), hiddenBy: by.path };
}

/** The first group that has a file is loaded, and hides the others. */
export function firstGroup(session: Session, ...groups: readonly (readonly ContextFile[])[]): ContextFile[] {
  const [first = [], ...rest] = groups.filter((group) => group.length > 0);
  return [...first, ...rest.flat().map((file) => hidden(session, file, first[0] as ContextFile))];
}

/** The instruction files below the working folder. With `first`, a folder's first name hides its others. */
export function inSubfolders(session: Session, names: readonly string[], takes: "all" | "first"): ContextFile[] {
  const marker = new RegExp(`/(?:${names.map((name) => name.replace(/\W/g, "\\$&")).join("|")})$`);
  return subfoldersWith(session, marker).flatMap((folder) => {
    const why = `it is sent when the agent works in ${shown(session, folder)}`;
    const files = pathsIn([folder], ...names)
      .filter((path) => session.kind(path) === "file")
      .map((path): ContextFile[] => [{ path, kind: "instructions", when: "on-demand", why, sent: "" }]);
    return takes === "all" ? files.flat() : firstGroup(session, ...files);
  });
}

/** The same imports, for a host that follows none out of `folder`. */
export function confinedTo(session: Session, folder: string, syntax: ImportSyntax): ImportSyntax {
  const bound = session.realPath(folder);
  const outside = { reason: `it lies outside ${shown(session, folder)}`, when: "never" } as const;
  return { ...syntax, withholds: (path) => (isWithin(bound, session.realPath(path)) ? undefined : outside) };
}

/** A settings file in JSON, which may have comments. Empty if it is absent or broken. */
export function settingsAt(session: Session, path: string): Table {
  return settingsIn(session, path, "json5");
}

/** A setting that is a string or a list of them. */
export function stringsIn(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}
