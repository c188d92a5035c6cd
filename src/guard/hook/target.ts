import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { unlessRefused } from "../../base/errors.ts";
import { readBytes } from "../../base/fs/read.ts";
import { foldersUpFrom, plannedRealPath, realPath } from "../../base/fs/real-path.ts";
import { LIMITS } from "../../base/limits.ts";

const MAX_LINKS = 40;
const PROSE = /\.(?:md|markdown|mdc|mdx|txt|rst|adoc|org)$|[\\/]\.[a-z]+rules$/i;
/** A skill brings files of any type, and some hosts define commands as data. */
const AMONG_SKILLS = /[\\/]\.?skills?[\\/]|[\\/]\.[a-z]+[\\/](?:commands?|agents?|cli-agents|prompts|rules)[\\/]/;
const IMPORTERS = ["CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md", "AGENTS.md", "GEMINI.md"];

/** A file that a tool is about to open. */
export interface Target {
  /** Where it lies, or will. */
  readonly real: string;
  /** That, and the names by which symlinks lead to it. */
  readonly names: readonly string[];
}

export function fromHome(file: string): string {
  return file.replace(/^~(?=$|[\\/])/, () => os.homedir());
}

/** A write through a symlink that leads nowhere makes the file that it names. */
function chainFrom(file: string): string[] {
  const names: string[] = [];
  for (let next = file; names.length < MAX_LINKS; ) {
    const name = path.join(plannedRealPath(path.dirname(next)), path.basename(next));
    names.unshift(name);
    try {
      next = path.resolve(path.dirname(name), fs.readlinkSync(name));
    } catch {
      break;
    }
  }
  return names;
}

function targetAt(file: string): Target {
  const chain = chainFrom(file);
  // On a disk that ignores case, this gives the name as it is stored.
  const real = plannedRealPath(chain[0] as string);
  return { real, names: [...new Set([real, ...chain, file])] };
}

/** What a path may mean. There are two readings where `..` follows a symlink: by its text, and as the system walks it. */
export function targetsOf(typed: string, cwd: string): Target[] {
  const file = fromHome(typed);
  const byText = targetAt(path.resolve(cwd, file));
  const [, climb, rest = ""] = /^((?:.*\/)?\.\.)\/(.*)$/s.exec(file) ?? [];
  if (climb === undefined) return [byText];
  try {
    const walked = targetAt(path.join(realPath(path.isAbsolute(climb) ? climb : `${cwd}/${climb}`), rest));
    return walked.real === byText.real ? [byText] : [byText, walked];
  } catch {
    return [byText];
  }
}

function textOrNothing(file: string): string {
  const read = unlessRefused(() => readBytes(realPath(file), LIMITS.noteBytes));
  return read?.kind === "bytes" ? read.bytes.toString() : "";
}

/** Whether a folder above a file has a skill, an `include`, or an instruction file that may import it. */
function isBroughtIn(file: string): boolean {
  const name = path.basename(file);
  const isImport = (line: string): boolean => line.includes("@") && line.includes(name);
  return foldersUpFrom(path.dirname(file)).some((folder) => {
    const text = (other: string): string =>
      fs.existsSync(`${folder}/${other}`) ? textOrNothing(`${folder}/${other}`) : "";
    if (fs.existsSync(`${folder}/SKILL.md`) || /^include\b/m.test(text(".rotbench/config.yaml"))) return true;
    return IMPORTERS.some((importer) => text(importer).split("\n").some(isImport));
  });
}

/** Any other file is memory only by an import, and those are checked at a prompt. */
export function couldBeMemory({ names }: Target): boolean {
  return names.some((name) => PROSE.test(name) || AMONG_SKILLS.test(name) || isBroughtIn(name));
}
