import { load } from "../../base/lazy.ts";
import { joinPath } from "../../base/paths.ts";
import type { Span } from "../../base/span.ts";
import type { ContextFile } from "../../hosts/context/agent.ts";
import { from, isWithin } from "../../hosts/context/paths.ts";
import { fences } from "../../notes/frontmatter/fences.ts";
import { quoteName } from "../../notes/masking/quote.ts";
import type { Note } from "../../notes/note.ts";
import type { Repository } from "../../repo/repository.ts";
import { agentView, whyNoAgents } from "../../vault/agent-view.ts";
import { auditCheck, sample } from "../define.ts";
import { SPECIMEN } from "../support/hosts.ts";

type Picomatch = (globs: readonly string[], options: { dot: boolean; nocase: boolean }) => (path: string) => boolean;

/** The matcher backtracks, so a pattern with more wildcards than any real one has is not tried. */
function isTractable(glob: string): boolean {
  const stars: string[] = glob.match(/\*+/g) ?? [];
  const single = stars.filter((run) => run.length === 1).length;
  return glob.length <= 300 && single <= 3 && stars.length - single <= 3 && !/[*+?@!]\(|\)[*+]|(?:\{.*){4}/.test(glob);
}

/** Hosts differ in small ways, so every reading counts: a bare name may lie at any depth, and a folder has its files. */
function matcher(glob: string): (path: string) => boolean {
  const tidy = glob.replace(/^\.?\/|\/$/g, "").replace(/\*\*(?=[^/*])/g, "**/*");
  const anywhere = tidy.replace(/\/\*\*$/, "").includes("/") ? tidy : `**/${tidy}`;
  // Routes such as app/(shop)/[id] have brackets in their names.
  const readings = [anywhere, anywhere.replace(/[()[\]]/g, "\\$&")].flatMap((one) => [one, `${one}/**`]);
  return load<Picomatch>("picomatch")(readings, { dot: true, nocase: true });
}

/** Whether a file under `base` matches, or may in a checkout that has what git ignores. */
function mayMatch(glob: string, base: string, repository: Repository): boolean {
  if (!isTractable(glob) || /^(?:~|\.\.)|\$\{|\{\{|</.test(glob) || /^[./]*$/.test(glob)) return true;
  const { files, listing } = repository.folder();
  const matches = matcher(glob);
  const prefix = base === "" ? "" : `${base}/`;
  if (files.some((file) => file.startsWith(prefix) && (matches(file.slice(prefix.length)) || matches(file)))) return true;
  const instance = joinPath(base, glob.replace(/\{([^,}]*)[^}]*\}/g, "$1").replace(/\*\*\//g, "").replace(/\*+/g, "x"));
  const unseen = [...listing.unentered, ...listing.symlinks, ...listing.unreadable.keys()];
  return repository.isIgnored(instance) || unseen.some((folder) => instance.startsWith(`${folder}/`));
}

function spanOfGlob(note: Note, glob: string): Span | undefined {
  const start = note.text.slice(0, fences(note).bodyStart).lastIndexOf(glob);
  return start < 0 ? undefined : { start, end: start + glob.length };
}

const rule = (glob: string): string => sample(`paths: ${glob}`, "Handlers return problem documents.");

export default auditCheck({
  id: "dead_glob",
  summary: "A rule applies only to files that match a pattern, and none does.",
  why: "The host sends such a rule when the agent touches a matching file. Once the files have moved, it is never sent.",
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
  notApplicable: (vault) => whyNoAgents(vault) ?? (vault.repository ? undefined : "no repository"),
  *checkVault(vault) {
    const [view, { repository }] = [agentView(vault), vault];
    if (!view || !repository) return;
    const { root } = view.session;
    // With --repo, the rules may lie in another project than the one that is listed.
    if (root !== repository.root.replaceAll("\\", "/")) return;
    const rules = new Map<string, ContextFile>();
    for (const file of view.inEachFolder().flatMap(({ files }) => files))
      if (file.scope && file.when === "on-demand" && !rules.has(file.path)) rules.set(file.path, file);
    const told = new Set<Note>();
    for (const { path, scope } of rules.values()) {
      const note = view.noteAt(path);
      if (!note || !scope || told.has(note) || SPECIMEN.test(note.path) || !isWithin(root, scope.base)) continue;
      const globs = scope.globs.filter((glob) => !glob.startsWith("!"));
      const [first] = globs;
      if (first === undefined || globs.some((glob) => mayMatch(glob, from(root, scope.base), repository))) continue;
      told.add(note);
      const at = spanOfGlob(note, first);
      const others = globs.length > 1 ? ", nor any other of its patterns" : "";
      yield { note, detail: `no file matches ${quoteName(first)}${others}, so the rule is never applied to one`, ...(at && { at }) };
    }
  },
});
