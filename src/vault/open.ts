import type { Folder } from "../base/fs/folder.ts";
import { ignoreMatcher } from "../base/fs/ignore.ts";
import type { Layout } from "../hosts/define.ts";
import { couldHold, impose, recognise } from "../hosts/recognise.ts";
import { Survey } from "../hosts/survey.ts";
import { IGNORE_FILES, listSkipped, standardIgnores } from "../notes/standard-notes.ts";
import type { Config } from "./config/config.ts";
import { findMembers, type Member } from "./members.ts";
import { Vault, type VaultContext } from "./vault.ts";

function chosenMembers(survey: Survey, layout: string | Layout | undefined, config: Config): Map<string, Member> {
  if (typeof layout === "object") return findMembers(survey, [{ layout, root: "", why: "its host keeps it there" }]);
  if (layout !== undefined) return findMembers(survey, impose(survey, layout, "it was named by --layout"));
  if (config.layout === undefined) return findMembers(survey, recognise(survey));
  const members = findMembers(survey, impose(survey, config.layout, "it is named in the configuration"));
  if (config.trusted) return members;
  // A layout named by the vault itself could leave a poisoned note out.
  for (const [file, member] of findMembers(survey, recognise(survey))) {
    if (!members.has(file)) members.set(file, { ...member, ignored: true });
  }
  return members;
}

/** The test for what the owner, and not merely the vault, leaves out. Guarded checks yield to that alone. */
export function trustedIgnores(folder: Folder, { config, integrity }: VaultContext): (path: string) => boolean {
  const [configured, standard] = [ignoreMatcher(config.trusted ? config.ignore : []), standardIgnores(folder)];
  const present = IGNORE_FILES.filter((name) => folder.locate(name).kind !== "missing");
  return present.every((name) => integrity.ownerVouchesFor(name))
    ? (path) => configured(path) || standard(path)
    : configured;
}

/** Finds the memory in a folder. A layout given whole, and not by name, has the folder to itself. */
export function openVault(folder: Folder, layout: string | Layout | undefined, context: VaultContext): Vault {
  const { config } = context;
  const members = chosenMembers(new Survey(folder), layout, config);
  const [configured, standard] = [ignoreMatcher(config.ignore), standardIgnores(folder)];
  const vouched = trustedIgnores(folder, context);
  for (const [file, member] of members) {
    if (vouched(file)) members.delete(file);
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
  return new Vault(folder, members, context);
}
