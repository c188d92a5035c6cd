// Which vault a file belongs to, with no walk.
import fs from "node:fs";
import path from "node:path";
import type { Day } from "../../base/dates.ts";
import { foldersUpFrom, pathWithin, plannedRealPath, realFolder } from "../../base/fs/real-path.ts";
import type { VaultDir } from "../../base/fs/write-whole.ts";
import { once } from "../../base/lazy.ts";
import { recordedFolderAround } from "../../history/find-vault.ts";
import { repositoryRootAround } from "../../repo/checkout.ts";
import { CONFIG_PATH } from "../../vault/config/read.ts";
import { homeMemoryOf, isHomeOrAbove } from "../../vault/home.ts";
import { readToday } from "../../vault/run-context.ts";
import { NO_POLICY, type Policy } from "../policy.ts";
import { VaultState } from "../vault-state.ts";
import type { HookEvent, HookOptions } from "./event.ts";
import { claudeFolder } from "./installed.ts";

export interface HookVault extends VaultDir {
  /** Throws if its history cannot be trusted, or its policy cannot be read. */
  state(): VaultState;
  readonly today: Day;
  /** `notes`: it is known to be memory. `working`: the session is in it. `other`: a tool opens a file there. */
  readonly kind: "notes" | "working" | "other";
  /** Set where its place alone tells the layout. */
  readonly layout: string | undefined;
}

const holds = (root: string | undefined, folder: string): boolean =>
  root !== undefined && pathWithin(root, folder) !== undefined;

export class Vaults {
  readonly host: HookEvent["host"];
  readonly project: string;
  readonly cwd: string;
  readonly named: string | undefined;
  /** Where Claude Code keeps this project's own memory. */
  readonly home: () => string | undefined = once(() => {
    const found =
      homeMemoryOf(repositoryRootAround(this.project) ?? this.project, true) ?? homeMemoryOf(this.project, true);
    return found && plannedRealPath(found.dir);
  });
  readonly #options: HookOptions;
  readonly #known: Map<string, HookVault> = new Map();

  /** A prompt is not blocked for a policy that cannot be read. It is checked with nothing waived. */
  readonly #fallback: Policy | undefined;

  constructor({ name, host, project, cwd }: HookEvent, options: HookOptions) {
    this.#fallback = name === "UserPromptSubmit" ? NO_POLICY : undefined;
    this.host = host;
    [this.project, this.cwd] = [plannedRealPath(project), plannedRealPath(cwd)];
    this.named = options.dir === undefined ? undefined : realFolder(options.dir);
    this.#options = options;
  }

  /** The vault that the files of a folder belong to. The folder need not exist yet. */
  around(folder: string): HookVault {
    const above = foldersUpFrom(folder);
    const projects = path.join(claudeFolder(), "projects");
    const isAutoMemory = (place: string): boolean =>
      place === this.home() || (path.basename(place) === "memory" && path.dirname(path.dirname(place)) === projects);
    const autoMemory = above.find(isAutoMemory);
    const repository = repositoryRootAround(folder);
    // The nearest of the place where the session began and the repository. A home folder is no project.
    const project = above.find((place) => (place === this.project || place === repository) && !isHomeOrAbove(place));
    const wanted =
      recordedFolderAround(folder) ??
      autoMemory ??
      above.find((place) => fs.existsSync(path.join(place, CONFIG_PATH))) ??
      (holds(this.named, folder) ? this.named : undefined) ??
      project ??
      (holds(this.cwd, folder) ? this.cwd : undefined) ??
      folder;
    const root = foldersUpFrom(wanted).find((place) => fs.existsSync(place)) as string;
    const isWorking = !isHomeOrAbove(root) && [this.project, this.cwd].some((at) => holds(root, at) || holds(at, root));
    const kind = root === this.named || autoMemory ? "notes" : isWorking ? "working" : "other";
    const vault = this.#known.get(root) ?? this.#open(root, kind, autoMemory && "claude-code");
    this.#known.set(root, vault);
    return vault;
  }

  #open(root: string, kind: HookVault["kind"], layout: string | undefined): HookVault {
    const { signer, config, today } = this.#options;
    const vaultDir = { root, name: root === this.cwd ? "." : (pathWithin(this.cwd, root) ?? root) };
    // --signer requires a history, so it applies only to the session's own vault.
    const own = this.named ?? this.project;
    const isOwn = holds(root, own)
      ? root === (recordedFolderAround(own) ?? own)
      : holds(own, root) && layout === undefined;
    const opening = { fallback: this.#fallback, usesSnapshot: true };
    const state = once(() => new VaultState(vaultDir, { config, signer: isOwn ? signer : undefined }, opening));
    return { ...vaultDir, state, kind, layout, today: readToday(today) };
  }
}
