import { count, number } from "../../base/numbers.ts";
import type { ContextReport } from "../../engine/context/report.ts";
import { TOKEN_METHOD } from "../../engine/context/tokens.ts";
import { type HostOutline, introduction, outlines, type Part, type Row } from "../context-outline.ts";
import { bar, h, marked, section, type Tree } from "./elements.ts";

const MOST_OF_A_KIND = 100;
/** A longer part starts folded, unless it holds a cut or a fault. */
const MOST_UNFOLDED = 12;

/** `scale` is undefined for a file that is not in the first request, which gets no bar. */
function fileItem({ label, depth, tokens, cutTokens, why, remarks }: Row, scale: number | undefined): Tree {
  const sizes = [
    ["clean", tokens ?? 0],
    ["fail", cutTokens],
  ] as const;
  return h(
    "li",
    { "data-depth": depth > 0 && depth },
    h(
      "div",
      {},
      h("code", {}, label),
      " ",
      h("small", {}, why),
      remarks.map(({ label, text }) => h("p", {}, marked(label === "cut" ? "fail" : "warn", `${label}:`), ` ${text}`)),
    ),
    h(scale ? "span" : "span.muted", {}, tokens === undefined ? "?" : number(tokens)),
    scale !== undefined && bar(sizes, scale),
  );
}

function partDetails({ title, files, tokens, rows }: Part, scale: number): Tree {
  const isOpen = rows.length <= MOST_UNFOLDED || rows.some(({ remarks }) => remarks.length > 0);
  const size = count(files, "file") + (tokens === undefined ? "" : `, ${count(tokens, "token")}`);
  const items = rows.map((row) => fileItem(row, tokens === undefined ? undefined : scale));
  return h("details", { open: isOpen }, h("summary", {}, title, " ", h("small", {}, size)), h("ol", {}, items));
}

function hostCard({ title, about, total, parts, scale }: HostOutline): Tree {
  return h(
    "div.card",
    {},
    h("div.host", {}, h("h3", {}, title), " ", h("p", {}, h("b", {}, count(total, "token")), " at the start")),
    h("p.muted", {}, h("small", {}, about)),
    parts.map((part) => partDetails(part, scale)),
  );
}

export function contextSection(report: ContextReport): Tree {
  const own = report.withHome ? "" : " Your own files are left out; --home includes them.";
  return section(
    "context",
    "Context",
    h("p.muted", {}, introduction(report), own),
    outlines(report, MOST_OF_A_KIND).map(hostCard),
    h("p.muted", {}, h("small", {}, TOKEN_METHOD)),
  );
}
