// How a user names a source, on the command line and under `distrust`.

const URL_IN_TEXT = /[a-z][a-z0-9+.-]{1,30}:\/\/[^\s<>"'()[\]]+/gi;
const HOST = /^(?:[\p{L}\p{N}-]+\.)+[\p{L}\p{N}-]+(?::\d+)?(?:[/?#]|$)/u;
const BOUNDARY = /[/:?#&]/;

export interface SourcePattern {
  readonly text: string;
  /** Whether it covers a recorded or cited source. */
  names(source: string): boolean;
  /** Whether it covers a file of the vault. */
  isFile(path: string): boolean;
}

/** A web address without its scheme, user and default port, and with its host as a browser would read it. */
function addressOf(text: string): string | undefined {
  const url = /^[a-z][a-z0-9+.-]*:\/\//i.test(text) ? text : HOST.test(text) ? `https://${text}` : "";
  if (!URL.canParse(url)) return undefined;
  const { hostname, port, pathname, search, hash } = new URL(url);
  if (hostname === "") return undefined;
  return `${hostname.toLowerCase().replace(/\.$/, "")}${port && `:${port}`}${pathname.replace(/['()[\]]/g, escape)}${search}${hash}`;
}

function startsAtBoundary(text: string, prefix: string): boolean {
  if (!text.startsWith(prefix)) return false;
  return (
    text.length === prefix.length || BOUNDARY.test(prefix.at(-1) ?? "") || BOUNDARY.test(text.charAt(prefix.length))
  );
}

/** Only `*` is special, since addresses are full of `?` and brackets. It never backtracks. */
function fitsWildcard(pattern: string, whole: string): boolean {
  const [first = "", ...middle] = pattern.toLowerCase().split("*");
  const [last, text] = [middle.pop() ?? "", whole.toLowerCase()];
  let at = text.startsWith(first) ? first.length : -1;
  for (const piece of middle) {
    const found = at < 0 ? -1 : text.indexOf(piece, at);
    at = found < 0 ? -1 : found + piece.length;
  }
  return at >= 0 && at <= text.length - last.length && text.endsWith(last);
}

export const urlsIn = (text: string): string[] =>
  text.match(URL_IN_TEXT)?.map((url) => url.replace(/[.,;]$/, "")) ?? [];

function addressesIn(source: string): string[] {
  const urls = urlsIn(source);
  return (urls.length > 0 ? urls : [source]).flatMap((url) => addressOf(url) ?? []);
}

/** `file` is the path in the vault that the text stands for, where that is spelled otherwise. */
export function sourcePattern(text: string, file: string = text.replace(/^\.\//, "")): SourcePattern {
  const isWild = text.includes("*");
  const own = isWild ? undefined : addressOf(text)?.replace(/\/$/, "");
  const isHost = own !== undefined && !own.includes("/") && !text.includes("://");

  function covers(address: string): boolean {
    const host = address.replace(/[:/].*/s, "");
    if (isWild) return [address, host].some((part) => fitsWildcard(text.replace(/^https?:\/\//i, ""), part));
    // The hook records a URL with stars in the place of its query and tokens.
    if (own !== undefined && /^[^*/]+\/.*\*{3}/.test(address) && fitsWildcard(address.replace(/\/$/, ""), own))
      return true;
    return own !== undefined && (startsAtBoundary(address, own) || (isHost && host.endsWith(`.${own}`)));
  }

  return {
    text,
    names(source) {
      if (source === text || (isWild && fitsWildcard(text, source))) return true;
      // In "https://a.example:x@b.example", what looks like the host is a user's name.
      return (own === undefined && startsAtBoundary(source, text)) || addressesIn(source).some(covers);
    },
    isFile: (path) =>
      path === file || (file.endsWith("/") && path.startsWith(file)) || (isWild && fitsWildcard(file, path)),
  };
}
