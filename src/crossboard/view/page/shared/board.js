// Draws a position: the pieces, the two hands, and what is marked. It knows no rules.

import { fill, html, svg, withAttributes } from "./dom.js";
import { Hand } from "./hand.js";
import { figureOf, inWords, readFeen } from "./position.js";
import { addSymbols, box, CELL, mark, target } from "./shapes.js";

/** @import { Point } from "./shapes.js" */
/** @import { Mark, Place, Position, Stage } from "./types.js" */

const SLIDE = { duration: 180, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };
const MOST_CHANGES_ANIMATED = 4;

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
  letters = false;
  /** @type {Position | null} */
  position = null;
  placement = readFeen("");

  /** @type {Mark[]} */
  #ownMarks = [];
  #description = html("p", "");
  /** From the lowest. */
  #layers = {
    backdrop: svg("use", {}),
    highlights: svg("g", {}),
    selection: svg("g", {}),
    hover: svg("g", {}),
    taken: svg("g", {}),
    pieces: svg("g", {}),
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
    Object.assign(this.#description, { id: `board-in-words-${++boardsMade}`, hidden: true });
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
    const before = this.placement.pieces;
    const moved = [...(position.lastMove ?? []), ...(this.position?.lastMove ?? [])];
    this.position = position;
    this.placement = readFeen(position.feen);
    this.#draw();
    const isWanted = animate && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (isWanted) this.#animate(before, moved);
  }

  /** @param {boolean} flipped Whether the second side is at the bottom. */
  setFlipped(flipped) {
    this.flipped = flipped;
    this.element.classList.toggle("flipped", flipped);
    this.#draw();
  }

  /** @param {boolean} letters Whether pieces have Latin letters in place of kanji. */
  setLetters(letters) {
    this.letters = letters;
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
   * @param {string | Place} origin
   */
  setTargets(squares, origin = {}) {
    const { square, hand, piece } = typeof origin === "string" ? { square: origin } : origin;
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
    const before = new Map(this.placement.pieces);
    this.placement.pieces.delete(from ?? "");
    this.placement.pieces.set(to, piece);
    this.#drawPieces();
    if (animate && from) this.#animate(before, [from, to]);
  }

  /** @param {string | undefined} square The one whose piece is being dragged, and is faint. */
  lift(square) {
    for (const node of this.#layers.pieces.children) {
      node.classList.toggle("lifted", node.getAttribute("data-square") === square);
    }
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
    return svg("svg", attributes, this.#drawing(token));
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

  #draw() {
    const { stage, position, placement } = this;
    if (!position) return;
    const highlight = (/** @type {string} */ kind, /** @type {string} */ href) =>
      svg("use", { class: kind, href });
    this.#layers.backdrop.setAttribute("href", stage.backdrops[+this.flipped]);
    fill(this.#layers.highlights, [
      ...(position.lastMove ?? []).map((at) =>
        this.#at(at, highlight("last-move", stage.lastMove)),
      ),
      ...(position.check ? [this.#at(position.check, highlight("check", stage.check))] : []),
    ]);
    this.#drawPieces();
    this.#drawMarks();
    this.hands.forEach((hand, far) => {
      hand.show(stage, placement, far ^ +this.flipped, (token) => this.icon(token));
    });
    this.setTargets([]);
    this.#description.textContent = inWords(stage, placement);
    this.dispatchEvent(new Event("change"));
  }

  #drawPieces() {
    const pieces = [...this.placement.pieces].map(([square, token]) => {
      const attributes = { class: "piece", "data-piece": token };
      return this.#at(square, withAttributes(svg("g", {}, this.#drawing(token)), attributes));
    });
    fill(this.#layers.pieces, pieces);
    fill(this.#layers.taken, []);
  }

  #drawMarks() {
    const marks = [...(this.position?.marks ?? []), ...this.#ownMarks];
    const shapes = marks.map(([from, to, colour]) =>
      mark(this.#centre(from), this.#centre(to), colour),
    );
    fill(this.#layers.marks, shapes);
  }

  /**
   * Each piece that has arrived slides from where its like has left, or else from the other end of
   * the move, as one that promotes does. What is left over was taken.
   * @param {Map<string, string>} before
   * @param {string[]} moved The squares of the move that is made or taken back.
   */
  #animate(before, moved) {
    const after = this.placement.pieces;
    const left = new Map([...before].filter(([square, token]) => after.get(square) !== token));
    const arrived = [...after].filter(([square, token]) => before.get(square) !== token);
    if (Math.max(left.size, arrived.length) > MOST_CHANGES_ANIMATED) return;
    for (const [square, token] of arrived) {
      const { side } = this.figure(token);
      const friends = [...left].filter(([, other]) => this.figure(other).side === side);
      const [origin] =
        friends.find(([, other]) => this.figure(other) === this.figure(token)) ??
        friends.find(([at]) => moved.includes(at) && moved.includes(square)) ??
        [];
      if (origin) left.delete(origin);
      this.#slide(square, origin);
    }
    for (const [square, token] of left) {
      const taken = this.#layers.taken.appendChild(this.#at(square, this.#drawing(token)));
      taken.animate({ opacity: [1, 0] }, SLIDE).onfinish = () => taken.remove();
    }
  }

  /**
   * @param {string} square
   * @param {string | undefined} origin With none, the piece fades in.
   */
  #slide(square, origin) {
    const piece = this.#layers.pieces.querySelector(`[data-square="${square}"]`);
    if (!piece) return;
    const [[x, y], [toX, toY]] = [this.#centre(origin ?? square), this.#centre(square)];
    const transform = [`translate(${x - toX}px, ${y - toY}px)`, "none"];
    this.#layers.pieces.append(piece); // so that it passes over the others
    piece.firstElementChild?.animate(origin ? { transform } : { opacity: [0, 1] }, SLIDE);
  }

  /** @param {string} token */
  #drawing(token) {
    return svg("use", { href: this.figure(token).links[+this.flipped][+this.letters] ?? "" });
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
