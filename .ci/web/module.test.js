// The explorer's module against the command line. If these fail after a change to a solver or a
// family, the module is stale: run .ci/module.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { DESKTOP, PHONE, counts, desk, finalCounts, generated, race, settled, withPage } from "./browser.js";

const STALE = "the module differs from the command line; .ci/module rebuilds it";
const { run } = desk();
const start = race("7 3\n.......\nS.....G\n.......\n", ["dijkstra", "jps"]).file;

async function saved(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator("#save").click()]);
  return readFileSync(await download.path(), "utf8");
}

async function follow(page, link) {
  await page.evaluate((hash) => new Promise((done) => {
    addEventListener("hashchange", () => setTimeout(done, 50), { once: true });
    location.hash = hash;
  }), link);
  await settled(page);
}

/** Holds what the page shows against the command line's race on a board. */
async function assertAgrees(page, text) {
  const solvers = await page.locator("section .name").allInnerTexts();
  const { solvers: efforts, answer } = JSON.parse(run(`show - ${solvers.map((one) => `--solver ${one} `).join("")}--json`, text));
  assert.deepEqual(await counts(page), finalCounts(efforts), STALE);
  const said = (await page.locator(".status").allInnerTexts()).map((status) => status.split(", after")[0]);
  const answers = said.map((one) => (one === "no route" ? -1 : one.startsWith("answer") ? Number(one.split(" ")[1]) : one));
  assert.deepEqual(answers, efforts.map(({ failure }) => failure ?? answer), STALE);
}

test("every family draws the command line's board, and every solver has its answer and its counts", () =>
  withPage(start, DESKTOP, async (page) => {
    for (const { name: puzzle, families, solvers } of JSON.parse(run("list --json")).puzzles) {
      // The tuned solvers change their ways with the size, so one board of each puzzle is large.
      const boards = [...families.map(({ name }) => [name, "41x37"]), [families[0].name, "190x130"]];
      for (const [family, size] of boards) {
        const seed = "18446744073709551615";
        await follow(page, `puzzle=${puzzle}&solvers=${solvers.map(({ name }) => name).join("+")}&family=${family}&size=${size}&seed=${seed}`);
        assert.equal(await page.locator("#trouble").innerText(), "", STALE);
        const text = generated(`${puzzle} ${family} --size ${size} --seed ${seed}`);
        assert.equal(await saved(page), text, STALE);
        await assertAgrees(page, text);
      }
      const offered = await page.locator("#solvers label").evaluateAll((all) => all.map((one) => [one.textContent.trim(), one.title]));
      assert.deepEqual(offered, solvers.map(({ name, idea }) => [name, idea]), STALE);
    }
  }));

/** Drags a mouse from cell to cell on the first board, which is seven cells wide. */
async function drag(page, ...cells) {
  const { x, y, width } = await page.locator("canvas").first().boundingBox();
  for (const [index, [column, row]] of cells.entries()) {
    await page.mouse.move(x + ((column + 0.5) * width) / 7, y + ((row + 0.5) * width) / 7);
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
  await settled(page);
}

test("walls are drawn and rubbed out, the ends are dragged, and the link keeps it all", () =>
  withPage(start, DESKTOP, async (page) => {
    await drag(page, [3, 0], [3, 2]);
    assert.match(await page.locator("#verdict").innerText(), /^There is no route/);
    await drag(page, [3, 0]);
    await drag(page, [0, 1], [3, 1], [1, 2]);
    const text = "7 3\n.......\n...#..G\n.S.#...\n";
    assert.equal(await saved(page), text);
    await assertAgrees(page, text);

    await page.locator("#editor summary").click();
    await page.getByRole("checkbox", { name: "a-star" }).check();
    await settled(page);
    await page.reload();
    await page.waitForFunction(() => document.querySelectorAll("main section").length === 3);
    assert.equal(await saved(page), text);
    await assertAgrees(page, text);
  }));

test("on a phone a tap only looks until a tool is chosen, and a keyboard can draw", () =>
  withPage(start, PHONE, async (page) => {
    const canvas = page.locator("canvas").first();
    await canvas.tap();
    assert.ok(!(await saved(page)).includes("#"));
    await page.getByRole("radio", { name: "wall" }).check();
    await canvas.tap();
    await canvas.press("ArrowUp");
    await canvas.press("Enter");
    await settled(page);
    assert.equal(await saved(page), "7 3\n...#...\nS..#..G\n.......\n");
  }));

test("a puzzle, a family, a size and a seed are picked, and a bad choice names its cause", () =>
  withPage(start, DESKTOP, async (page) => {
    const fill = async (id, value) => {
      await page.locator(id).fill(value);
      await page.locator(id).blur();
      await settled(page);
    };
    for (const [id, value] of [["#puzzle", "ice"], ["#family", "stairs"]]) {
      await page.selectOption(id, value);
      await settled(page);
    }
    await fill("#width", "50");
    await fill("#seed", "7");
    const text = generated("ice stairs --size 50x24 --seed 7");
    assert.equal(await saved(page), text);
    await assertAgrees(page, text);
    await fill("#width", "2");
    assert.match(await page.locator("#trouble").innerText(), /2x24 is too small for the ice family 'stairs'/);
    await page.selectOption("#family", "(empty)");
    await settled(page);
    assert.match(await saved(page), /^2 24\n(00\n){12}TE\n/);

    const links = {
      "puzzle=ice&family=random&size=9000x9000": /more than 300000 cells/,
      "puzzle=ice&board=eJw": /cut short/,
      "puzzle=<img>&family=random&size=9x9": /no puzzle that is named '<img>'/,
    };
    for (const [link, cause] of Object.entries(links)) {
      await follow(page, link);
      assert.match(await page.locator("#trouble").innerText(), cause);
    }
  }));
