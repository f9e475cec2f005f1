// Lets the user pick one of a list of legal moves: by drag, by two taps, or by keyboard.

import { Choice } from "./choice.js";
import { button, closest, html } from "./dom.js";
import { Drag } from "./drag.js";
import { SIDES } from "./position.js";
import { SquareCursor } from "./square-cursor.js";

/** @import { Board } from "./board.js" */
/** @import { LegalMove, Place } from "./types.js" */

/**
 * @typedef {object} Handlers
 * @property {(move: LegalMove) => void} [onMove] The list of moves is emptied first. The piece
 *   stays where it was put until the board shows a position.
 * @property {(place: Place) => void} [onTap] Has every tap that makes no move.
 * @property {(from: Place, square: string | null) => void} [onDrag] With this, any piece can be
 *   dragged anywhere, and off the board.
 */

/**
 * @param {Place | null} one
 * @param {Place} other
 */
const isSame = (one, other) =>
  one !== null &&
  one.square === other.square &&
  one.hand === other.hand &&
  one.piece === other.piece;

export class MoveInput {
  /** @type {LegalMove[]} */
  #moves = [];
  /** @type {Place | null} */
  #selected = null;
  /** @type {Drag | null} */
  #drag = null;
  #feen = "";
  /** Whether the selected piece was taken up for a premove, which has no PAN. */
  #wasEarly = false;
  #speech = html("p", { class: "unseen", "aria-live": "polite", "aria-atomic": true });
  #passButton = button("button pass", () => this.#play(this.#pass()), "Pass");
  #choice;
  #cursor;

  /**
   * @param {Board} board
   * @param {Handlers} handlers
   */
  constructor(board, handlers) {
    this.board = board;
    this.handlers = handlers;
    this.#choice = new Choice(board);
    this.#cursor = new SquareCursor(board, {
      onArrive: (square) => this.#say(this.#describe(square)),
      onPress: (square) => this.#enter(this.#placeOn(square)),
    });
    board.element.append(this.#speech);
    board.addEventListener("change", () => this.#onBoardChange());
    this.#listenToBoard();
    this.#listenToHands();
  }

  /** @param {LegalMove[]} moves Those of the position on the board; none if the user may not move. */
  setMoves(moves) {
    const isUnchanged = JSON.stringify(moves) === JSON.stringify(this.#moves);
    this.#moves = moves;
    if (!isUnchanged) this.#renew();
    this.#placePassButton();
  }

  /** Put down whatever piece has been taken up. */
  cancel() {
    this.#drag?.stop();
    this.#choice.cancel();
    this.#select(null);
  }

  #listenToBoard() {
    const { board } = this;
    this.#listen(board.element, (event) => {
      const square = board.squareUnder(event);
      return square ? this.#placeOn(square) : null;
    });
    board.element.addEventListener("pointermove", (event) => {
      if (this.#drag?.isActive) return;
      const square = board.squareUnder(event) ?? "";
      const isTarget = this.#movesTo(square).length > 0;
      const isOrigin = this.#movesFrom({ square }).length > 0;
      board.highlight("hover", isTarget ? square : null);
      board.element.classList.toggle("pointing", isTarget || isOrigin);
    });
    board.element.addEventListener("pointerleave", () => board.highlight("hover", null));
  }

  #listenToHands() {
    for (const hand of this.board.hands) {
      const placeOf = (/** @type {Event} */ event) => {
        const piece = closest(event, ".held")?.dataset.piece;
        return piece ? { hand: hand.side, piece } : null;
      };
      this.#listen(hand.element, placeOf);
      hand.element.addEventListener("click", (event) => {
        const place = placeOf(event);
        if (!place || event.detail) return; // a pointer's press has been dealt with
        this.#enter(place);
        const [first] = this.#movesFrom(this.#selected);
        if (!first?.to) return;
        this.board.element.focus();
        this.#cursor.moveTo(first.to);
      });
    }
  }

  /**
   * @param {HTMLElement} element
   * @param {(event: PointerEvent) => Place | null} placeOf
   */
  #listen(element, placeOf) {
    element.classList.add("interactive");
    element.addEventListener("pointerdown", (event) => {
      const place = placeOf(event);
      if (event.button || !event.isPrimary) this.cancel();
      else if (place) this.#press(place, event);
    });
    // With the focus on the board, the arrows would move its cursor and not go through the game.
    element.addEventListener("mousedown", (event) => {
      event.preventDefault();
      const focused = document.activeElement;
      if (focused instanceof HTMLElement && !focused.closest("dialog")) focused.blur();
    });
    element.addEventListener("keydown", ({ key }) => key === "Escape" && this.cancel());
  }

  /**
   * @param {Place} place
   * @param {PointerEvent} event
   */
  #press(place, event) {
    this.#drag?.stop();
    const wasSelected = isSame(this.#selected, place);
    if (!wasSelected && this.#moveTo(place.square, { animate: true })) return;
    this.#select(place);
    if (!place.piece || !(this.#selected || this.handlers.onDrag)) {
      this.handlers.onTap?.(place);
      return;
    }
    this.#drag = new Drag(this.board, place, event, (square, hasMoved) => {
      if (hasMoved && square !== place.square) this.#drop(place, square);
      else if (wasSelected) this.#tapAgain(place);
      else this.handlers.onTap?.(place);
    });
  }

  /**
   * @param {Place} origin
   * @param {string | null} square
   */
  #drop(origin, square) {
    if (this.#moveTo(square, { animate: false })) return;
    this.#select(null);
    this.handlers.onDrag?.(origin, square);
  }

  /** @param {Place} place */
  #tapAgain(place) {
    if (!this.#moveTo(place.square, { animate: false })) this.#select(null);
  }

  /** @param {Place} place Where the keyboard's user has pressed Enter. */
  #enter(place) {
    if (isSame(this.#selected, place)) {
      this.#tapAgain(place);
      if (!this.#selected) this.#say("Put down.");
    } else if (!this.#moveTo(place.square, { animate: true })) {
      this.#select(place);
      const targets = this.#targets().join(", ");
      this.#say(targets ? `Taken up. It can go to ${targets}.` : "No move from here.");
      this.handlers.onTap?.(place);
    }
  }

  /**
   * Play the selected piece's move to a square, or ask which one. False if it has none.
   * @param {string | null | undefined} square
   * @param {{animate: boolean}} manner
   */
  #moveTo(square, manner) {
    const moves = this.#movesTo(square ?? "");
    if (!square || !moves.length) return false;
    // A second tap may only mean to put the piece down, so a move in place is always asked about.
    if (moves.length === 1 && moves[0].from !== square) this.#play(moves[0], manner);
    else this.#choice.ask(moves, square, (move) => this.#play(move, manner));
    return true;
  }

  /** @param {LegalMove | undefined} move */
  #play(move, manner = { animate: false }) {
    this.#select(null);
    if (!move) return;
    this.setMoves([]);
    if (move.to && move.piece && !move.also) this.board.put(move.piece, move.from, move.to, manner);
    this.handlers.onMove?.(move);
  }

  /** @param {Place | null} place It is not selected unless it has a move. */
  #select(place) {
    const [move] = this.#movesFrom(place);
    if (place !== this.#selected) this.#wasEarly = move?.pan === "";
    this.#selected = move ? place : null;
    this.board.setTargets(this.#targets(), this.#selected ?? {});
    this.board.highlight("hover", null);
  }

  #onBoardChange() {
    const feen = this.board.position?.feen ?? "";
    if (feen === this.#feen) this.#select(this.#selected);
    else this.#renew();
    this.#feen = feen;
    this.#placePassButton();
  }

  /** A piece that was taken up during the other side's turn stays in the hand, if it can move. */
  #renew() {
    const held = this.#selected;
    const isThere = !held?.square || this.board.pieceAt(held.square) === held.piece;
    if (isThere && this.#wasEarly && this.#movesFrom(held).length) this.#select(held);
    else this.cancel();
  }

  #placePassButton() {
    const { hands, placement } = this.board;
    const hand = hands.find(({ side }) => side === placement.turn)?.element;
    if (!hand || !this.#pass()) this.#passButton.remove();
    else if (this.#passButton.parentElement !== hand) hand.append(this.#passButton);
  }

  #pass() {
    return this.#moves.find((move) => !move.to);
  }

  /** @param {Place | null} place */
  #movesFrom(place) {
    if (place?.square) return this.#moves.filter((move) => move.from === place.square);
    const isMovers = place?.piece && place.hand === this.board.figure(place.piece).side;
    return isMovers ? this.#moves.filter((move) => move.drop === place.piece) : [];
  }

  /** @param {string} square */
  #movesTo(square) {
    return this.#movesFrom(this.#selected).filter(
      ({ to, also }) => square === to || square === also,
    );
  }

  #targets() {
    const squares = this.#movesFrom(this.#selected).flatMap(({ to, also }) => [to, also]);
    return [...new Set(squares)].filter((square) => square !== undefined);
  }

  /** @param {string} square */
  #placeOn(square) {
    return { square, piece: this.board.pieceAt(square) };
  }

  /** @param {string} square */
  #describe(square) {
    const piece = this.board.pieceAt(square);
    const figure = piece && this.board.figure(piece);
    const content = figure ? `${SIDES[figure.side].toLowerCase()}'s ${figure.name}` : "empty";
    return `${square}, ${content}${this.#movesTo(square).length ? ", a legal move" : ""}`;
  }

  /** @param {string} words */
  #say(words) {
    this.#speech.textContent = words;
  }
}
