import { addTo } from "../../../base/group.ts";
import { load, memoize } from "../../../base/lazy.ts";
import type { Repository } from "../../../repo/repository.ts";
import { dependenciesOf, manifestsNamed, packages, tableAt } from "../../../vault/project.ts";

/** What a manifest asks for. */
export interface Declared {
  readonly file: string;
  readonly range: string;
  /** The least version. Undefined for a range that is not understood, with which nothing disagrees. */
  readonly least: readonly number[] | undefined;
  /** Whether later versions are allowed too, up to `below` if that is set. */
  readonly open: boolean;
  readonly below: readonly number[] | undefined;
}

type Entry = readonly [name: string, range: unknown];

const ALIASES = new Map(
  Object.entries({
    nodejs: "node",
    golang: "go",
    python3: "python",
    nextjs: "next",
    vuejs: "vue",
    reactjs: "react",
    nuxtjs: "nuxt",
    expressjs: "express",
    tailwind: "tailwindcss",
    ts: "typescript",
    "@angular/core": "angular",
    "@nestjs/core": "nestjs",
    "@sveltejs/kit": "sveltekit",
    "@playwright/test": "playwright",
    "@biomejs/biome": "biome",
    "@mui/material": "mui",
    "@tanstack/reactquery": "reactquery",
    tanstackquery: "reactquery",
    reactrouterdom: "reactrouter",
  }),
);

/** One key for the ways in which prose and manifests spell a name. */
export function versionKey(name: string): string {
  const key = name.toLowerCase().replace(/[ ._-]/g, "");
  return ALIASES.get(key) ?? key;
}

function declared(file: string, range: string): Declared {
  const numbers = (text: string | undefined): number[] | undefined => text?.split(".").map(Number);
  const parts =
    range.length < 80 && !/\|| - /.test(range) ? /^(>=?|[\^~=]=?|v)? ?(\d+(?:\.\d+){0,2})/.exec(range) : null;
  const below = parts ? numbers(/< ?(\d+(?:\.\d+){0,2})/.exec(range)?.[1]) : undefined;
  return { file, range, least: numbers(parts?.[2]), open: parts?.[1]?.startsWith(">") ?? false, below };
}

function requirement(line: unknown): Entry[] {
  const parts = typeof line === "string" ? /^([\w.-]{1,80})(?:\[[^\]]{0,80}\])?([^;#]*)/.exec(line.trim()) : null;
  return parts ? [[parts[1] ?? "", parts[2]?.replace(/[()]/g, "")]] : [];
}

function toml(text: string): unknown {
  const { parse } = load<typeof import("smol-toml")>("smol-toml");
  try {
    return parse(text);
  } catch {
    return undefined;
  }
}

function tableEntries(table: Readonly<Record<string, unknown>>): Entry[] {
  return Object.entries(table).map(([name, value]) => [
    name,
    typeof value === "string" ? value : tableAt(value).version,
  ]);
}

function pyproject(text: string): Entry[] {
  const data = toml(text);
  const [project, poetry] = [tableAt(data, "project"), tableAt(data, "tool", "poetry")];
  const lists = [
    project.dependencies,
    ...Object.values(tableAt(project, "optional-dependencies")),
    ...Object.values(tableAt(data, "dependency-groups")),
  ];
  return [
    ["python", project["requires-python"]],
    ...lists.flat().flatMap(requirement),
    ...[poetry, ...Object.values(tableAt(poetry, "group"))].flatMap((group) =>
      tableEntries(tableAt(group, "dependencies")),
    ),
  ];
}

function cargo(text: string): Entry[] {
  const data = toml(text);
  return [data, tableAt(data, "workspace")].flatMap((part): Entry[] => {
    const rust = tableAt(part, "package")["rust-version"];
    const crates = ["dependencies", "dev-dependencies"].flatMap((group) => tableEntries(tableAt(part, group)));
    return [["rust", typeof rust === "string" ? `>=${rust}` : undefined], ...crates];
  });
}

const lines = (text: string): string[] =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => /^\w/.test(line));
const pinOf =
  (name: string) =>
  (text: string): Entry[] =>
    lines(text).map((line) => [name, line]);

const READERS: Readonly<Record<string, (text: string) => Entry[]>> = {
  ".nvmrc": pinOf("node"),
  ".node-version": pinOf("node"),
  ".python-version": pinOf("python"),
  ".tool-versions": (text) => lines(text).map((line) => [line.split(/\s/, 1)[0] ?? "", line.split(/\s+/)[1]]),
  "pyproject.toml": pyproject,
  "requirements.txt": (text) => lines(text).flatMap(requirement),
  "requirements-dev.txt": (text) => lines(text).flatMap(requirement),
  "cargo.toml": cargo,
  "go.mod": (text) => [
    ...[...text.matchAll(/^(?:go |toolchain go)(\S+)/gm)].map(([, version]): Entry => ["go", version]),
    ...[...text.matchAll(/^(?:\t|require )\S{1,200}\/([a-z][\w-]{2,60})(?:\/v\d+)? (v\S+)$/gm)].map(
      ([, name = "", version]): Entry => [name, version],
    ),
  ],
};

/** Each version that the project's manifests declare, by `versionKey`. */
export const declaredVersions: (repository: Repository) => ReadonlyMap<string, readonly Declared[]> = memoize(
  (repository) => {
    const byName = new Map<string, Declared[]>();
    const add = (file: string, entries: readonly Entry[]): void => {
      for (const [name, range] of entries)
        if (typeof range === "string") addTo(byName, versionKey(name), declared(file, range.trim()));
    };
    for (const own of packages(repository)) {
      const [manager = "", version] =
        typeof own.json?.packageManager === "string" ? own.json.packageManager.split(/[@+]/) : [];
      const tools = ["engines", "volta"].flatMap((key) => Object.entries(tableAt(own.json, key)));
      add(own.file, [...dependenciesOf(own), ...tools, [manager, version]]);
    }
    for (const [name, read] of Object.entries(READERS))
      for (const file of manifestsNamed(repository, name)) add(file, read(repository.text(file) ?? ""));
    return byName;
  },
);
