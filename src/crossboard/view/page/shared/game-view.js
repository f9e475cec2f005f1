// A game on the screen: the board, the players, the moves and the controls, kept in step.

import { Board } from "./board.js";
import { Controls } from "./controls.js";
import { html } from "./dom.js";
import { MoveList } from "./move-list.js";
import { PlayerBar } from "./player-bar.js";
import { Cursor, following, numberedMove } from "./tree.js";

/** @import { ContextAction } from "./move-list.js" */
/** @import { TreeNode } from "./tree.js" */
/** @import { Clock, Frame, Game, Player } from "./types.js" */

export class GameView {
  cursor = new Cursor();
  /** @type {Player[]} */
  #players = [];
  #result = "";
  /** @type {{clocks: (Clock | null)[], running: number | null, since: number} | null} */
  #live = null;
  #status = html("p", { class: "unseen", role: "status" });

  /**
   * @param {HTMLElement} root It has the class "game", and may hold an "above-moves" and a
   *   "below-moves" of the page's own.
   * @param {{autoplay?: boolean, onContext?: ContextAction}} options
   */
  constructor(root, { autoplay = false, onContext } = {}) {
    const hands = [html("div", "hand"), html("div", "hand")];
    this.root = root;
    this.board = new Board(html("div", "board"), hands);
    /** The near one and the far one. */
    this.bars = ["near", "far"].map(
      (end, i) => new PlayerBar(html("div", `player ${end}`, hands[i])),
    );
    this.list = new MoveList(html("div", "score"), this.cursor, onContext);
    this.controls = new Controls(html("div", "controls"), this.cursor, {
      flip: () => this.setFlipped(!this.board.flipped),
      faces: () => this.setFaces(this.#nextFaces()),
      autoplay,
    });
    const own = (/** @type {string} */ name) => root.querySelectorAll(`:scope > .${name}`);
    const [near, far] = this.bars.map(({ element }) => element);
    const panel = [
      ...own("above-moves"),
      this.list.element,
      this.controls.element,
      ...own("below-moves"),
    ];
    root.prepend(
      html("div", "table", far, this.board.element, near, html("div", "panel", ...panel)),
    );
    root.append(this.#status);
    this.cursor.onChange((node) => {
      this.redraw();
      this.announce(this.#inWords(node));
    });
  }

  /**
   * The game must have frames. With no stage, the last one is kept.
   * @param {Pick<Game, "stage" | "players" | "frames" | "result">} game
   * @param {(root: TreeNode) => TreeNode} find Where the cursor is to be.
   */
  open(game, find = (root) => root) {
    if (game.stage) {
      const { files, ranks } = game.stage;
      this.board.setStage(game.stage);
      this.root.style.setProperty("--aspect", String(files.length / ranks));
    }
    this.#players = game.players;
    this.cursor.load(game.frames);
    this.list.draw();
    this.setResult(game.result);
    this.#showSettings();
    this.cursor.go(find(this.cursor.root));
  }

  /** @param {Frame} frame The next of the main line. The cursor follows if it was at the end. */
  append(frame) {
    const { end, node } = this.cursor;
    const added = this.cursor.add({ ...frame, parent: end.index });
    this.list.draw();
    this.cursor.go(node === end ? added : node);
  }

  /** @param {string} text */
  setResult(text) {
    this.#result = text;
    this.list.setResult(text);
  }

  /**
   * @param {(Clock | null)[] | null} clocks As they stand now. With null, each frame shows its own.
   * @param {number | null} running The side whose clock runs.
   */
  setLiveClocks(clocks, running = null) {
    this.#live = clocks && { clocks, running, since: performance.now() };
    this.#showClocks();
  }

  /** @param {boolean} flipped */
  setFlipped(flipped) {
    this.board.setFlipped(flipped);
    this.#showSettings();
    this.#showClocks();
  }

  /** @param {number} faces As `Board` has them. */
  setFaces(faces) {
    this.board.setFaces(faces);
    this.list.setLetters(this.board.letters);
    this.#showSettings();
    this.#showClocks();
  }

  /** Show the cursor's position again, as after a move that was refused. */
  redraw() {
    if (!this.#players.length) return;
    this.board.show(this.cursor.node);
    this.#showClocks();
  }

  /** @param {string} text For screen readers. */
  announce(text) {
    this.#status.textContent = text;
  }

  /** Letters are passed over where no piece has kanji. */
  #nextFaces() {
    const { faces, stage } = this.board;
    const hasKanji = Object.values(stage.figures).some(
      ({ links: [[own, latin]] }) => own !== latin,
    );
    return faces || hasKanji ? (faces + 1) % 3 : 2;
  }

  #showSettings() {
    this.controls.showSettings(this.board.flipped, this.#nextFaces());
    this.#players.forEach((player, side) => this.#barOf(side).setPlayer(player, side));
  }

  #showClocks() {
    const [{ node }, live] = [this.cursor, this.#live];
    for (const side of [0, 1]) {
      const clock = (live?.clocks ?? node.clocks)?.[side];
      this.#barOf(side).setClock(clock, live?.running === side ? live.since : undefined);
      this.#barOf(side).setTurn(side === (live?.running ?? node.turn));
    }
  }

  /** @param {number} side */
  #barOf(side) {
    return this.bars[side ^ +this.board.flipped];
  }

  /** @param {TreeNode} node */
  #inWords(node) {
    const sentences = [
      node.variation && "Variation.",
      ...(node.commentsBefore ?? []),
      node.before ? `${numberedMove(node, this.board.letters)}.` : "Start.",
      node.fault === undefined ? node.check && "Check." : `Fault: ${node.fault}.`,
      ...(node.comments ?? []),
      node.variation ? node.ending : !following(node) && this.#result,
    ];
    return sentences.filter(Boolean).join(" ");
  }
}
