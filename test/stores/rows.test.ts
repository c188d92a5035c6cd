import { expect, test } from "vitest";
import { expectRefusal, findings } from "../support/run.ts";
import { desk, jsonLines, named, textsOf } from "./support.ts";

const TEXTS = { a: 'Likes tea, "green"; daily', b: "Café on Monday\nGym on Friday" };
const ROWS = Object.entries(TEXTS).map(([id, text]) => ({ id, text }));
const csv = (delimiter, header = ["id", "text"]) =>
  [header, ...ROWS.map(({ id, text }) => [id, `"${text.replaceAll('"', '""')}"`])]
    .map((cells) => `${cells.join(delimiter)}\n`)
    .join("");

test.each(
  Object.entries({
    commas: csv(","),
    "tabs in UTF-16": Buffer.from(`\ufeff${csv("\t")}`, "utf16le"),
    "semicolons and CRLF": csv(";").replaceAll("\n", "\r\n"),
    "pipes, a BOM and capitals": `\ufeff${csv("|", [" ID", "Text "])}`,
    "a sep= line": `sep=:\n${csv(":")}`,
    "a title and blank rows": `Memory\n\n${csv(",")},\n\n`,
    "a title in brackets": `[export]\n${csv(",")}`,
    "JSON Lines with blank lines": `\n${jsonLines(ROWS).replaceAll("\n", "\r\n\r\n")}`,
    "a JSON list": JSON.stringify(ROWS, null, 2),
    "a list beside a message": JSON.stringify({ message: "ok", data: ROWS }),
    "a list under any name": JSON.stringify({ tags: ["x"], facts: ROWS }),
  }),
)("reads %s, whatever the file is called", async (_, store) => {
  const vault = await desk({ store }).imported("store");
  expect({ code: vault.code, texts: textsOf(vault) }).toEqual({ code: 0, texts: TEXTS });
});

const [A, B] = ROWS.map((row) => JSON.stringify(row));

test.each([
  ["a bad first line", `oops\n${A}\n${B}\n`, [1]],
  ["a torn first line", `{"id": "c", "tags": [\n${A}\n${B}\n`, [1]],
  ["a torn last line", `${A}\n${B}\n\n{"id": "c", "te`, [4]],
  ["items that are no objects", `[\n${A},\n7,\n${B},\nnull, "x"\n]`, [3, 5, 5]],
  ["no text", `${A}\n{"id":"a","text":null}\n{"id":"d","text":{}}\n${B}`, [2, 3]],
  ["deep nesting", `${A}\n{"text":"x","m":${"[".repeat(9000)}${"]".repeat(9000)}}\n${B}`, [2]],
  ["too many fields", `${csv(",")}\nc,one,two\n`, [6]],
  ["an empty text beside a note", `${csv(",", ["id", "text", "note"])}c,,checked\n`, [5]],
  ["a stray quote", `${csv(",")}c,"left open\nd,"more"\n`, [5]],
  ["an open quote", `${csv(",")}c,"never closed\nd,more\n`, [5]],
])("names the line of %s, and reads the rest", async (_, store, lines) => {
  const { imported, audit } = desk({ store });
  const vault = await imported("store");
  expect({ code: vault.code, texts: textsOf(vault) }).toEqual({ code: 2, texts: TEXTS });
  expect([...vault.stderr.matchAll(/store:(\d+): /g)].map(([, line]) => Number(line))).toEqual(lines);
  const report = await audit("store");
  expect(report.notes).toBe(2 + lines.length);
  expect(named(report, "unreadable_note")).toHaveLength(lines.length);
});

test.each([
  [`[\n${A},\n${B}`, /store:3: it is not valid JSON/],
  [`{"results": [${A}, {"id`, /store:1: it is not valid JSON/],
  ["id,kind,blurb\n1,note,Likes tea\n2,note,Has a cat\n", /no text column \(--column/],
  ['{\n"name": "a",\n"description": "A package"\n}', /no store that is known/],
  ["", /holds no records/],
])("refuses %j", async (store, reason) => {
  expectRefusal(await desk({ store }).run("audit", "store"), reason);
});

test("--column names the text", async () => {
  const { imported } = desk({ store: csv(",", ["id", "What Was Said"]) });
  expect(textsOf(await imported("store", "--column", "what_was_said"))).toEqual(TEXTS);
});

test("records with no id stay apart, and keep their names when others move", async () => {
  const rows = ["Likes tea.", "Has a cat.", "Has a cat."].map((text) => ({ text }));
  const { imported } = desk({ one: JSON.stringify(rows), other: jsonLines(rows.toReversed()) });
  const vault = await imported("one");
  expect(vault.notes.size).toBe(3);
  expect(vault.stderr).not.toContain("earlier record");
  expect((await imported("other")).files).toEqual(vault.files);
});

test("a repeated id is kept, and reported", async () => {
  const { imported, audit } = desk({ store: "id,text\na,Likes tea.\na,Has a cat.\na#2,Runs daily.\n" });
  const vault = await imported("store");
  expect(textsOf(vault)).toEqual({ a: "Likes tea.", "a#3": "Has a cat.", "a#2": "Runs daily." });
  expect(vault.stderr).toContain('store:3: an earlier record has the id "a"');
  expect(findings(await audit("store"))).toEqual(["warn unretired_duplicate a#3"]);
});

test("an application's own status is kept, and can retire a record", async () => {
  const store =
    "id,status,text\na,obsolete,The staging server listens on port 8080.\nb,live,The staging server listens on port 9090.\n";
  const { imported, audit } = desk({ store, live: store.replace("obsolete", "live") });
  expect(findings(await audit("store"))).toEqual([]);
  expect(named(await audit("live"), "conflicting_facts")).toHaveLength(1);
  expect((await imported("store")).notes.get("b").metadata).toEqual({ own_status: "live" });
});

test("ordinary rows raise nothing, in the file or in its vault", async () => {
  const dates = [1735689600, 1735689600123, 1735689600.25, "2025-01-01 10:00:00", "2025-01-01T10:00:00.123456-08:00"];
  const rows = dates.map((date, i) => ({
    id: i,
    user_id: `user${i}`,
    text: `The staging server listens on port 808${i}.`,
    created_at: date,
    updated_at: date,
    metadata: { status: "confirmed", type: "preference" },
  }));
  const { imported, audit, run } = desk({ store: jsonLines(rows) });
  expect(findings(await audit("store"))).toEqual([]);
  const { vault } = await imported("store");
  expect(findings(await audit(vault))).toEqual([]);
  expect(findings((await run("verify", vault, "--deep", "--json")).report)).toEqual([]);
});
