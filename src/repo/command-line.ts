// The arguments of a task runner, by the conventions that the runners share.
import type { ParsedCommand } from "./ecosystem.ts";

const END_OF_ARGUMENTS = /^(?:--?$|[—–→…])/;
const FOLDER_FLAG = /^(?:--prefix|--cwd|--dir|--directory|-C)$/;
/** With one of these, a task need not be in the usual file. */
const ELSEWHERE_FLAG = /^(?:--if-present|-f|--file|--justfile)$/;
const HARMLESS_FLAG = /^(?:-s|--silent|-r|--recursive|--parallel|--stream|--workspaces|-ws|-j\d*|-B|-k)$/;
const PLACEHOLDER = /^(?:foo|bar|x+|xyz|script|script-?name|name|command|cmd|target|task|recipe|something|my-.*)$/i;
const SCRIPT_FILE = /\.[cm]?[jt]sx?$/;

export const TASK_NAME: RegExp = /^[A-Za-z][\w:.-]*(?<![:.-])$/;
/** What follows "make" or "just" in a sentence. */
export const ENGLISH_WORD: RegExp = /^(?:sure|it|a|an|the|this)$/;

interface Syntax {
  /** The subcommand that may come before the task's name. */
  readonly subcommand?: RegExp;
  readonly workspaceFlag?: RegExp;
  /** All that follows the task's name is passed to the task. */
  readonly endsAtTask?: boolean;
}

interface Arguments extends Omit<ParsedCommand, "tasks"> {
  /** The first task. */
  readonly name: string;
  /** The indexes of its word, and of the later ones that are no flags, numbers or variables. */
  readonly operands: readonly number[];
  readonly hasSubcommand: boolean;
}

/** Undefined if no real task is named, or if a flag makes it unsure which word is the task. */
export function readArguments(words: readonly string[], syntax: Syntax = {}): Arguments | undefined {
  const where: { folder?: string; workspace?: string } = {};
  const operands: number[] = [];
  let hasSubcommand = false;
  for (let i = 1; i < words.length && !END_OF_ARGUMENTS.test(words[i] ?? ""); i++) {
    const [word = "", value] = (words[i] ?? "").split("=");
    const isNamed = operands.length > 0;
    if (isNamed && syntax.endsAtTask) break;
    if (FOLDER_FLAG.test(word)) where.folder = value ?? words[++i] ?? "";
    else if (syntax.workspaceFlag?.test(word)) where.workspace = value ?? words[++i] ?? "";
    else if (ELSEWHERE_FLAG.test(word)) return undefined;
    else if (word.startsWith("-")) {
      if (!isNamed && !HARMLESS_FLAG.test(word)) return undefined;
    } else if (value === undefined && !/^\d+$/.test(word)) {
      if (!isNamed && !hasSubcommand && syntax.subcommand?.test(word)) hasSubcommand = true;
      else operands.push(i);
    }
  }
  const name = words[operands[0] ?? -1] ?? "";
  const isReal = TASK_NAME.test(name) && !PLACEHOLDER.test(name) && !SCRIPT_FILE.test(name);
  return isReal ? { ...where, name, operands, hasSubcommand } : undefined;
}
