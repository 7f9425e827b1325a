// Opens pages in Chromium, and fails on a console error, a network request or sideways scrolling.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const { CHROMIUM, SLIDEBENCH, REPORTS, SCRATCH } = process.env;
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 375, height: 700 }, hasTouch: true, deviceScaleFactor: 2 };
export const SCREENS = Object.entries({ desktop: DESKTOP, phone: PHONE });

/** A folder of its own, and a way to run slidebench in it. */
export function desk() {
  const cwd = mkdtempSync(join(SCRATCH, "desk-"));
  const run = (line, input) => execFileSync(SLIDEBENCH, line.split(" "), { cwd, input, encoding: "utf8", stdio: "pipe" });
  return { run, path: (name) => join(cwd, name) };
}

export async function assertFits(page) {
  const widths = await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.clientWidth]);
  assert.equal(widths[0], widths[1], "the page scrolls sideways");
}

export async function withPage(file, options, check) {
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-quic"] });
  try {
    const page = await browser.newPage(options);
    const troubles = [];
    page.on("pageerror", (error) => troubles.push(`script: ${error}`));
    page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
    page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || troubles.push(request.url()));
    await page.goto(pathToFileURL(file).href);
    await check(page);
    await assertFits(page);
    assert.deepEqual(troubles, []);
  } finally {
    await browser.close();
  }
}
