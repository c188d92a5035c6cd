import { RotbenchError } from "../../base/errors.ts";

/** Each format, with the extension that implies it. */
const EXTENSIONS = {
  text: ".txt",
  json: ".json",
  sarif: ".sarif",
  github: undefined,
  gitlab: undefined,
  junit: ".xml",
  markdown: ".md",
  badge: ".svg",
  html: ".html",
} as const;

export type FormatName = keyof typeof EXTENSIONS;
export const FORMAT_NAMES = Object.keys(EXTENSIONS) as FormatName[];

export function readFormatName(name: string): FormatName {
  const format = FORMAT_NAMES.find((known) => known === name.toLowerCase()) ?? formatOfFile(`.${name}`);
  if (format) return format;
  throw new RotbenchError(`there is no format "${name}"; the choices are ${FORMAT_NAMES.join(", ")}`);
}

export function formatOfFile(file: string): FormatName | undefined {
  const extension = /\.[^./]*$/
    .exec(file)?.[0]
    .toLowerCase()
    .replace(/^\.htm$/, ".html")
    .replace(/^\.markdown$/, ".md");
  return extension === undefined ? undefined : FORMAT_NAMES.find((name) => EXTENSIONS[name] === extension);
}
