// What the server sends to the study page.

/** @import { Frame, Game, Stage } from "/shared/types.js" */

/**
 * A move in PAN, and which is meant of the variations that start with it.
 * @typedef {[move: string, twin: number]} Step
 */

/** @typedef {"unchanged" | "unsaved" | "downloaded"} Saving */

/** @typedef {{id: string, title: string, number: number | null, saving: Saving}} Draft */

/**
 * @typedef {object} Point
 * @property {number} ply
 * @property {Score} score
 * @property {string} [fault]
 */

/** @typedef {{plies: number, missing: number, points: Point[]}} Graph */

/**
 * @typedef {object} State
 * @property {string} id
 * @property {number | null} number Its place among the games of the open files.
 * @property {Game} game
 * @property {Saving} saving
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {Record<string, string>} tags
 * @property {string[]} sides What its tradition calls them.
 * @property {Graph} graph
 * @property {Draft[]} drafts All the work that is not saved.
 * @property {Step[]} steps The position to show.
 * @property {string[]} notes What the user should be told.
 */

/** `share` is the first side's expected score. @typedef {{text: string, share: number}} Score */

/**
 * @typedef {object} Lines
 * @property {string} engine
 * @property {number} depth
 * @property {Score | null} score
 * @property {{score: Score | null, moves: Frame[]}[]} lines
 */

/**
 * @typedef {object} Row
 * @property {number} number
 * @property {(string | null)[]} players
 * @property {[number | null, number | null]} ratings
 * @property {string} result
 * @property {string[]} about Its title, event, date and file.
 * @property {string | null} fault
 * @property {number | null} ply Where it matched.
 */

/**
 * @typedef {object} Listing
 * @property {Row[]} rows
 * @property {number} found
 * @property {number} searched
 * @property {number} games
 * @property {number | null} reading How much of the files has been read, while more is to come.
 * @property {string[]} failures
 */

/**
 * @typedef {object} Continuation
 * @property {Frame} move
 * @property {number} games
 * @property {[number, number, number]} results The wins, draws and losses of the player who is
 *   searched for, or else of the first side.
 * @property {number | null} rating
 * @property {string | null} opening
 */

/**
 * @typedef {object} Line
 * @property {string} name
 * @property {number} games
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {number | null} score
 * @property {number | null} earlier_games
 * @property {number | null} later_games
 * @property {number | null} earlier_score
 * @property {number | null} later_score
 * @property {Line[]} lines
 */

/** @typedef {{position: string, styles: string[], move_number: number, move: string}} Mistake */

/**
 * @typedef {object} Report
 * @property {Record<string, number>} names
 * @property {Record<string, Line>} sides
 * @property {number} analysed
 * @property {Record<string, number>} stages
 * @property {{mistake: Mistake, opening: string, games: number}[]} mistakes
 */

/** @typedef {{styles: string[], feen?: string | null}} Setting */

/**
 * @typedef {object} EditedSide
 * @property {string} name
 * @property {string[]} pieces
 * @property {string[]} droppable
 * @property {{rook: string, name: string, may: boolean}[]} castlings
 */

/**
 * @typedef {object} Edited
 * @property {{styles: string[], feen: string}} setting
 * @property {string | null} fen
 * @property {string | null} problem
 * @property {EditedSide[]} sides
 * @property {Stage | null} stage Only when it has changed.
 */

export {};
