import assert from "node:assert/strict";
import { statSync } from "node:fs";
import test from "node:test";
import { DESKTOP, SCREENS, desk, withPage } from "./browser.js";

/** Writes the page of a race, and returns it with what the solvers' own meters counted. */
function race(board, solvers) {
  const { run, path } = desk();
  const names = solvers.map((solver) => `--solver ${solver}`).join(" ");
  const text = run(`gen ${board}`);
  const { solvers: efforts } = JSON.parse(run(`show - ${names} --out race.html --json`, text));
  return { file: path("race.html"), efforts, rows: text.trim().split("\n").slice(1) };
}

const numbers = async (locator) => (await locator.allInnerTexts()).map((text) => Number(text.replaceAll(",", "")) || 0);
const counts = (page) => Promise.all([".scanned", ".expanded", ".pushed"].map((name) => numbers(page.locator(name))));
const finalCounts = (efforts) => ["scanned", "expanded", "pushed"].map((name) => efforts.map((one) => one[name] ?? 0));
const pictures = (page) => page.locator("canvas").evaluateAll((all) => all.map((one) => one.toDataURL()).join());
const tick = async (page) => Number(await page.locator("#slider").inputValue());

const small = race("ice stairs --size 30x20", ["dijkstra", "reverse-graph", "petgraph"]);

for (const [screen, options] of SCREENS) {
  test(`${screen}: it steps both ways on one clock, and ends at the solvers' own counts`, () =>
    withPage(small.file, options, async (page) => {
      const slider = page.locator("#slider");
      await slider.fill("300");
      const [before, [scanned, expanded, pushed]] = [await pictures(page), await counts(page)];
      assert.deepEqual(scanned.map((count, index) => count + expanded[index] + pushed[index]), [300, 300, 300]);
      assert.match(await page.locator(".status").first().innerText(), /expanding row \d+, column \d+/);
      assert.ok((await numbers(page.locator(".queue")))[0] > 0);
      await page.locator("#forward").click();
      await page.keyboard.press("ArrowRight");
      assert.match(await page.locator("#clock").innerText(), /^step 302 of/);
      await page.locator("#back").click();
      await page.keyboard.press("ArrowLeft");
      assert.equal(await tick(page), 300);
      await slider.press("End");
      assert.deepEqual(await counts(page), finalCounts(small.efforts));
      assert.notEqual(await pictures(page), before);
      await slider.fill("300");
      assert.equal(await pictures(page), before);
    }));

  test(`${screen}: it plays, pauses, changes speed, and shows the route and a cell`, () =>
    withPage(small.file, options, async (page) => {
      await page.getByRole("button", { name: "Play" }).click();
      await page.waitForFunction(() => document.querySelector("#slider").value > 0);
      await page.getByRole("button", { name: "Pause" }).click();
      const paused = await tick(page);
      await page.waitForTimeout(200);
      assert.equal(await tick(page), paused);
      await page.selectOption("#speed", "3000");
      await page.locator("#slider").press("Space");
      await page.waitForFunction(() => document.querySelector("#slider").value === document.querySelector("#slider").max);
      await page.getByRole("button", { name: "Play" }).waitFor();

      const plain = await pictures(page);
      await page.getByLabel("Route").check();
      assert.notEqual(await pictures(page), plain);

      const canvas = page.locator("canvas").first();
      const { width, height } = await canvas.boundingBox();
      const position = { x: (width * 10.5) / 30, y: (height * 1.5) / 20 };
      await (options.hasTouch ? canvas.tap({ position }) : canvas.hover({ position }));
      const cell = page.locator(".cell").first();
      assert.match(await cell.innerText(), new RegExp(`^row 2, column 11: ${small.rows[1][10]} \\(\\w+\\), work [1-9]`));
      await canvas.press("ArrowUp");
      assert.match(await cell.innerText(), /^row 1, column 11: /);
    }));
}

test("without scripts it gives the final counts", () =>
  withPage(small.file, { ...DESKTOP, javaScriptEnabled: false }, async (page) => {
    assert.deepEqual(await counts(page), finalCounts(small.efforts));
    assert.equal(await page.locator("button:visible, canvas:visible").count(), 0);
  }));

test("at 500x500 the file is small, and coarser steps lose no work", () => {
  const large = race("ice random --size 500", ["dijkstra", "reverse-graph", "dial", "simd"]);
  assert.ok(statSync(large.file).size < 5_000_000);
  return withPage(large.file, DESKTOP, async (page) => {
    await page.locator("#slider").press("End");
    assert.ok((await tick(page)) >= 80);
    assert.deepEqual(await counts(page), finalCounts(large.efforts));
  });
});
