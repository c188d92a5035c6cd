import { expect, test } from "vitest";
import { verify } from "./support/run.ts";
import { makeVault, note } from "./support/vault.ts";

const S = "(source: s.md)";
const logged = (claim, entry) => `- ${claim} ${S}\n\n## Changelog\n- 2026-05-30: ${entry}`;

test.each([
  ["<facts>\n- pay: 9\n</facts>", ["uncited_claim"]],
  ["<details>\n<summary>Pay</summary>\n- pay: 9\n</details>", ["uncited_claim"]],
  ["<pre>\n- pay: 9\n</pre>", []],
  [`- 住所：東京 ${S}\n- 住所：大阪 ${S}`, ["duplicate_value"]],
  [`- \`city\`: A ${S}\n- <b>City</b>: B ${S}`, ["duplicate_value"]],
  [`- home\\_city: A ${S}\n- **Home** city: B ${S}`, ["duplicate_value"]],
  [`- 2025-26 budget: 1 ${S}\n- 2025-26 budget: 2 ${S}`, ["duplicate_value"]],
  [`- **city: A** ${S}\n- city: A ${S}`, []],
  [`- May 5: rain ${S}\n- May 5: wind ${S}`, []],
  [logged("city: B", 'update city: "A" -> "B" because of "x"'), []],
  [logged("name: O'Neil", "recorded name: “O’Neil”"), []],
  [logged("city: A", "update city: ‘A’ → ‘B’"), ["temporal_mismatch"]],
  [logged("city: A", 'recorded job: "y"; recorded city: "B"'), ["temporal_mismatch"]],
  ["## 1️⃣ Changelog ℹ️\n- tidied", []],
  ["<h2>Changelog</h2>\n\n- tidied", []],
  ["- a (source: raw/1) a.md)", []],
  [`- a ${S} ( source: gone.md)`, ["dangling_citation"]],
])("the distilled note %j", async (body, checks) => {
  const report = await verify(makeVault({ "distilled/d.md": note(body), "s.md": note(), "raw/1) a.md": "text" }));
  expect(report.findings.map(({ check }) => check)).toEqual(checks);
});

test.each([
  ['t: {\n  a: "x",\n  b: "y"\n  }\ne: F: g', true],
  [Array.from({ length: 1500 }, (_, i) => `k${i}: F: g`).join("\n"), true],
  ['t: [a, "b]', false],
  ["t: [a, b}", false],
  ["t: [a, b # see [1]]", false],
])("frontmatter that needs repair, case %#", async (fields, readable) => {
  expect((await verify(makeVault({ "a.md": note("Text.", `name: a\n${fields}`) }))).ok).toBe(readable);
});

test("a link finds a Greek name that ends in a sigma", async () => {
  const files = { "a.md": note("See [[Ρυθμίσεις]] and [[ΡΥΘΜΊΣΕΙΣ.md]]."), "Ρυθμίσεις.md": note("Text.", "name: b") };
  expect((await verify(makeVault(files))).findings).toEqual([]);
});
