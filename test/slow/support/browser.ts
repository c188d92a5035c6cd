import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, test } from "vitest";
import { findChromium, launchChromium, NO_BROWSER } from "../../../scripts/chromium.js";
import { tempFolder } from "../../support/vault.ts";

const skipped = !findChromium() && !process.env.ROTBENCH_REQUIRE_TOOLS;
// Straight to stderr, since a reporter may hide what a skipped file logs.
if (skipped) process.stderr.write(`Skipped the browser tests of the HTML report: ${NO_BROWSER}.\n`);

let browser: ReturnType<typeof launchChromium> | undefined;
afterAll(async () => (await browser?.catch(() => undefined))?.close());

/**
 * A test with `open(html, options)`, which shows a report from a file and returns the page. It fails if a page
 * asks for anything else, opens a dialog, throws or logs, as a breach of its policy does; `trouble` lists those.
 */
export function browserTest(name, run) {
  test.skipIf(skipped)(name, async ({ expect, onTestFinished }) => {
    const trouble = [];
    const open = async (html, options = {}) => {
      const file = path.join(tempFolder(), "report.html");
      const url = pathToFileURL(file).href;
      fs.writeFileSync(file, html);
      browser ??= launchChromium();
      const page = await (await browser).newPage({ offline: true, ...options });
      page.setDefaultTimeout(100_000);
      onTestFinished(() => page.close());
      page.on("request", (request) => request.url() === url || trouble.push(`request: ${request.url()}`));
      page.on("console", (message) => trouble.push(`console: ${message.text()}`));
      page.on("pageerror", (error) => trouble.push(`error: ${error.message}`));
      page.on("dialog", (dialog) => trouble.push("dialog") && dialog.dismiss());
      await page.goto(url);
      return page;
    };
    await run(open, trouble);
    expect(trouble).toEqual([]);
  });
}

/** Runs in the page: the texts whose contrast with their background is below WCAG AA. */
export function faintTexts() {
  const luminance = (colour) => {
    const [r, g, b] = colour.match(/[\d.]+/g).map((part) => {
      const value = part / 255;
      return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
    });
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : colour;
  };
  return [...document.querySelectorAll("body :not(script, :disabled)")]
    .filter((element) => [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
    .filter((element) => {
      const ratio = luminance(getComputedStyle(element).color) / luminance(behind(element));
      return Math.max(ratio, 1 / ratio) < 4.5;
    })
    .map((element) => element.textContent);
}
