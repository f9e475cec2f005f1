// Draws a position: the pieces, the two hands, and what is marked. It knows no rules.

import { fill, html, svg, withAttributes } from "./dom.js";
import { Hand } from "./hand.js";
import { Pieces } from "./pieces.js";
import { figureOf, inWords, readFeen } from "./position.js";
import { addSymbols, box, CELL, mark, target } from "./shapes.js";

/** @import { Point } from "./shapes.js" */
/** @import { Mark, Place, Position, Stage } from "./types.js" */

/** @type {Stage} */
const NO_STAGE = {
  files: [],
  ranks: 0,
  backdrops: [],
  lastMove: "",
  check: "",
  armies: [],
  figures: {},
};

let boardsMade = 0;

/** It sends "change" when it has drawn a position, or turned. */
export class Board extends EventTarget {
  stage = NO_STAGE;
  flipped = false;
  /** 0 for each piece's own, 1 for Latin letters in place of kanji, 2 for marks of how it moves. */
  faces = 0;
  /** @type {Position | null} */
  position = null;
  placement = readFeen("");
  pieces = new Pieces();

  /** @type {Mark[]} */
  #ownMarks = [];
  #description = html("p", { id: `board-in-words-${++boardsMade}`, hidden: "" });
  /** From the lowest. */
  #layers = {
    backdrop: svg("use", {}),
    highlights: svg("g", {}),
    selection: svg("g", {}),
    hover: svg("g", {}),
    pieces: this.pieces.element,
    marks: svg("g", {}),
    cursor: svg("g", {}),
  };
  #picture = svg("svg", { role: "img", "aria-label": "Board" }, ...Object.values(this.#layers));

  /**
   * @param {HTMLElement} element
   * @param {HTMLElement[]} hands The near one and the far one, if they are to be shown.
   */
  constructor(element, hands = []) {
    super();
    this.element = element;
    this.hands = hands.map((each) => new Hand(each));
    this.#picture.setAttribute("aria-describedby", this.#description.id);
    element.append(this.#picture, this.#description);
  }

  /** @param {Stage} stage */
  setStage(stage) {
    if (stage === this.stage) return;
    if (stage.symbols) addSymbols(stage.symbols);
    Object.assign(this, { stage, position: null, placement: readFeen("") });
    this.#ownMarks = [];
    this.#picture.setAttribute("viewBox", `0 0 ${stage.files.length * CELL} ${stage.ranks * CELL}`);
  }

  /** @param {Position} position */
  show(position, { animate = true } = {}) {
    const moved = [...(position.lastMove ?? []), ...(this.position?.lastMove ?? [])];
    this.position = position;
    this.placement = readFeen(position.feen);
    this.#draw(animate ? moved : null);
  }

  /** @param {boolean} flipped Whether the second side is at the bottom. */
  setFlipped(flipped) {
    this.flipped = flipped;
    this.element.classList.toggle("flipped", flipped);
    this.#draw();
  }

  /** Whether moves and ranks are named in Latin letters and digits. */
  get letters() {
    return this.faces > 0;
  }

  /** @param {number} faces */
  setFaces(faces) {
    this.faces = faces;
    this.#draw();
  }

  /** @param {Mark[]} marks They go over a position's own, and stay until they are replaced. */
  setMarks(marks) {
    this.#ownMarks = marks;
    this.#drawMarks();
  }

  /**
   * Show where a piece could go, until the next position is drawn.
   * @param {string[]} squares
   * @param {Place} origin
   */
  setTargets(squares, { square, hand, piece } = {}) {
    const shapes = squares.map((each) => this.#at(each, target(this.placement.pieces.has(each))));
    fill(this.#layers.selection, square ? [this.#at(square, box("selected")), ...shapes] : shapes);
    for (const each of this.hands) each.select(each.side === hand ? piece : undefined);
  }

  /**
   * @param {"hover" | "cursor"} kind The square under the pointer, or the keyboard's.
   * @param {string | null} square
   */
  highlight(kind, square) {
    const shape = kind === "hover" ? box(kind) : box(kind, 92, 6);
    fill(this.#layers[kind], square ? [this.#at(square, shape)] : []);
  }

  /**
   * Leave a piece where the user has put it, until the next position is drawn.
   * @param {string} piece
   * @param {string | undefined} from
   * @param {string} to
   */
  put(piece, from, to, { animate = false } = {}) {
    this.placement.pieces.delete(from ?? "");
    this.placement.pieces.set(to, piece);
    this.#drawPieces(animate ? [from ?? to, to] : null);
  }

  /** @param {string} square */
  pieceAt(square) {
    return this.placement.pieces.get(square);
  }

  /** @param {string} token */
  figure(token) {
    return figureOf(this.stage, token);
  }

  /** @param {string} token */
  icon(token) {
    const attributes = { class: "icon", viewBox: "-50 -50 100 100", "aria-hidden": "true" };
    return svg("svg", attributes, svg("use", { href: this.#link(token) }));
  }

  /**
   * Columns and rows count from the top left, as the board is seen.
   * @param {number} column
   * @param {number} row
   */
  squareAt(column, row) {
    const { files, ranks } = this.stage;
    if (!(column >= 0 && column < files.length && row >= 0 && row < ranks)) return null;
    return this.flipped
      ? files[files.length - 1 - column] + (row + 1)
      : files[column] + (ranks - row);
  }

  /**
   * @param {string} square
   * @returns {Point} Its column and row.
   */
  locate(square) {
    const { files, ranks } = this.stage;
    const digits = square.search(/\d/);
    const [file, rank] = [files.indexOf(square.slice(0, digits)), Number(square.slice(digits))];
    return this.flipped ? [files.length - 1 - file, rank - 1] : [file, ranks - rank];
  }

  /** Where the board is in the window, and how wide a square is there. */
  bounds() {
    const { a: scale, e: left, f: top } = this.#picture.getScreenCTM() ?? new DOMMatrix();
    return { left, top, cell: scale * CELL };
  }

  /** @param {MouseEvent} event */
  squareUnder({ clientX, clientY }) {
    const { left, top, cell } = this.bounds();
    return this.squareAt(Math.floor((clientX - left) / cell), Math.floor((clientY - top) / cell));
  }

  /** @param {string[] | null} moved The squares of a move to animate. */
  #draw(moved = null) {
    const { stage, position, placement } = this;
    if (!position) return;
    this.#layers.backdrop.setAttribute("href", stage.backdrops[+this.flipped][+this.letters]);
    const { lastMove = [], check } = position;
    this.#layers.highlights.replaceChildren(
      ...lastMove.map((at) =>
        this.#at(at, svg("use", { class: "last-move", href: stage.lastMove })),
      ),
      check ? this.#at(check, svg("use", { class: "check", href: stage.check })) : "",
    );
    this.#drawPieces(moved);
    this.#drawMarks();
    this.hands.forEach((hand, far) => {
      hand.show(stage, placement, far ^ +this.flipped, (token) => this.icon(token));
    });
    this.setTargets([]);
    this.#description.textContent = inWords(stage, placement);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string[] | null} moved */
  #drawPieces(moved) {
    const pieces = [...this.placement.pieces].map(([square, token]) => {
      const { side } = this.figure(token);
      return { square, token, side, link: this.#link(token), centre: this.#centre(square) };
    });
    this.pieces.draw(pieces, moved);
  }

  #drawMarks() {
    const marks = [...(this.position?.marks ?? []), ...this.#ownMarks];
    const shapes = marks.map(([from, to, colour]) =>
      mark(this.#centre(from), this.#centre(to), colour),
    );
    fill(this.#layers.marks, shapes);
  }

  /** @param {string} token */
  #link(token) {
    return this.figure(token).links[+this.flipped][this.faces] ?? "";
  }

  /**
   * @param {string} square
   * @returns {Point}
   */
  #centre(square) {
    const [column, row] = this.locate(square);
    return [(column + 0.5) * CELL, (row + 0.5) * CELL];
  }

  /**
   * @param {string} square
   * @param {SVGElement} shape
   */
  #at(square, shape) {
    const transform = `translate(${this.#centre(square).join(" ")})`;
    return withAttributes(shape, { transform, "data-square": square });
  }
}
