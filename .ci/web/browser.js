// Opens pages in Chromium, and fails on a console error, a network request or sideways scrolling.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const { CHROMIUM, SLIDEBENCH, REPORTS, SCRATCH } = process.env;
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, deviceScaleFactor: 2 };
export const SCREENS = Object.entries({ desktop: DESKTOP, phone: PHONE });

/** A folder of its own, and a way to run slidebench in it. */
export function desk() {
  const cwd = mkdtempSync(join(SCRATCH, "desk-"));
  const run = (line, input) => {
    const { status, stdout, stderr } = spawnSync(SLIDEBENCH, line.split(" "), { cwd, input, encoding: "utf8", maxBuffer: 1 << 28 });
    // Exit code 1 is a finding, which a race with a specimen has.
    assert.ok(status === 0 || (status === 1 && line.startsWith("show")), stderr);
    return stdout;
  };
  return { run, path: (name) => join(cwd, name) };
}

export async function assertFits(page) {
  const widths = await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.clientWidth]);
  assert.equal(widths[0], widths[1], "the page scrolls sideways");
}

/** Waits until an explorer has shown the race that was last asked of it. */
export const settled = (page) => page.waitForSelector("body[aria-busy=false]");

export const numbers = async (locator) => (await locator.allInnerTexts()).map((text) => Number(text.replaceAll(",", "")) || 0);
export const counts = (page) => Promise.all([".scanned", ".expanded", ".pushed"].map((name) => numbers(page.locator(name))));
export const finalCounts = (efforts) => ["scanned", "expanded", "pushed"].map((name) => efforts.map((one) => one[name] ?? 0));

/** Writes the page of a race on a board's text, and returns it with what the command line says of that race. */
export function race(text, solvers) {
  const { run, path } = desk();
  const { solvers: efforts, answer } = JSON.parse(run(`show - ${solvers.map((one) => `--solver ${one} `).join("")}--out race.html --json`, text));
  return { file: path("race.html"), efforts, answer, rows: text.trim().split("\n").slice(1) };
}

export const generated = (board) => desk().run(`gen ${board}`);

export async function withPage(file, options, check) {
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-quic"] });
  try {
    const page = await browser.newPage(options);
    const troubles = [];
    page.on("pageerror", (error) => troubles.push(`script: ${error}`));
    page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
    page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || troubles.push(request.url()));
    await page.goto(pathToFileURL(file).href);
    if (options.javaScriptEnabled !== false && (await page.locator("#replay").count()) > 0) await settled(page);
    await check(page);
    await assertFits(page);
    assert.deepEqual(troubles, []);
  } finally {
    await browser.close();
  }
}
