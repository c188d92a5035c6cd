/** The lines of a Markdown table. */
export function table(head, body) {
  const widths = head.map((_, i) => Math.max(...[head, ...body].map((line) => line[i].length)));
  return [head, widths.map((width) => "-".repeat(width)), ...body].map(
    (line) => `| ${line.map((cell, i) => cell.padEnd(widths[i])).join(" | ")} |`,
  );
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
