// Paths inside a vault are relative to its root and use "/" on every system.

const MARKDOWN_EXTENSION = /\.(?:md|markdown)$/i;
/** A part that is empty, "." or "..". */
export const UNTIDY: RegExp = /(?:^|\/)\.{0,2}(?:\/|$)/;

export function isMarkdown(path: string): boolean {
  return path.endsWith(".md") || MARKDOWN_EXTENSION.test(path);
}

export function withoutMarkdownExtension(path: string): string {
  return path.endsWith(".md") ? path.slice(0, -3) : path.replace(MARKDOWN_EXTENSION, "");
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function stemOf(path: string): string {
  return withoutMarkdownExtension(nameOf(path));
}

/** The folder that holds `path`; "" for the root. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** The folders that lead to `path`, the nearest first, without the root. */
export function foldersOf(path: string): string[] {
  const folders: string[] = [];
  for (let folder = folderOf(path); folder !== ""; folder = folderOf(folder)) folders.push(folder);
  return folders;
}

/** Follows `path` from `folder`. The result starts with ".." if it leaves the root. */
export function joinPath(folder: string, path: string): string {
  if (folder === "" || !UNTIDY.test(folder)) {
    let [base, rest] = [folder, path];
    for (; base !== "" && rest.startsWith("../"); rest = rest.slice(3)) base = folderOf(base);
    if (!UNTIDY.test(rest)) return base === "" ? rest : `${base}/${rest}`;
  }
  const parts: string[] = [];
  for (const part of `${folder}/${path}`.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

export function isAbsolutePath(path: string): boolean {
  return /^(?:[\\/]|[a-z]:[\\/])/i.test(path);
}

export function isUrl(target: string): boolean {
  return /^[a-z][a-z0-9+.-]{1,30}:\/\//i.test(target);
}

/** Whether its name, or that of a folder above it, starts with a dot. */
export function isHiddenPath(path: string): boolean {
  return /(?:^|\/)\./.test(path);
}
