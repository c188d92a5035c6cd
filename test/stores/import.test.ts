import fs from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { expectRefusal } from "../support/run.ts";
import { tempFolder } from "../support/vault.ts";
import { desk, filesOf, jsonLines, textsOf } from "./support.ts";

test("no id leaves the folder, takes another's file, or hides its note", async () => {
  const ids = [
    ...["../../up", "/tmp/absolute", "..", ".", "a/b", "a\\b", "a-b", "Twin", "twin", "é", "e\u0301", "日本", "\0"],
    ...["x".repeat(300), "x".repeat(301), "", ".git", "CON", "CLAUDE", "MEMORY", "README", "SKILL", "_draft", "a\nb"],
    ...["CHANGELOG", "LICENSE", "activeContext", "projectbrief", "HEARTBEAT"],
  ];
  const { imported, audit, run, dir } = desk({ store: jsonLines(ids.map((id, i) => ({ id, text: `Fact ${i}.` }))) });
  const { code, files, notes, vault } = await imported("store");
  expect(code).toBe(0);
  expect(fs.readdirSync(dir).sort()).toEqual(["store", vault]);
  const names = Object.keys(files);
  for (const name of names) expect(name).toMatch(/^imported\/rows\/\w[\w.+-]{0,99}\.md$/);
  expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(ids.length);
  expect(ids.filter((id) => !notes.has(id))).toEqual([""]);
  expect(await audit("store")).toMatchObject({ notes: ids.length, findings: [] });
  expect(await audit(vault)).toMatchObject({ notes: ids.length, findings: [] });
  expect((await run("verify", vault, "--json")).report.notes).toBe(ids.length);
});

test("nothing is overwritten unasked, or written through a symlink", async () => {
  const { run, write, at } = desk({ store: "id,text\na,Likes tea.\n" });
  await run("import", "store", "v");
  expect((await run("import", "store", "v")).code).toBe(0);
  const before = filesOf(at("v"));
  write({ store: "id,text\nb,Has a cat.\na,Likes coffee.\n" });
  expectRefusal(await run("import", "store", "v"), /a\.md already exists.*--force/);
  expect(filesOf(at("v"))).toEqual(before);
  expect((await run("import", "store", "v", "--force")).code).toBe(0);
  expect(filesOf(at("v"))["imported/rows/a.md"]).toContain("Likes coffee.");

  const outside = tempFolder();
  fs.mkdirSync(at("w"));
  fs.symlinkSync(outside, at("w/imported"));
  expectRefusal(await run("import", "store", "w", "--force"), /symlink/);
  expect(fs.readdirSync(outside)).toEqual([]);
});

test("every id and text survives, and the same input gives the same bytes", async () => {
  const syntax = fc.constantFrom("---", "\n", ": ", "#", '"', "null", "1e3", "../", " ", "a", "A");
  const words = fc
    .oneof(fc.string({ unit: "binary" }), fc.string({ unit: syntax }))
    .filter((text) => text.trim() !== "");
  const stores = fc.uniqueArray(fc.record({ id: words, text: words }), { selector: ({ id }) => id, minLength: 40 });
  const survives = async (rows) => {
    const { imported } = desk({ store: jsonLines(rows) });
    const vault = await imported("store");
    expect(textsOf(vault)).toEqual(Object.fromEntries(rows.map(({ id, text }) => [id, text.replace(/\n$/, "")])));
    expect((await imported("store")).files).toEqual(vault.files);
  };
  await fc.assert(fc.asyncProperty(stores, survives), { numRuns: 4, endOnFailure: true });
});
