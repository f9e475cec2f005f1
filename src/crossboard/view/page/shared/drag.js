// A piece that follows the mouse or a finger, from the press until the release.

import { html } from "./dom.js";

/** @import { Board } from "./board.js" */
/** @import { Place } from "./types.js" */

// A tap wanders a little, and a finger's more than a mouse's.
const PIXELS_BEFORE_A_DRAG = { mouse: 5, touch: 12 };

export class Drag {
  #listening = new AbortController();
  /** @type {HTMLElement | null} */
  #ghost = null;

  /**
   * @param {Board} board
   * @param {Place} origin
   * @param {PointerEvent} press
   * @param {(square: string | null, hasMoved: boolean) => void} onRelease
   */
  constructor(board, origin, press, onRelease) {
    this.board = board;
    this.origin = origin;
    const slack = PIXELS_BEFORE_A_DRAG[press.pointerType === "mouse" ? "mouse" : "touch"];
    const { signal } = this.#listening;
    const on = (
      /** @type {"pointermove" | "pointerup" | "pointercancel"} */ type,
      /** @type {(event: PointerEvent) => void} */ act,
    ) => addEventListener(type, (e) => e.pointerId === press.pointerId && act(e), { signal });

    on("pointermove", (event) => {
      const distance = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
      if (this.#ghost || distance >= slack) this.#follow(event);
    });
    on("pointerup", (event) => {
      const hasMoved = this.#ghost !== null;
      this.stop();
      onRelease(board.squareUnder(event), hasMoved);
    });
    on("pointercancel", () => this.stop());
  }

  get isActive() {
    return !this.#listening.signal.aborted;
  }

  stop() {
    this.#listening.abort();
    this.#ghost?.remove();
    this.board.pieces.lift(undefined);
    this.board.highlight("hover", null);
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    const { board, origin } = this;
    this.#ghost ??= document.body.appendChild(
      html("div", "dragged", board.icon(origin.piece ?? "")),
    );
    // A finger would hide a piece of the usual size.
    const size = board.bounds().cell * (event.pointerType === "touch" ? 1.6 : 1);
    this.#ghost.style.width = `${size}px`;
    this.#ghost.style.translate = `${event.clientX - size / 2}px ${event.clientY - size / 2}px`;
    board.pieces.lift(origin.square);
    board.highlight("hover", board.squareUnder(event));
  }
}
