// One search at one tick. It knows no algorithm: it only adds up what the solver reported.

/** @import { Recording } from "./common.js" */

/** The cells that were just scanned are those since the last expansion, but from no more steps than this. */
const RECENT_STEPS = 200;

/**
 * The sum of the first 0, 1, 2 and so on of some numbers.
 * @param {number[]} numbers
 */
function sums(numbers) {
  const totals = new Float64Array(numbers.length + 1);
  numbers.forEach((number, index) => (totals[index + 1] = totals[index] + number));
  return totals;
}

export class Progress {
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
    this.cells = new Uint32Array(sums(recording.cells).subarray(1));
    this.work = new Uint32Array(recording.work);
  }

  /** Goes to the end, and returns the most work that any cell has there. */
  hottest() {
    this.seek(this.ticks);
    return this.heat.reduce((most, work) => Math.max(most, work), 1);
  }

  get steps() {
    return this.stepsAt(this.tick);
  }

  get allSteps() {
    return this.stepsAt(this.ticks);
  }

  get isOver() {
    return this.tick === this.ticks;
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
    return this.isOver ? new Uint32Array() : this.cells.subarray(this.touched[first - 1], this.touched[this.tick]);
  }
}
