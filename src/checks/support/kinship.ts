import { memoize } from "../../base/lazy.ts";
import { folderOf, joinPath } from "../../base/paths.ts";
import { field } from "../../notes/frontmatter/fields.ts";
import { type Note, type SummaryField, summaryField } from "../../notes/note.ts";
import { predecessors } from "../../notes/succession.ts";
import { notesNamed } from "../../vault/links/resolve.ts";
import type { Vault } from "../../vault/vault.ts";

const SCOPE_FIELDS = ["user", "user_id", "tenant", "project", "agent_id", "namespace", "thread_id", "entity"];
const GLOB_FIELDS = ["paths", "globs", "applyTo"];
const IMPORTERS = ["CLAUDE.md", "GEMINI.md", "AGENTS.md"];
/** The folder of a store that applies to the whole project, unlike a subagent's. */
const PROJECT_STORE = /(?:^|\/)(?:\.[^/]+\/memor(?:y|ies)|\.?memory[-_]bank)$/;

const folderStores = memoize(
  (vault: Vault) => [...vault.stores.keys()].filter(({ layout }) => !layout.scattered).length,
);

/** The folder that an instruction file governs. An imported file governs that of the nearest importer above it. */
function governed(note: Note, vault: Vault): string {
  let folder = folderOf(note.path).replace(/(?:^|\/)\..*/, "");
  if (!vault.member(note).importing?.hops) return folder;
  while (folder !== "" && !IMPORTERS.some((name) => vault.memberAt(joinPath(folder, name)))) folder = folderOf(folder);
  return folder;
}

/** The files, user or project to which a note limits itself; "" if none. */
export const scopeOf: SummaryField<string> = summaryField(
  "realmScope",
  (note) => {
    const globs = GLOB_FIELDS.map((key) => field(note, key)?.text ?? "").join("");
    const everywhere = field(note, "alwaysApply")?.text === "true" || /^\*\*(?:\/\*)?$/.test(globs);
    return [everywhere ? "" : globs, ...SCOPE_FIELDS.map((key) => field(note, key)?.text ?? "")].join("\n").trimEnd();
  },
  "",
);

/** A key for whom or what a note applies to. Notes with different keys, as in two packages, are never compared. */
export function realmOf(note: Note, vault: Vault): string {
  const { store } = vault.member(note);
  const ownStore = folderStores(vault) > 1 ? store.root : "";
  return `${store.layout.scattered ? governed(note, vault) : ownStore}\n${scopeOf(note)}`;
}

/** As `realmOf`, but the stores of one project are one: two hosts may mirror each other, and may not disagree. */
export function widerRealmOf(note: Note, vault: Vault): string {
  const { root, layout } = vault.member(note).store;
  const isShared = layout.aboutRepository && folderStores(vault) > 1 && PROJECT_STORE.test(root);
  return isShared ? `${root.replace(PROJECT_STORE, "")}\n${scopeOf(note)}` : realmOf(note, vault);
}

export function eitherSupersedes(a: Note, b: Note, vault: Vault): boolean {
  const supersedes = (newer: Note, older: Note): boolean =>
    predecessors(newer).some(({ name }) => notesNamed(vault, newer, name).some(({ path }) => path === older.path));
  return supersedes(a, b) || supersedes(b, a);
}
