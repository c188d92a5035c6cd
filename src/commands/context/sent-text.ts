import type { ContextReport, MeasuredFile } from "../../engine/context/report.ts";
import { Mask } from "../../notes/masking/note-mask.ts";
import { Note } from "../../notes/note.ts";
import { alikeHosts } from "../../report/context-outline.ts";
import { shownLine, shownPath } from "../../report/printable.ts";
import type { Style } from "../../report/style.ts";

/** What the model is sent of a file, masked. The whole file tells the mask of a secret that a limit cut in two. */
export function maskedText({ sent, whole }: MeasuredFile): string {
  const note = Note.ofText("", sent);
  const others = whole && whole.text !== sent ? [Note.ofText("", whole.text)] : [];
  return new Mask([note, ...others]).slice(note, { start: 0, end: sent.length });
}

/** The first request's share of each file, in the order of loading. */
export function sentText(report: ContextReport, style: Style): string {
  const hosts = alikeHosts(report);
  const parts = hosts.flatMap(([{ agent, files }]) =>
    files
      .filter(({ sent }) => sent.trim() !== "")
      .map((file) => {
        const label = `${shownPath(file.path)}${file.when === "listed" ? " (listed)" : ""}`;
        const lines = maskedText(file)
          .replace(/^\ufeff/, "")
          .trimEnd()
          .split(/\r?\n/);
        const heading = style.bold(`==> ${hosts.length > 1 ? `${agent.name}: ` : ""}${label} <==`);
        return `${heading}\n${lines.map(shownLine).join("\n")}\n`;
      }),
  );
  return parts.join("\n");
}
