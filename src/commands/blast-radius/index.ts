import { RotbenchError } from "../../base/errors.ts";
import { maskedJson } from "../../report/printable.ts";
import { defineCommand } from "../support/command.ts";
import { JSON_FLAG, SIGNER_FLAG, VAULT_FLAG, valueFlag } from "../support/options.ts";
import { print } from "../support/output.ts";

const FORMATS = ["text", "json", "mermaid"];

function readFormat(name: string): string {
  if (FORMATS.includes(name.toLowerCase())) return name.toLowerCase();
  throw new RotbenchError(`there is no format "${name}"; the formats are ${FORMATS.join(", ")}`);
}

export default defineCommand({
  usage: "blast-radius [source] [dir]",
  describe: "List everything that was derived from a source",
  positionals: {
    source: { type: "string", describe: "A recorded source, a host, a URL, a * wildcard or a note" },
    dir: { type: "string", describe: "The vault, as with --vault" },
  },
  options: {
    format: valueFlag("format", `The kind of report: ${FORMATS.join(", ")}`, readFormat),
    json: JSON_FLAG,
    mermaid: { type: "boolean", describe: "Print the report as a Mermaid flowchart" },
    vault: VAULT_FLAG,
    signer: SIGNER_FLAG,
  },
  examples: {
    "blast-radius forum.example": "What came of that site, and what is still live",
    "blast-radius raw/mail.md --format mermaid": "The same for a file, as a graph",
  },
  epilogue: "Exit 0: listed. Exit 2: the source is unknown, or could not do the job.",
  async run(argv, style) {
    const { blastRadius } = await import("./run.ts");
    const { subjectAndVault } = await import("../../history/lineage/open-lineage.ts");
    const { radiusMermaid, radiusText } = await import("./report.ts");
    const [format, rival] = new Set([argv.format, argv.json && "json", argv.mermaid && "mermaid"].filter(Boolean));
    if (rival) throw new RotbenchError(`the report cannot be both ${format} and ${rival}`);
    const { subject, vault } = subjectAndVault("blast-radius", argv.operands, argv.vault);
    if (!subject) throw new RotbenchError("name a source, as in `rotbench blast-radius forum.example`");
    const report = blastRadius(subject, { vault, signer: argv.signer });
    if (format === "json") return print(maskedJson(report));
    await print(format === "mermaid" ? radiusMermaid(report) : radiusText(report, style));
  },
});
