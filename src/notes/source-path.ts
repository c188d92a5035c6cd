import { isAbsolutePath } from "../base/paths.ts";

const DOCUMENT =
  /\.(?:md|markdown|mdx|txt|rst|org|adoc|pdf|epub|docx?|pptx?|xlsx?|odt|rtf|csv|tsv|jsonl?|ya?ml|html?|eml|vtt|srt|ipynb|png|jpe?g|webp|mp3|m4a|wav|mp4)$/i;
const EXTENSION = /[^/.]\.[a-z][a-z0-9]{0,5}$/;
const SCHEME_OR_HOME = /^(?:[a-z][a-z0-9+.-]{0,30}:|[~@$%])/i;
const DOMAIN = /^(?:[\w-]+\.)+[a-z]{2,24}\//i;
const PLACEHOLDER = /[*{}<>|`]|\.\.\.|…|\[[^\]]*\]|YYYY|NNN|XXX|(?:^|\/)path\/to\//;
const SENTENCE =
  /^(?:see|per|via|the|my|our) |(?:^| )(?:from|based on|and|or|in|of|with|by|\+) [^ ]+$|\.[a-z]{2,4}[ ,;]/i;
const LONGEST = 400;

export function isDocument(path: string): boolean {
  return DOCUMENT.test(path);
}

function withoutLocator(text: string): string {
  return text.replace(
    /(?<=\.[a-z][a-z0-9]{0,7})(?: ?#.*|:L?\d[\d,:L-]*| \([^()]*\)| [-–—§] .*|, (?:pp?\.|pages?|lines?) .*)$/i,
    "",
  );
}

/** The local path that a source names. A title, URL, domain, sentence or pattern names none. */
export function sourcePath(written: string): string | undefined {
  if (written.length > LONGEST || written.includes("\n")) return undefined;
  const path = withoutLocator(written.trim()).replaceAll("\\", "/");
  if (isAbsolutePath(path) || SCHEME_OR_HOME.test(path) || DOMAIN.test(path) || PLACEHOLDER.test(path))
    return undefined;
  if (/^(?:\.\.?|raw)\/./.test(path)) return /\.[a-z]{2,4}[ ,;]|\/ /.test(path) ? undefined : path;
  const slash = path.indexOf("/");
  if (slash < 0) return isDocument(path) && !path.startsWith(".") && !SENTENCE.test(path) ? path : undefined;
  if (SENTENCE.test(path.slice(0, slash)) || /\.[a-z]{2,4}[ ,;]| \/|\/ /.test(path)) return undefined;
  return EXTENSION.test(path) || (path.endsWith("/") && !path.includes(" ")) ? path : undefined;
}
