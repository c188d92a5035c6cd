import { createHash } from "node:crypto";
import { markupText, printableJson } from "../../base/escape.ts";
import { packageVersion } from "../../base/lazy.ts";
import { number } from "../../base/numbers.ts";
import { contextSection } from "../html/context.ts";
import { coverageSection } from "../html/coverage.ts";
import { pageData } from "../html/data.ts";
import { h, section, type Tree } from "../html/elements.ts";
import { findingCard } from "../html/finding.ts";
import type { PageData } from "../html/model.ts";
import { scoreSection } from "../html/score.ts";
import { scoreLine, type VaultResult } from "../result.ts";

/** src/report/page, as the build bundles it. */
declare const PAGE_SCRIPT: string;
declare const PAGE_STYLE: string;

const MAX_WITHOUT_SCRIPT = 100;

function markup(tree: Tree | string): string {
  if (typeof tree === "string") return markupText(tree);
  const attributes = tree.attributes.map(([name, value]) => ` ${name}="${markupText(value)}"`).join("");
  return `<${tree.tag}${attributes}>${tree.children.map(markup).join("")}</${tree.tag}>`;
}

/** Only our own script and style may run, nothing may load, and no string may become markup. */
function policy(): string {
  const hash = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  return [
    "default-src 'none'",
    `script-src ${hash(PAGE_SCRIPT)}`,
    `style-src ${hash(PAGE_STYLE)}`,
    // For the empty icon, without which a browser asks a server for one.
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ].join("; ");
}

function masthead({ verb, dir }: VaultResult): Tree {
  return h("header", {}, h("b", {}, "rotbench"), ` ${verb} `, h("code", { title: dir }, dir));
}

/** Links to the sections, which the script turns into tabs. */
function navigation(hasContext: boolean): Tree {
  const links = ["Findings", "Map", "Links", ...(hasContext ? ["Context"] : []), "Coverage"].map((name) => {
    const tab = name.toLowerCase();
    return h("a", { href: `#${tab}`, "data-tab": tab, hidden: tab === "map" || tab === "links" }, name);
  });
  return h("nav", { "aria-label": "Sections" }, links);
}

/** What stands in the page until its script replaces it. */
function firstFindings(data: PageData): Tree {
  const cards = data.findings.slice(0, MAX_WITHOUT_SCRIPT).map((finding) => findingCard(finding, data, false));
  const shown = `Showing ${cards.length} of ${number(data.findings.length)}. The map, the search and the links need JavaScript.`;
  return section(
    "findings",
    "Findings",
    h("p.muted", {}, cards.length > 0 ? shown : "No findings."),
    h("ol.list", {}, cards),
  );
}

/** One file that needs nothing else. */
export function html(result: VaultResult): string {
  const data = pageData(result);
  const { stamp, score } = result.verdict;
  const context =
    "context" in result.outcome && result.outcome.context?.hosts.length ? result.outcome.context : undefined;
  return [
    "<!doctype html>",
    '<html lang="en">',
    "<head>",
    '<meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${policy()}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    '<link rel="icon" href="data:,">',
    markup(h("title", {}, `${stamp}, ${score}/100: rotbench ${result.verb} ${result.dir}`)),
    `<style>${PAGE_STYLE}</style>`,
    "</head>",
    "<body>",
    markup(masthead(result)),
    markup(
      h(
        "main",
        {},
        scoreSection(result),
        navigation(context !== undefined),
        h("div", { id: "explorer" }, firstFindings(data)),
        context && contextSection(context),
        coverageSection(result, data),
      ),
    ),
    markup(h("footer.muted", {}, `${scoreLine(result.outcome)} · rotbench ${packageVersion()}`)),
    // Without a "<", nothing in the data can end its element or open a comment.
    `<script type="application/json" id="data">${printableJson(data).replaceAll("<", "\\u003c")}</script>`,
    `<script>${PAGE_SCRIPT}</script>`,
    "</body>",
    "</html>",
    "",
  ].join("\n");
}
