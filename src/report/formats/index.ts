import type { VaultResult } from "../result.ts";
import { badge } from "./badge.ts";
import { github } from "./github.ts";
import { gitlab } from "./gitlab.ts";
import { html } from "./html.ts";
import { junit } from "./junit.ts";
import { markdown } from "./markdown.ts";
import type { FormatName } from "./names.ts";
import { sarif } from "./sarif.ts";

/** A format that is written once every vault is checked. */
interface Formatter {
  /** It takes one vault only. */
  readonly single?: boolean;
  write(results: readonly [VaultResult, ...VaultResult[]], all: boolean): string;
}

export const FORMATTERS: Readonly<Record<Exclude<FormatName, "text" | "json">, Formatter>> = {
  sarif: { write: sarif },
  github: { write: github },
  gitlab: { write: gitlab },
  junit: { write: junit },
  markdown: { write: markdown },
  badge: { single: true, write: ([result]) => badge(result) },
  html: { single: true, write: ([result]) => html(result) },
};
