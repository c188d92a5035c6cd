// Each shortcut beside the plain path that it stands in for.
import path from "node:path";
import { distance } from "fastest-levenshtein";
import { expect, test } from "vitest";
import { collapseSpace } from "../../src/base/compare.ts";
import { dayOf } from "../../src/base/dates.ts";
import { decodeCharacters } from "../../src/base/fs/decode.ts";
import { joinPath } from "../../src/base/paths.ts";
import { matchesWithin } from "../../src/base/scan.ts";
import { spanAt } from "../../src/base/span.ts";
import { lettersOf, sourceTextOf } from "../../src/checks/audit/unsupported-claim/source-text.ts";
import { isPlainlyInStep, latestEntry, MAX_GAP_DAYS } from "../../src/checks/standard/changelog-dates.ts";
import { AUDIT_RULES } from "../../src/engine/audit-rules.ts";
import { summarise } from "../../src/engine/summarise.ts";
import { nonProse } from "../../src/notes/markdown/code.ts";
import { isCodeNearby } from "../../src/notes/markdown/without-parse.ts";
import { Note, SUMMARY_FIELDS } from "../../src/notes/note.ts";
import { Guesser } from "../../src/vault/links/likely-target.ts";
import { relativePath } from "../../src/vault/surroundings.ts";
import { picker, soup } from "../support/markdown-soup.ts";

const noteOf = (text) => new Note("a.md", () => ({ kind: "text", text }));
const times = (length, make) => Array.from({ length }, make);
const strings = (pick, count, pieces) => times(count, () => times(pick([0, 1, 3, 6, 9]), () => pick(pieces)).join(""));

test("notes that are summarised together get the summaries that they get alone", () => {
  const checks = AUDIT_RULES.filter((rule) => rule.checkText).map(({ id }) => id);
  const plan = { role: "note", fields: [...SUMMARY_FIELDS.keys()], checks, forCache: true };
  const jobs = AUDIT_RULES.flatMap(({ example }) => Object.entries(example.rotten)).map(([path, text], i) => ({
    path,
    bytes: Buffer.from(text),
    plan: i % 5 === 0 ? { ...plan, fields: plan.fields.slice(i) } : plan,
  }));
  const alone = jobs.flatMap((job) => summarise([job]));
  expect(alone.filter(({ json }) => json.includes('"detail"')).length).toBeGreaterThan(10);
  expect(summarise(jobs)).toEqual(alone);
});

test("a changelog that is plainly in step is so when parsed", () => {
  const pick = picker(2);
  const updated = dayOf("2026-05-01");
  const days = ["2026-03-31", "2026-04-01", "2026-05-01", "2026-05-15", "2026-05-16", "2026-04-31"];
  const entries = () => times(pick([1, 2]), () => `${pick(["- ", "- ", "* ", "  - ", "1. ", ""])}${pick(days)}: a\n`);
  const spared = times(
    10_000,
    () => `${soup(pick)}\n${pick(["##", "#", " ##"])} Changelog\n${entries().join("")}${soup(pick, entries())}`,
  ).filter((text) => isPlainlyInStep(noteOf(text), updated));
  expect(spared.length).toBeGreaterThan(500);
  const isInStep = (text) => {
    const gap = (latestEntry(noteOf(text))?.day ?? Number.NaN) - updated;
    return gap <= MAX_GAP_DAYS.after && -gap <= MAX_GAP_DAYS.before;
  };
  expect(spared.filter((text) => !isInStep(text))).toEqual([]);
});

test("the blocks around a link tell whether it is in code, as the whole note does", () => {
  const pick = picker(9);
  const pieces = "\n,\n,\n\n,\n\n,\n- ,\n# ,\n> ,\n1. , ,  ,\t,a,a,`,`,``,\\,|".split(",");
  const rare = "```,\n```,\n```,~~~,\n~~~,<code>,</code>,<b>,\n|-|-|\n,[^1]: ,\n---\n,<!--".split(",");
  const jumble = () => times(pick([0, 2, 5, 9]), () => pick(pick([pieces, pieces, pieces, rare]))).join("");
  let spared = 0;
  for (let i = 0; i < 8_000; i++) {
    const [before, after] = [
      pick(["", "\n", "---\na: `\n---\n"]) + pick([jumble, jumble, () => soup(pick)])(),
      jumble(),
    ];
    const note = noteOf(`${before}[[a]]${after}`);
    const isCode = isCodeNearby(note, before.length);
    if (isCode === undefined) continue;
    spared++;
    expect(isCode, note.text).toBe(spanAt(nonProse(note).code, before.length) !== undefined);
  }
  expect(spared).toBeGreaterThan(3_000);
});

test("backticks are paired without a parse as the parser pairs them", () => {
  const pick = picker(11);
  const pieces = "`a`,`a`,`a|b`,`, , ,a,|,\n,\n- ,\n> ,[a](b),[[a]]:".split(",");
  const rare =
    '``,\\,<,<a b=",">,[a](,[a](b ",),"),http://a.b/,www.a.b,\n-|-\n,\n|-\n,\n:-\n,\n# ,\n[a]: ,\n[^a]: ,[^a,[,],$'.split(
      ",",
    );
  const jumble = () => times(pick([0, 1, 3, 6]), () => pick(pick([pieces, pieces, pieces, rare]))).join("");
  for (let i = 0; i < 10_000; i++) {
    const tick = pick(["", "`"]);
    const before = jumble() + tick + pick(["", jumble()]);
    const note = noteOf(`${before}[[a]]${pick(["", jumble()])}${tick}${jumble()}`);
    const isCode = spanAt(nonProse(note).code, before.length) !== undefined;
    expect(isCodeNearby(note, before.length) ?? isCode, JSON.stringify(note.text)).toBe(isCode);
  }
});

test("UTF-8 is decoded as a decoder would", () => {
  const pick = picker(10);
  const pieces = [..."aé日😀\0\ufffd\ufeff"]
    .map((piece) => Buffer.from(piece))
    .concat(Buffer.of(0xe6, 0x97), Buffer.of(0x80));
  for (let i = 0; i < 2_000; i++) {
    const bytes = Buffer.concat([Buffer.from("a"), ...times(pick([0, 1, 3, 6]), () => pick(pieces))]);
    expect(decodeCharacters(bytes)).toBe(new TextDecoder().decode(bytes));
  }
});

test("a tidy path joins as an untidy one does", () => {
  const pick = picker(3);
  const paths = strings(pick, 2_000, ["a", "b.md", "/", "/", ".", ".."]);
  for (const file of paths) {
    const folder = pick(paths);
    expect(joinPath(folder, file)).toBe(joinPath(folder, `./${file}`));
  }
});

test("white space collapses to single spaces", () => {
  for (const text of strings(picker(4), 2_000, ["a", " ", "\n", "\t", "\u00a0"]))
    expect(collapseSpace(text)).toBe(text.replace(/\s+/g, " ").trim());
});

test("matches within every place are all the matches", () => {
  for (const text of strings(picker(5), 2_000, ["1", "23", "a", " ", "-"])) {
    const places = times(text.length, (_, at) => ({ start: at - 2, end: at + 1 }));
    expect(matchesWithin(text, /(?<!a)\d-?\d/y, places)).toEqual([...text.matchAll(/(?<!a)\d-?\d/g)]);
  }
});

test("words found as written are among the letters", () => {
  const pick = picker(6);
  for (const text of strings(pick, 2_000, ["a", "b", " ", "É", "\u0301", "<b>", "](a)", "_"])) {
    const words = pick(["a", "b", "a b", "ab", "e", "_"]);
    expect(sourceTextOf(text).has(words)).toBe(lettersOf(text).includes(lettersOf(words)));
  }
});

test("a guess is the nearest name", () => {
  const pick = picker(7);
  const name = () => `note${times(pick([3, 4, 5]), () => pick([..."abcdefg"])).join("")}`;
  const names = times(200, name);
  const guesser = new Guesser(names.map((stem) => `${stem}.md`));
  for (const wanted of times(500, name)) {
    const [nearest] = names.toSorted((a, b) => distance(wanted, a) - distance(wanted, b));
    expect(guesser.guess(wanted)?.path).toBe(distance(wanted, nearest) <= 2 ? `${nearest}.md` : undefined);
  }
});

test("a relative path is the one that Node gives", () => {
  const pick = picker(8);
  const paths = strings(pick, 2_000, ["a", "a/", "b/", "/", "./"]).filter((file) => !file.includes(".."));
  for (const to of paths) {
    const from = pick(paths);
    expect(relativePath(from, to)).toBe(path.posix.relative(`/${from}`, `/${to}`));
  }
});
