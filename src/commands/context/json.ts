import { printableJson } from "../../base/escape.ts";
import type { ContextReport, MeasuredFile } from "../../engine/context/report.ts";
import { TOKEN_METHOD } from "../../engine/context/tokens.ts";
import { maskSecrets } from "../../notes/masking/mask-secrets.ts";
import { maskedText } from "./sent-text.ts";

const masked = (text: string | undefined): string | undefined => text && maskSecrets(text);

function entry(file: MeasuredFile, withText: boolean): object {
  const { when, tokens, cut, kind, fault } = file;
  return {
    path: masked(file.path),
    when,
    tokens,
    cut:
      cut.length === 0
        ? null
        : cut.map(({ fromColumn, toColumn, ...rest }) => ({ ...rest, from_column: fromColumn, to_column: toColumn })),
    kind,
    why: masked(file.why),
    file_tokens: file.whole?.tokens ?? null,
    name: masked(file.name),
    imported_by: masked(file.importedBy),
    hidden_by: masked(file.hiddenBy),
    fault: fault && { detail: masked(fault.detail), help: masked(fault.help) },
    text: withText ? maskedText(file) : undefined,
  };
}

/** As schema/context.schema.json describes it. */
export function contextJson({ folder, hosts, others }: ContextReport, withText: boolean): string {
  const report = {
    version: 1,
    folder: masked(folder),
    token_method: TOKEN_METHOD,
    hosts: hosts.map(({ agent, sign, total, files }) => ({
      host: agent.name,
      sign: masked(sign) ?? null,
      ran: agent.ran ?? null,
      total,
      files: files.map((file) => entry(file, withText)),
    })),
    other_hosts: others,
  };
  return `${printableJson(report, 2)}\n`;
}
