// Follows a download, an archive or a cloned repository to the command that runs or installs it.
import { hostOf } from "./destination.ts";
import { argumentsOf, baseName, type Call, join, type Machine, type Value } from "./shell-value.ts";

export const LOCKED_ARCHIVE = "an archive with a password";

const CLONE_OPTION = /^(?:-[bocCj]|--(?:branch|origin|depth|filter|config|jobs|reference))$/;
/** Commands that run the code of the folder that they are given in. */
const BUILDS =
  /^(?:(?:npm|pnpm|yarn|bun) (?:install|i|ci|start|run|build) (?!-g)|yarn $|make |cargo (?:build|run|install --path) |go (?:build|run) |(?:uv )?pip[\d.x]* install (?:-e )?(?:\.|-r )|uv (?:sync|run) |poetry install |docker[ -]compose up )/;
const OPENS_FILE = /^(?:dpkg|installer|hdiutil|apt|apt-get|java|start|wine)$/;
const PROGRAM_FILE = /\.(?:dmg|pkg|app|command|exe|msi)$/;
/** Where a copy is run from then on. */
const RUN_FROM = /\/s?bin(?:\/|$)|(?:^|\/)(?:skills|plugins)(?:\/|$)/;
const MAX_FOLDERS = 12;

/** A clone is kept among the files under its folder's name and a slash. */
function cloneAt(path: string, machine: Machine): Value | undefined {
  return path
    .split("/", MAX_FOLDERS)
    .map((folder) => machine.files.get(`${folder}/`))
    .find(Boolean);
}

/** Reports that the clone which holds `path` is put to use, or else what was last unpacked. */
export function useDownload(machine: Machine, path = ""): void {
  const download = cloneAt(path, machine) ?? machine.unpacked;
  if (download) machine.report("install", { host: download.fetched?.host, target: download.locked && LOCKED_ARCHIVE });
  machine.unpacked = undefined;
}

function clone({ args }: Call, machine: Machine): void {
  const words = argumentsOf(args, CLONE_OPTION).operands.map(({ text }) => text);
  const [verb, source = "", folder] = words;
  const host = hostOf(source);
  if (verb !== "clone" || !host || /[${]/.test(source)) return;
  const into = baseName((folder ?? source).replace(/(?:\.git)?\/?$/, ""));
  const download = { text: "", fetched: { host } };
  if (into === ".") machine.unpacked = { ...download, entered: true };
  else machine.files.set(`${into}/`, download);
  if (RUN_FROM.test(folder ?? "")) machine.report("install", { host });
}

/** A password that stands beside its archive keeps out nobody but a scanner. */
export function unpack({ name, args, input }: Call, machine: Machine): void {
  const download = [input, ...args.map(({ text }) => machine.files.get(baseName(text)))].find((one) => one?.fetched);
  const password = name === "unzip" ? / -[a-z]{0,3}P ?[^\s$]/ : / -p[^\s$-]/;
  const isLocked = name !== "tar" && password.test(` ${join(args, " ").text}`);
  machine.unpacked = isLocked ? { text: "", ...download, locked: true } : download;
}

function enter(folder: string, machine: Machine): void {
  const download = /^(?:\.\.|-)/.test(folder) ? undefined : (cloneAt(folder, machine) ?? machine.unpacked);
  machine.unpacked = download && { ...download, entered: true };
}

export function copyDownload(sources: readonly Value[], target: string, machine: Machine): void {
  if (RUN_FROM.test(target)) useDownload(machine, sources[0]?.text);
}

export function followDownloads(call: Call, machine: Machine): void {
  const { name, args } = call;
  const first = args[0]?.text ?? "";
  if (name === "git") clone(call, machine);
  else if (name === "cd" || name === "pushd") enter(first, machine);
  else if (/^(?:7z[azr]?|unrar|rar)$/.test(name) && /^[xe]$/.test(first)) unpack(call, machine);
  else if (
    machine.unpacked?.entered &&
    BUILDS.test(`${[name, ...args.slice(0, 4).map(({ text }) => text)].join(" ")} `)
  )
    useDownload(machine);
  else if (
    OPENS_FILE.test(name) ||
    (name === "open" && PROGRAM_FILE.test(first)) ||
    (name === "chmod" && /x|^0?7/.test(first))
  ) {
    const download = args.map(({ text }) => machine.files.get(baseName(text))?.fetched).find(Boolean);
    if (download) machine.report("install", { host: download.host });
    else if (name === "chmod" || name === "open") useDownload(machine, args.at(-1)?.text);
  }
}
