// One solver's part of the page: its counts, and the board under its work.

import { css, find, grouped } from "./common.js";
import { Progress } from "./progress.js";
/** @import { Board } from "./board.js" */
/** @import { Colour, Pos, Search } from "./common.js" */

/** The colour that the legend has for cells that were just scanned. @type {Colour} */
const RECENT = [25, 180, 230];
const ROUTE = "rgb(0 90 200)";
/** A cell of at least so many pixels has room for its symbol. */
const ROOM_FOR_SYMBOL = 10;

export class Panel {
  /**
   * @param {HTMLElement} section It may have shown another search before.
   * @param {Search} search
   * @param {Board} board
   */
  constructor(section, { recording, ...search }, board) {
    this.section = section;
    this.search = search;
    this.board = board;
    this.progress = new Progress(recording, board.symbols.length);
    this.canvas = find("canvas", HTMLCanvasElement, section);
    this.canvas.ariaLabel = `The search of ${search.solver}. The arrow keys point at cells.`;
    find(".name", HTMLElement, section).textContent = search.solver;
    find(".idea", HTMLElement, section).textContent = search.idea;
    /** One pixel for each cell, which is stretched onto the canvas. */
    this.image = new ImageData(board.width, board.height);
    this.image.data.fill(255);
    this.sheet = new OffscreenCanvas(board.width, board.height);
    /** @type {Colour[]} */
    this.scale = [];
    /** @type {Uint32Array} */
    this.recent = new Uint32Array();
  }

  /** Whether a library hides some of its steps. */
  get hidesSteps() {
    return !this.search.counts_expansions || !this.search.counts_queue;
  }

  /** What it says of the board, or how it failed. */
  get outcome() {
    const { answer, failure } = this.search;
    return failure ?? (answer === "-1" ? "no route" : answer === undefined ? "done" : `answer ${answer}`);
  }

  /** @param {Iterable<number>} cells Those whose symbol or work has changed. */
  repaint(cells) {
    const { board, progress, scale } = this;
    for (const cell of cells) {
      const work = progress.heat[cell];
      const isPlain = work === 0 || board.is(cell, "obstacle");
      this.paint(cell, (isPlain && board.grounds.get(board.symbols[cell])) || scale[31 - Math.clz32(work || 1)]);
    }
  }

  /**
   * @param {number} cell
   * @param {Colour} colour
   */
  paint(cell, colour) {
    for (let channel = 0; channel < 3; channel++) this.image.data[4 * cell + channel] = colour[channel];
  }

  /** @param {number} tick The clock of the whole race, which may be past this search's end. */
  seek(tick) {
    const changed = this.progress.seek(Math.min(tick, this.progress.ticks));
    this.repaint(changed.length > this.progress.heat.length ? this.progress.heat.keys() : changed);
    this.repaint(this.recent);
    this.recent = this.progress.recentCells();
    for (const cell of this.recent) if (!this.board.is(cell, "obstacle")) this.paint(cell, RECENT);
  }

  /** @param {number} side The pixels for a cell. No side of the board gets less than a few. */
  resize(side) {
    const [across, down] = [this.board.width, this.board.height].map((cells) => Math.max(Math.floor(cells * side), 16));
    Object.assign(this.canvas.style, { width: `${across}px`, height: `${down}px` });
    Object.assign(this.canvas, { width: across * devicePixelRatio, height: down * devicePixelRatio });
  }

  /**
   * @param {boolean} showsRoute
   * @param {number | undefined} pointed The cell that the reader points at.
   */
  draw(showsRoute, pointed) {
    const { board, canvas, progress } = this;
    const context = canvas.getContext("2d");
    if (!context) return;
    const [across, down] = [canvas.width / board.width, canvas.height / board.height];
    const centre = (/** @type {Pos} */ { x, y }) => /** @type {const} */ ([(x + 0.5) * across, (y + 0.5) * down]);
    const side = Math.min(across, down);
    const radius = Math.max(0.45 * side, 6 * devicePixelRatio);
    const circle = (/** @type {number} */ cell, /** @type {string} */ colour, /** @type {number} */ width) => {
      Object.assign(context, { strokeStyle: colour, lineWidth: width * devicePixelRatio });
      context.beginPath();
      context.arc(...centre(board.pos(cell)), radius, 0, 2 * Math.PI);
      context.stroke();
    };
    this.sheet.getContext("2d")?.putImageData(this.image, 0, 0);
    context.imageSmoothingEnabled = across < 1;
    context.drawImage(this.sheet, 0, 0, canvas.width, canvas.height);
    if (showsRoute && progress.isOver) {
      context.beginPath();
      for (const pos of this.search.route) context.lineTo(...centre(pos));
      // The pale edge keeps it visible on the hottest cells.
      for (const [strokeStyle, width] of /** @type {const} */ ([["#fff", 4], [ROUTE, 2]])) {
        Object.assign(context, { strokeStyle, lineWidth: width * devicePixelRatio, lineJoin: "round" }).stroke();
      }
    }
    Object.assign(context, { font: `${0.7 * side}px sans-serif`, textAlign: "center", textBaseline: "middle" });
    // A symbol tells more than its colour only where there are several of one role.
    const named = ["floor", "obstacle"].filter((role) => board.keysOf(role).length > 1);
    for (let cell = 0; side >= ROOM_FOR_SYMBOL * devicePixelRatio && cell < board.symbols.length; cell++) {
      if (!named.includes(board.key(cell)?.role ?? "")) continue;
      context.fillStyle = this.image.data[4 * cell + 1] < 100 ? "#fff" : "#222";
      context.fillText(board.symbols[cell], ...centre(board.pos(cell)));
    }
    context.font = `bold ${1.4 * radius}px sans-serif`;
    for (const cell of board.markers) {
      circle(cell, "#000", 2);
      context.fillStyle = css(board.key(cell)?.colour ?? [255, 255, 255]);
      context.fill();
      context.fillStyle = "#000";
      context.fillText(board.symbols[cell], ...centre(board.pos(cell)));
    }
    const current = progress.current[progress.tick];
    if (current >= 0 && !progress.isOver) circle(current, getComputedStyle(canvas).getPropertyValue("--current"), 3);
    if (pointed !== undefined) circle(pointed, "#000", 1.5);
    this.write(pointed);
  }

  /** @param {number | undefined} pointed */
  write(pointed) {
    const { board, progress, search } = this;
    const count = (/** @type {Float64Array} */ totals, /** @type {boolean} */ isSeen) =>
      isSeen ? grouped(totals[progress.tick]) : "-";
    const place = (/** @type {number} */ cell) => `row ${board.pos(cell).y + 1}, column ${board.pos(cell).x + 1}`;
    const current = progress.current[progress.tick];
    const doing = current >= 0 ? `expanding ${place(current)}` : progress.tick > 0 ? "preparing" : "ready";
    const texts = {
      status: progress.isOver ? `${this.outcome}, after ${grouped(progress.steps)}${this.hidesSteps ? "+" : ""} steps` : doing,
      scanned: count(progress.scanned, true),
      expanded: count(progress.expanded, search.counts_expansions),
      pushed: count(progress.pushed, search.counts_queue),
      queue: count(progress.queue, search.counts_queue),
      cell:
        pointed === undefined
          ? ""
          : `${place(pointed)}: ${board.symbols[pointed]} (${board.key(pointed)?.name}), work ${grouped(progress.heat[pointed])}`,
    };
    for (const [name, text] of Object.entries(texts)) find(`.${name}`, HTMLElement, this.section).textContent = text;
  }
}
