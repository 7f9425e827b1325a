import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { DESKTOP, PHONE, REPORTS, SCREENS, assertFits, desk, withPage } from "./browser.js";

const REPORT = join(REPORTS, "index.html");
const height = (page) => page.evaluate(() => document.documentElement.scrollHeight);

test("the first screen has the puzzle and its opening comparison, and the page is short", () =>
  withPage(REPORT, DESKTOP, async (page) => {
    const first = page.locator("main > section").first();
    for (const part of ["p", ".highlights", ".data tbody tr", ".plot"]) {
      const box = await first.locator(part).first().boundingBox();
      assert.ok(box.y + box.height <= DESKTOP.viewport.height, part);
    }
    assert.equal(await first.locator("#ice-question-1 .highlights li").count(), 3);
    const puzzles = await page.locator("main > section[id$=-overview]").count();
    assert.ok((await height(page)) < 4000 * puzzles, "a puzzle has five screens");
    const ids = await page.locator("[id]").evaluateAll((all) => all.map((one) => `#${one.id}`));
    const links = await page.locator("a[href^='#']").evaluateAll((all) => all.map((one) => one.hash));
    assert.deepEqual([new Set(ids).size, links.filter((link) => !ids.includes(link))], [ids.length, []]);
    const isDrawn = await page.locator("img").evaluateAll((all) => all.map((one) => one.naturalWidth > 0));
    assert.deepEqual([...new Set(isDrawn)], [true]);
  }));

for (const [screen, options] of SCREENS) {
  test(`${screen}: links unfold their sections, and lead to the explorer and back`, () =>
    withPage(REPORT, options, async (page) => {
      await page.locator("#ice-overview .map a:visible", { hasText: "stairs" }).click();
      await page.reload();
      assert.match(await page.locator("#ice-on-stairs ul").innerText(), /reverse-graph takes .*: dijkstra scans .* against/);
      await page.locator(".fold").evaluateAll((all) => all.forEach((fold) => (fold.open = true)));
      await assertFits(page);
      await page.locator("#laser-overview").getByRole("link", { name: "Step through" }).click();
      await page.locator("#play").click();
      await page.getByRole("link", { name: "Back to the report" }).click();
      await page.locator("nav").getByRole("link", { name: "Solvers" }).click();
      const { y } = await page.locator("#solvers").boundingBox();
      assert.ok(y >= 0 && y < 100);
    }));

  test(`${screen}: a point is read by pointer and by keyboard, and a solver is hidden`, () =>
    withPage(REPORT, options, async (page) => {
      const [plot, reading] = [page.locator("#ice-study-queues .plot"), page.locator("#reading")];
      const point = plot.locator("[data-solver=dijkstra-radix] .point").last();
      await (options.hasTouch ? point.tap({ force: true }) : point.hover({ force: true }));
      assert.match(await reading.innerText(), /^dijkstra-radix at max-cost=9 rocks=20: \d\.\d+ \(/);
      await assertFits(page);
      await plot.press("Escape");
      assert.equal(await reading.innerText(), "");
      await plot.press("ArrowRight");
      assert.match(await reading.innerText(), /^dijkstra at max-cost=1 /);

      const shown = page.locator("[data-solver=dijkstra]:visible");
      const before = await shown.count();
      await page.locator("#chooser summary").press("Enter");
      await assertFits(page);
      const box = page.getByRole("checkbox", { name: "dijkstra", exact: true });
      await box.press("Space");
      assert.equal(await shown.count(), 0);
      await plot.press("ArrowRight");
      assert.match(await reading.innerText(), /^dijkstra-4ary at /);
      await box.check();
      assert.ok(before > 5 && (await shown.count()) === before);
    }));

  test(`${screen}: the table of every row sorts and filters`, () =>
    withPage(REPORT, options, async (page) => {
      await page.locator("summary", { hasText: "Every row" }).press("Enter");
      const table = page.locator("#rows table");
      const headers = await table.locator("th").allTextContents();
      const column = (header) => table.locator(`tbody tr:not([hidden]) td:nth-child(${headers.indexOf(header) + 1})`);
      let shown = await column("solver").count();
      const choices = [["puzzle", "puzzle", "ice"], ["family", "workload", "stairs"], ["solver", "solver", "dial"]];
      for (const [filter, header, choice] of choices) {
        await page.selectOption(`select[name=${filter}]`, choice);
        const values = await column(header).allTextContents();
        assert.deepEqual([...new Set(values)], [choice]);
        assert.ok(values.length < shown, `the ${filter} filter hides rows`);
        shown = values.length;
      }
      await page.selectOption("select[name=solver]", "");
      const medians = () => column("median").evaluateAll((all) => all.flatMap((cell) => cell.dataset.number ?? []).map(Number));
      const unsorted = await medians();
      const ascending = [...unsorted].sort((a, b) => a - b);
      assert.notDeepEqual(unsorted, ascending);
      for (const expected of [ascending, [...ascending].reverse()]) {
        await table.locator("th button", { hasText: "median" }).click();
        assert.deepEqual(await medians(), expected);
      }
    }));
}

test("without scripts it is a plain page with no dead control", () =>
  withPage(REPORT, { ...PHONE, javaScriptEnabled: false }, async (page) => {
    assert.equal(await page.locator("button:visible, select:visible, #chooser:visible").count(), 0);
    await page.locator("#ice-overview .map a:visible", { hasText: "dense" }).click();
    assert.ok(await page.locator("#ice-on-dense .plot").first().isVisible());
    assert.match(await page.locator("#ice-on-dense .point title").first().textContent(), /ns per cell/);
  }));

test("in dark mode the ground is dark and the text is light", () =>
  withPage(REPORT, { ...DESKTOP, colorScheme: "dark" }, async (page) => {
    const red = (property) =>
      page.evaluate((name) => Number(getComputedStyle(document.body)[name].match(/\d+/)[0]), property);
    assert.ok((await red("backgroundColor")) < 50 && (await red("color")) > 200);
  }));

test("a run of two solvers on one board is short, and its names stay text", async () => {
  const { run, path } = desk();
  const name = "</script><img src=x onerror=alert(1)>\"'&amp;" + "w".repeat(60);
  const results = run("bench laser --family maze --size 30 --solver ray-bfs --solver dijkstra --json");
  mkdirSync(path("odd"));
  writeFileSync(path("odd/results.json"), results.replaceAll(/"(dijkstra|maze)"/g, JSON.stringify(name)));
  run("report odd");
  assert.ok(readFileSync(path("reports/local/README.md"), "utf8").split("\n").length < 60);
  await withPage(path("reports/local/index.html"), DESKTOP, async (page) => assert.ok((await height(page)) < 1200));
  await withPage(path("odd/index.html"), PHONE, async (page) => {
    await page.locator("#chooser summary").click();
    await page.getByRole("checkbox", { name }).uncheck();
    assert.equal(await page.locator("[data-solver]:visible:not([data-solver=ray-bfs])").count(), 0);
    assert.equal(await page.locator("img[src=x]").count(), 0);
  });
});
