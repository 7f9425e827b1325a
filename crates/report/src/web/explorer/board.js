// A board, and how its cells look under the work on them.

/** @import { Colour, Key, Pos } from "./common.js" */

/** From pale to dark, as in the pictures of heat. @type {Colour[]} */
const HEAT_RAMP = [
  [255, 245, 175],
  [254, 196, 90],
  [245, 115, 45],
  [190, 25, 45],
  [70, 0, 45],
];

/** The ramp is spread over at least so many bands, so that a little work never looks like much. */
const LEAST_BANDS = 7;

/**
 * @param {Colour} from
 * @param {Colour} to
 * @param {number} share
 */
const between = (from, to, share) => /** @type {Colour} */ (from.map((own, at) => Math.round(own + (to[at] - own) * share)));

/**
 * The colour of each band of work. Band k is the work from 2^k to just below twice that.
 * @param {number} hottest
 */
export function heatColours(hottest) {
  const last = 31 - Math.clz32(Math.max(hottest, 1));
  return Array.from({ length: last + 1 }, (_, band) => {
    const along = ((HEAT_RAMP.length - 1) * band) / Math.max(last, LEAST_BANDS - 1);
    return between(HEAT_RAMP[Math.floor(along)], HEAT_RAMP[Math.ceil(along)], along % 1);
  });
}

/**
 * The colour of a cell without work. An obstacle is paler than its own, so that it is not taken for heat.
 * @param {Key} key
 * @returns {Colour}
 */
export function groundOf({ role, colour }) {
  return role === "floor" ? colour : between(colour, [255, 255, 255], role === "obstacle" ? 0.5 : 1);
}

/** The cells of a board, numbered in reading order. */
export class Board {
  /**
   * @param {string[]} rows
   * @param {Key[]} keys
   */
  constructor(rows, keys) {
    this.width = rows[0].length;
    this.height = rows.length;
    this.symbols = [...rows.join("")];
    this.keys = new Map(keys.map((key) => [key.symbol, key]));
    this.grounds = new Map(keys.map((key) => [key.symbol, groundOf(key)]));
    /** @type {number[]} */
    this.markers = [];
    for (let cell = 0; cell < this.symbols.length; cell++) if (this.is(cell, "marker")) this.markers.push(cell);
  }

  get rows() {
    return Array.from({ length: this.height }, (_, y) => this.symbols.slice(y * this.width, (y + 1) * this.width).join(""));
  }

  /** @param {number} cell */
  key(cell) {
    return this.keys.get(this.symbols[cell]);
  }

  /**
   * @param {number} cell
   * @param {string} role
   */
  is(cell, role) {
    return this.key(cell)?.role === role;
  }

  /** @param {string} role */
  keysOf(role) {
    return [...this.keys.values()].filter((key) => key.role === role);
  }

  /**
   * @param {number} cell
   * @returns {Pos}
   */
  pos(cell) {
    return { x: cell % this.width, y: Math.floor(cell / this.width) };
  }

  /** @param {Pos} pos The cell that is nearest to it. */
  nearest({ x, y }) {
    const within = (/** @type {number} */ at, /** @type {number} */ end) => Math.max(0, Math.min(Math.floor(at), end - 1));
    return within(y, this.height) * this.width + within(x, this.width);
  }
}
