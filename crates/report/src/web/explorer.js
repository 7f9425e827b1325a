// Replays recorded searches. It knows no algorithm: it only adds up what the solvers reported.

/** @typedef {[number, number, number]} Colour */
/** @typedef {{ x: number, y: number }} Pos */
/** @typedef {{ untouched: Colour, obstacle: Colour, route: Colour, heat: Colour[] }} Palette */
/** @typedef {{ symbol: string, name: string, role: string, colour: Colour }} Key */
/**
 * The columns of a recording. Those of `queue`, `current` and `cells` hold differences.
 * @typedef {Record<"scanned" | "expanded" | "pushed" | "queue" | "current" | "touched" | "cells" | "work", number[]>} Recording
 */
/** @typedef {{ counts_expansions: boolean, counts_queue: boolean, route: Pos[], recording: Recording }} Search */
/** @typedef {{ legend: { keys: Key[] }, board: string[], steps_per_tick: number, searches: Search[] }} Replay */

/** The colour that the legend has for cells that were just scanned. @type {Colour} */
const RECENT = [25, 180, 230];
/** Those are the cells since the last expansion, but from no more steps than this. */
const RECENT_STEPS = 200;
/** At the speed that is chosen at first, the longest search takes about this many seconds. */
const USUAL_SECONDS = 25;
const LARGEST_CELL = 44;

/**
 * @template {HTMLElement} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
function find(selector, type, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page lacks ${selector}`);
  return element;
}

/** @param {number} number */
const grouped = (number) => number.toLocaleString("en-US");
/** @param {Colour} colour */
const css = (colour) => `rgb(${colour.join(" ")})`;

/**
 * The sum of the first 0, 1, 2 and so on of some numbers.
 * @param {number[]} numbers
 */
function sums(numbers) {
  const totals = new Float64Array(numbers.length + 1);
  numbers.forEach((number, index) => (totals[index + 1] = totals[index] + number));
  return totals;
}

/** The cells of the board, numbered in reading order. */
class Board {
  /** @param {Replay} replay */
  constructor({ board, legend }) {
    this.width = board[0].length;
    this.height = board.length;
    this.symbols = board.join("");
    this.keys = new Map(legend.keys.map((key) => [key.symbol, key]));
    /** @type {number[]} */
    this.markers = [];
    for (let cell = 0; cell < this.symbols.length; cell++) {
      if (this.key(cell)?.role === "marker") this.markers.push(cell);
    }
  }

  /** @param {number} cell */
  key(cell) {
    return this.keys.get(this.symbols[cell]);
  }

  /**
   * @param {number} cell
   * @returns {Pos}
   */
  pos(cell) {
    return { x: cell % this.width, y: Math.floor(cell / this.width) };
  }
}

/** One search at one tick. */
class Progress {
  /**
   * @param {Recording} recording
   * @param {number} cellCount
   */
  constructor(recording, cellCount) {
    this.ticks = recording.scanned.length;
    this.tick = 0;
    this.heat = new Uint32Array(cellCount);
    // All but the last two are indexed by the number of ticks that have passed.
    this.scanned = sums(recording.scanned);
    this.expanded = sums(recording.expanded);
    this.pushed = sums(recording.pushed);
    this.queue = sums(recording.queue);
    this.current = sums(recording.current).fill(-1, 0, 1);
    this.touched = sums(recording.touched);
    this.cells = Uint32Array.from(sums(recording.cells).subarray(1));
    this.work = Uint32Array.from(recording.work);
  }

  get steps() {
    return this.stepsAt(this.tick);
  }

  /** @param {number} tick */
  stepsAt(tick) {
    return this.scanned[tick] + this.expanded[tick] + this.pushed[tick];
  }

  /**
   * Goes to a tick, forwards or back, and returns the cells whose heat changed.
   * @param {number} tick
   */
  seek(tick) {
    const [from, to] = [this.touched[this.tick], this.touched[tick]];
    const [first, end] = [Math.min(from, to), Math.max(from, to)];
    for (let index = first; index < end; index++) {
      this.heat[this.cells[index]] += Math.sign(to - from) * this.work[index];
    }
    this.tick = tick;
    return this.cells.subarray(first, end);
  }

  recentCells() {
    const isRecent = (/** @type {number} */ tick) =>
      this.expanded[tick] === this.expanded[tick - 1] && this.steps - this.stepsAt(tick - 1) < RECENT_STEPS;
    let first = Math.max(this.tick, 1);
    while (first > 1 && isRecent(first)) first--;
    return this.cells.subarray(this.touched[first - 1], this.touched[this.tick]);
  }
}

/** One solver's part of the page. */
class Panel {
  /**
   * @param {HTMLElement} section
   * @param {Search} search
   * @param {Board} board
   * @param {Palette} palette
   */
  constructor(section, { recording, ...search }, board, palette) {
    this.section = section;
    this.search = search;
    this.board = board;
    this.palette = palette;
    this.progress = new Progress(recording, board.symbols.length);
    this.ending = find(".status", HTMLElement, section).textContent;
    this.canvas = find("canvas", HTMLCanvasElement, section);
    this.canvas.hidden = false;
    /** One pixel for each cell, which is stretched onto the canvas. */
    this.image = new ImageData(board.width, board.height);
    this.image.data.fill(255);
    this.sheet = Object.assign(document.createElement("canvas"), { width: board.width, height: board.height });
    /** @type {Uint32Array} */
    this.recent = new Uint32Array();
    for (let cell = 0; cell < board.symbols.length; cell++) this.paint(cell, this.colourOf(cell));
  }

  /** @param {number} cell */
  colourOf(cell) {
    const [{ obstacle, untouched, heat }, work] = [this.palette, this.progress.heat[cell]];
    if (this.board.key(cell)?.role === "obstacle") return obstacle;
    return work === 0 ? untouched : heat[Math.min(31 - Math.clz32(work), heat.length - 1)];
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
    const toPaint = changed.length > this.progress.heat.length ? this.progress.heat.keys() : changed;
    for (const cells of [toPaint, this.recent]) {
      for (const cell of cells) this.paint(cell, this.colourOf(cell));
    }
    this.recent = this.isOver ? new Uint32Array() : this.progress.recentCells();
    for (const cell of this.recent) {
      if (this.board.key(cell)?.role !== "obstacle") this.paint(cell, RECENT);
    }
    this.sheet.getContext("2d")?.putImageData(this.image, 0, 0);
  }

  get isOver() {
    return this.progress.tick === this.progress.ticks;
  }

  /** Gives the canvas the room that it has, but never less than a few pixels. */
  resize() {
    const { width, height } = this.board;
    const fitting = Math.min(this.section.clientWidth / width, (0.7 * innerHeight) / height, LARGEST_CELL);
    const [across, down] = [width, height].map((cells) => Math.max(Math.floor(cells * fitting), 16));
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
    const radius = Math.max(0.45 * Math.min(across, down), 6 * devicePixelRatio);
    const circle = (/** @type {number} */ cell, /** @type {string} */ colour, /** @type {number} */ width) => {
      Object.assign(context, { strokeStyle: colour, lineWidth: width * devicePixelRatio });
      context.beginPath();
      context.arc(...centre(board.pos(cell)), radius, 0, 2 * Math.PI);
      context.stroke();
    };
    context.imageSmoothingEnabled = across < 1;
    context.drawImage(this.sheet, 0, 0, canvas.width, canvas.height);
    if (showsRoute) {
      Object.assign(context, { strokeStyle: css(this.palette.route), lineWidth: 2 * devicePixelRatio });
      context.beginPath();
      for (const pos of this.search.route) context.lineTo(...centre(pos));
      context.stroke();
    }
    Object.assign(context, { font: `bold ${1.4 * radius}px sans-serif`, textAlign: "center", textBaseline: "middle" });
    for (const cell of board.markers) {
      circle(cell, "#000", 2);
      context.fillStyle = css(board.key(cell)?.colour ?? this.palette.untouched);
      context.fill();
      context.fillStyle = "#000";
      context.fillText(board.symbols[cell], ...centre(board.pos(cell)));
    }
    const current = progress.current[progress.tick];
    if (current >= 0 && !this.isOver) circle(current, getComputedStyle(canvas).getPropertyValue("--current"), 3);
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
      status: this.isOver ? `${this.ending}, after ${grouped(progress.steps)} steps` : doing,
      scanned: count(progress.scanned, true),
      expanded: count(progress.expanded, search.counts_expansions),
      pushed: count(progress.pushed, search.counts_queue),
      queue: count(progress.queue, search.counts_queue),
      cell:
        pointed === undefined
          ? "Point at a cell to see its work."
          : `${place(pointed)}: ${board.symbols[pointed]} (${board.key(pointed)?.name}), work ${grouped(progress.heat[pointed])}`,
    };
    for (const [name, text] of Object.entries(texts)) find(`.${name}`, HTMLElement, this.section).textContent = text;
  }
}

/** The clock that all panels share, and its controls. */
class Race {
  /** @param {Replay} replay */
  constructor(replay) {
    const main = find("main", HTMLElement);
    /** @type {Palette} */
    const palette = JSON.parse(main.dataset.palette ?? "");
    find("#legend .obstacle", HTMLElement).style.background = css(palette.obstacle);
    this.board = new Board(replay);
    this.panels = [...main.querySelectorAll("section")].map(
      (section, index) => new Panel(section, replay.searches[index], this.board, palette),
    );
    this.stepsPerTick = replay.steps_per_tick;
    this.ticks = Math.max(...this.panels.map(({ progress }) => progress.ticks));
    this.steps = Math.max(...this.panels.map(({ progress }) => progress.stepsAt(progress.ticks)));
    /** In ticks, and with their fractions while it plays. */
    this.time = 0;
    /** The request for the next frame, while it plays. @type {number | undefined} */
    this.frame = undefined;
    /** @type {number | undefined} */
    this.pointed = undefined;
    this.slider = find("#slider", HTMLInputElement);
    this.speed = find("#speed", HTMLSelectElement);
    this.route = find("#route", HTMLInputElement);
    this.button = find("#play", HTMLButtonElement);
  }

  start() {
    this.slider.max = String(this.ticks);
    this.offerSpeeds();
    this.button.addEventListener("click", () => this.toggle());
    find("#back", HTMLElement).addEventListener("click", () => this.step(-1));
    find("#forward", HTMLElement).addEventListener("click", () => this.step(1));
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    this.route.addEventListener("change", () => this.draw());
    addEventListener("resize", () => this.resize());
    addEventListener("keydown", (event) => this.press(event));
    for (const { canvas } of this.panels) this.addPointing(canvas);
    for (const id of ["#controls", "#legend"]) find(id, HTMLElement).hidden = false;
    this.seek(0);
    this.resize();
  }

  offerSpeeds() {
    const speeds = Array.from({ length: 20 }, (_, index) => (index % 2 ? 3 : 1) * 10 ** Math.floor(index / 2));
    const usual = speeds.find((speed) => speed * USUAL_SECONDS >= this.steps);
    for (const speed of speeds) {
      if (speed !== usual && (speed < this.stepsPerTick || speed > 3 * this.steps)) continue;
      const name = `${grouped(speed)} ${speed === 1 ? "step" : "steps"} a second`;
      this.speed.append(new Option(name, String(speed), false, speed === usual));
    }
  }

  /** @param {HTMLCanvasElement} canvas */
  addPointing(canvas) {
    const { width, height } = this.board;
    const within = (/** @type {number} */ at, /** @type {number} */ end) => Math.max(0, Math.min(Math.floor(at), end - 1));
    const point = (/** @type {Pos | undefined} */ pos) => {
      this.pointed = pos && within(pos.y, height) * width + within(pos.x, width);
      this.draw();
    };
    const follow = (/** @type {PointerEvent} */ { offsetX, offsetY }) =>
      point({ x: (offsetX / canvas.clientWidth) * width, y: (offsetY / canvas.clientHeight) * height });
    canvas.addEventListener("pointermove", follow);
    canvas.addEventListener("pointerup", follow);
    canvas.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && point(undefined));
    canvas.addEventListener("keydown", (event) => {
      const move = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
      if (!move) return;
      event.preventDefault();
      const { x, y } = this.board.pos(this.pointed ?? 0);
      point(this.pointed === undefined ? { x, y } : { x: x + move[0], y: y + move[1] });
    });
  }

  /** @param {KeyboardEvent} event A key, which is left to the control that has a use for it. */
  press(event) {
    const isOn = (/** @type {string} */ selector) => event.target instanceof Element && event.target.matches(selector);
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === " " && !isOn("button, select, #route")) this.toggle();
    else if (event.key === "ArrowLeft" && !isOn("canvas, select, #slider")) this.step(-1);
    else if (event.key === "ArrowRight" && !isOn("canvas, select, #slider")) this.step(1);
    else return;
    event.preventDefault();
  }

  toggle() {
    if (this.frame !== undefined) return this.pause();
    if (this.time >= this.ticks) this.seek(0);
    this.button.textContent = "Pause";
    let before = performance.now();
    const advance = () => {
      const now = performance.now();
      // A tab that was hidden goes on from where it was.
      const seconds = Math.min((now - before) / 1000, 0.25);
      before = now;
      this.seek(this.time + (seconds * Number(this.speed.value)) / this.stepsPerTick);
      if (this.time < this.ticks) this.frame = requestAnimationFrame(advance);
      else this.pause();
    };
    this.frame = requestAnimationFrame(advance);
  }

  pause() {
    if (this.frame !== undefined) cancelAnimationFrame(this.frame);
    this.frame = undefined;
    this.button.textContent = "Play";
  }

  /** @param {number} ticks */
  step(ticks) {
    this.pause();
    this.seek(Math.floor(this.time) + ticks);
  }

  /** @param {number} time */
  seek(time) {
    const before = Math.floor(this.time);
    this.time = Math.max(0, Math.min(time, this.ticks));
    const tick = Math.floor(this.time);
    if (tick === before && tick > 0) return;
    this.slider.valueAsNumber = tick;
    const steps = Math.min(tick * this.stepsPerTick, this.steps);
    find("#clock", HTMLElement).textContent = `step ${grouped(steps)} of ${grouped(this.steps)}`;
    for (const panel of this.panels) panel.seek(tick);
    this.draw();
  }

  resize() {
    for (const panel of this.panels) panel.resize();
    this.draw();
  }

  draw() {
    for (const panel of this.panels) panel.draw(this.route.checked, this.pointed);
  }
}

/** @returns {Promise<Replay>} */
function unpack() {
  const text = atob(find("#replay", HTMLScriptElement).text);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

try {
  new Race(await unpack()).start();
} catch (error) {
  const text = `This browser cannot replay the searches (${error}). These are the counts at their ends.`;
  Object.assign(find("#trouble", HTMLElement), { hidden: false, textContent: text });
  throw error;
}
