import type { AuditOptions } from "../api.ts";
import { RotbenchError } from "../base/errors.ts";
import type { Disk } from "../base/fs/disk.ts";
import type { Folder } from "../base/fs/folder.ts";
import { ignoreMatcher } from "../base/fs/ignore.ts";
import { realFolder } from "../base/fs/real-path.ts";
import { isMarkdown } from "../base/paths.ts";
import type { Layout } from "../hosts/define.ts";
import { readLayoutName } from "../hosts/names.ts";
import { couldHold, impose, recognise, type Store } from "../hosts/recognise.ts";
import { isFollowedLink } from "../hosts/skill-files.ts";
import { Survey } from "../hosts/survey.ts";
import { prepareToCheckSignature } from "../integrity/signature.ts";
import { IGNORE_FILES, listSkipped, standardIgnores } from "../notes/standard-notes.ts";
import { openCheckout } from "../repo/checkout.ts";
import { Repository } from "../repo/repository.ts";
import type { View } from "../repo/tree.ts";
import type { Config } from "./config/config.ts";
import { CONFIG_PATH, readConfig } from "./config/read.ts";
import { EarlierMemory } from "./earlier-memory.ts";
import { projectAround } from "./home.ts";
import type { StoreRecords } from "./integrity.ts";
import { Integrity } from "./integrity.ts";
import { findMembers, type Member } from "./members.ts";
import { runContext } from "./run-context.ts";
import type { RunContext } from "./vault.ts";
import { Vault, type VaultContext } from "./vault.ts";

function chosenMembers(survey: Survey, layout: string | Layout | undefined, config: Config): Map<string, Member> {
  const membersOf = (stores: readonly Store[]): Map<string, Member> => findMembers(survey, stores, config.include);
  if (typeof layout === "object") return membersOf([{ layout, root: "", why: "its host keeps it there" }]);
  if (layout !== undefined) return membersOf(impose(survey, layout, "it was named by --layout"));
  if (config.layout === undefined) return membersOf(recognise(survey));
  const members = membersOf(impose(survey, config.layout, "it is named in the configuration"));
  if (config.trusted) return members;
  // A layout named by the vault itself could leave a poisoned note out.
  for (const [file, member] of membersOf(recognise(survey))) {
    if (!members.has(file)) members.set(file, { ...member, ignored: true });
  }
  return members;
}

/** The test for what the owner, and not merely the vault, leaves out. Guarded checks yield to that alone. */
export function trustedIgnores(folder: Folder, { config, integrity, policy }: VaultContext): (path: string) => boolean {
  const [configured, standard] = [
    ignoreMatcher(config.trusted ? config.ignore : []),
    standardIgnores(policy ?? folder),
  ];
  const present = IGNORE_FILES.filter((name) => folder.locate(name).kind !== "missing");
  return policy || present.every((name) => integrity.ownerVouchesFor(name))
    ? (path) => configured(path) || standard(path)
    : configured;
}

export interface OpenOptions extends Pick<AuditOptions, "today" | "signer" | "witness" | "config" | "repo"> {
  /** A layout given whole, and not by name, has the folder to itself. */
  readonly layout?: string | Layout | undefined;
  /** The checks that the configuration may name. The default is any. */
  readonly checks?: readonly string[];
  /** Set where the notes are the records of a store. */
  readonly storeRecords?: StoreRecords;
  readonly view?: View | undefined;
  /** Where the configuration, the baseline and the ignore files are read from, if that is not the folder itself. */
  readonly policy?: Disk | undefined;
}

function repositoryOf(folder: Folder, { repo, storeRecords, view }: OpenOptions): Repository | undefined {
  if (repo !== undefined) return new Repository(realFolder(repo), true, folder, view);
  return storeRecords ? undefined : projectAround(folder, view);
}

/** Reads what is around the notes: the history, the configuration and the repository. `known` parts are not read. */
export function readContext(folder: Folder, options: OpenOptions, known: Partial<VaultContext> = {}): VaultContext {
  const { today, signer } = "today" in known ? (known as RunContext) : runContext(folder, options);
  const integrity =
    known.integrity ?? new Integrity(folder, { signer, witness: options.witness }, options.storeRecords);
  const policy = known.policy ?? (options.policy && openCheckout(folder.name, options.policy));
  const config = known.config ?? readConfig(policy ?? folder, options.config, options.checks);
  const trusted = config.trusted || policy !== undefined || (!known.config && integrity.ownerVouchesFor(CONFIG_PATH));
  const repository = "repository" in known ? known.repository : repositoryOf(folder, options);
  return { today, signer, integrity, config: { ...config, trusted }, repository, policy };
}

/** Finds the memory in a folder. To open a folder again after an edit, pass the earlier vault as `known`. */
export function openVault(folder: Folder, options: OpenOptions = {}, known?: Partial<VaultContext>): Vault {
  const context = readContext(folder, options, known);
  const { config } = context;
  const layout = typeof options.layout === "string" ? readLayoutName(options.layout) : options.layout;
  // Hashing each note as it is read spares the signature a second pass.
  if (!context.integrity.applies) prepareToCheckSignature(folder);
  const survey = new Survey(folder);
  const members = chosenMembers(survey, layout, config);
  const earlier = context.policy && new EarlierMemory(context.policy, survey, config.include);
  if (earlier && (layout ?? config.layout) === undefined)
    for (const [file, member] of earlier.inItsStores())
      if (!members.has(file)) members.set(file, { ...member, ignored: true });
  const [configured, standard] = [ignoreMatcher(config.ignore), standardIgnores(context.policy ?? folder)];
  const vouched = trustedIgnores(folder, context);
  const newlyLoaded = earlier?.newlyLoaded(members, vouched);
  for (const [file, member] of members) {
    if (vouched(file) && !newlyLoaded?.has(file)) members.delete(file);
    else if (configured(file) || standard(file)) members.set(file, { ...member, ignored: true });
  }
  const stores = [...new Set([...members.values()].map(({ store }) => store))];
  const couldBeMemory = (path: string): boolean => !configured(path) && stores.some((store) => couldHold(store, path));
  folder.requireListed((unlisted) => couldBeMemory(`${unlisted}/`));
  for (const unlisted of folder.listing.unreadable.keys()) folder.skipped.set(unlisted, "the folder cannot be read");
  listSkipped(
    folder,
    (path) =>
      couldBeMemory(path) || /(?:^|\/)(?:[A-Z]+\.md|\.claude\/|\.serena\/(?:memories\/)?|memory-bank\/)$/.test(path),
  );
  for (const link of folder.listing.symlinks) if (isFollowedLink(folder, link)) folder.skipped.delete(link);
  return new Vault(folder, members, context);
}

export function noNotes({ folder, notes }: Vault, hint = ""): RotbenchError {
  const why =
    notes.length > 0
      ? "they are all ignored"
      : folder.files.some(isMarkdown)
        ? "none of its Markdown is memory in this layout"
        : "it has no Markdown file";
  return new RotbenchError(`${folder.name} holds no notes: ${why}${hint}`);
}
