import { count } from "../../base/numbers.ts";
import { type Child, h, marked, type Tree } from "./elements.ts";
import type { PageData, PageFinding, PageFix, PageHunk, PageLocation } from "./model.ts";

const RELATED_IN_VIEW = 2;

export const STATUS_NAMES = { baselined: "In the baseline", waived: "Waived by a comment" } as const;

function spot({ path, source }: PageLocation, data: PageData, live: boolean, label?: string): Tree {
  const name = (data.paths[path] ?? "") + (source ? `:${source[0]}:${source[1]}` : "");
  const [line, , before = "", stretch = "", after = ""] = source ?? [];
  return h(
    "div.spot",
    {},
    live
      ? h("button.path", { "data-note": path, title: "Show its links and citations" }, name)
      : h("span.path", {}, name),
    label && [" ", h("span.muted", {}, label)],
    before + stretch + after !== "" &&
      h(
        "div.source",
        {},
        h("span.line", {}, String(line)),
        h("code", {}, before, stretch && h("mark", {}, stretch), after),
      ),
  );
}

function relatedSpots({ related = [], more = 0 }: PageFinding, data: PageData, live: boolean): Child {
  const spots = related.map((other) => spot(other, data, live, other.label));
  const folded = spots.slice(RELATED_IN_VIEW);
  const rest = more > 0 && h("p.muted", {}, `… and ${count(more, "more place")}; --json lists each.`);
  return [
    spots.slice(0, RELATED_IN_VIEW),
    folded.length > 0 && h("details", {}, h("summary", {}, count(folded.length + more, "more place")), folded, rest),
  ];
}

function hunkLines({ where, removed, added }: PageHunk): Child {
  return [
    where && h("p.path", {}, where),
    removed.map((line) => h("del", {}, line)),
    added.map((line) => h("ins", {}, line)),
  ];
}

function fixBox({ proven, isOutside, hunks, more }: PageFix): Tree {
  const command = isOutside ? "Make it by hand." : [h("code", {}, "rotbench fix --apply"), " makes it."];
  const how = proven ? command : "Not proven, so check it first.";
  return h(
    "div.fix",
    {},
    h("p", {}, h("b", {}, proven ? "Fix: " : "Suggested fix: "), h("span.muted", {}, how)),
    hunks.map(hunkLines),
    more > 0 && h("p.muted", {}, `… and ${count(more, "more edit")}; --json lists each.`),
  );
}

/** One finding. Its paths are buttons only where it is `live`, that is, drawn by the script. */
export function findingCard(finding: PageFinding, data: PageData, live: boolean): Tree {
  const { level, check, detail, status, reason, advisory } = finding;
  return h(
    `li.finding.${status ?? "open"}`,
    { id: live && `finding-${data.findings.indexOf(finding)}`, "data-level": level },
    h(
      "p.kind",
      {},
      [marked(level, level), " ", h("code", {}, check), " "],
      advisory && h("span.tag", {}, "Advisory: not scored"),
      status && h("span.tag", {}, STATUS_NAMES[status], reason && `: ${reason}`),
    ),
    h("h3", {}, detail),
    spot(finding, data, live),
    relatedSpots(finding, data, live),
    finding.fix && fixBox(finding.fix),
    h("p.help", {}, h("b", {}, "Help: "), data.helps[finding.help]),
  );
}
