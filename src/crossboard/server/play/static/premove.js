// A move chosen during the other side's turn, which is played at once if it is then legal.

/** @import { Board } from "/shared/board.js" */
/** @import { LegalMove } from "/shared/types.js" */

/**
 * Wherever a side's pieces could go on an empty board. The server judges each when it is due.
 * @param {Board} board @param {number} side
 * @returns {LegalMove[]}
 */
export function premoves(board, side) {
  const { files, ranks, armies } = board.stage;
  const squares = files.flatMap((file) => Array.from({ length: ranks }, (_, n) => file + (n + 1)));
  const isOwn = (/** @type {string} */ token) => board.figure(token).side === side;
  const held = armies[side].drops ? [...board.placement.hands[side].keys()].filter(isOwn) : [];
  const moves = [...board.placement.pieces].flatMap(([from, token]) =>
    isOwn(token) ? targets(board, from, token).map((to) => ({ from, to })) : [],
  );
  const drops = held.flatMap((drop) => squares.map((to) => ({ drop, to })));
  return [...moves, ...drops].map((move) => ({ ...move, pan: "", label: "" }));
}

/** @param {Board} board @param {string} from @param {string} token */
function targets(board, from, token) {
  const [column, row] = board.locate(from);
  const { side, ways } = board.figure(token);
  const facing = side === +board.flipped ? 1 : -1;
  const squares = ways.flatMap(([right, ahead, reach]) =>
    Array.from({ length: reach }, (_, n) =>
      board.squareAt(column + facing * right * (n + 1), row - facing * ahead * (n + 1)),
    ),
  );
  return [...new Set(squares)].filter((square) => square !== null);
}

/**
 * The legal move that a premove means. Where there is a choice it promotes, to the first piece.
 * @param {LegalMove} premove @param {LegalMove[]} legal
 */
export function meaning({ from, drop, to }, legal) {
  const alike = legal.filter((move) => move.from === from && move.drop === drop);
  const fitting = alike.filter((move) => move.to === to);
  const castling = alike.find((move) => move.also === to);
  return fitting.find(({ pan }) => pan.includes("=")) ?? fitting[0] ?? castling;
}
