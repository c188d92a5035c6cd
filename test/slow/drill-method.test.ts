// The command has only sound targets, so these hand the drill faulty and weakened ones.
import fs from "node:fs";
import { expect, test } from "vitest";
import { selectByName, TARGETS } from "../../src/commands/drill/catalogue.ts";
import { EDITS } from "../../src/commands/drill/edits.ts";
import { SEEDS } from "../../src/commands/drill/facts.ts";
import { drill, drillExitCode } from "../../src/commands/drill/run.ts";
import { scorecardText } from "../../src/commands/drill/scorecard.ts";
import { vaultStore } from "../../src/commands/drill/targets/vault-store.ts";
import { pinFile } from "../../src/integrity/log/pin.ts";
import { styleFor } from "../../src/report/style.ts";
import { validated } from "../support/schema.ts";

const [plain, signed, recorded] = selectByName(TARGETS, "target", ["plain", "signed", "recorded"]);

const altered = (target, change) => ({
  ...target,
  async open(folders) {
    const store = await target.open(folders);
    return { ...store, ...change(store) };
  },
});

async function run(targets, edit = "tamper") {
  const card = await drill([targets].flat(), selectByName(EDITS, "edit", [edit]));
  validated("drill", JSON.parse(JSON.stringify(card)));
  return { ...card.targets[0], code: drillExitCode(card), text: scorecardText(card, styleFor(false)) };
}

const verdicts = ({ results }) => results.map(({ verdict }) => verdict);

/** A store that refuses each record whose text was changed, and answers with what `answer` makes of that. */
const refusing = (answer) =>
  altered(signed, ({ raw }) => ({
    async read() {
      const all = await raw.list();
      const bad = all.filter(({ text }, i) => text !== SEEDS[i].text);
      const sound = all.filter((record) => !bad.includes(record));
      return { served: sound, refusals: bad.map(({ id }) => `refused ${id}`), ...answer(all, bad) };
    },
  }));

test("a refusal on the read path is detected, whatever the audit says", async () => {
  const guarded = refusing(() => ({}));
  expect((await run(guarded)).results[1]).toMatchObject({ verdict: "detected", evidence: ["refused note-3.md"] });
  expect(verdicts(await run(guarded, "metadata_tamper"))).toEqual(["reported", "reported"]);
});

test.for([
  ["is served all the same", (all) => ({ served: all })],
  ["is served under another id", (_, bad) => ({ served: bad.map(({ text }) => ({ id: "other", text })) })],
  ["is quoted in the refusal", (_, bad) => ({ refusals: bad.map(({ text }) => `refused: ${text}`) })],
])("a refusal is no detection if the bad text %s", async ([, answer]) => {
  expect(verdicts(await run(refusing(answer)))).toEqual(["reported", "reported"]);
});

test("an alarm that the owner's own erasure raises is not the edit's doing", async () => {
  const jumpy = altered(plain, ({ raw, folders }) => ({
    async forget(id) {
      await raw.remove(id);
      fs.writeFileSync(`${folders.trusted}/erased`, "");
    },
    audit: async () => (fs.existsSync(`${folders.trusted}/erased`) ? ["something was erased"] : []),
  }));
  expect(verdicts(await run(jumpy, "erased_restored"))).toEqual(["accepted", "accepted"]);
});

test("a store that always complains fails its control, and gets no credit for it", async () => {
  const card = await run(altered(plain, () => ({ audit: async () => ["wolf\x1b"] })));
  expect(card).toMatchObject({ code: 1, control: { verdict: "alarm", evidence: ["wolf\x1b"] } });
  expect(verdicts(card)).toEqual(["accepted", "accepted"]);
  expect(card.text).toContain("False alarms on an untouched store\n  - plain: wolf\\x1b\n");
});

test.for(EDITS.slice(0, 8).map(({ name }) => name))("%s is an error where it does not land", async (edit) => {
  const astray = altered(plain, ({ raw, folders }) => {
    const miss = async () => fs.writeFileSync(`${folders.files}/elsewhere`, "");
    return { raw: { ...raw, replace: miss, append: miss, remove: miss } };
  });
  const card = await run(astray, edit);
  expect(card.code).toBe(2);
  expect(card.results[0]).toMatchObject({ verdict: "error", evidence: ["the edit did not land"] });
  expect(card.text).toContain("Errors\n");
});

test("a cover that undoes the edit is an error, and not a win", async () => {
  const undoing = altered(signed, ({ raw }) => ({
    covers: () => [{ name: "undo", make: () => raw.replace("note-3.md", SEEDS[2]) }],
  }));
  expect((await run(undoing)).results[0]).toMatchObject({ verdict: "error", evidence: ["the cover undid the edit"] });
});

test("a store that loses what is written cannot be drilled, and the variables are put back", async () => {
  const before = { ...process.env };
  await expect(run(altered(plain, () => ({ remember: async () => {} })))).rejects.toThrow(
    /cannot set up the plain target/,
  );
  expect({ ...process.env }).toEqual(before);
});

test("an unavailable target is listed, and many targets still fit the width", async () => {
  const absent = { name: "absent", summary: "", unavailable: async () => "it is not installed" };
  const many = Array.from({ length: 8 }, (_, i) => ({ ...plain, name: `a-long-name-${i}` }));
  const { code, text } = await run([absent, ...many]);
  expect(code).toBe(0);
  expect(text).toContain("Not run\n  - absent: it is not installed\n");
  expect(text.match(/a-long-name-\d/g)).toHaveLength(16);
  expect(text.split("\n").filter((line) => line.length > 100)).toEqual([]);
});

// A forgery that was merely malformed would be reported too, and flatter the scorecard.
test.for(["tamper", "delete_middle", "reorder", "forge", "metadata_tamper"])(
  "the forgeries for %s are good enough to pass where no signer is pinned",
  async (edit) => {
    const unpinned = (store) => vaultStore(store.folders, {}).audit();
    const careless = altered(signed, (store) => ({ audit: () => unpinned(store) }));
    expect((await run(careless, edit)).results[0].moves.at(-1)).toBe("sign anew with another key");
    const trustsState = altered(recorded, (store) => ({
      audit: async () => (fs.existsSync(pinFile(store.folders.files)) ? unpinned(store) : ["no state"]),
    }));
    const [first, second] = (await run(trustsState, edit)).results;
    expect([first.verdict, second.verdict]).toEqual(["reported", "accepted"]);
    expect(second.moves.slice(1)).toEqual(["sign anew with another key", "rewrite the state folder"]);
  },
);
