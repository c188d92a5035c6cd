// The vaults and the ways of reading the page that the browser tests share.
import { htmlOf } from "../../support/html.ts";
import { makeVault, note, writeFiles } from "../../support/vault.ts";

export const ROTTEN = {
  "ops/deploy.md": note("If it fails, see [[rollback]] and [[vanished]].", "name: deploy\nsource: raw/log.md"),
  "ops/old/rollback.md": note("Undoes a [[deploy]].\n\n<<<<<<< HEAD\none\n=======\ntwo\n>>>>>>> main"),
  "people/amara.md": note("Ask about the Zeppelin in [[nowhere]]."),
  "raw/log.md": note("We ship on Mondays."),
};
export const ALL = ["ops/old/rollback.md:6:1", "ops/deploy.md:5:35", "people/amara.md:4:27"];

export const rotten = () => htmlOf("audit", makeVault(ROTTEN), "--layout", "plain");
export const places = (page) => page.locator(".finding > h3 + .spot > .path").allTextContents();
export const button = (page, section, name) => page.locator(section).getByRole("button", { name });
export const focused = (page) => page.evaluate(() => document.activeElement.id || document.activeElement.textContent);

/** One finding in the baseline, one waived by a comment, one mended and two open. */
export async function gated() {
  const dir = makeVault(ROTTEN);
  await htmlOf("audit", dir, "--layout", "plain", "--update-baseline");
  writeFiles(dir, {
    "people/amara.md": note("<!-- rotbench-disable-next-line broken_link -- due <i soon -->\nSee [[planned]]."),
    "ops/old/rollback.md": note("See [[fresh]]."),
    "distilled/a.md": note("- port: 80 (source: no.md)"),
  });
  return htmlOf("audit", dir, "--layout", "plain");
}

export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
export const openTab = (page, name) => page.getByRole("navigation").getByRole("link", { name }).click();
