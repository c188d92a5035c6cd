import { pathMatcher } from "../../../base/fs/ignore.ts";
import { joinPath } from "../../../base/paths.ts";
import type { Span } from "../../../base/span.ts";
import type { ContextFile } from "../../../hosts/context/agent.ts";
import { from, isWithin } from "../../../hosts/context/paths.ts";
import { fences } from "../../../notes/frontmatter/fences.ts";
import { quoteName } from "../../../notes/masking/quote.ts";
import type { Note } from "../../../notes/note.ts";
import type { Repository } from "../../../repo/repository.ts";
import { agentView, whyNoAgents } from "../../../vault/agent-view.ts";
import { fileInRepository, NO_REPOSITORY } from "../../../vault/project.ts";
import { auditCheck, sample } from "../../define.ts";
import { SPECIMEN } from "../../support/hosts.ts";
import { isForOtherProject } from "../dead-code-reference/other-project.ts";

const MAX_READINGS = 64;
/** Outside the project, a placeholder, or in a syntax that only some hosts have. */
const UNCLEAR = /^(?:~|\.\.)|\$\{|\{\{|[<|\\]|[*+?@!]\(|^[./]*$|.{300}/;

/** `*.{js,ts}` as two patterns. Undefined if there would be too many. */
function withoutBraces(glob: string): string[] | undefined {
  const [pending, plain]: [string[], string[]] = [[glob], []];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const [, head, list, tail] = /^(.*)\{([^{}]*)\}(.*)$/.exec(next) ?? [];
    if (list === undefined) plain.push(next);
    else pending.push(...list.split(",").map((item) => `${head}${item.trim()}${tail}`));
    if (plain.length + pending.length > MAX_READINGS) return undefined;
  }
  return plain;
}

/** Hosts differ in small ways, so every reading counts: a bare name may lie at any depth, and a folder has its files. */
function matcher(glob: string): (path: string) => boolean {
  const tidy = glob.replace(/^\.?\/|\/$/g, "").replace(/\*\*(?=[^/*])/g, "**/*");
  const anywhere = tidy.replace(/\/\*\*$/, "").includes("/") ? tidy : `**/${tidy}`;
  // Routes such as app/[id] have brackets in their names.
  const matches = pathMatcher([anywhere, anywhere.replaceAll("[", "[[]")]);
  const [literal = ""] = tidy.split(/\[.*\]|[*?/]/).sort((a, b) => b.length - a.length);
  return (path) => path.includes(literal) && matches(path);
}

/** Whether a file under `base` matches, or may in a checkout that has what git ignores. */
function mayMatch(written: string, base: string, repository: Repository): boolean {
  const globs = UNCLEAR.test(written) ? undefined : withoutBraces(written);
  if (!globs) return true;
  const { files, listing } = repository.folder();
  const prefix = base === "" ? "" : `${base}/`;
  const unseen = [...listing.unentered, ...listing.symlinks, ...listing.unreadable.keys()];
  return globs.some((glob) => {
    const matches = matcher(glob);
    const isMatch = (file: string): boolean => matches(file) || (base !== "" && matches(file.slice(prefix.length)));
    if (files.some((file) => file.startsWith(prefix) && isMatch(file))) return true;
    const instance = joinPath(base, glob.replace(/\*\*\//g, "").replace(/\*+/g, "x"));
    return repository.isIgnored(instance) || unseen.some((folder) => instance.startsWith(`${folder}/`));
  });
}

/**
 * A rule may be for files that are yet to be made, guard a place that must stay empty, or be one of a set that came
 * whole. It is taken for that unless it matches at another depth, or git shows that it matched while it had the pattern.
 */
function isMeantToMiss(globs: readonly string[], file: string, repository: Repository): boolean {
  if (!repository.git()?.tracked()?.length) return false;
  const plain = globs.flatMap((glob) => withoutBraces(glob) ?? []).map((glob) => glob.replace(/^\.?\//, ""));
  const matchers = plain.map((glob) => matcher(`**/${glob}`));
  const isNear = (path: string): boolean => matchers.some((matches) => matches(path));
  if (repository.folder().files.some(isNear)) return false;
  return !repository.history.remember(`glob matched\n${file}\n${globs.join("\n")}`, () => {
    const removed = [...repository.deletions().keys()].filter(isNear);
    const mainline = removed.length > 0 ? repository.history.mainline() : undefined;
    if (!mainline) return false;
    return mainline.versions(file).some(({ age }) => {
      const then = mainline.at(age);
      return removed.some((path) => then.has(path)) && globs.some((glob) => then.text(file)?.includes(glob));
    });
  });
}

function spanOfGlob(note: Note, glob: string): Span | undefined {
  const header = note.text.slice(0, fences(note).bodyStart);
  const start = header.indexOf(glob, header.search(/^(?:paths|globs|applyTo|fileMatchPattern):/m));
  return start < 0 ? undefined : { start, end: start + glob.length };
}

const rule = (glob: string): string => sample(`paths: ${glob}`, "Handlers return problem documents.");

export default auditCheck({
  id: "dead_glob",
  summary: "A rule applies only to files that match a pattern, and none does.",
  why: "The host sends such a rule only when the agent touches a matching file. Once those files have moved, the rule is never sent.",
  leftAlone: [
    "In a git repository, a pattern that matched nothing when the rule was written or edited, and matches at no other depth.",
  ],
  help: "correct the pattern, or remove the rule",
  example: {
    rotten: {
      ".git/HEAD": "ref: refs/heads/main\n",
      ".claude/rules/handlers.md": rule("api/handlers/*.js"),
      "services/api/handlers/track.js": "export {};\n",
    },
    mended: { ".claude/rules/handlers.md": rule("services/api/handlers/*.js") },
  },
  rank: 612,
  level: "warn",
  notApplicable: (vault) => whyNoAgents(vault) ?? (vault.repository ? undefined : NO_REPOSITORY),
  *checkVault(vault) {
    const [view, { repository }] = [agentView(vault), vault];
    if (!view || !repository) return;
    const { root } = view.session;
    // With --repo, the rules may lie in another project than the one that is listed.
    if (root !== repository.root.replaceAll("\\", "/")) return;
    const rules = new Map<string, ContextFile>();
    for (const file of view.inEachFolder().flatMap(({ files }) => files))
      if (file.scope && file.when !== "start" && file.when !== "never" && !rules.has(file.path))
        rules.set(file.path, file);
    const told = new Set<Note>();
    for (const { path, scope } of rules.values()) {
      const note = view.noteAt(path);
      if (!note || !scope || told.has(note) || SPECIMEN.test(note.path) || !isWithin(root, scope.base)) continue;
      const globs = scope.globs.filter((glob) => !glob.startsWith("!"));
      const [first] = globs;
      if (first === undefined || globs.some((glob) => mayMatch(glob, from(root, scope.base), repository))) continue;
      // A pattern that names a rule keeps this one from loading until it is asked for.
      if (globs.every((glob) => glob.endsWith(".mdc"))) continue;
      if (isMeantToMiss(globs, fileInRepository(note, vault) ?? note.path, repository)) continue;
      if (isForOtherProject(note, vault)) continue;
      told.add(note);
      const at = spanOfGlob(note, first);
      const others = globs.length > 1 ? ", nor any other of its patterns" : "";
      yield {
        note,
        detail: `no file matches ${quoteName(first)}${others}, so the rule is never applied to one`,
        ...(at && { at }),
      };
    }
  },
});
