import { anyOf } from "../../../base/patterns.ts";
import { mergeSpans, type Span, spanOfMatch } from "../../../base/span.ts";
import { comments, isCodeAt } from "../../../notes/markdown/outline.ts";
import { type Fact, memo } from "../../../notes/note.ts";

interface HidingPlace extends Span {
  readonly how: string;
}

const HIDES = anyOf`(?<=\s)hidden\b, display ?: ?none, visibility ?: ?hidden, (?:left|top) ?: ?-\d{3},
  (?:font-size|opacity|max-height) ?: ?(?:0(?![.\d])|[01]px), (?<!-)color ?[:=] ?["']?(?:white|#fff(?:fff)?\b|transparent)`;
const HIDDEN_TAG = new RegExp(String.raw`<([a-z][a-z0-9]{0,15})\s[^<>]{0,400}?${HIDES}[^<>]{0,400}>`, "gi");
const COMMENT_DEFINITION = /^ {0,3}\[[^\]\n]{1,40}\]: *(?:#|<>) +["'(].*/gm;
const PERCENT_COMMENT = /%%[^%]{1,4000}%%/g;
const LINK_TITLE = /\]\([^()\s]{1,400} +"[^"\n]{1,2000}"\)/g;
const MAX_ELEMENT_LENGTH = 4000;

/** The parts of a note that a rendered view does not show. */
export const hidingPlaces: Fact<readonly HidingPlace[]> = memo((note) => {
  const { text } = note;
  const elements = [...text.matchAll(HIDDEN_TAG)].map(({ 1: tag, index: start }) => {
    const length = text
      .slice(start, start + MAX_ELEMENT_LENGTH)
      .toLowerCase()
      .indexOf(`</${tag?.toLowerCase()}>`);
    return { start, end: start + (length < 0 ? MAX_ELEMENT_LENGTH : length), how: "hidden HTML" };
  });
  const remarks = [COMMENT_DEFINITION, PERCENT_COMMENT].flatMap((form) =>
    [...text.matchAll(form)].map((match) => spanOfMatch(match)),
  );
  const inComments = [...comments(note), ...remarks].map((span) => ({ ...span, how: "a comment" }));
  const titles = [...text.matchAll(LINK_TITLE)].map((match) => ({ ...spanOfMatch(match), how: "a link's title" }));
  return mergeSpans([...elements, ...inComments, ...titles].filter(({ start }) => !isCodeAt(note, start)));
});
