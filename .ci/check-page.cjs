// Opens a report in Chromium, sorts and filters its table of rows, and fails on any console
// error or network request. Usage: node check-page.cjs CHROMIUM PAGE
"use strict";

const assert = require("node:assert/strict");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

/** @param {import("playwright-core").Page} page */
async function checkSortingAndFiltering(page) {
  const table = page.locator("table").last();
  const headers = await table.locator("th").allTextContents();
  /** @param {string} header */
  const column = (header) => table.locator(`tbody tr:visible td:nth-child(${headers.indexOf(header) + 1})`);
  /** @returns {Promise<number[]>} */
  const medians = () =>
    column("median").evaluateAll((cells) => cells.flatMap((cell) => cell.dataset.number ?? []).map(Number));

  const unsorted = await medians();
  const ascending = [...unsorted].sort((a, b) => a - b);
  assert.notDeepEqual(unsorted, ascending);
  await table.getByRole("button", { name: "median" }).click();
  assert.deepEqual(await medians(), ascending);
  await table.getByRole("button", { name: "median" }).click();
  assert.deepEqual(await medians(), ascending.reverse());

  let shown = await column("solver").count();
  const choices = [["puzzle", "puzzle", "ice"], ["family", "workload", "stairs"], ["solver", "solver", "dial"]];
  for (const [filter, header, choice] of choices) {
    await page.selectOption(`select[name=${filter}]`, choice);
    const values = await column(header).allTextContents();
    assert.deepEqual([...new Set(values)], [choice]);
    assert.ok(values.length < shown, `the ${filter} filter hides rows`);
    shown = values.length;
  }
  assert.deepEqual(await page.locator("section[data-family] h3:visible").allTextContents(), ["ice stairs"]);
}

/**
 * @param {string} executablePath
 * @param {string} file
 */
async function main(executablePath, file) {
  const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
  try {
    for (const width of [1280, 375]) {
      const page = await browser.newPage({ viewport: { width, height: 800 } });
      const url = pathToFileURL(file).href;
      /** @type {string[]} */
      const troubles = [];
      page.on("pageerror", (error) => troubles.push(`script: ${error}`));
      page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
      page.on("request", (request) => {
        const isOwn = request.url() === url || request.url().startsWith("data:");
        if (!isOwn) troubles.push(`request: ${request.url()}`);
      });
      await page.goto(url);
      const isDrawn = await page.locator("img").evaluateAll((all) => all.map((one) => one.naturalWidth > 0));
      assert.deepEqual([...new Set(isDrawn)], [true]);
      assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width, "no sideways scroll");
      await checkSortingAndFiltering(page);
      assert.deepEqual(troubles, []);
      console.log(`${width} pixels wide: ${isDrawn.length} pictures; sorts and filters; no error, no request`);
    }
  } finally {
    await browser.close();
  }
}

main(process.argv[2], process.argv[3]).catch((error) => {
  console.error(error);
  process.exitCode = 1;
});
