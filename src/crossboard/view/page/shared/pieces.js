// The pieces on a board. Those that stay are left alone, so that none is stopped in mid-slide.

import { svg } from "./dom.js";

/** @import { Point } from "./shapes.js" */

/** @typedef {{square: string, token: string, side: number, link: string, centre: Point}} Piece */
/** @typedef {Piece & {node: SVGElement}} Drawn */

const SLIDE = { duration: 180, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };
const MOST_CHANGES_ANIMATED = 4;

const keyOf = (/** @type {Piece} */ { square, link, centre }) => `${square} ${link} ${centre}`;

export class Pieces {
  element = svg("g", {});
  /** @type {Map<string, Drawn>} */
  #drawn = new Map();

  /**
   * @param {Piece[]} pieces
   * @param {string[] | null} moved The squares of the move that is made or taken back. With null,
   *   nothing is animated.
   */
  draw(pieces, moved) {
    const before = this.#drawn;
    this.#drawn = new Map();
    const arrived = [];
    for (const piece of pieces) {
      const key = keyOf(piece);
      const drawn = { ...piece, node: before.get(key)?.node ?? this.#add(piece) };
      drawn.node.dataset.piece = piece.token;
      this.#drawn.set(key, drawn);
      if (!before.delete(key)) arrived.push(drawn);
    }
    const left = new Set(before.values());
    for (const { node } of left) node.remove();
    const isOneMove = Math.max(left.size, arrived.length) <= MOST_CHANGES_ANIMATED;
    if (moved && isOneMove && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      this.#animate(left, arrived, moved);
    }
  }

  /** @param {string | undefined} square The one whose piece is being dragged, and is faint. */
  lift(square) {
    for (const each of this.#drawn.values()) {
      each.node.classList.toggle("lifted", each.square === square);
    }
  }

  /** @param {Piece} piece */
  #add({ square, link, centre }) {
    const attributes = { class: "piece", transform: `translate(${centre})`, "data-square": square };
    return this.element.appendChild(svg("g", attributes, svg("use", { href: link })));
  }

  /**
   * Each piece that has arrived slides from where its like has left, or else from the other end of
   * the move, as one that promotes does. What is left over was taken.
   * @param {Set<Drawn>} left
   * @param {Drawn[]} arrived
   * @param {string[]} moved
   */
  #animate(left, arrived, moved) {
    for (const piece of arrived) {
      const friends = [...left].filter(({ side }) => side === piece.side);
      const origin =
        friends.find(({ link }) => link === piece.link) ??
        friends.find(({ square }) => moved.includes(square) && moved.includes(piece.square));
      if (origin) left.delete(origin);
      piece.node.firstElementChild?.animate(arrival(piece, origin), SLIDE);
    }
    for (const { link, centre } of left) {
      const taken = svg("use", { href: link, transform: `translate(${centre})` });
      this.element.prepend(taken);
      taken.animate({ opacity: [1, 0] }, SLIDE).onfinish = () => taken.remove();
    }
  }
}

/**
 * @param {Piece} piece
 * @param {Piece | undefined} origin With none, as after a drop, the piece fades in.
 * @returns {PropertyIndexedKeyframes}
 */
function arrival({ centre: [x, y] }, origin) {
  if (!origin) return { opacity: [0, 1] };
  const [fromX, fromY] = origin.centre;
  return { transform: [`translate(${fromX - x}px, ${fromY - y}px)`, "none"] };
}
