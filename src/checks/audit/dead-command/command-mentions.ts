import { joinPath } from "../../../base/paths.ts";
import { codeContent, codeSpansIn } from "../../../notes/markdown/outline.ts";
import type { SummaryField } from "../../../notes/note.ts";
import { summaryField } from "../../../notes/note.ts";
import { NOT_HERE_NOW, type Passage, passages, wordsAround } from "../../support/passages.ts";

export type Runner = "npm" | "pnpm" | "yarn" | "bun" | "make" | "just";

/** A script, target or recipe that a note tells its reader to run. */
export interface CommandMention {
  readonly start: number;
  readonly end: number;
  readonly runner: Runner;
  readonly name: string;
  /** The folder that `cd` or a flag chose. */
  readonly folder?: string;
  /** The workspace that a flag chose. */
  readonly workspace?: string;
}

const RUNNER = /\b(?:npm|pnpm|yarn|bun|make|just) /;
const NAME = /^[A-Za-z][\w:.-]*(?<![:.-])$/;
const PLACEHOLDER = /^(?:foo|bar|x+|xyz|script|script-?name|name|command|cmd|target|task|recipe|something|my-.*)$/i;
const BUILT_IN = new Set(
  `access add approve-builds audit autoclean bin cache cat-file cat-index catalog check ci clean-install completion config
  constraints create dedupe deploy dlx doctor env exec explain fetch find-hash generate-lock-entry global help i
  ignored-builds import info init install install-test it la licenses link list ll ln login logout ls node npm outdated owner
  pack patch patch-commit patch-remove plugin pm policies prune publish rb rebuild recursive remove repl rm root search
  self-update server set setup stage store tag team un uninstall unlink unplug up update upgrade upgrade-interactive
  version versions view whoami why workspaces x`.split(/\s+/),
);
const FOLDER_FLAG = /^(?:--prefix|--cwd|--dir|--directory|-C)$/;
const WORKSPACE_FLAG = /^(?:--filter|-F|--workspace|workspace)$/;
const HARMLESS_FLAG = /^(?:-s|--silent|-r|--recursive|--parallel|--stream|--workspaces|-ws|-j\d*|-B|-k)$/;
const DISOWNED =
  /\b(?:no|not|never|instead of|rather than|old|was|add|create|(?:not|n't|never) (?:use|run|have))(?: an?| the)?[\s§,]{0,12}(?:or )?$|\b(?:e\.g|for example)\b/i;

type Command = Omit<CommandMention, "start" | "end"> & { readonly last: number };

function parse(words: readonly string[]): Command[] {
  const runner = words[0] as Runner;
  const isPackage = runner !== "make" && runner !== "just";
  const where: { folder?: string; workspace?: string } = {};
  const plain: number[] = [];
  for (let i = 1; i < words.length && !/^(?:--?$|\d?[<>]|[—–→])/.test(words[i] ?? ""); i++) {
    const [flag = "", joined] = (words[i] ?? "").split("=");
    const named = plain.length > (/^run(?:-script)?$/.test(words[plain[0] ?? 0] ?? "") ? 1 : 0);
    if (named && isPackage && runner !== "npm") break;
    if (FOLDER_FLAG.test(flag)) where.folder = joined ?? words[++i] ?? "";
    else if (isPackage && (WORKSPACE_FLAG.test(flag) || (flag === "-w" && runner === "npm")))
      where.workspace = joined ?? words[++i] ?? "";
    else if (/^(?:--if-present|-f|--file|--justfile)$/.test(flag)) return [];
    else if (!flag.startsWith("-")) {
      if (joined === undefined && !/^\d+$/.test(flag)) plain.push(i);
    } else if (!named && !HARMLESS_FLAG.test(flag)) return [];
  }
  const first = words[plain[0] ?? -1] ?? "";
  const explicit = isPackage && /^run(?:-script)?$/.test(first);
  const last = plain[explicit ? 1 : 0] ?? -1;
  const name = words[last] ?? "";
  if (!NAME.test(name) || PLACEHOLDER.test(name) || /\.[cm]?[jt]sx?$/.test(name)) return [];
  if (!isPackage && /^(?:sure|it|a|an|the|this)$/.test(name)) return [];
  if (isPackage && !explicit) {
    if (runner === "npm" ? !/^(?:test|start)$/.test(name) : BUILT_IN.has(name)) return [];
    if (runner === "bun" && /^(?:test|build|a)$/.test(name)) return [];
  }
  const goals = runner === "make" ? plain.filter((i) => NAME.test(words[i] ?? "")).slice(0, 4) : [last];
  return goals.map((i) => ({ runner, name: words[i] ?? "", last: i, ...where }));
}

/** The commands of one line, which starts at `base`. `shell.folder` follows each `cd`. */
function* commandsIn(line: string, base: number, shell: { folder?: string }): Iterable<CommandMention> {
  const enter = (folder: string): string => (/^[~/$-]/.test(folder) ? "../.." : joinPath(shell.folder ?? "", folder));
  const outside = shell.folder;
  for (const part of line.matchAll(/[^;&|()#]+/g)) {
    const all = [...part[0].matchAll(/\S+/g)];
    const skipped = all.findIndex(([word]) => !/^(?:[$>]$|\w+=|sudo$|time$)/.test(word));
    const matches = all.slice(Math.max(0, skipped));
    const words = matches.map(([word]) => word.replace(/["']/g, ""));
    if (words[0] === "cd") shell.folder = enter(words[1] ?? "~");
    const commands = /^(?:npm|pnpm|yarn|bun|make|just)$/.test(words[0] ?? "") ? parse(words) : [];
    for (const command of commands) {
      const [head, tail] = [matches[0], matches[command.last]];
      if (!head || !tail) continue;
      const { last: _, ...mention } = command;
      const folder = command.folder === undefined ? shell.folder : enter(command.folder);
      const [start, end] = [base + part.index + head.index, base + part.index + tail.index + tail[0].length];
      yield { ...mention, start, end, ...(folder === undefined ? {} : { folder }) };
    }
  }
  if (line.trimStart().startsWith("(")) shell.folder = outside ?? "";
}

function isDisowned(passage: Passage, start: number, end: number): boolean {
  const { before, after } = wordsAround(passage, start - passage.start, end - passage.start);
  return (
    NOT_HERE_NOW.test(`${before}§${after}`) ||
    DISOWNED.test(before) ||
    /\b(?:renamed|replaces|replaced)(?: from)?\s*$/i.test(before) ||
    /^\s{0,3}(?:was|is now|became|has been|→|->)/.test(after)
  );
}

export const commandMentions: SummaryField<readonly CommandMention[]> = summaryField(
  "commandMentions",
  (note) => {
    if (!RUNNER.test(note.text)) return [];
    const found: CommandMention[] = [];
    let shell: { block?: Passage["block"]; folder?: string } = {};
    for (const passage of passages(note)) {
      const { text, start, block } = passage;
      if (shell.block !== block) shell = { block };
      if (passage.shell) found.push(...commandsIn(text, start, shell));
      if (passage.shell || !RUNNER.test(text) || text.startsWith("[ ]")) continue;
      const spans = codeSpansIn(note, passage);
      for (const span of spans) {
        const content = codeContent(note, span);
        const commands = [...commandsIn(text.slice(content.start - start, content.end - start), content.start, shell)];
        if (commands.length > 0 && !isDisowned(passage, span.start, span.end)) found.push(...commands);
      }
      // Outside code, only this form cannot be plain English.
      for (const match of text.matchAll(
        /\b(?:npm|pnpm|yarn|bun) run (?!(?:an?|the|to|and|or|is|in|for|with|scripts?|commands?)\b)[\w:-]{0,60}\w(?![\w:*<{-])/g,
      )) {
        const [from, to] = [start + match.index, start + match.index + match[0].length];
        if (spans.some((span) => span.start < from && from < span.end) || isDisowned(passage, from, to)) continue;
        found.push(...commandsIn(match[0], from, {}));
      }
    }
    return found;
  },
  [],
);
