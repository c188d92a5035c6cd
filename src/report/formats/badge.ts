import { markupText } from "../../base/escape.ts";
import { number } from "../../base/numbers.ts";
import { historyLine, type VaultResult } from "../result.ts";

const WORDS = { "MEMORY INTACT": "intact", "NEEDS REVIEW": "needs review", "ROT DETECTED": "rot" } as const;
const COLOURS = { intact: "#1a7f37", warned: "#9a6700", rot: "#cf222e" } as const;
/** Near the mean width of a character in 11px Verdana. `textLength` makes any font fit. */
const CHARACTER = 6.4;
const PADDING = 7;

function half(text: string, x: number, fill: string): { width: number; svg: string } {
  const length = Math.round(text.length * CHARACTER);
  const width = length + 2 * PADDING;
  const label = `<text x="${x + PADDING}" y="14" textLength="${length}" fill="#fff">${text}</text>`;
  return { width, svg: `<rect x="${x}" width="${width}" height="20" fill="${fill}"/>${label}` };
}

/**
 * The score and the verdict, with what qualifies them: waivers, a gate that failed all the same, and missing history.
 * It names the rule set, so that no audit passes for the standard.
 */
export function badge({ verb, gate, verdict, outcome }: VaultResult): string {
  const { score, stamp, warns, waived } = verdict;
  const name = verb === "audit" ? "memory audit" : `RotBench ${outcome.version}`;
  const left = half(name, 0, "#444d56");
  const isRotten = stamp === "ROT DETECTED";
  const failedGate = gate?.ok === false && !isRotten ? ", gate failed" : "";
  const remarks =
    (waived > 0 ? `, ${number(waived)} waived` : "") +
    failedGate +
    ("only" in outcome || "change" in outcome ? ", filtered" : "");
  const gap = historyLine(outcome);
  const colour = COLOURS[isRotten || failedGate ? "rot" : warns > 0 || waived > 0 || gap ? "warned" : "intact"];
  const right = half(`${score}/100 ${WORDS[stamp]}${remarks}${gap ? ", history missing" : ""}`, left.width, colour);
  const width = left.width + right.width;
  const title = markupText(`${name}: ${score}/100, ${stamp}${remarks}${gap ? `. ${gap}` : ""}`);
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="20" role="img" aria-label="${title}">
<title>${title}</title>
<clipPath id="round"><rect width="${width}" height="20" rx="3"/></clipPath>
<g clip-path="url(#round)" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">
${left.svg}
${right.svg}
</g>
</svg>
`;
}
