// The clock that all the searches share, and its controls.

import { find, grouped } from "./common.js";

/** At the speed that is chosen at first, the longest search takes about this many seconds. */
const USUAL_SECONDS = 25;

export class Clock {
  /** @param {(tick: number) => void} onTick */
  constructor(onTick) {
    this.onTick = onTick;
    this.ticks = 0;
    this.steps = 0;
    this.stepsPerTick = 1;
    /** In ticks, and with their fractions while it plays. */
    this.time = 0;
    /** The request for the next frame, while it plays. @type {number | undefined} */
    this.frame = undefined;
    /** Whether the slider is held. Time then stands still, also during play. */
    this.isHeld = false;
    this.slider = find("#slider", HTMLInputElement);
    this.speed = find("#speed", HTMLSelectElement);
    this.button = find("#play", HTMLButtonElement);

    this.button.addEventListener("click", () => this.toggle());
    find("#back", HTMLElement).addEventListener("click", () => this.step(-1));
    find("#forward", HTMLElement).addEventListener("click", () => this.step(1));
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    this.slider.addEventListener("pointerdown", () => (this.isHeld = true));
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (this.isHeld = false));
    addEventListener("keydown", (event) => this.press(event));
  }

  /**
   * Sets it for another race.
   * @param {{ ticks: number, steps: number, stepsPerTick: number }} length That of the longest search.
   * @param {boolean} isAtEnd
   */
  reset(length, isAtEnd) {
    this.pause();
    Object.assign(this, length, { time: NaN });
    this.slider.max = String(this.ticks);
    const speeds = Array.from({ length: 20 }, (_, index) => (index % 2 ? 3 : 1) * 10 ** Math.floor(index / 2));
    const usual = speeds.find((speed) => speed * USUAL_SECONDS >= this.steps);
    const offered = speeds.filter((speed) => speed === usual || (speed >= this.stepsPerTick && speed <= 3 * this.steps));
    const name = (/** @type {number} */ speed) => `${grouped(speed)} ${speed === 1 ? "step" : "steps"} a second`;
    this.speed.replaceChildren(...offered.map((speed) => new Option(name(speed), String(speed), false, speed === usual)));
    this.seek(isAtEnd ? this.ticks : 0);
  }

  /** @param {KeyboardEvent} event A key, which is left to the control that has a use for it. */
  press(event) {
    const isOn = (/** @type {string} */ selector) => event.target instanceof Element && event.target.matches(selector);
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === " " && !isOn("button, select, summary, input:not(#slider)")) this.toggle();
    else if (event.key === "ArrowLeft" && !isOn("canvas, select, input")) this.step(-1);
    else if (event.key === "ArrowRight" && !isOn("canvas, select, input")) this.step(1);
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
      if (!this.isHeld) this.seek(this.time + (seconds * Number(this.speed.value)) / this.stepsPerTick);
      if (this.time < this.ticks || this.isHeld) this.frame = requestAnimationFrame(advance);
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
    if (tick === before) return;
    this.slider.valueAsNumber = tick;
    const steps = Math.min(tick * this.stepsPerTick, this.steps);
    const together = this.stepsPerTick > 1 ? `, ${grouped(this.stepsPerTick)} at a time` : "";
    find("#clock", HTMLElement).textContent = `step ${grouped(steps)} of ${grouped(this.steps)}${together}`;
    this.onTick(tick);
  }
}
