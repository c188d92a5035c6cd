import type { Sheet } from "../sheet.ts";
import { badge } from "./badge.ts";
import { github } from "./github.ts";
import { gitlab } from "./gitlab.ts";
import { html } from "./html.ts";
import { junit } from "./junit.ts";
import { markdown } from "./markdown.ts";
import type { FormatName } from "./names.ts";
import { sarif } from "./sarif.ts";

/** A format that is written once every folder is scored. */
interface Document {
  /** It has room for one folder only. */
  readonly single?: boolean;
  write(sheets: readonly [Sheet, ...Sheet[]], all: boolean): string;
}

export const DOCUMENTS: Readonly<Record<Exclude<FormatName, "text" | "json">, Document>> = {
  sarif: { write: sarif },
  github: { write: github },
  gitlab: { write: gitlab },
  junit: { write: junit },
  markdown: { write: markdown },
  badge: { single: true, write: ([sheet]) => badge(sheet) },
  html: { single: true, write: ([sheet]) => html(sheet) },
};
