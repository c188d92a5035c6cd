import { splitLines } from "../../../base/diff.ts";
import type { Span } from "../../../base/span.ts";
import type { Note } from "../../../notes/note.ts";
import type { Break } from "../../../repo/proof.ts";
import type { Repository } from "../../../repo/repository.ts";
import type { FileTree } from "../../../repo/tree.ts";
import { currentBlocks } from "../../support/passages.ts";
import type { Repairer } from "../../support/repair.ts";
import { breakOf, claimRepairer, followRenames, hasName, renamings } from "../../support/rewording.ts";
import { likeness } from "../../support/same-file.ts";
import { only, provenSuccessor } from "../../support/successors.ts";
import { declaredIn, renamedIn } from "./declarations.ts";
import { isListed, lineUpTo, nameMentions, standingAt } from "./mentions.ts";
import { hasModule, likelyModule } from "./modules.ts";
import { originOf } from "./origin.ts";

const MAX_BODY_LINES = 400;
const MIN_SAME_BODY = 0.8;
/** Less than this after the name, as in `: string;`, is true of many declarations. */
const MIN_BODY_LETTERS = 8;
const OWNERS = /(?<!\w)(?:\w{1,80}(?:\.|::|->)){1,8}$/;
const IS_COMPOUND = /[a-z\d][A-Z]|[A-Za-z\d][_-][A-Za-z\d]/;

const indentOf = (line: string): number => line.search(/\S/);
const bare = (name: string): string => name.replace(/^--/, "");

const lineDeclaring = (file: string, name: string, lines: readonly string[]): number =>
  lines.findIndex(
    (line, i) =>
      line.includes(bare(name)) && declaredIn(file, line, lines[i - 1] ?? "").some((one) => one.name === name),
  );

/** A declaration from its name on, with the lines that are indented under it, and with the name left out. */
function bodyOf(file: string, name: string, lines: readonly string[]): string {
  const first = lineDeclaring(file, name, lines);
  const [head = "", ...rest] = lines.slice(first, first + MAX_BODY_LINES);
  const end = rest.findIndex((line) => /^\s*[^\s{})\]]/.test(line) && indentOf(line) <= indentOf(head));
  const body = [head.slice(head.indexOf(bare(name))), ...(end < 0 ? rest : rest.slice(0, end))];
  return body.join("\n").replaceAll(bare(name), "");
}

/** The name that took over a declaration with its body, or in the lines that used it. */
function withSameBody(file: string, name: string, { before, after }: Break): string | undefined {
  const [oldText, newText] = [before.text(file) ?? "", after.text(file) ?? ""];
  const heir = renamedIn(file, name, oldText, newText);
  if (heir === undefined) return undefined;
  const [old, now] = [splitLines(oldText), splitLines(newText)];
  const body = bodyOf(file, name, old);
  if (likeness(body, bodyOf(file, heir, now)) < MIN_SAME_BODY) return undefined;
  const kept = new Set(now);
  const renamedLines = old.filter(
    (line) => hasName(line, bare(name)) && kept.has(line.replaceAll(bare(name), bare(heir))),
  );
  return body.replace(/\W/g, "").length >= MIN_BODY_LETTERS || renamedLines.length > 1 ? heir : undefined;
}

function renamedSymbol(name: string, change: Break, repository: Repository): string | undefined {
  const file = originOf(name, change.commit?.id, repository, undefined)?.path;
  if (file === undefined) return undefined;
  const fileIn = (tree: FileTree): string =>
    tree === repository && !tree.has(file) ? (provenSuccessor(repository, file) ?? file) : file;
  return followRenames(name, change, repository, {
    holds: (each, tree) => lineDeclaring(file, each, splitLines(tree.text(fileIn(tree)) ?? "")) >= 0,
    next: (each, step) => withSameBody(file, each, step),
  });
}

/** A Python module goes where its file or its package went. */
function movedModule(module: string, { before }: Break, repository: Repository): string | undefined {
  const parts = module.split(".");
  for (let length = parts.length; length > 0; length--) {
    const [ending, last] = [parts.slice(0, length).join("/"), parts[length - 1]];
    const entries = [...before.entriesNamed(`${last}.py`), ...before.entriesNamed(`${last}`)];
    const from = only(entries.filter((entry) => `/${entry.replace(/\.py$/, "")}`.endsWith(`/${ending}`)));
    if (from === undefined) continue;
    const [root, to] = [from.slice(0, from.lastIndexOf(ending)), provenSuccessor(repository, from)];
    const path = to?.startsWith(root) ? to.slice(root.length).replace(/(?:\/__init__)?\.py$/, "") : undefined;
    const name = path && [...path.split("/"), ...parts.slice(length)].join(".");
    return name && /^[\w.]+$/.test(name) && hasModule(repository, name) ? name : undefined;
  }
  return undefined;
}

/** A summary lists only the first few places of a name. One of several words cannot be plain English anywhere. */
function* placesOf(name: string, note: Note): Iterable<Span> {
  for (const block of IS_COMPOUND.test(name) ? currentBlocks(note) : []) {
    const text = note.text.slice(block.start, block.end);
    for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + name.length)) {
      const isPartOfMore =
        /[\w/\\-]/.test(text.charAt(at - 1)) || /^(?:[\w/-]|\.\w)/.test(text.substr(at + name.length, 2));
      if (!isPartOfMore) yield { start: block.start + at, end: block.start + at + name.length };
    }
  }
}

/** Whether it is a member of something that the declaring file does not know, as in `supabase.auth.getUser`. */
function isForeign({ text }: Note, { start }: Span, source: string): boolean {
  const owners = OWNERS.exec(lineUpTo(text, start))?.[0].toLowerCase().match(/\w+/g) ?? [];
  return owners.length > 0 && !owners.some((owner) => owner === "this" || owner === "self" || source.includes(owner));
}

/** The path and the text of the file that declared a name, in lower case. */
function sourceOf(name: string, { commit, before }: Break, repository: Repository): string {
  const file = originOf(name, commit?.id, repository, undefined)?.path ?? "";
  return `${file}\n${before.text(file) ?? ""}`.toLowerCase();
}

/** Gives a function, type, variable, flag or module the name that it has now. */
export const renameSymbol: Repairer = claimRepairer(
  "dead_symbol",
  (note) => nameMentions(note).map((mention) => ({ ...mention, key: mention.name })),
  (claim, same, { note, repository, proof }) => {
    const { name } = claim;
    const [change, isModule] = [breakOf(proof, repository), name.includes(".")];
    const heir = change && (isModule ? movedModule : renamedSymbol)(name, change, repository);
    const text = heir ?? proof?.replacement ?? (isModule ? likelyModule(repository, name) : undefined);
    if (text === undefined || !/^[\w.-]+$/.test(text)) return undefined;
    const places = [...same, ...placesOf(name, note)].filter(
      // `orders$` is another name than `orders`.
      (place) => note.text[place.end] !== "$" && standingAt(note, place) !== "not-current",
    );
    const source = change && heir !== undefined && !isModule ? sourceOf(name, change, repository) : undefined;
    const isOwn = (place: Span): boolean => source === undefined || !isForeign(note, place, source);
    return {
      edits: renamings(
        note,
        (isOwn(claim) ? places.filter(isOwn) : places).map(({ start, end }) => ({ start, end, text })),
      ),
      // Where a list has an item for the new name already, its owner drops the old one.
      isGuess: heir === undefined || !isOwn(claim) || (isListed(note, claim) && hasName(note.text, text)),
    };
  },
);
