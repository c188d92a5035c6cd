import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { markdownSoup, plausibleNote, yamlSoup } from "./support/generators.ts";
import { OWNER, signed } from "./support/keys.ts";
import { findings, verify } from "./support/run.ts";
import { makeVault, note, writeFiles } from "./support/vault.ts";

const holds = (numRuns, ...property) => fc.assert(fc.asyncProperty(...property), { numRuns });
const bytes = fc.uint8Array({ maxLength: 200, size: "max" }).map((array) => Buffer.from(array));
const after = (prefix, rest) => rest.map((tail) => Buffer.concat([Buffer.from(prefix), tail]));

describe("the loader gives a report for", () => {
  test.for([
    ["any bytes", bytes],
    ["any bytes after a byte order mark", fc.oneof(after([0xff, 0xfe], bytes), after([0xfe, 0xff], bytes))],
    ["any bytes as a body", after(note(), bytes)],
    [
      "any bytes as frontmatter",
      after("---\nname: ", bytes).map((head) => Buffer.concat([head, Buffer.from("\n---")])),
    ],
    ["any soup of Markdown", markdownSoup.map((soup) => note(soup))],
    ["any soup of YAML", fc.tuple(markdownSoup, yamlSoup).map(([body, yaml]) => note(body, yaml))],
  ])("%s", async ([, content]) => {
    const dir = makeVault({ "z.md": note("[[nowhere]]") });
    await holds(200, content, async (text) => {
      const report = await verify(writeFiles(dir, { "distilled/a.md": text }), { deep: true });
      expect(report.notes).toBe(2);
      expect(findings(report)).toContain("warn broken_link z.md");
    });
  });
});

describe("a report does not depend on", () => {
  const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

  test.for([
    ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["CR", (text) => text.replaceAll("\n", "\r")],
    ["a UTF-8 byte order mark", (text) => `\ufeff${text}`],
    ["UTF-16LE with CRLF", (text) => utf16(text.replaceAll("\n", "\r\n"))],
    ["UTF-16BE", (text) => utf16(text).swap16()],
  ])("%s", async ([, encode]) => {
    const dir = makeVault({ "a.md": note() });
    const reportOn = (text) => verify(writeFiles(dir, { "distilled/b.md": text }), { deep: true });
    const checksSeen = new Set();
    const anyNote = fc.oneof(
      plausibleNote,
      markdownSoup.map((soup) => note(soup)),
    );
    await holds(60, anyNote, async (text) => {
      const report = await reportOn(text);
      expect(await reportOn(encode(text))).toEqual(report);
      for (const { check } of report.findings) checksSeen.add(check);
    });
    expect(checksSeen.size).toBeGreaterThan(4);
  });

  test("the order in which files were made", async () => {
    const names = ["a.md", "B.md", "a/a.md", "a-b.md", "distilled/a.md", "distilled/z/b.md", "\uff5e.md", "😀.md"];
    const texts = fc.tuple(...names.map(() => plausibleNote));
    await holds(25, texts, fc.shuffledSubarray(names, { minLength: names.length }), async (contents, shuffled) => {
      const madeIn = (order) => makeVault(Object.fromEntries(order.map((n) => [n, contents[names.indexOf(n)]])));
      const report = await verify(madeIn(shuffled), { deep: true });
      expect(report).toEqual(await verify(madeIn(names), { deep: true }));
      // A disk may list names in one order however they were made, so the order is also checked outright.
      const notes = report.findings.map((finding) => finding.note);
      expect(notes).toEqual(notes.toSorted((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b))));
    });
  });
});

describe("in a signed vault", () => {
  const FILES = { "a.md": note("Café."), "inner/b.md": note("Two\nlines."), "MEMORY.md": "Index.\n", "raw/c.md": "" };
  const name = fc.constantFrom(...Object.keys(FILES));
  const noticed = async (dir) =>
    findings(await verify(dir, { signer: OWNER.publicKey })).includes("warn provenance_integrity .hsm/vault.sig");

  test("any change to a file's bytes is noticed, but for line ends", async () => {
    const dir = await signed(makeVault(FILES));
    const inserted = fc.oneof(fc.uint8Array({ maxLength: 3 }), fc.constantFrom([13], [10], [32], [0xef, 0xbb, 0xbf]));
    const withLf = (buffer) => buffer.toString("latin1").replace(/\r\n?/g, "\n");
    await holds(100, name, fc.nat(40), fc.nat(2), inserted, async (file, at, removed, added) => {
      const before = Buffer.from(FILES[file]);
      const edited = Buffer.concat([before.subarray(0, at), Buffer.from(added), before.subarray(at + removed)]);
      expect(await noticed(writeFiles(dir, { ...FILES, [file]: edited }))).toBe(withLf(edited) !== withLf(before));
    });
  });

  test("any file that is removed, renamed, copied or swapped is noticed", async () => {
    const dir = await signed(makeVault(FILES));
    const spare = path.join(dir, "spare.md");
    for (const file of Object.keys(FILES)) {
      const full = path.join(dir, file);
      const other = file === "a.md" ? "inner/b.md" : "a.md";
      const changes = {
        removed: () => fs.rmSync(full),
        renamed: () => fs.renameSync(full, spare),
        copied: () => fs.copyFileSync(full, spare),
        swapped: () => writeFiles(dir, { [file]: FILES[other], [other]: FILES[file] }),
      };
      for (const [what, change] of Object.entries(changes)) {
        change();
        expect(await noticed(dir), `${file} ${what}`).toBe(true);
        fs.rmSync(spare, { force: true });
        expect(await noticed(writeFiles(dir, FILES))).toBe(false);
      }
    }
  });
});
