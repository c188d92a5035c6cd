import { folderOf, joinPath } from "../../../base/paths.ts";
import type { ImportRules } from "../../../hosts/define.ts";
import { imports } from "../../../notes/imports.ts";
import type { Note } from "../../../notes/note.ts";
import { everywhere } from "../../../vault/links/file-index.ts";
import { importTarget, PROSE_FILE } from "../../../vault/links/import-targets.ts";
import { fromAudited, isUntracked, presence, relativePath, surroundings } from "../../../vault/surroundings.ts";
import type { Vault } from "../../../vault/vault.ts";
import { auditCheck, WRITTEN } from "../../define.ts";

const TRAILING_PUNCTUATION = /(?:['’]s)?[.,;:!?)\]}"'”’。，、：；）]{1,5}$|['’]s$/;
const CODE_FILE =
  /\.(?:jsonc?|ya?ml|toml|ini|[cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|cs|c|h|cpp|sh|sql|css|html|prisma|proto|graphql)$/i;
const NOT_TEXT = /\.(?:png|jpe?g|gif|webp|pdf|zip|docx?|xlsx?|pptx?|mp[34])$/i;
const EXAMPLE = /[{}<>$*]|\.\.\.|(?:^|\/)path\/to\/|^(?:file|filename|path|foo|example)\.\w+$/i;

type Fault = { readonly why: string; readonly help?: string };

function missing(path: string, target: string, note: Note, vault: Vault): Fault | undefined {
  const around = surroundings(vault);
  const fromTop = fromAudited(around, joinPath("", path));
  const rewritten = (file: string): string => `@${relativePath(folderOf(note.path), file).replaceAll(" ", "\\ ")}`;
  if (presence(vault, fromTop) === "file")
    return { why: "an import starts from the folder of the file that holds it", help: `write ${rewritten(fromTop)}` };
  // `@scope/package/file.js` and `@chart.js` name packages, unless they start in a folder that is here.
  const startsHere =
    /^\.\.?\//.test(path) ||
    (path.includes("/") && [target, fromTop].some((file) => presence(vault, folderOf(file)) === "folder"));
  const looksLikeFile =
    PROSE_FILE.test(path) ||
    /^[^/]+\.(?:json|ya?ml|toml)$/.test(path) ||
    (startsHere && (CODE_FILE.test(path) || path.startsWith(".")));
  if (presence(vault, `${target}.md`) === "file" && path.includes("/"))
    return { why: "the extension is missing", help: `write @${path}.md` };
  if (!looksLikeFile || EXAMPLE.test(path) || isUntracked(vault, target)) return undefined;
  const likely = everywhere(vault).guesser().guess(target);
  return {
    why: "there is no such file",
    ...(likely && likely.path !== note.path && { help: `did you mean ${rewritten(likely.path)}?` }),
  };
}

function faultOf(written: string, note: Note, vault: Vault, rules: ImportRules, hops: number): Fault | undefined {
  const path = written.replace(TRAILING_PUNCTUATION, "");
  const [asWritten, target] = [importTarget(written, note, vault), importTarget(path, note, vault)];
  if (asWritten === undefined || target === undefined || path === "") return undefined;
  if (presence(vault, asWritten) === "file") {
    if (NOT_TEXT.test(path)) return { why: "only text can be imported", help: "name the file in prose, without the @" };
    if (hops < rules.hops || vault.memberAt(asWritten) || !PROSE_FILE.test(path)) return undefined;
    return { why: `imports are followed only ${rules.hops} deep`, help: "import it from a file nearer the top" };
  }
  const state = presence(vault, target);
  if (state !== "file") return state === "missing" ? missing(path, target, note, vault) : undefined;
  return {
    why: `it takes "${written.slice(path.length)}" for a part of the path`,
    help: "put a space or a line break straight after the path",
  };
}

export default auditCheck({
  id: "dead_import",
  summary: "An `@path` import in an instruction file loads nothing.",
  why: "The host skips it in silence, so the agent never sees those instructions. The path starts from the importing file's folder and runs to the next space, punctuation included.",
  help: "correct the path, or put it in backticks if it is no import",
  example: {
    rotten: { "CLAUDE.md": "Before a release, follow @docs/release.md.\n", "docs/release.md": "Tag on a weekday.\n" },
    mended: { "CLAUDE.md": "Before a release, follow @docs/release.md\n" },
  },
  reads: [imports],
  rank: 601,
  level: "fail",
  on: WRITTEN,
  notApplicable: "no imports",
  appliesTo: (note, vault) => vault.member(note).importing !== undefined && imports(note).length > 0,
  *checkNote(note, vault) {
    const { importing } = vault.member(note);
    const reported = new Set<string>();
    for (const { at, path } of imports(note)) {
      const fault =
        importing && !reported.has(path) ? faultOf(path, note, vault, importing.rules, importing.hops) : undefined;
      reported.add(path);
      if (fault)
        yield {
          at,
          detail: `${importing?.rules.host} loads nothing for "@${path}": ${fault.why}`,
          ...(fault.help && { help: fault.help }),
        };
    }
  },
});
