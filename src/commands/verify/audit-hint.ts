import type { Folder } from "../../base/fs/folder.ts";
import type { VerifyOutcome } from "../../engine/outcome.ts";
import { recognise } from "../../hosts/recognise.ts";
import { Survey } from "../../hosts/survey.ts";

/** Tells someone who ran `verify` on another tool's memory that `audit` would serve them better. */
export function auditHint(folder: Folder, { findings, notes }: VerifyOutcome): string | undefined {
  const layouts = recognise(new Survey(folder)).map(({ layout }) => layout.name);
  if (layouts.includes("rotbench")) return undefined;
  const foreign = layouts.find((name) => name !== "plain");
  if (foreign) return `This looks like ${foreign} memory, which the standard was not made for. Try \`rotbench audit\`.`;
  const bare = findings.filter(({ check }) => check === "frontmatter").length;
  return bare > notes / 2
    ? "The standard requires frontmatter. If your tool does not, try `rotbench audit`."
    : undefined;
}
