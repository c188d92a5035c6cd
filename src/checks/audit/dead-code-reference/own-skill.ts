import { folderOf, joinPath, nameOf } from "../../../base/paths.ts";
import { anyOf, matcher } from "../../../base/patterns.ts";
import { isAmongSkills } from "../../../hosts/skill-files.ts";
import type { Note } from "../../../notes/note.ts";
import { removedPaths } from "../../../repo/removals.ts";
import type { Repository } from "../../../repo/repository.ts";
import { pathMentions } from "./path-mentions.ts";
import { isCommonName, isDistinctive, isPlaceholder } from "./path-shapes.ts";
import { endsIn } from "./path-target.ts";

const MIN_OWN_FILES = 2;
const MIN_OWN_SHARE = 0.6;
const COMMON = /^\.|^(?:src|lib|app|docs)\/(?:index|main|lib|app|README)\.\w+$/;

/** Whether many projects have this path, so that it says nothing of this one. */
export function isCommonPath(path: string): boolean {
  return COMMON.test(joinPath("", path));
}

const WELL_KNOWN = matcher(
  `^${anyOf`(?:docker-)?compose, package, pnpm, yarn, bun, [tj]sconfig, cargo, go, pyproject, requirements, pom, build, settings,
    components, vercel, biome, deno, openapi, readme, changelog, contributing, license, agents, claude, gemini, skill, ci`}\\b`,
);

/** A framework gives these names, so a project that uses it has most of those that a skill for it lists. */
const OF_FRAMEWORK = matcher(
  String.raw`(?:^|/)${anyOf`middleware, proxy, loading, error, not-found, template, instrumentation, robots, sitemap, manifest,
    globals?, actions, hooks, store, router, routes, urls, views, forms, admin, signals, serializers, tasks, tests, apps, manage,
    [aw]sgi, application, chart, values, variables, outputs, providers, versions`}\.\w+$`,
);

const isUncommonFile = (path: string): boolean =>
  /.\.\w+$/.test(path) && !isCommonName(path) && !isPlaceholder(path) && !WELL_KNOWN.test(nameOf(path));

/** Whether a skill for any project would not hit on this path by chance. */
export function isPeculiar(written: string): boolean {
  const path = joinPath("", written);
  return !isCommonName(path) && !isPlaceholder(path) && (path.split("/").length > 2 || isDistinctive(path));
}

/** Whether the project had just this path, with a name that a skill for any project would not hit on by chance. */
export function wasPeculiar(written: string, repository: Repository): boolean {
  const path = joinPath("", written);
  const isRare = written.endsWith("/") ? /[a-z][-_][a-z]/.test(nameOf(path)) : isDistinctive(path);
  return path.includes("/") && isRare && removedPaths(repository, nameOf(path)).includes(path);
}

/** Whether a skill is evidently about this repository: it names several of its files, besides those that it brings. */
export function isOwnSkill(note: Note, here: string, repository: Repository): boolean {
  const brought = nameOf(note.path) === "SKILL.md" ? here : undefined;
  const named = new Set(pathMentions(note).map(({ path }) => joinPath("", path)));
  const own = [...named].filter(
    (path) =>
      folderOf(path) !== "" &&
      !isCommonPath(path) &&
      repository.folder().locate(path).kind === "file" &&
      !(brought && (path.startsWith(`${brought}/`) || repository.has(joinPath(brought, path)))),
  );
  return own.length >= MIN_OWN_FILES;
}

/**
 * Weaker evidence, which is enough beside a removal: the project has most of the uncommon files that it names, if only
 * by their names. A skill for any project names many, of which one project has a few.
 */
export function namesOwnFiles(note: Note, here: string, repository: Repository): boolean {
  const isBrought = (entry: string): boolean => isAmongSkills(entry) || entry.startsWith(`${here}/`);
  const places = [...new Set(pathMentions(note).map(({ path }) => joinPath("", path)))]
    .filter(isUncommonFile)
    .map((path) => repository.entriesNamed(nameOf(path)).filter((entry) => endsIn(entry, path)))
    .filter((entries) => !entries.some(isBrought));
  const own = places.filter((entries) => entries.some((entry) => !OF_FRAMEWORK.test(entry))).length;
  return own >= Math.max(MIN_OWN_FILES, places.length * MIN_OWN_SHARE) || isOwnSkill(note, here, repository);
}
