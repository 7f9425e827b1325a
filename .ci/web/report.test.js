import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { DESKTOP, PHONE, REPORTS, SCREENS, assertFits, desk, settled, withPage } from "./browser.js";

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
      await settled(page);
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
    await assertFits(page);
    assert.equal(await page.locator("[data-solver]:visible:not([data-solver=ray-bfs])").count(), 0);
    assert.equal(await page.locator("img[src=x]").count(), 0);
  });
});

async function showOnly(page, first, second) {
  await page.locator("#chooser summary").click();
  await page.getByRole("button", { name: `Only ${first}`, exact: true }).click();
  await page.getByRole("checkbox", { name: second, exact: true }).check();
  await page.locator("#chooser summary").click();
}

const unfoldAll = (page) => page.locator(".fold").evaluateAll((all) => all.forEach((fold) => (fold.open = true)));
const shownSolvers = (page) =>
  page.locator("[data-solver]").evaluateAll((all) => [...new Set(all.filter((one) => one.style.display !== "none").map((one) => one.dataset.solver))].sort());

test("two solvers take three clicks, leave no empty plot, and the maps say of them what ratios.csv does", () =>
  withPage(REPORT, DESKTOP, async (page) => {
    const maps = () => page.locator(".map .lead").allTextContents();
    const before = await maps();
    await showOnly(page, "dijkstra", "reverse-graph");
    await unfoldAll(page);
    assert.deepEqual(await shownSolvers(page), ["dijkstra", "reverse-graph"]);
    const filled = await page.locator(".plot:visible").evaluateAll((plots) =>
      plots.map((plot) => [...plot.querySelectorAll("[data-solver]")].some((one) => one.style.display !== "none")),
    );
    assert.deepEqual([...new Set(filled)], [true]);

    const line = readFileSync(join(REPORTS, "ratios.csv"), "utf8").match(/^ice,snake,500,500,reverse-graph,dijkstra,([\d.]+)/m);
    const cell = page.locator("#ice-fastest .map tr", { hasText: "snake" }).locator("td").last();
    assert.equal(await cell.textContent(), `dijkstra ${Number(line[1]).toPrecision(3)}×`);
    await page.locator("#chooser summary").click();
    await page.getByRole("button", { name: "All", exact: true }).click();
    assert.deepEqual(await maps(), before);
  }));

test("after Back from the explorer, the boxes and the filters say what is shown", () =>
  withPage(REPORT, DESKTOP, async (page) => {
    await showOnly(page, "dijkstra", "dial");
    await page.locator("summary", { hasText: "Every row" }).click();
    await page.selectOption("select[name=family]", "stairs");
    await page.getByRole("link", { name: "Step through" }).first().click();
    await settled(page);
    await page.goBack();
    await unfoldAll(page);
    assert.deepEqual([await page.locator("#chooser input:checked").count(), await shownSolvers(page)], [2, ["dial", "dijkstra"]]);
    const families = await page.locator("#rows tbody tr:not([hidden])").evaluateAll((all) => [...new Set(all.map((row) => row.dataset.family))]);
    assert.deepEqual([await page.inputValue("select[name=family]"), families], ["stairs", ["stairs"]]);
  }));

test("a reading goes when the page is scrolled by a key", () =>
  withPage(REPORT, DESKTOP, async (page) => {
    await page.locator(".plot").first().press("ArrowRight");
    await page.waitForTimeout(100);
    assert.notEqual(await page.locator("#reading").innerText(), "");
    await page.keyboard.press("PageDown");
    await page.waitForFunction(() => document.querySelector("#reading").textContent === "");
  }));

test("on a phone every link shows its section's name, plots can be read, and no name is broken", () =>
  withPage(REPORT, PHONE, async (page) => {
    const cutOff = await page.locator(".map a, nav > a").evaluateAll(async (links) => {
      const found = [];
      for (const link of links) {
        link.click();
        await new Promise((done) => setTimeout(done, 20));
        const target = document.getElementById(link.hash.slice(1));
        const { top } = (target.closest("details") ?? target).querySelector("summary, h2").getBoundingClientRect();
        if (top < 0 || top > innerHeight - 40) found.push(link.hash);
      }
      return found;
    });
    assert.deepEqual(cutOff, []);
    await unfoldAll(page);
    const sizes = await page.locator(".plot text").evaluateAll((all) => all.map((one) => one.getAttribute("font-size") * one.ownerSVGElement.getScreenCTM().a));
    assert.ok(Math.min(...sizes) >= 10, `${Math.min(...sizes)}`);
    const names = page.locator(".map strong", { hasText: /^[a-z]+$/ });
    assert.deepEqual([...new Set(await names.evaluateAll((all) => all.map((one) => Math.round(one.offsetHeight / 15))))], [1]);
  }));
