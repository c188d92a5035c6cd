// Skills, subagents and commands: files of which a host lists the name and description.
import { number } from "../../base/numbers.ts";
import { folderOf, nameOf } from "../../base/paths.ts";
import type { ContextFile, Kind, Session } from "./agent.ts";
import { shown, unread } from "./files.ts";
import { type Header, headerOf } from "./header.ts";
import { below, from } from "./paths.ts";

export type Flaw =
  "no frontmatter" | "no description" | "empty description" | "no name" | "colon" | "broken YAML" | "byte order mark";

/** How one host lists one kind of file. */
export interface ListingRules {
  /** The flaws with which it still lists a file. */
  readonly forgives: readonly Flaw[];
  /** How many folders may lie between the host's folder and a skill's own, or a subagent's file. The default is 0. */
  readonly nesting?: number;
  /** A SKILL.md needs no folder of its own. */
  readonly bare?: boolean;
  /** The host does not enter a folder whose name starts with a dot. */
  readonly skipsHidden?: boolean;
  /** The host does not look for more skills within a skill's folder. */
  readonly outermostOnly?: boolean;
  /** The longest description, and what becomes of a longer one: it is cut, or the file is skipped. */
  readonly description?: { readonly max: number; readonly past: "cut" | "skipped" };
  /** The host's own reading of frontmatter, where it is not `headerOf`. */
  header?(text: string): Header;
  /** A fault that only this host minds. */
  rejects?(header: Header): Fault | undefined;
  /** The default is `name` in the frontmatter, or else `fromPath`: a skill's folder, or a file's path without its ending. */
  name?(header: Header, fromPath: string): string;
  /** The default is `description` in the frontmatter. */
  describe?(header: Header, text: string): string;
  /** Why the host keeps a file from the model until the user calls it, if it does. */
  unlisted?(header: Header): string | undefined;
}

type Fault = NonNullable<ContextFile["fault"]>;
type Entry = Pick<ContextFile, "path" | "kind" | "why">;

function faultIn(header: Header, { forgives, description }: ListingRules): Fault | undefined {
  const { state, at } = header;
  const mayBeEmpty = forgives.includes("empty description") && header.keys.includes("description");
  const faults: readonly (readonly [Flaw, boolean, string, string])[] = [
    ["byte order mark", header.hasMark, "it starts with a byte order mark", "save it as UTF-8 without the mark"],
    ["no frontmatter", state === "none", "it has no frontmatter", "add frontmatter with a name and a description"],
    ["no frontmatter", state === "late", "a blank line comes before its frontmatter", "put `---` on the first line"],
    ["no frontmatter", state === "unclosed", "its frontmatter is never closed", "end it with a line of `---`"],
    ["colon", state === "colon", "a value in its frontmatter has an unquoted colon", "put the value in quotes"],
    ["broken YAML", state === "broken", "its frontmatter is not valid YAML", "correct the YAML"],
    [
      "no description",
      !header.text("description") && !mayBeEmpty,
      "it has no description",
      "add `description` to its frontmatter",
    ],
    ["no name", !header.text("name"), "it has no name", "add `name` to its frontmatter"],
  ];
  const found = faults.find(([flaw, isThere]) => isThere && !forgives.includes(flaw));
  if (found) return { detail: found[2], help: found[3], at };
  if (description?.past !== "skipped" || header.text("description").length <= description.max) return undefined;
  const detail = `its description is longer than ${number(description.max)} characters`;
  return { detail, help: "shorten the description", at: header.spanOf("description") ?? at };
}

/** For a host whose parser of YAML refuses a key that is given twice. */
export function repeatedKey({ repeated: at }: Header): Fault | undefined {
  return at && { detail: "its frontmatter has a key twice", help: "remove one of the two", at };
}

/** A file that the host passes over for a fault. */
export function faulty({ path, kind }: Pick<ContextFile, "path" | "kind">, fault: Fault): ContextFile {
  return { path, kind, when: "never", why: fault.detail, sent: "", fault };
}

/** One skill, subagent or command. `fromPath` is the name that its place gives it. */
export function listed(session: Session, entry: Entry, fromPath: string, rules: ListingRules): ContextFile {
  const text = session.text(entry.path, true);
  if (text === undefined) return unread(session, { ...entry, when: "listed", name: nameOf(fromPath) });
  const header = (rules.header ?? headerOf)(text);
  const name = rules.name?.(header, fromPath) ?? (header.text("name") || nameOf(fromPath));
  const fault = faultIn(header, rules) ?? rules.rejects?.(header);
  if (fault) return { ...faulty(entry, fault), name };
  const unlisted = rules.unlisted?.(header);
  if (unlisted) return { ...entry, when: "on-demand", why: unlisted, sent: "", name };
  const whole = rules.describe?.(header, text) ?? header.text("description");
  const description = whole.slice(0, rules.description?.max);
  const file = { ...entry, when: "listed", sent: description ? `${name}: ${description}` : name, name } as const;
  const at = header.spanOf("description");
  if (!at || description.length === whole.length) return file;
  // Counted from the end, since quotes and folded lines make the source longer than the value.
  return { ...file, cut: [{ start: Math.max(at.start, at.end - whole.length + description.length), end: at.end }] };
}

const depthOf = (path: string): number => path.split("/").length - 1;

/** The skills in a folder such as `.claude/skills`, and what was meant for one but is misnamed or misplaced. */
export function skillsIn(session: Session, folder: string, rules: ListingRules): ContextFile[] {
  const why = `it is a skill in ${shown(session, folder)}`;
  // A skill that is a symlink to its neighbour is walked only once.
  const direct = session.names(folder).map((name) => below(folder, `${name}/SKILL.md`));
  const isThere = (path: string): boolean => session.names(folderOf(path)).includes("SKILL.md");
  const files = [...new Set([...session.filesUnder(folder), ...direct.filter(isThere)])];
  const homes = new Set(files.filter((path) => nameOf(path) === "SKILL.md").map(folderOf));
  const isPartOfOne = (home: string): boolean =>
    home.length > folder.length && (homes.has(home) || isPartOfOne(folderOf(home)));
  return files.flatMap((path) => {
    const entry = { path, kind: "skill", why } as const;
    const depth = depthOf(from(folder, path));
    const isNamed = nameOf(path) === "SKILL.md";
    const isInner = depth > 0 && ((homes.has(folder) && rules.bare) || isPartOfOne(folderOf(folderOf(path))));
    if ((rules.outermostOnly && isInner) || (rules.skipsHidden && /(?:^|\/)\./.test(from(folder, path)))) return [];
    if (isNamed && depth >= (rules.bare ? 0 : 1) && depth <= 1 + (rules.nesting ?? 0))
      return listed(session, entry, nameOf(folderOf(path)), rules);
    if (isPartOfOne(folderOf(isNamed ? folderOf(path) : path)) || /(?:^|\/)[._]/.test(from(folder, path))) return [];
    const help = `move it to ${shown(session, folder)}/NAME/SKILL.md`;
    if (depth === 0) {
      const header = path.endsWith(".md") ? headerOf(session.text(path, true) ?? "") : undefined;
      const isSkill = isNamed || (header?.text("name") && header.text("description"));
      return isSkill ? faulty(entry, { detail: "it has no folder of its own", help }) : [];
    }
    if (isNamed) return faulty(entry, { detail: "it lies too deep in the folder of skills", help });
    if (!/^skills?\.md$/i.test(nameOf(path))) return [];
    return faulty(entry, { detail: "it is not named SKILL.md", help: "rename it to SKILL.md, in capitals" });
  });
}

/** The subagents or commands in a folder, one to a file whose name has this ending. */
export function definitionsIn(
  session: Session,
  folder: string,
  kind: Kind,
  rules: ListingRules,
  ending = ".md",
): ContextFile[] {
  const why = `it is a ${kind} in ${shown(session, folder)}`;
  return session.filesUnder(folder).flatMap((path) => {
    const inner = from(folder, path);
    if (!path.endsWith(ending) || depthOf(inner) > (rules.nesting ?? 0)) return [];
    const file = listed(session, { path, kind, why }, inner.slice(0, -ending.length), rules);
    // Markdown with no frontmatter at all, such as a README, was not meant for one.
    const isProse = file.fault && headerOf(session.text(path, true) ?? "").state === "none";
    return isProse ? { path, kind, when: "never", why: file.why, sent: "" } : file;
  });
}

/** Where a host keeps one file for each name: the first hides the others. */
export function firstOfEachName(session: Session, files: readonly ContextFile[]): ContextFile[] {
  const owners = new Map<string, string>();
  return files.map((file) => {
    const { path, kind, name } = file;
    if (name === undefined || file.when === "never") return file;
    const owner = owners.get(name) ?? path;
    owners.set(name, owner);
    if (owner === path) return file;
    return { path, kind, name, when: "never", why: `${shown(session, owner)} has its name`, sent: "", hiddenBy: owner };
  });
}
