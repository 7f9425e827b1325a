import assert from "node:assert/strict";
import { statSync } from "node:fs";
import test from "node:test";
import { DESKTOP, SCREENS, counts, finalCounts, generated, numbers, race, withPage } from "./browser.js";

const pictures = (page) => page.locator("canvas").evaluateAll((all) => all.map((one) => one.toDataURL()).join());
const tick = async (page) => Number(await page.locator("#slider").inputValue());

const small = race(generated("ice stairs --size 30x20"), ["dijkstra", "reverse-graph", "petgraph"]);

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

      const withRoute = await pictures(page);
      await page.getByLabel("Route").uncheck();
      assert.notEqual(await pictures(page), withRoute);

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
  const large = race(generated("ice random --size 500"), ["dijkstra", "reverse-graph", "dial", "simd"]);
  assert.ok(statSync(large.file).size < 5_000_000);
  return withPage(large.file, DESKTOP, async (page) => {
    await page.locator("#slider").press("End");
    assert.ok((await tick(page)) >= 200);
    assert.deepEqual(await counts(page), finalCounts(large.efforts));
  });
});

test("in a race of all solvers, each one's count is on the first screen", () => {
  const all = race(generated("ice random --size 120"), ["all"]);
  return withPage(all.file, DESKTOP, async (page) => {
    const bottoms = (selector) => page.locator(selector).evaluateAll((found) => found.map((one) => one.getBoundingClientRect().bottom));
    const lines = await bottoms("#counts li");
    assert.equal(lines.length, all.efforts.length);
    assert.ok(Math.max(...lines, (await bottoms("dl"))[0]) <= DESKTOP.viewport.height);
  });
});

test("it ends with the answer, who did the least work, and who failed", async () => {
  const [dijkstra, reverse] = small.efforts.map(({ scanned, expanded, pushed }) => scanned + expanded + pushed);
  await withPage(small.file, DESKTOP, async (page) => {
    assert.equal(await page.locator("#verdict").innerText(), "");
    await page.locator("#slider").press("End");
    const least = `${dijkstra < reverse ? "dijkstra" : "reverse-graph"} did the least work: ${Math.min(dijkstra, reverse).toLocaleString("en-US")} steps`;
    assert.ok((await page.locator("#verdict").innerText()).startsWith(`The answer is ${small.answer}. ${least}`));
    for (const text of await page.locator(".status").allInnerTexts()) assert.ok(text.startsWith(`answer ${small.answer}, after`));
  });
  await withPage(race("1 2\nC\nC\n", ["ray-bfs", "starts-right-only"]).file, DESKTOP, async (page) => {
    assert.ok(await page.getByRole("radio", { name: "look" }).isChecked());
    await page.locator("#slider").press("End");
    assert.match(await page.locator("#verdict").innerText(), /^The answer is 0\. starts-right-only failed: it answered/);
    assert.match(await page.locator("#about").innerText(), /only a recording of starts-right-only/);
  });
});

test("a search that has run dry says that there is no route, and has an empty queue", () =>
  withPage(race(generated("ice sealed --size 40"), ["dijkstra", "bfs", "a-star", "two-slides", "dial"]).file, DESKTOP, async (page) => {
    await page.locator("#slider").press("End");
    assert.match(await page.locator("#verdict").innerText(), /^There is no route\./);
    assert.deepEqual(await page.locator(".queue").allInnerTexts(), ["0", "0", "0", "0", "0"]);
  }));

test("rocks and holes differ, and ice shows its digits", () =>
  withPage(race("5 2\nRH889\nT000E\n", ["dijkstra"]).file, DESKTOP, async (page) => {
    const cells = await page.locator("canvas").evaluate((canvas) => {
      const side = canvas.width / 5;
      return [0, 1, 2, 3].map((x) => [...new Uint32Array(canvas.getContext("2d").getImageData(x * side, 0, side, side - 4).data.buffer)]);
    });
    assert.notEqual(cells[0][0], cells[1][0]);
    assert.ok(new Set(cells[2]).size > 1, "there is more than its colour in a cell");
    assert.deepEqual(cells[2], cells[3]);
    assert.match(await page.locator("#obstacles").innerText(), /rock\s+hole/);
  }));

test("a slider that is held during play stays where it is held", () =>
  withPage(small.file, DESKTOP, async (page) => {
    await page.locator("#play").click();
    const { x, y, width, height } = await page.locator("#slider").boundingBox();
    await page.mouse.move(x + width / 4, y + height / 2);
    await page.mouse.down();
    const held = await tick(page);
    await page.waitForTimeout(300);
    assert.equal(await tick(page), held);
    await page.mouse.up();
    await page.waitForFunction((before) => document.querySelector("#slider").value > before, held);
  }));

test("going back by Shift+Tab leaves no board under the bar", () =>
  withPage(small.file, { viewport: { width: 500, height: 520 } }, async (page) => {
    await page.locator("canvas").last().focus();
    for (const index of [1, 0]) {
      await page.evaluate((at) => scrollBy(0, document.querySelectorAll("canvas")[at].getBoundingClientRect().top - 5), index);
      await page.keyboard.press("Shift+Tab");
      const [bar, board] = [await page.locator("#controls").boundingBox(), await page.locator("canvas").nth(index).boundingBox()];
      assert.ok(board.y >= bar.y + bar.height, `${board.y}`);
    }
  }));
