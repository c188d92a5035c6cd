// A folder of rules, each with frontmatter that says when it loads.
import { byCodePoint } from "../../base/compare.ts";
import { folderOf } from "../../base/paths.ts";
import type { ContextFile, Session } from "./agent.ts";
import { shown, unread } from "./files.ts";
import { type Header, headerOf } from "./header.ts";
import { below, from } from "./paths.ts";
import { passedOver } from "./places.ts";
import { faulty } from "./skills.ts";

export type Trigger =
  | { readonly on: "always" | "request" }
  /** `listing` is what the host says of the rule before that. */
  | { readonly on: "files"; readonly globs: readonly string[]; readonly listing?: string }
  | { readonly on: "description" }
  | { readonly on: "nothing"; readonly why: string };

export interface RuleFormat {
  readonly endings: readonly string[];
  /** Set where it is sure that the host passes over a Markdown file with another ending. */
  readonly strictEnding?: boolean;
  readonly keepsFrontmatter?: boolean;
  /** The host goes through the folder depth first, and enters no symlink to another. */
  readonly walksStrictly?: boolean;
  /** Matches the paths, from the folder of rules, that are no rules. */
  readonly except?: RegExp;
  /** The default is always. */
  trigger?(header: Header, path: string): Trigger;
}

/** Parts a list at its commas, but not at those in braces. */
function splitGlobs(list: string): string[] {
  const globs = list.match(/(?:\{[^{}]*\}|[^,])+/g) ?? [];
  return globs.map((glob) => glob.trim().replace(/^["']|["']$/g, "")).filter((glob) => glob !== "");
}

/** The patterns under a key: a list, or one line with commas. Hosts take them even where the YAML is not valid. */
export function globsAt(header: Header, key: string): string[] {
  const value = header.value(key);
  if (value?.kind === "list") return value.items.flatMap((item) => (item.kind === "text" ? splitGlobs(item.text) : []));
  return splitGlobs(header.text(key).replace(/^\[(.*)\]$/, "$1"));
}

/** A rule with patterns waits for a file that matches one. */
export function onFiles(globs: readonly string[], otherwise: Trigger): Trigger {
  return globs.length > 0 ? { on: "files", globs } : otherwise;
}

function rule(session: Session, path: string, why: string, base: string, format: RuleFormat): ContextFile {
  const entry = { path, kind: "rule", why } as const;
  const text = session.text(path, true);
  if (text === undefined) return unread(session, { ...entry, when: "start" });
  const header = headerOf(text);
  const trigger = format.trigger?.(header, path) ?? { on: "always" };
  switch (trigger.on) {
    case "always": {
      const end = format.keepsFrontmatter ? 0 : header.bodyStart;
      return { ...entry, when: "start", sent: text.slice(end), ...(end > 0 && { stripped: [{ start: 0, end }] }) };
    }
    case "files": {
      const { globs, listing = "" } = trigger;
      const when = listing ? "listed" : "on-demand";
      return { ...entry, when, why: `it applies to ${globs.join(", ")}`, sent: listing, scope: { globs, base } };
    }
    case "description":
      return {
        ...entry,
        when: "listed",
        why: "the model picks it by its description",
        sent: header.text("description"),
      };
    case "request":
      return { ...entry, when: "on-demand", why: "it is sent when the user names it", sent: "" };
    case "nothing":
      return passedOver(entry, trigger.why);
  }
}

const SCOPE_KEYS = ["applyTo", "alwaysApply", "globs", "paths"];

/** The fault has a place only where frontmatter shows that the file was meant for a rule. */
function misnamed(session: Session, path: string, ending: string): ContextFile {
  const header = headerOf(session.text(path, true) ?? "");
  const fault = { detail: `its name does not end in ${ending}`, help: `rename it to end in ${ending}` };
  const hasScope = SCOPE_KEYS.some((key) => header.keys.includes(key));
  return faulty({ path, kind: "rule" }, hasScope ? { ...fault, at: header.at } : fault);
}

function walk(session: Session, folder: string, { walksStrictly }: RuleFormat): readonly string[] {
  const paths = session.filesUnder(folder);
  if (!walksStrictly) return paths;
  const unlinked = (path: string): string => folderOf(below(session.realPath(folder), from(folder, path)));
  return paths
    .filter((path) => session.realPath(folderOf(path)) === unlinked(path))
    .sort((a, b) => byCodePoint(a.replaceAll("/", "\0"), b.replaceAll("/", "\0")));
}

/** The rules in `folder`, whose patterns start from `base`. */
export function rulesIn(session: Session, folder: string, base: string, format: RuleFormat): ContextFile[] {
  const paths = walk(session, folder, format).filter((path) => !format.except?.test(from(folder, path)));
  const isRule = (path: string): boolean => format.endings.some((ending) => path.toLowerCase().endsWith(ending));
  const why = `it is a rule in ${shown(session, folder)}`;
  return paths.flatMap((path) => {
    if (isRule(path)) return rule(session, path, why, base, format);
    return format.strictEnding && /\.mdc?$/.test(path) ? misnamed(session, path, format.endings[0] ?? "") : [];
  });
}
