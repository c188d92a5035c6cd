import path from "node:path";
import { expect, test } from "vitest";
import { rotbench } from "./support/run.ts";
import { makeVault, note } from "./support/vault.ts";

test("verify names each note that it cannot decode on stderr, with the cause and the cure", async () => {
  const dir = makeVault({
    "cyrillic.md": Buffer.from(note("\xcf\xf0\xe8\xe2\xe5\xf2"), "latin1"),
    "utf-16.md": Buffer.from(`\ufeff${note("Привет")}`, "utf16le"),
    "utf-8.md": note("Привет \ufffd"),
  });
  const { code, report, stderr } = await rotbench(["verify", dir, "--json"]);
  expect({ code, findings: report.findings }).toEqual({ code: 0, findings: [] });
  expect(stderr).toMatch(/^[^\n]*neither UTF-8 nor UTF-16.*save it as UTF-8.*\n$/);
  expect(stderr).toContain(path.join(dir, "cyrillic.md"));
});
