// How to write a path in a link, so that it stays a path whatever the file is called.

import { printable } from "../../base/escape.ts";
import { decoded } from "../../notes/links.ts";
import { maskSecrets } from "../../notes/masking/mask-secrets.ts";

const SPECIAL = /[\s"#%&'()*:<>?[\\\]`|]/g;

export function isFitToWrite(text: string): boolean {
  return printable(maskSecrets(text)) === text;
}

/** A Markdown destination as its reader sees it. */
export function unescaped(written: string): string {
  return decoded(written.replace(/\\([!-/:-@[-`{-~])/g, "$1"));
}

function percentEncoded(character: string): string {
  return Buffer.from(character).toString("hex").toUpperCase().replace(/../g, "%$&");
}

/** `path` as a Markdown destination, encoded as `like` is. Within angle brackets a space may stay. */
export function destination(path: string, like = "", inAngles = false): string {
  const known = new Map(like.split("/").map((part) => [unescaped(part), part]));
  const keepsSpaces = inAngles && !like.includes("%20");
  const encode = (part: string): string => {
    const safe = part.replace(SPECIAL, (found) => (found === " " && keepsSpaces ? found : percentEncoded(found)));
    return /%[89a-f][\da-f]/i.test(like) ? safe.replace(/[^\0-\x7f]+/g, percentEncoded) : safe;
  };
  const lines = /:\d[\d:-]{0,20}$/.exec(like)?.[0] ?? "";
  const [file, ending] = lines !== "" && path.endsWith(lines) ? [path.slice(0, -lines.length), lines] : [path, ""];
  return (
    file
      .split("/")
      .map((part) => known.get(part) ?? encode(part))
      .join("/") + ending
  );
}

export function fitsWikilink(name: string): boolean {
  return !/[[\]|#^\\`<>{}]|%%|^[\s"'$]|\s$/.test(name);
}

/** Whether a path is still read as one when it stands bare in a line. */
export function fitsBare(path: string): boolean {
  return /^[\p{L}\p{N}_./-]+$/u.test(path);
}
