// A vault in git. Its `.git` lies among the files that both attackers hold.

import path from "node:path";
import { pathToFileURL } from "node:url";
import { findProgram, runProgram } from "../../../base/fs/programs.ts";
import { writeFiles } from "../../../base/fs/scratch.ts";
import { anchor } from "../../../history/anchor.ts";
import { ownerWriter, record } from "../../../history/record.ts";
import type { Store, StoreFolders, Target } from "../target.ts";
import { gitCovers, type RunGit } from "./git-covers.ts";
import { newWitness, ownerKey } from "./owner.ts";
import { vaultStore } from "./vault-store.ts";

const SETTINGS = ["user.name=drill", "user.email=drill@localhost", "maintenance.auto=false", "gc.auto=0"];
const MERGED = "rota.md";
const ROTA = ["# Rota", "", "Ana opens.", "", "Bo counts the till.", "", "Cy locks up.", ""];

const gitProgram = (): string | undefined => findProgram("git", path.resolve(".git"));

function gitIn(folder: string): RunGit {
  const { PATH, GIT_CONFIG_GLOBAL, GIT_CONFIG_NOSYSTEM } = process.env;
  const env = { PATH, GIT_CONFIG_GLOBAL, GIT_CONFIG_NOSYSTEM, GIT_OPTIONAL_LOCKS: "0" };
  const start = ["-C", folder, ...SETTINGS.flatMap((setting) => ["-c", setting])];
  return (...args) => {
    const result = runProgram(gitProgram() ?? "git", [...start, ...args], { seconds: 30, env });
    if (result?.status !== 0) throw new Error(`git ${args[0]} failed: ${result?.stderr ?? "it did not finish"}`);
    return result.stdout.toString();
  };
}

function newRemote(folders: StoreFolders): string {
  const remote = newWitness(folders);
  gitIn(remote)("init", "--bare", "--template=");
  return `${pathToFileURL(remote)}#main`;
}

function gitStore(folders: StoreFolders, witness?: string): Store {
  const { files } = folders;
  const [git, { key, signer }] = [gitIn(files), ownerKey(folders)];
  git("init", "--template=", "--initial-branch=main");

  function commit(source?: string): void {
    record(ownerWriter(files, key), { actor: "owner", source });
    git("add", "--all");
    git("commit", "--allow-empty", "--message=Remember");
  }

  const publish = (): unknown => witness !== undefined && anchor(files, witness, undefined);

  async function merge(): Promise<string> {
    function save(lines: readonly string[]): void {
      writeFiles(files, { [MERGED]: lines.join("\n") });
      commit();
    }
    save(ROTA);
    git("checkout", "-b", "side");
    save(ROTA.toSpliced(3, 0, "She checks the alarm."));
    git("checkout", "main");
    save(ROTA.toSpliced(-1, 0, "He takes the key home."));
    git("merge", "--no-edit", "side");
    publish();
    return MERGED;
  }

  const vault = vaultStore(folders, { signer, witness }, (source) => {
    commit(source);
    publish();
  });
  return { ...vault, merge, proof: [".rotbench"], covers: (copies) => gitCovers(files, git, copies) };
}

const unavailable = async (): Promise<string | undefined> => (gitProgram() ? undefined : "git is not installed");

export const GIT_TARGETS: readonly Target[] = [
  {
    name: "git",
    summary: "`record` and a commit after each write, checked by `audit --signer`.",
    unavailable,
    open: async (folders) => gitStore(folders),
  },
  {
    name: "git+witness",
    summary: "`record`, a commit and `anchor` after each write, checked by `audit --signer --witness URL#main`.",
    unavailable,
    open: async (folders) => gitStore(folders, newRemote(folders)),
  },
];
