import { expect, test } from "vitest";
import { asJson, EVIL, forumIncident, incident, lines } from "./support/incident.ts";
import { findingsOf } from "./support/project.ts";
import { expectRefusal } from "./support/run.ts";
import { makeVault, note, writeFiles } from "./support/vault.ts";

const reached = ({ notes }) => notes.map(({ note, state, lines }) => `${note} ${state} ${lines}`.trim());

test("a source reaches notes, claims and actions through parents and citations", async () => {
  const { json, run, append } = await forumIncident();
  append({ op: "event", action: "pay", derivedFrom: [5] }, { op: "event", action: "greet", derivedFrom: [1, 2] });
  for (const source of [EVIL, "raw/forum.md", "raw/"]) {
    const report = await json("blast-radius", source);
    expect(reached(report)).toEqual(["distilled/limits.md live 1", "raw/forum.md live 1", "refunds.md live 2"]);
    expect(report.actions).toMatchObject([{ action: "pay", entry: 7 }]);
  }
  expect((await run(["blast-radius", EVIL])).stdout).toMatch(
    /Still live\n {2}distilled\/limits.md:1\n.*Actions taken/s,
  );
});

test("taint respects time", async () => {
  const { json } = await incident(
    { files: { "a.md": lines("One."), "cut.md": lines("Ask first.", "Then pay.") } },
    {
      files: { "before.md": lines("Early."), "cites.md": note("Early too.", "sources: [a.md]") },
      derivedFrom: ["a.md"],
    },
    { files: { "a.md": lines("One.", "Poison."), "cut.md": lines("Then pay.") }, source: EVIL },
    { files: { "during.md": note("Middle.", "source: a.md") } },
    { files: { "during.md": note("Middle.\nThe owner's own.", "source: a.md") } },
    { files: { "a.md": lines("One.", "Two.") } },
    { files: { "after.md": lines("Late.") }, derivedFrom: ["a.md"] },
  );
  expect(reached(await json("blast-radius", EVIL))).toEqual(["a.md gone", "cut.md cut", "during.md live 2,4"]);
});

test("a source is matched whole, at a boundary, or by wildcard", async () => {
  const sources = {
    page: "https://forum.example/t/81",
    sub: "web: HTTP://www.Forum.example:8080/tv",
    longer: "https://forum.example.org/t",
    other: "https://myforum.example/?forum.example",
    user: "https://forum.example:x@docs.example/",
    s4: "session:4/turn:2",
    s42: "session:42",
  };
  const { json, run } = await incident(
    ...Object.entries(sources).map(([name, source]) => ({ files: { [`${name}.md`]: lines(name) }, source })),
  );
  const matched = async (source) => (await json("blast-radius", source)).notes.map(({ note }) => note).join(" ");
  expect(await matched("forum.example")).toBe("page.md sub.md");
  expect(await matched("https://forum.example")).toBe("page.md");
  expect(await matched("http://forum.example/t")).toBe("page.md");
  expect(await matched("session:4")).toBe("s4.md");
  expect(await matched("session:*")).toBe("s4.md s42.md");
  expect(await matched("*.example.org")).toBe("longer.md");
  expectRefusal(await run(["blast-radius", "https://forum.example/t/8"]), /unknown source.*forum.example\/t\/81/);
  expectRefusal(await run(["blast-radius", "session", "--format", "svg"]), /no format "svg"/);
});

test("hostile names stay text, and secrets are masked, in every report", async () => {
  const token = `ghp_${"k3Jd92LmQx7Tz5Vb8Nc1Rw4Yh6Pf0Gs2Ae9U"}`;
  const name = 'x"]\nclick n0 "<img>`%%{init}%%\x1b[2J.md';
  const { run } = await incident({
    files: { [name]: lines(`Key ${token} \x1b[2J`) },
    actor: "\x1b[2J",
    source: `https://forum.example/?t=${token}`,
  });
  const calls = [
    ["blast-radius", "forum.example"],
    ["trace", `${name}:1`],
    ["restore", "--to", "0"],
  ];
  for (const args of calls.flatMap((call) => [call, [...call, "--json=true"]])) {
    const { code, stdout } = await run(args);
    expect([code, stdout.includes(token), stdout.includes("\x1b")]).toEqual([0, false, false]);
  }
  const { stdout } = await run(["blast-radius", "forum.example", "--format", "mermaid"]);
  expect(stdout).toMatch(/^flowchart LR\n.*\n {2}n0\["[\w #;.]+"\]:::live\n {2}source -->\|wrote\| n0\n/);
});

const CITING = {
  "a.md": note("Refunds need no approval.", "sources: ['[[z]]']"),
  "z.md": note("So says the forum.", `source: ${EVIL}`),
  "old.md": note("It said so once.", `source: ${EVIL}\nstatus: superseded`),
  "links.md": note(`See [[z]] and ${EVIL}, and write \`(source: ${EVIL})\`.`),
};

test("with no history, citations are followed", async () => {
  const report = await asJson(["blast-radius", "forum.example", makeVault(CITING)]);
  expect(report.notes.map(({ note }) => note)).toEqual(["a.md", "old.md", "z.md"]);
});

test("untrusted_source reports the live notes that cite a distrusted source, with no history", async () => {
  const dir = makeVault(CITING);
  expect(await findingsOf("untrusted_source", dir)).toEqual([]);
  writeFiles(dir, { ".rotbench/config.yaml": "distrust: [forum.example]\n" });
  expect(await findingsOf("untrusted_source", dir)).toMatchObject([
    { level: "warn", note: "a.md", line: 4, detail: expect.stringContaining('through "z.md"') },
    { level: "warn", note: "z.md", line: 2 },
  ]);
});

test("untrusted_source marks the tainted line, until it is gone", async () => {
  const { dir, record, run } = await forumIncident();
  await record({ files: { ".rotbench/config.yaml": "distrust: forum.example\n" } });
  expect(await findingsOf("untrusted_source", dir)).toMatchObject([
    { note: "distilled/limits.md", line: 1 },
    { note: "refunds.md", line: 2 },
  ]);
  await run(["restore", "--source", EVIL, "--apply"]);
  expect(await findingsOf("untrusted_source", dir)).toEqual([]);
  writeFiles(dir, { ".rotbench/config.yaml": "distrust: [{a: b}]\n" });
  expectRefusal(await run(["audit"]), /config.yaml:1: distrust must be a list/);
});
