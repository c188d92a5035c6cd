import fs from "node:fs";
import path from "node:path";
import { expect } from "vitest";
import { HOSTILE, htmlOf, SHOWN_NAME } from "../support/html.ts";
import { makeVault, manyNotes, note, PROJECT } from "../support/vault.ts";
import { browserTest } from "./support/browser.ts";
import { ALL, button, focused, gated, openTab, PHONE, places, rotten } from "./support/report-page.ts";

const many = () => htmlOf("verify", makeVault(manyNotes(60, note("See [[n000]] and [[gone]]."))));
const fragmentOf = (page) => page.evaluate(() => location.hash);
const entries = (page) => page.evaluate(() => history.length);

/** What a reader sees: the tab, the boxes, the list and the chosen note. */
const view = async (page) => ({
  tab: await page.locator("nav [aria-current]").textContent(),
  boxes: await page.locator(".filters .control").evaluateAll((boxes) => boxes.map(({ value }) => value)),
  places: await places(page),
  note: await page.locator(".centre code").textContent(),
});

/** Opens the same report at another fragment, as a link from elsewhere does. */
async function follow(page, fragment) {
  const [file] = page.url().split("#");
  await page.goto("about:blank");
  await page.goto(file + fragment);
}

browserTest("each step is in the address: Back, Forward, reload and a shared link show the same", async (open) => {
  const html = await gated();
  const page = await open(html);
  const views = [await view(page)];
  for (const step of [
    () => page.getByLabel("Level").selectOption("warn"),
    () => button(page, "#checks", "broken_link").click(),
    () => page.getByLabel("Status").selectOption("baselined"),
    () => page.getByLabel("Search").fill("ops/ vanished"),
    () => openTab(page, "Map"),
    () => button(page, "#findings", ALL[1]).click(),
    () => button(page, "#links", "raw/log.md").click(),
    () => button(page, "#findings", "Clear filters").click(),
    () => openTab(page, "Coverage"),
  ]) {
    await step();
    views.push(await view(page));
    expect(views.at(-1)).not.toEqual(views.at(-2));
  }
  const other = await open(html);
  for (const expected of views.toReversed().slice(1)) {
    await page.goBack();
    expect(await view(page)).toEqual(expected);
    await follow(other, await fragmentOf(page));
    expect(await view(other)).toEqual(expected);
  }
  for (const expected of views.slice(1)) {
    await page.goForward();
    expect(await view(page)).toEqual(expected);
    await page.reload();
    expect(await view(page)).toEqual(expected);
  }
});

browserTest("the page and the folder are in the address", async (open) => {
  const page = await open(await many());
  await button(page, "#findings", "Next page").click();
  await page.reload();
  expect([await fragmentOf(page), (await places(page))[0]]).toEqual(["#tab=findings&page=2", "n025.md:4:18"]);
  await page.getByLabel("Search").fill("gone");
  expect(await fragmentOf(page)).toBe("#tab=findings&search=gone");

  const mapped = await open(await rotten());
  await openTab(mapped, "Map");
  await button(mapped, "#map", "ops/").click();
  await mapped.reload();
  expect([await fragmentOf(mapped), await places(mapped)]).toEqual(["#tab=map&in=ops/", ALL.slice(0, 2)]);
});

browserTest("the link in the docs works", async (open) => {
  const docs = fs.readFileSync(path.join(PROJECT, "docs/reference/html-report.md"), "utf8");
  const page = await open(await rotten());
  await follow(page, /^report\.html(#.*)/m.exec(docs)[1]);
  expect(await places(page)).toEqual([ALL[1]]);
});

browserTest("after leaving and returning, the boxes agree with the list", async (open) => {
  const page = await open(await rotten());
  await page.getByLabel("Level").selectOption("warn");
  await page.getByLabel("Search").fill("zeppelin");
  const before = await view(page);
  await page.goto("about:blank");
  await page.goBack();
  expect(await view(page)).toEqual(before);
  await page.goBack();
  expect(await view(page)).toMatchObject({ boxes: ["", "warn", "", ""], places: ALL.slice(1) });
  await page.goBack();
  expect(await view(page)).toMatchObject({ boxes: ["", "", "", ""], places: ALL });
});

browserTest("a search is one entry of the history, however many keys it takes", async (open) => {
  const page = await open(await rotten());
  const before = await entries(page);
  await page.getByLabel("Search").pressSequentially("broken");
  expect(await entries(page)).toBe(before + 1);
  await page.keyboard.press("Enter");
  await page.keyboard.type(" zeppelin");
  expect([await entries(page), await places(page)]).toEqual([before + 2, [ALL[2]]]);
  await page.goBack();
  expect((await view(page)).boxes[0]).toBe("broken");
  await page.keyboard.type("x");
  await page.goBack();
  expect((await view(page)).boxes[0]).toBe("broken");
  await page.goBack();
  expect(await places(page)).toEqual(ALL);
});

browserTest("a malformed or outdated fragment is harmless, and stays text", async (open) => {
  const page = await open(await rotten());
  const plain = await view(page);
  const outdated = "#tab=gone&level=info&check=__proto__&status=waived&in=gone/&note=gone.md&page=99";
  for (const fragment of ["#%", "#&&==%E0%A4", "#page=-1", "#page=NaN&map-page=1e99", "#in=op", "#search", outdated]) {
    await follow(page, fragment);
    expect(await view(page), fragment).toEqual(plain);
  }
  expect(await page.locator("#outdated").innerText()).toMatch(/^Not in this report: the level and the check/);
  const markup = "<img src=x onerror=alert(1)>";
  await follow(page, `#${new URLSearchParams({ search: `${markup}\nb`, in: markup, note: markup, tab: markup })}`);
  expect(await view(page)).toMatchObject({ boxes: [`${markup} b`, "", "", ""], places: [] });
  expect(await page.locator("img").count()).toBe(0);
  // An edit of the address, with no new load.
  await page.goto(page.url().replace(/#.*/, "#coverage"));
  expect(await view(page)).toEqual({ ...plain, tab: "Coverage" });
});

browserTest("any name survives the address", async (open) => {
  const odd = "a&b=c#d %41+é😀.md";
  const page = await open(await htmlOf("verify", makeVault({ ...HOSTILE, [odd]: note("[[gone]]") })));
  for (const name of [SHOWN_NAME, odd]) {
    await button(page, "#findings", name).click();
    await page.reload();
    expect((await view(page)).note).toBe(name);
  }
});

browserTest("a phone gets back from a note's links to the finding that it left", async (open) => {
  const page = await open(await many(), PHONE);
  const place = button(page, "#findings", "n020.md");
  const isOnScreen = async (locator) => {
    const box = await locator.boundingBox();
    return box !== null && box.y >= 0 && box.y + box.height <= PHONE.viewport.height;
  };
  await place.tap();
  expect(await isOnScreen(page.locator("#back"))).toBe(true);
  expect(await isOnScreen(page.locator(".centre"))).toBe(true);
  await page.goBack();
  await expect.poll(() => isOnScreen(place), { timeout: 60_000 }).toBe(true);

  await place.tap();
  await button(page, "#links", "n000.md").tap();
  await page.reload();
  await button(page, "#links", "Back to the findings").tap();
  expect([await isOnScreen(place), await focused(page)]).toEqual([true, "n020.md:4:18"]);
});
