// What the server sends: see report.py, settings.py and guide.py.

/** @import { Clock, Frame, LegalMove, Player, Stage } from "/shared/types.js" */

/** @typedef {"draw" | "takeback" | "rematch"} Offer */

/**
 * What the side to move may do.
 * @typedef {object} Choices
 * @property {LegalMove[]} moves
 * @property {string | null} claim
 * @property {string | null} passingEnds Why a pass would end the game.
 * @property {boolean} mustPlace
 * @property {[square: string, isDefended: boolean][]} attacked
 * @property {{rule: number, wins: boolean}[]} declarations
 */

/**
 * @typedef {object} State
 * @property {number} ply
 * @property {number} turn
 * @property {Player[]} players
 * @property {number[]} sides Those that this page plays. A watcher has none.
 * @property {string} title
 * @property {boolean} isHost
 * @property {number[]} freeSeats
 * @property {boolean[]} present
 * @property {"computer" | "engine" | "friend" | "two-friends" | "same-screen"} opponent
 * @property {boolean} isWaiting Whether a player has yet to join.
 * @property {boolean} hasBegun Until it has, no clock runs, and the game may be cancelled.
 * @property {boolean} mayTakeBack
 * @property {Choices | null} choices
 * @property {(Clock | null)[]} clocks
 * @property {string[]} clockNotes Such as "delay" and "byoyomi ×3".
 * @property {number | null} running
 * @property {Record<Offer, number | null>} offers The side that makes each.
 * @property {string | null} result
 * @property {number | null} winner
 * @property {string | null} rematch The next game's id.
 * @property {string | null} follows The id of the game whose rematch this is.
 * @property {string} fault What holds the game up on the server.
 */

/**
 * @typedef {object} Update
 * @property {number} kept How many of the page's frames still stand.
 * @property {Frame[]} frames Those that follow them.
 * @property {State} state
 * @property {Stage} [stage] Only the first of a connection has it.
 */

/** @typedef {{do: string, what?: Offer, move?: string, rule?: number}} Command */

/** @typedef {{x: number, y: number, kind: string, goesOn: boolean, inZone: boolean}} Reach */

/**
 * @typedef {object} PieceGuide
 * @property {string} style
 * @property {Reach[]} squares From the piece, as its own side sees them.
 * @property {string[]} notes
 * @property {string[]} promotesTo
 * @property {string} promotion
 * @property {boolean} isRoyal
 * @property {string | null} heldAs What its captor may drop.
 */

/**
 * @typedef {object} Guide
 * @property {[title: string, notes: string[]][]} rules
 * @property {{style: string, pieces: string[]}[]} armies
 * @property {Record<string, PieceGuide>} pieces
 */

/**
 * @typedef {object} Style
 * @property {string} name
 * @property {string} title
 * @property {string} about
 * @property {string[]} sides
 * @property {string | null} group
 * @property {string[] | null} game
 * @property {boolean} isAlone
 * @property {string[]} setUps
 * @property {number} shuffles How many shuffled starts it has.
 */

/** @typedef {{name: string, about: string, score: number | null}} NamedStart */

/**
 * @typedef {object} Listing
 * @property {string} id
 * @property {string} title
 * @property {string[]} names
 * @property {number} moves How many each side has made.
 * @property {number} turn
 * @property {number[]} sides
 * @property {boolean} isWaiting
 * @property {boolean} isOver
 * @property {number | null} winner
 * @property {string | null} startedAt
 */

export {};
