// The question at a promotion: which of several moves between the same squares is meant.

import { closest, html } from "./dom.js";

/** @import { Board } from "./board.js" */
/** @import { LegalMove } from "./types.js" */

const MARGIN = 4;

export class Choice {
  #dialog = html("dialog", { class: "choice", "aria-label": "Choose the move" });
  /** @type {(index: number) => void} */
  #answer = () => {};

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    document.body.append(this.#dialog);
    // The touch that opens the dialog ends with a click, on whatever is under the finger by then.
    let isPressed = false;
    this.#dialog.addEventListener("pointerdown", () => (isPressed = true));
    this.#dialog.addEventListener("click", (event) => {
      if (isPressed || !event.detail) this.#close(Number(closest(event, "button")?.dataset.index));
      isPressed = false;
    });
    this.#dialog.addEventListener("cancel", () => this.cancel());
    this.#dialog.addEventListener("keydown", (event) => this.#moveFocus(event));
  }

  /**
   * @param {LegalMove[]} moves
   * @param {string} square Where they go, and where the dialog opens.
   * @param {(move: LegalMove | undefined) => void} answer Has nothing if the user backs out.
   */
  ask(moves, square, answer) {
    this.#answer = (index) => answer(moves[index]);
    this.#dialog.replaceChildren(...moves.map((move, index) => this.#button(move, index)));
    this.#dialog.showModal();
    this.#place(square);
  }

  cancel() {
    if (this.#dialog.open) this.#close(NaN);
  }

  /** @param {number} index */
  #close(index) {
    this.#dialog.close();
    this.#answer(index);
  }

  /**
   * @param {LegalMove} move
   * @param {number} index
   */
  #button({ piece = "", label }, index) {
    const attributes = { type: "button", "data-index": index, "data-piece": piece };
    return html("button", attributes, this.board.icon(piece), html("span", "", label));
  }

  /**
   * The first choice lies over the square, so that a second tap there takes it.
   * @param {string} square
   */
  #place(square) {
    const { left, top, cell } = this.board.bounds();
    const [column, row] = this.board.locate(square);
    const { style } = this.#dialog;
    style.setProperty("--cell", `${cell}px`);
    const { offsetWidth: width, offsetHeight: height } = this.#dialog;
    const { clientWidth, clientHeight } = document.documentElement;
    const goesUp = row >= this.board.stage.ranks / 2;
    const x = left + (column + 0.5) * cell - width / 2;
    const y = goesUp ? top + (row + 1) * cell - height : top + row * cell;
    this.#dialog.classList.toggle("upward", goesUp);
    style.left = `${Math.max(MARGIN, Math.min(x, clientWidth - width - MARGIN))}px`;
    style.top = `${Math.max(MARGIN, Math.min(y, clientHeight - height - MARGIN))}px`;
  }

  /** @param {KeyboardEvent} event */
  #moveFocus(event) {
    const down = this.#dialog.classList.contains("upward") ? -1 : 1;
    const step = { ArrowDown: down, ArrowUp: -down, ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const buttons = [...this.#dialog.querySelectorAll("button")];
    const index = buttons.findIndex((button) => button === document.activeElement);
    buttons.at((index + step) % buttons.length)?.focus();
  }
}
