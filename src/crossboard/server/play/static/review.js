// After a game: its turning points one by one, where the player may try for a better move.

import { button } from "/shared/dom.js";
import { moveText, numberedMove } from "/shared/tree.js";
import { request } from "../../static/api.js";
import { toast } from "../../static/shell.js";

/** @import { GameView } from "/shared/game-view.js" */
/** @import { Frame, LegalMove, Mark } from "/shared/types.js" */
/** @import { Prompt } from "./commands.js" */

/** @typedef {{ply: number, fault: string, moves: LegalMove[], best: Frame}} TurningPoint */

/** @param {Frame} frame @param {string} colour @returns {Mark[]} */
export function arrowOf({ lastMove = [] }, colour) {
  return lastMove.length ? [[lastMove[0], lastMove[lastMove.length - 1], colour]] : [];
}

export class Review {
  /** @type {TurningPoint[] | null} */
  #points = null;
  #index = 0;
  /** @type {"closed" | "waiting" | "trying" | "solved"} */
  #stage = "closed";
  #words = "";

  /** @param {string} id The game's. @param {GameView} view @param {() => void} onChange */
  constructor(id, view, onChange) {
    this.path = `/api/games/${id}/review`;
    this.view = view;
    this.onChange = onChange;
  }

  async open() {
    this.#set("waiting", "Looking through the game…");
    this.#points ??= /** @type {TurningPoint[]} */ (await this.#ask());
    if (!this.#points.length) toast("no move of yours was a real mistake");
    this.#goTo(0);
  }

  /** Those that the player may try. */
  get moves() {
    return this.#stage === "trying" && this.#isInView ? this.#point.moves : [];
  }

  /** @returns {Mark[]} */
  get marks() {
    if (this.#stage !== "trying" || !this.#isInView) return [];
    return arrowOf(this.view.cursor.nodes[this.#point.ply + 1], "red");
  }

  /** @returns {Prompt | null} */
  get prompt() {
    if (this.#stage === "closed") return null;
    const next = () => this.#goTo(this.#index + 1);
    const isLast = this.#index + 1 === this.#points?.length;
    const answers = {
      waiting: [],
      trying: [button("button", () => this.#reveal(), "Show"), button("button", next, "Skip")],
      solved: [button("button primary", next, isLast ? "Done" : "Next")],
    };
    return { words: this.#words, answers: answers[this.#stage] };
  }

  /** @param {LegalMove} move */
  async try({ pan }) {
    this.#set("waiting", "Thinking…");
    const { frame, fault } = await this.#ask({ ply: this.#point.ply, move: pan });
    const name = moveText(frame, this.view.board.letters);
    this.view.board.show(fault ? this.view.cursor.node : frame);
    if (fault) this.#set("trying", `${name} is a ${fault} too. Try again.`);
    else this.#set("solved", `Yes, ${name} is good.`);
  }

  get #point() {
    return (this.#points ?? [])[this.#index];
  }

  get #isInView() {
    return this.view.cursor.node.ply === this.#point.ply;
  }

  /** @param {number} index */
  #goTo(index) {
    const { cursor, board } = this.view;
    if (index === this.#points?.length) {
      this.#set("closed", "");
      cursor.go(cursor.end);
      return;
    }
    this.#index = index;
    const { ply, fault } = this.#point;
    const played = numberedMove(cursor.nodes[ply + 1], board.letters);
    cursor.go(cursor.nodes[ply]);
    this.#set(
      "trying",
      `${index + 1} of ${this.#points?.length}: ${played} was a ${fault}. Find better.`,
    );
  }

  #reveal() {
    const { cursor, board } = this.view;
    cursor.go(cursor.nodes[this.#point.ply]);
    board.show({ ...this.#point.best, marks: arrowOf(this.#point.best, "green") });
    this.#set("solved", `${moveText(this.#point.best, board.letters)} was best.`);
  }

  /** @param {object} [body] */
  async #ask(body) {
    try {
      return await request(this.path, body);
    } catch (error) {
      this.#set("closed", "");
      this.view.redraw();
      throw error;
    }
  }

  /** @param {"closed" | "waiting" | "trying" | "solved"} stage @param {string} words */
  #set(stage, words) {
    this.#stage = stage;
    this.#words = words;
    this.onChange();
  }
}
