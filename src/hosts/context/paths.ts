// The paths of a session are absolute, with forward slashes.
import path from "node:path";
import { foldersUpFrom } from "../../base/fs/real-path.ts";
import type { Session } from "./agent.ts";

export function below(folder: string, name: string): string {
  return folder.endsWith("/") ? folder + name : `${folder}/${name}`;
}

/** Whether `file` is `folder` or lies below it, going by their names alone. */
export function isWithin(folder: string, file: string): boolean {
  return file === folder || file.startsWith(below(folder, ""));
}

/** `file` from `folder`, which holds it. */
export function from(folder: string, file: string): string {
  return file.slice(below(folder, "").length);
}

/** Where a path that is written in `folder` leads. */
export function resolve(folder: string, written: string): string {
  return path.resolve(folder, written).replaceAll(path.sep, "/");
}

/** The project's root, the working folder, and those between them, from the top down. */
export function foldersDown({ root, cwd }: Session): string[] {
  return foldersUpFrom(cwd)
    .filter((folder) => isWithin(root, folder))
    .reverse();
}

/** The folders above the project's root, from the top down. They are the user's own, and are left out with the home folder. */
export function foldersAbove({ root, home }: Session): string[] {
  return home === undefined ? [] : foldersUpFrom(root).slice(1).reverse();
}

/** A host's folder for the user: where `variable` points, or else `name` in the home folder. */
export function userFolder({ home, env, cwd }: Session, name: string, variable?: string): string | undefined {
  const moved = variable && env[variable];
  return home === undefined ? undefined : moved ? resolve(cwd, moved) : below(home, name);
}
