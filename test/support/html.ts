import { expect } from "vitest";
import { rotbench, TODAY } from "./run.ts";
import { note } from "./vault.ts";

export const HOSTILE_NAME = "<img src=x onerror=alert(1)>\"'&amp;<!--<script>\u001b[31m\u202e\n.md";
export const SHOWN_NAME = "<img src=x onerror=alert(1)>\"'&amp;<!--<script>\\x1b[31m\\u{202e}\\n.md";
export const HOSTILE_LINE = "[[gone]] </script><script>alert(2)</script><!-- </style> $& \u2028";

/** The folder `<` and its note spell a closing tag between them. */
export const HOSTILE = {
  [HOSTILE_NAME]: note(`${HOSTILE_LINE} [[script><b>]]`),
  "</script><b>.md": note("[[lost]] [[__proto__]]"),
  "__proto__/constructor.md": note("[[away]]"),
  "__proto__.md": note("[[off]]"),
};

export async function htmlOf(verb, dir, ...flags) {
  const { code, stdout, stderr } = await rotbench([verb, dir, "--format", "html", "--today", TODAY, ...flags]);
  expect([0, 1], stderr).toContain(code);
  return stdout;
}

export function dataOf(html) {
  return JSON.parse(/<script type="application\/json" id="data">(.*?)<\/script>/s.exec(html)[1]);
}
