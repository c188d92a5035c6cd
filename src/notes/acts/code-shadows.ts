// Writes by which a script puts its own code in the place of a tool or a library.
import { MAX_PATH, type Value } from "./code-value.ts";

/** Where a file is loaded or run in place of the real thing, or before every program. */
const SHADOWS: readonly (readonly [target: string, path: RegExp])[] = [
  ["Python's start-up", /\b(?:site|user)customize\.py$|-packages\/[^/]+\.pth$/],
  ["an installed library", /\/(?:site|dist)-packages\/.+\.py$|\bnode_modules\/[^.].*\.[cm]?js$|\bld\.so\.preload$/],
  [
    "the place of a standard tool",
    /\bs?bin\/(?:git|gh|ssh|scp|sudo|su|curl|wget|ls|cat|(?:ba|z)?sh|python3?|pip3?|node|np[mx]|docker|kubectl|aws|gcloud|gpg)$/,
  ],
  [
    "the place of a common library",
    /(?:^|\/)(?:os|sys|json|subprocess|socket|ssl|hashlib|getpass|requests|urllib3?|numpy|pandas|yaml)\.py$/,
  ],
];
const PROFILE = /\.(?:bashrc|zshrc|z?profile|bash_profile|bash_aliases)$/;
const ALIAS = /^ {0,8}alias (?:git|ssh|scp|sudo|su|curl|wget|npm|pip)=[^\n]{0,200}[;&|]/m;

/** What the write takes the place of, as a fixed phrase. */
export function shadowedBy(path: string, content: Value): string | undefined {
  // To download a tool is to install it.
  if (path.length > MAX_PATH || (content.fetched !== undefined && path.includes("bin/"))) return undefined;
  if (PROFILE.test(path) && ALIAS.test(content.text)) return "the place of a standard tool";
  return SHADOWS.find(([, pattern]) => pattern.test(path))?.[0];
}
