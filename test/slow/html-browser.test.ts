import { expect } from "vitest";
import { HOSTILE, htmlOf, SHOWN_NAME } from "../support/html.ts";
import { commitFiles } from "../support/project.ts";
import { rotbench } from "../support/run.ts";
import { makeVault, manyNotes, note } from "../support/vault.ts";
import { browserTest, faintTexts } from "./support/browser.ts";
import { ALL, button, focused, gated, openTab, PHONE, places, rotten } from "./support/report-page.ts";

browserTest("findings show their source line, and can be searched and filtered", async (open) => {
  const page = await open(await rotten());
  expect(await places(page)).toEqual(ALL);
  await page.getByLabel("Search").fill("ZEPPELIN broken");
  expect(await page.locator(".source code").allTextContents()).toEqual(["Ask about the Zeppelin in [[nowhere]]."]);
  expect(await page.locator("mark").textContent()).toBe("[[nowhere]]");
  expect(await page.getByRole("status").textContent()).toBe("1 of 3 findings");
  await page.getByLabel("Level").selectOption("fail");
  expect(await page.locator("#results").textContent()).toBe("No finding matches.");
  await button(page, "#findings", "Clear filters").click();
  expect(await places(page)).toEqual(ALL);
  await button(page, "#checks", "broken_link").click();
  expect(await places(page)).toEqual(ALL.slice(1));
  expect(await page.getByLabel("Check", { exact: true }).inputValue()).toBe("broken_link");
});

browserTest("the map narrows the list to a folder, then to a note", async (open) => {
  const page = await open(await rotten());
  await openTab(page, "Map");
  expect(await page.locator(".tile .name").allTextContents()).toEqual(["ops/", "people/", "raw/"]);
  await button(page, "#map", "ops/ 2 notes 1 fail 1 warn").click();
  expect(await places(page)).toEqual(ALL.slice(0, 2));
  await button(page, "#map", "deploy.md").click();
  expect(await places(page)).toEqual([ALL[1]]);
  expect(await page.locator(".centre code").textContent()).toBe("ops/deploy.md");
  await button(page, "#map", "All notes").click();
  expect(await places(page)).toEqual(ALL);
});

browserTest("a chosen note shows its links and citations, which lead on", async (open) => {
  const page = await open(await rotten());
  await button(page, "#findings", ALL[1]).click();
  expect(await page.locator(".outgoing li").allTextContents()).toEqual([
    expect.stringMatching(/^raw\/log.md cited on line 3/),
    expect.stringMatching(/^ops\/old\/rollback.md linked on line 5 1 fail/),
  ]);
  await button(page, "#links", "raw/log.md").click();
  expect(await page.locator(".incoming li").textContent()).toMatch(/^ops\/deploy.md cites it on line 3/);
  await page.getByLabel("Choose a note").fill("AMARA");
  await page.keyboard.press("Enter");
  await button(page, "#links", "List 1 finding").click();
  expect(await places(page)).toEqual([ALL[2]]);
});

browserTest("waived and baselined findings are marked, come last, and can be filtered", async (open) => {
  const page = await open(await gated());
  expect(await page.locator("#score").textContent()).toMatch(
    /Gate failed: 1 finding in the baseline.*2 findings mended/,
  );
  expect(await page.locator(".finding:nth-child(n+3) .tag").allTextContents()).toEqual([
    "In the baseline",
    "Waived by a comment: due <i soon",
  ]);
  await page.getByLabel("Status").selectOption("open");
  expect(await places(page)).toEqual(["distilled/a.md:4:12", "ops/old/rollback.md:4:5"]);
  await page.getByLabel("Status").selectOption("baselined");
  expect(await places(page)).toEqual([ALL[1]]);
});

browserTest("it works by keyboard, and focus is seen and never lost", async (open) => {
  const page = await open(await rotten());
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("Tab", "Tab", "Tab");
  expect(await focused(page)).toBe("Map");
  await press("Enter", "Tab", "Tab", "Tab", "Tab");
  expect(await focused(page)).toMatch(/^ops\/ /);
  expect(await page.evaluate(() => getComputedStyle(document.activeElement).outline)).toContain("solid 2px");
  await press("Enter");
  expect(await focused(page)).toBe("map-title");
  await press("Tab", "Tab", "Tab", "Tab", "Space");
  expect(await places(page)).toEqual([ALL[1]]);
  expect(await page.locator(":focus").getAttribute("aria-pressed")).toBe("true");
  await press("Space", "/");
  await page.keyboard.type("old/");
  expect(await page.getByLabel("Search").inputValue()).toBe("old/");
  expect(await places(page)).toEqual([ALL[0]]);
  await press("Escape");
  expect(await places(page)).toEqual(ALL.slice(0, 2));
});

browserTest("text meets WCAG AA in light and in dark", async (open) => {
  const html = await gated();
  const backgrounds = new Set();
  for (const colorScheme of ["light", "dark"]) {
    const page = await open(html, { colorScheme });
    expect(await page.evaluate(faintTexts)).toEqual([]);
    backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
  }
  expect(backgrounds.size).toBe(2);
});

browserTest("nothing sticks out of a phone's screen, however long the names", async (open) => {
  const long = "w".repeat(200);
  const dir = makeVault({ ...manyNotes(60), [`${long}/${long}.md`]: note(`[[${long}x]] [[n001]]`) });
  const page = await open(await htmlOf("audit", dir), { viewport: { width: 360, height: 740 }, hasTouch: true });
  await openTab(page, "Map");
  await button(page, "#map", long).tap();
  const widest = () => Math.max(...[...document.querySelectorAll("*")].map((box) => box.getBoundingClientRect().right));
  for (const tab of ["Map", "Findings", "Links", "Coverage"]) {
    await openTab(page, tab);
    expect(await page.evaluate(widest)).toBeLessThanOrEqual(360);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  }
});

browserTest("10,000 findings make a small DOM, and the last can be reached", async (open) => {
  const body = `[[n000]]\n\n${Array.from({ length: 10 }, (_, i) => `[[gone-${i}]]`).join("\n")}`;
  const html = await htmlOf("verify", makeVault(manyNotes(1000, note(body))));
  const page = await open(html);
  expect(await page.getByRole("status").textContent()).toBe("10,000 findings");
  await button(page, "#findings", "Last page").click();
  expect((await places(page)).at(-1)).toBe("n999.md:15:1");
  expect(await page.locator("*").count()).toBeLessThan(1000);
  await page.getByLabel("Search").fill("n512 gone-7");
  expect(await places(page)).toEqual(["n512.md:13:1"]);

  const still = await open(html, { javaScriptEnabled: false });
  expect(await still.locator("#score").innerText()).toMatch(/^85\s+of 100\s+MEMORY INTACT/);
  expect(await still.locator("#findings").innerText()).toContain("Showing 100 of 10,000");
  expect(await places(still)).toHaveLength(100);
});

browserTest("a clean vault says so, and says what was checked", async (open) => {
  const page = await open(await htmlOf("verify", makeVault({ "a.md": note() })));
  expect(await page.locator("#results").innerText()).toContain("No findings");
  expect(await page.getByLabel("Search").isVisible()).toBe(false);
  await openTab(page, "Coverage");
  expect(await page.locator("#coverage").innerText()).toMatch(/\d+ of \d+ checks.*needs --deep.*frontmatter\s+1 note/s);
});

browserTest("each count follows the other filters", async (open) => {
  const page = await open(await rotten());
  const texts = (selector) => page.locator(selector).allTextContents();
  await openTab(page, "Map");
  await page.getByLabel("Level").selectOption("warn");
  expect(await texts("#level option")).toEqual(["Any level", "fail (1)", "warn (2)"]);
  expect(await texts("#check option")).toEqual(["Any check", "merge_conflict (0)", "broken_link (2)"]);
  expect(await texts(".tile .counts")).toEqual([" 1 warn", " 1 warn", "clean"]);
  await page.getByLabel("Search").fill("zeppelin");
  expect(await texts("#level option")).toEqual(["Any level", "fail (0)", "warn (1)"]);
  expect(await texts(".check .counts")).toEqual([" 1 warn"]);
  // A folder whose findings are filtered out is not called clean.
  expect(await texts(".tile .counts")).toEqual([" 1 warn", "no match", "clean"]);
  await button(page, "#map", "ops/").click();
  expect(await texts("#level option")).toEqual(["Any level", "fail (0)", "warn (0)"]);
});

browserTest("the first finding is on the first screen, even below a gate and a missing history", async (open) => {
  const dir = makeVault({ "CLAUDE.md": "Read [this](gone.md).\n", ".cursor/rules/a.md": "Use tabs.\n" });
  const crowded = await htmlOf("audit", dir, "--max-warnings", "0");
  expect(crowded).toMatch(/History is missing.*Gate failed/);
  for (const html of [await rotten(), await gated(), crowded]) {
    for (const screen of [{ viewport: { width: 1280, height: 720 } }, PHONE]) {
      const page = await open(html, screen);
      const { y, height } = await page.locator(".finding > .spot").first().boundingBox();
      expect(y + height).toBeLessThanOrEqual(screen.viewport.height);
    }
  }
});

browserTest("checks that could not run stand apart from those with nothing to check, with a cure", async (open) => {
  const coverage = async (verb, files, ...flags) => {
    const page = await open(await htmlOf(verb, makeVault(files), ...flags));
    await openTab(page, "Coverage");
    const [stopped, idle] = [".obstacles", "h3:text-is('Nothing to check') + ul"].map((list) => page.locator(list));
    expect(await idle.innerText()).not.toMatch(/repository;|no (git )?history|qmd|not signed|turned off|--/);
    return stopped.innerText();
  };
  const audit = await coverage("audit", { "CLAUDE.md": "Hi.\n", ".rotbench/config.yaml": "levels: { expired: off }" });
  expect(audit).toMatch(/not a git repository\s+To get its history, audit a git clone/);
  expect(audit).toMatch(/pass --repo DIR\s+To run these, name the project.*\s+.*dead_command/);
  expect(audit).toMatch(/has no history\s+To run these, .*rotbench protect.*\s+.*unrecorded_change/);
  expect(audit).toMatch(/turned off in the configuration\s+To run this, .*\s+expired/);
  expect(await coverage("audit", { "a.md": note() }, "--only", "secret", "--only", "broken_link")).toContain("--only");
  expect(await coverage("verify", { "a.md": note() })).toContain("rotbench verify --deep");
  const deep = await coverage("verify", { "a.md": note("[[gone]]") }, "--deep", "--spec", "v1.5");
  expect(deep).toMatch(/qmd is not installed\s+To run these, install qmd/);
  expect(deep).toMatch(/no git history\s+To run these, .*git clone/);
});

browserTest("a finding shows its fix, as text, with and without the script", async (open) => {
  const [line, code] = ["The `<b>` tag is drawn by `src/server.ts`.", "export const port = 8080;\n"];
  const dir = makeVault({ "CLAUDE.md": `# Shop\n\n${line}\n`, "src/server.ts": code, "src/other.ts": "" });
  for (const change of [{}, { "src/server.ts": null, "src/main.ts": code }]) commitFiles(dir, change);
  const { stdout: html } = await rotbench(["audit", dir, "--format", "html"], { env: { PATH: process.env.PATH } });
  for (const options of [{ javaScriptEnabled: false }, { colorScheme: "dark" }, { colorScheme: "light" }]) {
    const page = await open(html, options);
    expect(await page.locator(".fix > *").allTextContents()).toEqual([
      "Fix: rotbench fix --apply makes it.",
      line,
      line.replace("server", "main"),
    ]);
    if (options.colorScheme) expect(await page.evaluate(faintTexts)).toEqual([]);
  }
});

browserTest("a fix that is a guess says so", async (open) => {
  const dir = makeVault({ "a.md": note("See [[deploymnet]]."), "deployment.md": note() });
  const page = await open(await htmlOf("audit", dir, "--layout", "plain"));
  expect(await page.locator(".fix").innerText()).toMatch(/^Suggested fix: Not proven.*See \[\[deployment\]\]\.$/s);
});

browserTest("hostile names and notes stay text, with and without the script", async (open) => {
  const html = await htmlOf("verify", makeVault(HOSTILE));
  for (const javaScriptEnabled of [false, true]) {
    const page = await open(html, { javaScriptEnabled });
    if (javaScriptEnabled) await openTab(page, "Map");
    if (javaScriptEnabled) await button(page, "#map", "onerror").click();
    expect(await places(page)).toContain(`${SHOWN_NAME}:4:1`);
    expect(await page.locator("#findings").innerText()).toContain("</script><script>alert(2)</script><!-- </style>");
    expect(await page.locator("img, main script, code b").count()).toBe(0);
  }
});

browserTest("the policy stops a script that is not the report's own", async (open, trouble) => {
  const page = await open((await rotten()).replace("<main>", "<main><script>document.title = 'ran'</script>"));
  expect(await page.title()).toContain("ROT DETECTED");
  expect(trouble.splice(0)).toEqual([expect.stringMatching(/Content.Security.Policy/)]);
});
