// The keyboard's way about the board: a cursor that says what it is on.

import { withAttributes } from "./dom.js";

/** @import { Board } from "./board.js" */

/** @type {Record<string, [columns: number, rows: number] | undefined>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class SquareCursor {
  #square = "";

  /**
   * @param {Board} board
   * @param {object} handlers
   * @param {(square: string) => void} handlers.onArrive
   * @param {(square: string) => void} handlers.onPress
   */
  constructor(board, handlers) {
    this.board = board;
    this.handlers = handlers;
    withAttributes(board.element, {
      tabindex: 0,
      role: "application",
      "aria-label": "Board. The arrows move the cursor. Enter takes up a piece and puts it down.",
    });
    board.element.addEventListener("focus", () => this.moveTo(this.#current()));
    board.element.addEventListener("blur", () => this.#draw());
    board.element.addEventListener("keydown", (event) => this.#onKey(event));
    board.addEventListener("change", () => this.#draw());
  }

  /** @param {string} square */
  moveTo(square) {
    this.#square = square;
    this.#draw();
    this.handlers.onArrive(square);
  }

  /** At first, and on a board that lacks its square, it is in the middle of the near edge. */
  #current() {
    const { board } = this;
    const { files, ranks } = board.stage;
    const kept = this.#square && board.squareAt(...board.locate(this.#square));
    return kept || (board.squareAt(files.length >> 1, ranks - 1) ?? "");
  }

  #draw() {
    const hasFocus = document.activeElement === this.board.element;
    this.board.highlight("cursor", hasFocus ? this.#current() : null);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const step = STEPS[event.key];
    if (step) {
      const [column, row] = this.board.locate(this.#current());
      this.moveTo(this.board.squareAt(column + step[0], row + step[1]) ?? this.#current());
    } else if (event.key === "Enter" || event.key === " ") {
      this.handlers.onPress(this.#current());
    } else {
      return;
    }
    event.preventDefault();
  }
}
