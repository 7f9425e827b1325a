// Shows a replay, whether it came with the page or has just been made by the module.

import { Board, groundOf, heatColours } from "./board.js";
import { Clock } from "./clock.js";
import { css, find, grouped, make } from "./common.js";
import { Panel } from "./panel.js";
/** @import { Colour, Replay } from "./common.js" */

const LARGEST_CELL = 44;
/** A board gets at least this share of the window's height, however little the controls leave. */
const LEAST_HEIGHT = 0.3;
/** With more searches than this, a table has all their counts. */
const MOST_WITHOUT_TABLE = 4;

export class Player {
  /** @param {Replay} replay */
  constructor(replay) {
    this.main = find("main", HTMLElement);
    this.route = find("#route", HTMLInputElement);
    this.clock = new Clock((tick) => {
      for (const panel of this.panels) panel.seek(tick);
      this.draw();
    });
    /** @type {Panel[]} */
    this.panels = [];
    /** @type {number | undefined} */
    this.pointed = undefined;
    this.board = new Board(replay.board, replay.legend.keys);

    this.route.addEventListener("change", () => this.draw());
    addEventListener("resize", () => this.resize());
    for (const type of /** @type {const} */ (["pointermove", "pointerup"])) {
      this.main.addEventListener(type, (event) => this.point(this.cellUnder(event)));
    }
    this.main.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && this.point(undefined));
    this.main.addEventListener("keydown", (event) => this.movePointer(event));
    // A browser does not scroll to a board of which any part is in view, be it under the bar.
    this.main.addEventListener("focusin", ({ target }) => target instanceof Element && target.matches(":focus-visible") && target.scrollIntoView({ block: "nearest" }));
    for (const id of ["#controls", "#legend"]) find(id, HTMLElement).hidden = false;
    this.show(replay, false);
  }

  /**
   * @param {Replay} replay
   * @param {boolean} isAtEnd
   * @param {Board} board The replay's, or one that has been drawn on since.
   */
  show(replay, isAtEnd, board = new Board(replay.board, replay.legend.keys)) {
    if (board.symbols.length !== this.board.symbols.length) this.pointed = undefined;
    this.board = board;
    document.title = find("h1", HTMLElement).textContent = replay.title;
    // The sections stay, since a pointer may be drawing on one, and a key may have its focus there.
    const { children } = this.main;
    while (children.length > replay.searches.length) this.main.lastElementChild?.remove();
    while (children.length < replay.searches.length) this.main.append(find("#panel", HTMLTemplateElement).content.cloneNode(true));
    this.panels = replay.searches.map((search, index) => new Panel(/** @type {HTMLElement} */ (children[index]), search, board));

    const most = (/** @type {"ticks" | "allSteps"} */ key) => Math.max(0, ...this.panels.map(({ progress }) => progress[key]));
    const scale = heatColours(Math.max(...this.panels.map(({ progress }) => progress.hottest())));
    for (const panel of this.panels) Object.assign(panel, { scale }).repaint(board.symbols.keys());
    this.writeLegend(scale);
    this.main.classList.toggle("flat", board.width >= Math.max(100, 4 * board.height));
    this.main.classList.toggle("many", this.panels.length > MOST_WITHOUT_TABLE);
    find("#counts", HTMLElement).hidden = this.panels.length <= MOST_WITHOUT_TABLE;
    this.clock.reset({ ticks: most("ticks"), steps: most("allSteps"), stepsPerTick: replay.steps_per_tick }, isAtEnd);
    this.resize();
  }

  /** @param {Colour[]} scale */
  writeLegend(scale) {
    const swatch = (/** @type {Colour} */ colour) => {
      const square = make("i");
      square.style.background = css(colour);
      return square;
    };
    const obstacles = this.board.keysOf("obstacle").map((key) => make("span", {}, swatch(groundOf(key)), ` ${key.name}`));
    find("#obstacles", HTMLElement).replaceChildren(...obstacles);
    const bands = scale.map((colour, band) => make("span", {}, swatch(colour), ` ${grouped(2 ** band)}`));
    find("#scale", HTMLElement).replaceChildren("work on a cell, from", ...bands);
  }

  /** @param {PointerEvent} event */
  cellUnder({ target, clientX, clientY }) {
    if (!(target instanceof HTMLCanvasElement)) return undefined;
    const { x, y, width, height } = target.getBoundingClientRect();
    return this.board.nearest({ x: ((clientX - x) / width) * this.board.width, y: ((clientY - y) / height) * this.board.height });
  }

  /** @param {number | undefined} cell */
  point(cell) {
    if (cell === this.pointed) return;
    this.pointed = cell;
    this.draw();
  }

  /** @param {KeyboardEvent} event */
  movePointer(event) {
    const move = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (!move) return;
    event.preventDefault();
    const { x, y } = this.board.pos(this.pointed ?? 0);
    this.point(this.pointed === undefined ? 0 : this.board.nearest({ x: x + move[0], y: y + move[1] }));
  }

  /** Makes the first line of boards end within the window, where there is room for that. */
  resize() {
    const bar = find("#controls", HTMLElement).offsetHeight;
    document.documentElement.style.scrollPaddingTop = `${bar + 8}px`;
    const [first] = this.panels;
    if (!first) return this.draw();
    const below = innerHeight - (first.canvas.getBoundingClientRect().top + scrollY) - 30;
    const height = below > LEAST_HEIGHT * innerHeight ? below : 0.8 * innerHeight - bar;
    const side = Math.min(first.section.clientWidth / this.board.width, height / this.board.height, LARGEST_CELL);
    for (const panel of this.panels) panel.resize(side);
    this.draw();
  }

  draw() {
    for (const panel of this.panels) panel.draw(this.route.checked, this.pointed);
    const isOver = this.panels.every(({ progress }) => progress.isOver);
    const verdict = find("#verdict", HTMLElement);
    const text = isOver ? this.verdict() : "";
    // A screen reader says it each time that it is set.
    if (verdict.textContent !== text) verdict.textContent = text;
    const line = (/** @type {Panel} */ { search, progress, outcome, hidesSteps }) =>
      make("li", {}, make("b", {}, search.solver), ` ${grouped(progress.steps)}${hidesSteps ? "+" : ""}`, progress.isOver ? `, ${outcome}` : "");
    find("#counts", HTMLElement).replaceChildren(...this.panels.map(line));
  }

  /** The answer, who did the least work for it, and who failed. */
  verdict() {
    const right = this.panels.filter(({ search }) => !search.failure);
    const [{ answer } = { answer: undefined }] = right.map(({ search }) => search);
    const sentences = answer === undefined ? [] : [answer === "-1" ? "There is no route." : `The answer is ${answer}.`];
    const ranked = right.filter(({ hidesSteps }) => !hidesSteps).sort((a, b) => a.progress.allSteps - b.progress.allSteps);
    if (ranked.length > 1) {
      const least = ranked[0].progress.allSteps;
      const winners = ranked.filter(({ progress }) => progress.allSteps === least).map(({ search }) => search.solver);
      const next = ranked[winners.length];
      const against = next ? `, against ${grouped(next.progress.allSteps)} for ${next.search.solver}` : "";
      sentences.push(`${new Intl.ListFormat("en").format(winners)} did the least work: ${grouped(least)} steps${against}.`);
    }
    const failed = this.panels.filter(({ search }) => search.failure);
    return [...sentences, ...failed.map(({ search }) => `${search.solver} failed: ${search.failure}.`)].join(" ");
  }
}
