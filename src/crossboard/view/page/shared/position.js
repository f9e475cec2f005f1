// A FEEN taken apart, and put into words. This is notation only: no rule is known here.

/** @import { Figure, Stage } from "./types.js" */

/**
 * @typedef {object} Placement
 * @property {Map<string, string>} pieces By square.
 * @property {Map<string, number>[]} hands The count of each piece, for each side.
 * @property {number} turn
 */

export const SIDES = ["First side", "Second side"];

const PIECE = "[-+]?[A-Za-z]\\^?'?";
const IN_RANK = new RegExp(`(\\d+)|${PIECE}`, "g");
const IN_HAND = new RegExp(`(\\d*)(${PIECE})`, "g");

/**
 * a … z, then aa, ab and so on.
 * @param {number} index
 * @returns {string}
 */
function fileName(index) {
  const last = String.fromCharCode(97 + (index % 26));
  return index < 26 ? last : fileName(Math.floor(index / 26) - 1) + last;
}

/** @param {string} feen */
export function turnOf(feen) {
  return /[a-z]\/[A-Z]$/.test(feen) ? 1 : 0;
}

/**
 * @param {string} feen
 * @returns {Placement}
 */
export function readFeen(feen) {
  const [board, held = "/"] = feen.split(" ");
  const pieces = new Map();
  for (const [rank, row] of board.split("/").reverse().entries()) {
    let file = 0;
    for (const [token, gap] of row.matchAll(IN_RANK)) {
      if (!gap) pieces.set(fileName(file) + (rank + 1), token);
      file += Number(gap ?? 1);
    }
  }
  return { pieces, hands: held.split("/").map(readHand), turn: turnOf(feen) };
}

/** @param {string} text */
function readHand(text) {
  return new Map(
    [...text.matchAll(IN_HAND)].map(([, count, token]) => [token, Number(count || 1)]),
  );
}

/**
 * A stage leaves out the tokens whose marks do not change how a piece looks.
 * @param {Stage} stage
 * @param {string} token
 * @returns {Figure}
 */
export function figureOf({ figures }, token) {
  const plain = token.replace("^", "");
  const unknown = {
    name: `piece ${token}`,
    side: /[a-z]/.test(token) ? 1 : 0,
    links: [[], []],
    ways: [],
  };
  return figures[plain] ?? figures[plain.replace(/^[-+]/, "")] ?? unknown;
}

/**
 * A hand in its order, with what can be dropped first, and the checks that it keeps count of.
 * @param {Stage} stage
 * @param {Placement} placement
 * @param {number} side
 */
export function handOf(stage, { hands }, side) {
  const { drops, checkToken } = stage.armies[side];
  const order = Object.values(stage.figures);
  const held = [...hands[side]]
    .filter(([token]) => token !== checkToken)
    .map(([token, count]) => {
      const figure = figureOf(stage, token);
      return { token, count, figure, droppable: drops && figure.side === side };
    })
    .sort(
      (a, b) => +b.droppable - +a.droppable || order.indexOf(a.figure) - order.indexOf(b.figure),
    );
  return { held, checks: hands[side].get(checkToken ?? "") ?? 0 };
}

/**
 * @param {Stage} stage
 * @param {Placement} placement
 */
export function inWords(stage, placement) {
  const sides = SIDES.map((_, side) => sideInWords(stage, placement, side));
  return [...sides, `${SIDES[placement.turn]} to move.`].join("\n");
}

/**
 * @param {Stage} stage
 * @param {Placement} placement
 * @param {number} side
 */
function sideInWords(stage, placement, side) {
  const { style, checksToWin, goal } = stage.armies[side];
  const { held, checks } = handOf(stage, placement, side);
  const placed = [...placement.pieces]
    .filter(([, token]) => figureOf(stage, token).side === side)
    .map(([square, token]) => `${figureOf(stage, token).name} ${square}`);
  const kinds = (/** @type {boolean} */ droppable) =>
    held
      .filter((each) => each.droppable === droppable)
      .map(({ figure, count }) => (count > 1 ? `${figure.name} ×${count}` : figure.name));
  return Object.entries({
    [`${SIDES[side]} (${style})`]: placed.length ? placed : ["no pieces"],
    "In hand": kinds(true),
    Captured: kinds(false),
    "Checks given": checksToWin ? [`${checks} of ${checksToWin}`] : [],
    Goal: goal,
  })
    .filter(([, items]) => items.length)
    .map(([heading, items]) => `${heading}: ${items.join(", ")}.`)
    .join(" ");
}
