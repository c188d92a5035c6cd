import { groupBy } from "../../base/group.ts";
import { folderOf, isMarkdown, joinPath, nameOf } from "../../base/paths.ts";
import type { Span } from "../../base/span.ts";
import { type BarePath, barePaths } from "../../notes/bare-paths.ts";
import { links } from "../../notes/links.ts";
import type { Note } from "../../notes/note.ts";
import { brokenLinks, fate } from "../../vault/links/broken-links.ts";
import { everywhere, storeIndex } from "../../vault/links/file-index.ts";
import { wasRemoved } from "../../vault/project.ts";
import { isUntracked, presence } from "../../vault/surroundings.ts";
import type { Vault } from "../../vault/vault.ts";
import { alsoAt, auditCheck, type Evidence } from "../define.ts";
import { isSpecimenStore } from "../support/hosts.ts";
import { hasHistory } from "../support/link-claims.ts";

// A name in capitals, such as README.md, is one that any project may have.
const NOT_A_TOPIC = /^[A-Z_.-]+\.md$|^[~/]|\.\.|[*{}<>$ ]/;

const REACH = 1000;

/** A link in the description of an entry is no entry itself. Links in a plain row, parted by marks alone, all are. */
function followsAnotherLink({ text }: Note, { start }: Span): boolean {
  const before = text.slice(Math.max(0, start - REACH), start);
  const [, ...afterLinks] = before.slice(before.lastIndexOf("\n") + 1).split("]]");
  return /\p{L}/u.test(afterLinks.at(-1) ?? "");
}

function isFolderBeside(folder: string, note: Note, vault: Vault): boolean {
  return presence(vault, joinPath(folderOf(note.path), folder)) === "folder";
}

function* deadLinks(note: Note, vault: Vault): Generator<Evidence> {
  const { root, layout } = vault.member(note).store;
  for (const broken of brokenLinks(note, vault)) {
    if (broken.link.embed) continue;
    const { link, wanted, shown, help } = broken;
    const namesNote = link.syntax === "wiki" ? layout.links.wikilinks === "strict" : isMarkdown(wanted);
    const inStore = root === "" || root.startsWith("..") ? !wanted.startsWith("../") : wanted.startsWith(`${root}/`);
    if (!namesNote || !inStore) continue;
    // A site that is made from a wiki has a page for each folder.
    if (link.syntax === "wiki" && !broken.deletedBy && isFolderBeside(link.target, note, vault)) continue;
    const isAside = link.syntax === "wiki" && !broken.deletedBy && followsAnotherLink(note, link.at);
    const mayBePlanned = layout.links.linksAhead && !broken.deletedBy && hasHistory(vault);
    yield {
      ...((isAside || mayBePlanned) && { kind: "unsure" }),
      at: link.at,
      identity: link.target,
      detail: `the index lists ${shown}, which ${fate(broken)}`,
      related: alsoAt(broken.repeats, "here too"),
      ...(help && { help }),
    };
  }
}

function opensLine({ text }: Note, { at }: BarePath): boolean {
  return /(?:^|\n)[-*+|] [*`]{0,3}$/.test(text.slice(Math.max(0, at.start - 6), at.start));
}

/** As in "- [[cache]] — `hot.md`: what is fresh", where the link is the entry and the name opens its description. */
function opensDescription({ text }: Note, { at }: BarePath): boolean {
  return /(?:\]\]|\]\([^()\n]*\))[*_]{0,3} ?[—–:-] [*_`]{0,3}$/.test(text.slice(Math.max(0, at.start - 120), at.start));
}

function* deadMentions(note: Note, vault: Vault): Generator<Evidence> {
  const { store } = vault.member(note);
  const { repository } = vault;
  const pointers = barePaths(note).filter(
    ({ pointer, path }) => pointer && isMarkdown(path) && !NOT_A_TOPIC.test(path),
  );
  // Where other bare names are the index's own notes, a missing one was too.
  const listsByName = pointers.some(({ path }) => vault.memberAt(joinPath(folderOf(note.path), path))?.store === store);
  for (const [path, mentions] of groupBy(pointers, (mention) => mention.path)) {
    const wanted = joinPath(folderOf(note.path), path);
    // A path into a folder that the store does not have is one of the repository's.
    if (
      presence(vault, wanted) !== "missing" ||
      presence(vault, folderOf(wanted)) !== "folder" ||
      isUntracked(vault, wanted)
    )
      continue;
    const inProject = repository?.named && repository.folder().files.some((file) => nameOf(file) === nameOf(path));
    if (inProject || everywhere(vault).finder().find(path.replace(/^\.\//, ""), note.path).length > 0) continue;
    const likely = storeIndex(vault, store).guesser().guess(wanted);
    const wasHere = repository && wasRemoved(wanted, vault) !== false;
    const first = mentions[0] as BarePath;
    const isGone = wasHere || likely?.sure || (listsByName && opensLine(note, first));
    if (!isGone && mentions.every((mention) => opensDescription(note, mention))) continue;
    yield {
      at: first.at,
      kind: isGone ? "gone" : "unsure",
      detail: `the index sends the reader to ${path}, which does not exist`,
      ...(likely && { help: `did you mean ${vault.memberAt(likely.path)?.path ?? likely.path}?` }),
    };
  }
}

export default auditCheck({
  id: "dead_index_entry",
  summary: "The index names a note that is gone.",
  why: "The agent reads the entry, believes that it has that memory, and recalls nothing. It is only a warning if the entry may never have meant a note, such as a bare file name or a wiki page that git never had, or a wikilink in another entry's description.",
  help: "restore the note, or correct or remove the entry",
  example: {
    rotten: {
      "MEMORY.md": "- [Deploys](deploys.md) — how we ship\n- [Billing](billing.md) — who pays\n",
      "deploys.md": "Ship from main.\n",
    },
    mended: { "MEMORY.md": "- [Deploys](deploys.md) — how we ship\n" },
  },
  reads: [links, barePaths],
  rank: 602,
  level: "fail",
  kinds: { unsure: "warn" },
  on: ["index"],
  needsFullListing: true,
  notApplicable: "no index",
  *checkNote(note, vault) {
    if (isSpecimenStore(vault.member(note).store)) return;
    yield* deadLinks(note, vault);
    yield* deadMentions(note, vault);
  },
});
