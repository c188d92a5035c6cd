import { once } from "node:events";
import fs from "node:fs";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { seeded } from "../../../bench/random.js";
import { alarms } from "../../history/support.ts";
import { newKey, recordAll } from "../../support/history.ts";
import { makeVault } from "../../support/vault.ts";
import { appender, falseAlarms, lost, unpinnedAtMost } from "./appenders.ts";

test("kill -9 at 200 moments loses no acknowledged entry and raises no false alarm", async () => {
  const [random, key] = [seeded(9), newKey()];
  // Ten kills a vault, so that many fall in its first record, or in the recovery from the kill before.
  const dirs = Array.from({ length: 20 }, () => makeVault());
  const start = (kill) => (kill < 200 ? appender([dirs[Math.floor(kill / 10)], key, "w", 1e9]) : undefined);
  const waiting = [start(0), start(1)];
  let [acks, acknowledged] = [[], 0];
  try {
    for (let kill = 0; kill < 200; kill++) {
      const [dir, { child, go, ended }] = [dirs[Math.floor(kill / 10)], waiting[kill]];
      waiting.push(start(kill + 2));
      await go();
      if (kill % 10 >= 5) await Promise.race([once(child.stdout, "data"), ended]);
      await setTimeout(random.next() * (kill % 10 < 5 ? 40 : 15));
      child.kill("SIGKILL");
      const outcome = await ended;
      expect(outcome).toMatchObject({ code: null, stderr: "" });
      acks.push(...outcome.acks);
      expect(lost(dir, acks)).toEqual([]);
      if (fs.existsSync(`${dir}/w-0.md`)) expect(await falseAlarms(dir)).toEqual(unpinnedAtMost(acks));
      if (kill % 10 < 9) continue;
      await recordAll(dir, [{ files: {} }], key);
      expect([await alarms(dir), lost(dir, acks)]).toEqual([[], []]);
      [acks, acknowledged] = [[], acknowledged + acks.length];
    }
  } finally {
    for (const left of waiting) left?.child.kill("SIGKILL");
  }
  expect(acknowledged).toBeGreaterThanOrEqual(100);
}, 600_000);
