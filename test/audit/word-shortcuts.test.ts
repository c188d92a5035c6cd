import fc from "fast-check";
import { expect, test } from "vitest";
import { foldCase, foldWords } from "../../src/base/compare.ts";
import { findRepeats, repeats } from "../../src/checks/audit/repeated-block/repeats.ts";
import { maxJaccard, paritySetOf } from "../../src/checks/audit/unretired-duplicate/parity-set.ts";
import { INVOCATION, invocations } from "../../src/checks/support/run-scripts.ts";
import { Note } from "../../src/notes/note.ts";
import { MOMENT, mayHaveMoment } from "../../src/notes/words/moments.ts";
import { hashWord, terms } from "../../src/notes/words/terms.ts";
import { TOKEN, tokenOf, tokensOf } from "../../src/notes/words/tokens.ts";
import { lettersAndDigits } from "../../src/notes/words/units.ts";
import { WordPattern, wordStarts } from "../../src/notes/words/word-pattern.ts";

const PIECES = [
  ..."has Two Mondays used need boxes class iOS API I status defaults goes dishes classes patches aches ties ed s Es".split(
    " ",
  ),
  ..."the The is port Retries don't DON’T 's C++ C# #12 v1.0 1,000 3 03 3rd 2026 of May march Sept. am 9:30".split(" "),
  ..."2026-01-05 1.2.2026 2026年1月5日 é e\u0301 Straße 默认 端 ไทย 😀 ✅ ⚠️ — → │ ≤ < ` `a` - _ . / @ , : + # (".split(
    " ",
  ),
  ..."Привет ёЖ サーバー ・ ខ្មែរ 々 𠮷 𐐀 한글 বাংলা İ ı ǅ ， \ud83d".split(" "),
  ...Array.from({ length: 24 }, () => " "),
];
const line = fc.array(fc.constantFrom(...PIECES), { maxLength: 24, size: "max" }).map((parts) => parts.join(""));
const holds = <T>(input: fc.Arbitrary<T>, check: (value: T) => void, numRuns = 3000): void =>
  fc.assert(fc.property(input, check), { numRuns });

test("the scanner finds the tokens that the pattern does", () => {
  const pattern = new RegExp(TOKEN, "giu");
  holds(line, (text) => {
    expect(tokensOf(text).map(({ word, classes, stem, leading }) => ({ word, classes, stem, leading }))).toEqual(
      (text.match(pattern) ?? []).map((written) => tokenOf(written)),
    );
  });
});

test("the scanner finds the words that a pattern does, in every script", () => {
  const unspaced = ["Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar"].map((name) => `\\p{sc=${name}}`);
  const pattern = new RegExp(`[${unspaced.join("")}]|(?:(?![${unspaced.join("")}])[\\p{L}\\p{N}\\p{M}])+`, "gu");
  holds(line, (text) => {
    expect(terms(text)).toEqual(foldWords(text).match(pattern) ?? []);
  });
  expect(terms("ΟΔΟΣ か\u3099 \u1100\u1161")).toEqual(["οδος", "が", "가"]);
});

test("a name folds alike by itself and inside a longer text", () => {
  for (const text of ["ΟΔΟΣΤΡΩΜΑ", "οδοστρωμα", "Οδος.md"]) expect(foldCase(text)).toContain(foldCase("ΟΔΟΣ"));
});

test("a pattern that is tried only where its words start finds what a search does", () => {
  const branches = [
    "(?:the|The|I) \\w+",
    "is",
    "Retries?",
    "d(?:on't|efaults)",
    "3rd",
    "ties\\b",
    "a[mc]",
    "C\\+",
    "s",
  ];
  for (const around of [{}, { before: "(?<![./-])", after: "(?=[ ,])" }]) {
    const pattern = new WordPattern(branches, around);
    const places = (matches: Iterable<RegExpExecArray>) => [...matches].map(({ 0: words, index }) => [index, words]);
    const isSame = (text: string): void => {
      expect(places(pattern.matches(wordStarts(text)))).toEqual(places(text.matchAll(new RegExp(pattern.source, "g"))));
    };
    holds(line, isSame);
    for (const length of [1 << 13, 1 << 16]) for (const extra of [-1, 0]) isSame(`${"s ".repeat(length + extra)}s`);
  }
  for (const branch of ["b?cc", "[Rr]un", "(?:ba|z)?sh", "(?:to|\\.)", "(?:(?:a|b)c)"])
    expect(() => new WordPattern([branch]).test(wordStarts(""))).toThrow("does not open with a word");
});

test("the scripts that a note runs are those that a search finds", () => {
  const pieces = ["sh ", "bash ", "uv run ", "-e ", "./", "a.sh", "b/c.py", "x", "`", " ", " ", "\n"];
  const search = new RegExp(INVOCATION, "gm");
  let found = 0;
  holds(fc.array(fc.constantFrom(...pieces), { maxLength: 20, size: "max" }), (parts) => {
    const text = parts.join("");
    const paths = [...text.matchAll(search)].map((match) => match[1] ?? match[2]);
    expect(invocations(Note.ofText("MEMORY.md", text)).map(({ path }) => path)).toEqual([...new Set(paths)]);
    found += paths.length;
  });
  expect(found).toBeGreaterThan(300);
});

test("the letters and digits of a text are those that a pattern finds", () => {
  holds(fc.tuple(line, fc.constantFrom("" as const, " " as const)), ([text, gap]) => {
    expect(lettersAndDigits(text, gap)).toBe((text.match(/[\p{L}\p{N}]+/gu) ?? []).join(gap));
  });
});

test("two parity sets never understate how alike their sets are, and tell strangers apart", () => {
  const hashes = (from: number, count: number) => Array.from({ length: count }, (_, i) => hashWord(`${from + i}`));
  holds(
    fc.tuple(fc.nat(200), fc.nat(200), fc.nat(200)),
    ([left, shared, right]) => {
      const a = paritySetOf([...hashes(0, left + shared + 1), ...hashes(0, left)]);
      const b = paritySetOf(hashes(left, shared + 1 + right));
      expect(maxJaccard(a, b)).toBeGreaterThanOrEqual((shared + 1) / (left + shared + 1 + right));
    },
    300,
  );
  expect(maxJaccard(paritySetOf(hashes(0, 500)), paritySetOf(hashes(300, 500)))).toBeLessThan(0.65);
});

test("no moment slips past the hint", () => {
  const pattern = new RegExp(MOMENT, "i");
  holds(line, (text) => {
    expect(mayHaveMoment(text) || !pattern.test(text)).toBe(true);
  });
});

test("the prefilter for repeats loses none", () => {
  const lead = fc.constantFrom("\n", "\n", "\n\n", "\n- ", "\n- 09:30 ", "\n\nRun 7: ", "\n\n## Check 10:00\n\n");
  const picks = fc.array(fc.tuple(lead, fc.nat(2), fc.boolean()), { maxLength: 14, size: "max" });
  const sentence = fc.tuple(line, fc.nat(12)).map(([text, words]) => `${"word ".repeat(words)}${text}`);
  let found = 0;
  holds(
    fc.tuple(fc.tuple(sentence, sentence, sentence), picks),
    ([lines, picked]) => {
      const text = picked.map(([before, i, loud]) => before + (loud ? lines[i]?.toUpperCase() : lines[i])).join("");
      const note = new Note("MEMORY.md", () => ({ kind: "text", text }));
      expect(repeats(note)).toEqual(findRepeats(note));
      found += repeats(note).length;
    },
    1000,
  );
  expect(found).toBeGreaterThan(20);
});
