// What Python sends: see view/page/data.py and stage.py. Sides are 0 and 1, squares are names
// such as "e4", and pieces are FEEN's tokens, such as "P" or "+r".

/**
 * An arrow, or a marked square if its ends are the same.
 * @typedef {[from: string, to: string, colour: string]} Mark
 */

/**
 * All that a board needs.
 * @typedef {object} Position
 * @property {string} feen
 * @property {string[]} [lastMove]
 * @property {string} [check]
 * @property {Mark[]} [marks]
 */

/**
 * What a side has left, and in which of its periods. Null seconds are endless.
 * @typedef {[seconds: number | null, period: number, movesLeft: number | null]} Clock
 */

/**
 * The move that led to a position. The setup has none of this but comments and clocks.
 * @typedef {object} Ply
 * @property {number} [parent] The index of the frame before.
 * @property {string} [number] "12.", "12…" or "23".
 * @property {string} [move] In the mover's own notation.
 * @property {string} [latin] The same in Latin letters, if it is not in them already.
 * @property {string} [pan]
 * @property {(Clock | null)[]} [clocks]
 * @property {string} [spent]
 * @property {string} [evaluation]
 * @property {string} [glyphs]
 * @property {string[]} [commentsBefore]
 * @property {string[]} [comments]
 * @property {string[]} [asides] Variations of this move that are only a comment.
 * @property {boolean} [variation] Whether it is off the main line.
 * @property {string} [fault] Why it could not be played. The position is then the one before.
 * @property {boolean} [loses] Whether that is how a valid game ended, and no fault of the record.
 * @property {string} [ending] How the variation that stops here ends.
 */

/** @typedef {Position & Ply} Frame */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {string} style
 * @property {number | null} elo
 * @property {string[]} periods Each period of the time control, in words.
 */

/**
 * @typedef {object} Game
 * @property {string} title
 * @property {Player[]} players
 * @property {string} result
 * @property {[label: string, fact: string][]} details
 * @property {string[]} errors
 * @property {number | null} [errorOnFrame] Which error is also the fault of a frame.
 * @property {string[]} warnings
 * @property {Frame[]} frames The first is the setup. There are none if the game is unreadable.
 * @property {Stage} [stage]
 */

/**
 * @typedef {object} Figure
 * @property {string} name
 * @property {number} side
 * @property {string[][]} links Its drawing, by whether flipped and then by `Board.faces`.
 * @property {[right: number, ahead: number, reach: number][]} ways Where it could ever go.
 */

/**
 * @typedef {object} Army
 * @property {string} style
 * @property {boolean} drops
 * @property {number | null} checksToWin
 * @property {string | null} checkToken What its hand holds for each check that it has given.
 * @property {string[]} goal
 */

/**
 * A board and the pieces of two armies. Each square is 100 units wide.
 * @typedef {object} Stage
 * @property {string[]} files
 * @property {number} ranks
 * @property {string[][]} backdrops The empty board, by whether flipped and then by whether in letters.
 * @property {string} lastMove
 * @property {string} check
 * @property {Army[]} armies
 * @property {Record<string, Figure>} figures In the order of a hand.
 * @property {string} [symbols] The SVG that the links refer to, unless the page has it.
 */

/**
 * A move that stays on its square has `from` and `to` the same. A pass has neither.
 * @typedef {object} LegalMove
 * @property {string} pan
 * @property {string} label
 * @property {string} [from]
 * @property {string} [drop] The piece that leaves the hand.
 * @property {string} [to]
 * @property {string} [also] Another square that means this move: the rook of a castling.
 * @property {string} [piece] What stands on `to` afterwards.
 */

/**
 * A square with whatever is on it, or a piece in a side's hand.
 * @typedef {{square?: string, hand?: number, piece?: string}} Place
 */

export {};
