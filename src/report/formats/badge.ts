import type { VaultResult } from "../result.ts";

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
 * The score and the verdict, which no waiver changes, and the gate where it differs.
 * It names the rule set, so that no audit passes for the standard.
 */
export function badge({ verb, gate, verdict: { ok, score, stamp, warns }, outcome: { version } }: VaultResult): string {
  const name = verb === "audit" ? "memory audit" : `RotBench ${version}`;
  const left = half(name, 0, "#444d56");
  const unlikeGate = gate && gate.ok !== ok ? `, gate ${gate.ok ? "passed" : "failed"}` : "";
  const colour = COLOURS[ok && !unlikeGate ? (warns > 0 ? "warned" : "intact") : "rot"];
  const right = half(`${score}/100 ${ok ? "intact" : "rot"}${unlikeGate}`, left.width, colour);
  const width = left.width + right.width;
  const title = `${name}: ${score}/100, ${stamp}${unlikeGate}`;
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
