// Drawing on a board and moving its ends, by pointer or by keyboard.

import { groundOf } from "./board.js";
import { css, find, make } from "./common.js";
/** @import { Player } from "./player.js" */

export class Drawing {
  /**
   * @param {Player} player
   * @param {() => void} onChange
   */
  constructor(player, onChange) {
    this.player = player;
    this.onChange = onChange;
    this.tools = find("#tools", HTMLFieldSetElement);
    /** What the ends stand on, so that dragging one over the board leaves no trail. @type {Map<number, string>} */
    this.under = new Map();
    /** The cell where the pointer last was, and the symbol that it draws. @type {{ cell: number, symbol: string } | undefined} */
    this.stroke = undefined;

    const { main } = player;
    main.addEventListener("pointerdown", (event) => {
      const cell = player.cellUnder(event);
      if (cell === undefined || event.button !== 0 || !(event.target instanceof Element)) return;
      event.target.setPointerCapture(event.pointerId);
      this.begin(cell);
    });
    main.addEventListener("pointermove", (event) => this.reach(player.cellUnder(event)));
    for (const end of ["pointerup", "pointercancel"]) main.addEventListener(end, () => (this.stroke = undefined));
    main.addEventListener("keydown", ({ key }) => {
      if (key === "Enter" && player.pointed !== undefined) this.begin(player.pointed);
      this.stroke = undefined;
    });
    this.tools.addEventListener("change", () => main.classList.toggle("drawn-on", this.tool !== ""));
  }

  /** The symbol that is chosen, or nothing if the reader only looks. */
  get tool() {
    return this.tools.disabled ? "" : (this.tools.querySelector("input:checked")?.getAttribute("value") ?? "");
  }

  /**
   * Offers the cells of the board that is shown now.
   * @param {boolean} isAllowed
   * @param {boolean} hasRecording Whether a stray click would cost a search that cannot be run again.
   */
  offerTools(isAllowed, hasRecording) {
    const { board, main } = this.player;
    // A finger that drew from the start could not scroll the page.
    const usual = hasRecording || matchMedia("(pointer: coarse)").matches ? "" : board.keysOf("obstacle")[0].symbol;
    const chosen = this.tools.querySelector("input") && (this.tool === "" || board.keys.has(this.tool)) ? this.tool : usual;
    const radio = (/** @type {string} */ value) => make("input", { type: "radio", name: "tool", value, checked: value === chosen });
    const keys = ["obstacle", "floor", "marker"].flatMap((role) => board.keysOf(role));
    const labels = keys.map((key) => {
      const isAlone = keys.filter(({ name }) => name === key.name).length === 1;
      const label = make("label", { title: key.name }, radio(key.symbol), isAlone ? key.name : key.symbol);
      label.style.background = css(key.role === "marker" ? key.colour : groundOf(key));
      return label;
    });
    this.tools.replaceChildren(make("label", {}, radio(""), "look"), ...labels);
    this.tools.disabled = !isAllowed;
    this.under.clear();
    main.classList.toggle("drawn-on", this.tool !== "");
  }

  /** @param {number} cell */
  begin(cell) {
    const [{ board }, { tool }] = [this.player, this];
    if (tool === "") return;
    const distance = (/** @type {number} */ end) => Math.hypot(board.pos(end).x - board.pos(cell).x, board.pos(end).y - board.pos(cell).y);
    const ends = board.markers.filter((end) => end === cell || board.symbols[end] === tool).sort((a, b) => distance(a) - distance(b));
    // To draw on an obstacle of the same kind rubs it out.
    const isRubbing = board.symbols[cell] === tool && board.is(cell, "obstacle");
    const symbol = isRubbing ? board.keysOf("floor")[0].symbol : tool;
    this.stroke = ends.length > 0 ? { cell: ends[0], symbol: board.symbols[ends[0]] } : { cell, symbol };
    this.reach(cell);
  }

  /** @param {number | undefined} cell Where the pointer has got to. */
  reach(cell) {
    const { stroke, player } = this;
    const { board } = player;
    if (!stroke || cell === undefined) return;
    /** @type {Map<number, string>} */
    const changes = new Map();
    if (board.keys.get(stroke.symbol)?.role === "marker") {
      if (!board.is(cell, "floor")) return;
      changes.set(stroke.cell, this.under.get(stroke.cell) ?? board.keysOf("floor")[0].symbol).set(cell, stroke.symbol);
      this.under.set(cell, board.symbols[cell]);
      board.markers[board.markers.indexOf(stroke.cell)] = cell;
    } else {
      // A quick pointer skips cells, so the line between is drawn too.
      const [from, to] = [board.pos(stroke.cell), board.pos(cell)];
      const length = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y), 1);
      for (let step = 0; step <= length; step++) {
        const [x, y] = /** @type {const} */ (["x", "y"]).map((axis) => Math.round(from[axis] + ((to[axis] - from[axis]) * step) / length));
        const on = board.nearest({ x, y });
        if (!board.is(on, "marker") && board.symbols[on] !== stroke.symbol) changes.set(on, stroke.symbol);
      }
    }
    stroke.cell = cell;
    if (changes.size === 0) return;
    for (const [on, symbol] of changes) board.symbols[on] = symbol;
    for (const panel of player.panels) panel.repaint(changes.keys());
    player.draw();
    this.onChange();
  }
}
