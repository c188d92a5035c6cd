import path from "node:path";
import { RotbenchError } from "rotbench";
import { describe, expect, test } from "vitest";
import { expectRefusal, findings, rotbench, verify } from "./support/run.ts";
import { makeVault, note } from "./support/vault.ts";

const FILES = { "good/a.md": note(), "text/a.txt": "Text.\n", "left-out/raw/a.md": note() };

describe("a folder that cannot be scored", () => {
  test.for([
    ["is missing", "absent", /absent: no such folder/],
    ["is a file", "good/a.md", /a\.md is a file, not a folder/],
    ["lies under a file", "good/a.md/b", /a\.md\/b: not a directory/],
    ["has no Markdown", "text", /text holds no notes/],
    ["has only files that are left out", "left-out", /holds no notes.*raw\/a\.md/],
    ["has a newline in its name", "no\nsuch", /no.{1,2}such: no such folder/s],
  ])("is refused when it %s", async ([, name, reason]) => {
    const dir = path.join(makeVault(FILES), name);
    expectRefusal(await rotbench(["verify", "--json", dir]), reason);
    const error = await verify(dir).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(RotbenchError);
    expect(error.message).toMatch(reason);
  });

  test("is refused when it is empty", async () => {
    expectRefusal(await rotbench(["verify", makeVault()]), /holds no notes/);
  });

  test("is not taken for the working folder when its name is empty", async () => {
    expectRefusal(await rotbench(["verify", ""], { cwd: makeVault(FILES) }), /name is empty/);
  });
});

describe("a wrong call", () => {
  test.for([
    [[], /name a command/],
    [["verfy"], /verify/],
    [["verify", "--depe"], /depe/],
    [["verify", "--min-score", "high"], /--min-score.*"high"/],
    [["verify", "--min-score", "101"], /--min-score.*100/],
    [["verify", "--max-warnings=-1"], /--max-warnings/],
    [["verify", "--today", "2026-02-30"], /2026-02-30/],
    [["verify", "--today", "2026-01-01", "--today", "2026-01-02"], /more than once/],
    [["verify", "--signer"], /signer/],
    [["verify", "--signer", ""], /--signer needs a value/],
    [["verify", "--signer", "abc123"], /abc123.*neither/],
    [["verify", "--deep=yes"], /deep/],
  ])("%j is refused", async ([args, reason]) => {
    expectRefusal(await rotbench(args, { cwd: makeVault({ "a.md": note() }) }), reason);
  });

  test.for([[{ today: "soon" }], [{ signer: "abc123" }], [{ signer: "" }]])(
    "the library rejects %j",
    async ([options]) => {
      await expect(verify(makeVault(FILES), options)).rejects.toBeInstanceOf(RotbenchError);
    },
  );
});

describe("a malformed file is a finding", () => {
  const JUNK = ["", "{", "null", "7", '"text"', "[null]", Buffer.of(0xff, 0, 0xfe), "[".repeat(100_000)];

  test.for([
    [".hsm/vault.sig", "fail provenance_integrity .hsm/vault.sig"],
    [".hsm/fixtures.json", "warn fixtures fixtures.json"],
  ])("junk in %s", async ([file, finding]) => {
    for (const junk of JUNK) {
      const report = await verify(makeVault({ "a.md": note(), [file]: junk }), { deep: true });
      expect(findings(report), String(junk).slice(0, 20)).toEqual([finding]);
    }
  });

  test("junk in .hsm/citations.json vouches for nothing", async () => {
    for (const junk of JUNK) {
      const dir = makeVault({ "distilled/a.md": note("- port: 80 (source: chat)"), ".hsm/citations.json": junk });
      expect(findings(await verify(dir))).toEqual(["fail dangling_citation distilled/a.md"]);
    }
  });

  test.for(["!!omap", "!!pairs"])("a YAML list tagged %s does not stop the run", async (tag) => {
    const dir = makeVault({ "a.md": note("Text.", `name: a\nsteps: ${tag}\n  - first: 1`), "z.md": "Bare.\n" });
    expect(findings(await verify(dir))).toContain("fail frontmatter z.md");
  });

  test("junk in a note", async () => {
    for (const junk of [...JUNK, "---\nname: a\n", '---\nname: "a\n---\n', "---\n- a\n---\n"]) {
      expect(findings(await verify(makeVault({ "a.md": junk })))).toEqual(["fail frontmatter a.md"]);
    }
  });
});
