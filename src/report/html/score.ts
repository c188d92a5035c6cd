import { count, number } from "../../base/numbers.ts";
import { MAX_PENALTY, PASS_MARK, scoreBreakdown, WARNING_WEIGHT } from "../../score/score.ts";
import { filterLines, tokensLine } from "../change.ts";
import { checkedLine, historyLine, type VaultResult } from "../result.ts";
import { foldedList } from "./coverage.ts";
import { type Child, h, inlineCode, levelCounts, marked, type Tree } from "./elements.ts";

function dial({ verdict: { score } }: VaultResult): Tree {
  const ring = { cx: 50, cy: 50, r: 45, pathLength: 100 };
  const arc = score > 0 && h("circle.arc", { ...ring, "stroke-dasharray": `${score} 100` });
  return h(
    "div.dial",
    {},
    h("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, h("circle", ring), arc),
    h("p", {}, h("strong", {}, String(score)), " ", h("span.muted", {}, "of 100")),
  );
}

function gateLines({ gate }: VaultResult): Child {
  const mended = gate?.baseline?.mended ?? [];
  return [
    gate && h("p", {}, marked(gate.ok ? "clean" : "fail", `Gate ${gate.ok ? "passed" : "failed"}:`), ` ${gate.why}.`),
    foldedList(`${count(mended.length, "finding")} mended since the baseline`, mended, ({ check, note }) => [
      note,
      check,
    ]),
  ];
}

function breakdownTable({ outcome, verdict, gate }: VaultResult): Tree {
  const { failingNotes, scoredWarnings, base, penalty, score } = scoreBreakdown(outcome);
  const notes = number(outcome.notes);
  const advisory = verdict.warns - scoredWarnings;
  const step = (title: string, how: string, points: string): Tree =>
    h("tr", {}, h("th", { scope: "row" }, title, " ", h("small", {}, how)), h("td", {}, points));
  const less = (points: number): string => (points > 0 ? `−${number(points)}` : "0");
  return h(
    "table.working",
    {},
    h(
      "tbody",
      {},
      step("Start", "", "100"),
      step(`${count(failingNotes, "note")} with a fail`, `100 × ${number(failingNotes)} ÷ ${notes}`, less(100 - base)),
      step(
        count(scoredWarnings, "warning") + (advisory > 0 ? `, besides ${number(advisory)} advisory` : ""),
        `${100 * WARNING_WEIGHT} × ${number(scoredWarnings)} ÷ ${notes}, at most ${MAX_PENALTY}`,
        less(penalty),
      ),
      step(
        "Score",
        base < penalty ? "never below 0" : gate?.waived ? "waived findings still count" : "",
        String(score),
      ),
    ),
  );
}

const TONES = { "MEMORY INTACT": "intact", "NEEDS REVIEW": "review", "ROT DETECTED": "rotten" } as const;

export function scoreSection(result: VaultResult): Tree {
  const { outcome } = result;
  const { stamp, fails, warns } = result.verdict;
  const counts = fails + warns > 0 ? levelCounts({ fail: fails, warn: warns }) : marked("clean", "No findings");
  const gap = historyLine(outcome);
  const tokens = "stores" in outcome && outcome.change && tokensLine(outcome.change);
  const verdict = h(
    "div.verdict",
    {},
    h("h1", {}, stamp),
    "stores" in outcome && h("p", {}, [checkedLine(outcome), ...filterLines(outcome)].join(" ")),
    h("p.counts", {}, counts, " ", h("span", {}, `in ${count(outcome.notes, "note")}`)),
  );
  const rule = "stores" in outcome ? "no open fail or warning" : `no fail, and a score of ${PASS_MARK} or more`;
  return h(
    `section.card.${TONES[stamp]}`,
    { id: "score", "aria-label": "Score" },
    dial(result),
    verdict,
    h(
      "div.remarks",
      {},
      gap !== undefined && h("p.marked.warn", {}, inlineCode(gap)),
      tokens && h("p", {}, tokens),
      gateLines(result),
      h(
        "details",
        {},
        h("summary", {}, "How the score was reached"),
        breakdownTable(result),
        h("p.muted", {}, `To be intact: ${rule}.`),
      ),
    ),
  );
}
