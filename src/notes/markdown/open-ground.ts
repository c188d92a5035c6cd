const FENCE_OR_TAG = /\n( {0,3})(`{3,}|~{3,}|<)([^\n]*)/g;

/**
 * Whether the line after the line feed at `offset` surely lies in no code fence and no HTML. A heading at the margin
 * there ends all that came before, so what follows it can be read without the rest of the note.
 */
export function isOpenGround(text: string, bodyStart: number, offset: number): boolean {
  const before = bodyStart > 0 ? text.slice(bodyStart - 1, offset) : `\n${text.slice(0, offset)}`;
  let open: string | undefined;
  FENCE_OR_TAG.lastIndex = 0;
  for (let line = FENCE_OR_TAG.exec(before); line; line = FENCE_OR_TAG.exec(before)) {
    const { 1: indent, 2: mark = "", 3: rest = "" } = line;
    if (open !== undefined) {
      if (mark.startsWith(open) && /^[ \t]*$/.test(rest)) open = undefined;
    } else if (indent !== "" || mark === "<" || rest.includes("`")) return false;
    else open = mark;
  }
  return open === undefined;
}
