// A side's name, terms and clock.

import { html, withAttributes } from "./dom.js";
import { SIDES } from "./position.js";

/** @import { Clock, Player } from "./types.js" */

const TICK_MILLISECONDS = 100;
const SECONDS_WITH_TENTHS = 20;
const LOW_SECONDS = 10;

/**
 * As a clock shows it: "1:30:00", "2:58", and with tenths near the end, "0:09.5".
 * @param {number} seconds
 * @param {boolean} isRunning A running clock keeps a tenth of 0, so that its width is steady.
 */
function clockTime(seconds, isRunning = false) {
  if (!Number.isFinite(seconds)) return "∞";
  // Rounding to milliseconds first keeps 8.2999… from showing as 8.2.
  const tenths = Math.floor(Math.round(Math.max(seconds, 0) * 1000) / 100);
  const whole = Math.floor(tenths / 10);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const twoDigits = (/** @type {number} */ value) => String(value).padStart(2, "0");
  if (hours) return `${hours}:${twoDigits(minutes)}:${twoDigits(whole % 60)}`;
  const hasTenths = whole < SECONDS_WITH_TENTHS && (isRunning || tenths % 10);
  return `${minutes}:${twoDigits(whole % 60)}${hasTenths ? `.${tenths % 10}` : ""}`;
}

export class PlayerBar {
  #who = html("div", "who");
  #time = html("span", "time");
  #movesLeft = html("span", "moves-left");
  #clock = html("div", { class: "clock", role: "timer", hidden: "" }, this.#movesLeft, this.#time);
  /** @type {HTMLElement[]} */
  #periods = [];
  #ticker = 0;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = withAttributes(element, { role: "group" });
    element.prepend(this.#who, this.#clock);
  }

  /**
   * @param {Player} player
   * @param {number} side
   */
  setPlayer({ name, elo, style, periods }, side) {
    const heading = html("div", "name", html("bdi", "", name || SIDES[side]));
    if (elo !== null) heading.append(" ", html("span", "elo", String(elo)));
    this.#periods = periods.map((words) => html("span", "period", html("span", "", words)));
    const terms = html("div", "terms", html("span", "", style), ...this.#periods);
    heading.title = name;
    terms.title = [style, ...periods].join(", ");
    this.#who.replaceChildren(heading, terms);
    this.element.setAttribute("aria-label", SIDES[side]);
  }

  /** @param {boolean} isToMove */
  setTurn(isToMove) {
    this.element.classList.toggle("to-move", isToMove);
  }

  /**
   * @param {Clock | null | undefined} clock
   * @param {number} [since] If it is running, the `performance.now()` at which it showed this.
   */
  setClock(clock, since) {
    clearInterval(this.#ticker);
    this.#clock.hidden = !clock;
    const [seconds, period, movesLeft] = clock ?? [];
    this.#periods.forEach((node, index) =>
      withAttributes(node, { "aria-current": index === period }),
    );
    this.#movesLeft.textContent = movesLeft
      ? `${movesLeft} ${movesLeft > 1 ? "moves" : "move"} in`
      : "";
    const isRunning = since !== undefined;
    const tick = () => {
      const left = (seconds ?? Infinity) - (isRunning ? (performance.now() - since) / 1000 : 0);
      const text = clockTime(left, isRunning);
      if (text !== this.#time.textContent) this.#time.textContent = text;
      this.#clock.classList.toggle("low", left < LOW_SECONDS && (isRunning || left <= 0));
    };
    tick();
    this.#clock.classList.toggle("running", isRunning);
    if (isRunning) this.#ticker = setInterval(tick, TICK_MILLISECONDS);
  }
}
