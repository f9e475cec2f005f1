// How each piece moves and how the two styles meet, for somebody who knows only one of them.

import { iconButton } from "/shared/controls.js";
import { button, byId, element, fill, html, svg } from "/shared/dom.js";
import { request } from "../../static/api.js";
import { sentence } from "../../static/shell.js";
import { setting } from "./parts.js";

/** @import { Board } from "/shared/board.js" */
/** @import { Guide, PieceGuide, Reach } from "./types.js" */

const SPAN = 7;
const CELL = 100;
const HINT = "Tap any piece, of either side, to see how it moves.";
const LEGEND =
  "In a diagram, a dot is a move or a capture, a ring only a move, and a cross only a capture. " +
  "An arrow goes on to the edge of the board. A faint mark holds only in part of the board.";

export class Help {
  /** @type {Guide | null} */
  #guide = null;
  #panel = element("piece-help");
  #isWanted = setting("explains");

  /** @param {string} id The game's. @param {Board} board */
  constructor(id, board) {
    this.id = id;
    this.board = board;
    this.#isWanted.addEventListener("change", () => this.explain());
    this.explain();
  }

  async load() {
    this.#guide ??= /** @type {Guide} */ (await request(`/api/games/${this.id}/guide`));
    return this.#guide;
  }

  /** @param {string} [token] With none, only a hint is left, where there is room for it. */
  explain(token) {
    const piece = token && this.#piece(token);
    this.#panel.hidden = !this.#isWanted.checked;
    this.#panel.classList.toggle("idle", !piece);
    if (!piece) {
      this.#panel.replaceChildren(html("p", "quiet", HINT));
      return;
    }
    const close = iconButton("Close", "M7 7l10 10M17 7L7 17", () => this.explain());
    this.#panel.replaceChildren(this.#card(token, piece, "h2"), close);
    this.#panel.scrollTop = 0;
  }

  async showRules() {
    const { rules, armies, pieces: known } = await this.load();
    const notes = rules.flatMap(([title, each]) => [
      html("h3", "", title),
      html("ul", "", ...each.map((note) => html("li", "", note))),
    ]);
    const shown = armies[0].style === armies[1].style ? [armies[+this.board.flipped]] : armies;
    const pieces = shown.flatMap((army) => [
      html("h3", "", `The pieces of ${army.style}`),
      html("p", "quiet", LEGEND),
      ...army.pieces.map((token) => this.#card(token, known[token], "h4")),
    ]);
    fill(element("rules-text"), [...notes, ...pieces]);
    byId("rules", HTMLDialogElement).showModal();
  }

  /** A position marks pieces in ways that do not change what they are. @param {string} token */
  #piece(token) {
    const figure = this.board.figure(token);
    const { figures } = this.board.stage;
    const known = Object.keys(figures).find((each) => figures[each] === figure);
    return this.#guide?.pieces[known ?? token];
  }

  /** @param {string} token @param {PieceGuide} piece @param {"h2" | "h4"} heading */
  #card(token, piece, heading) {
    const mention = (/** @type {string} */ other) => this.#mention(other, heading === "h2");
    const ways = piece.promotesTo.flatMap((each) => [", ", mention(each)]).slice(1);
    const fate = piece.heldAs
      ? ["If captured, it can be dropped as the captor’s ", mention(piece.heldAs), "."]
      : ["If captured, it is out of the game."];
    const lines = [
      [piece.notes.map(sentence).join(" ")],
      piece.isRoyal ? ["It is the royal piece, which its side must keep."] : fate,
      ...(ways.length ? [["Promotes to ", ...ways, ". ", piece.promotion]] : []),
    ].map((parts) => html("p", "", ...parts));
    const title = html(heading, "", `${piece.style} ${this.board.figure(token).name}`);
    return html(
      "div",
      "piece-card",
      this.#diagram(token, piece.squares),
      html("div", "", title, ...lines),
    );
  }

  /** @param {string} token @param {boolean} isLink */
  #mention(token, isLink) {
    const parts = [this.board.icon(token), this.board.figure(token).name];
    if (!isLink) return html("span", "whole", ...parts);
    const follow = () => {
      this.explain(token);
      this.#panel.focus();
    };
    return button("whole", follow, ...parts);
  }

  /** It faces the way that the piece does on the board. @param {string} token @param {Reach[]} squares */
  #diagram(token, squares) {
    const edge = (SPAN * CELL) / 2;
    const lines = Array.from({ length: SPAN - 1 }, (_, index) => (index + 1) * CELL - edge);
    const grid = lines.map((at) => `M${at} ${-edge}V${edge}M${-edge} ${at}H${edge}`).join("");
    const isFar = this.board.figure(token).side !== +this.board.flipped;
    return svg(
      "svg",
      {
        class: "diagram",
        viewBox: `${-edge} ${-edge} ${2 * edge} ${2 * edge}`,
        "aria-hidden": "true",
      },
      svg("path", { class: "grid", d: grid }),
      svg("g", { transform: `rotate(${isFar ? 180 : 0})` }, ...squares.map(mark)),
      svg("g", { transform: "scale(1.2)" }, ...this.board.icon(token).children),
    );
  }
}

/** @param {Reach} reach */
function mark({ x, y, kind, goesOn, inZone }) {
  const shape = goesOn
    ? "M-20 14L0-24 20 14z"
    : kind === "take"
      ? "M-20-20L20 20M20-20L-20 20"
      : "M-20 0a20 20 0 1 0 40 0a20 20 0 1 0-40 0";
  const angle = goesOn ? (Math.atan2(x, y) * 180) / Math.PI : 0;
  const transform = `translate(${x * CELL} ${-y * CELL}) rotate(${angle})`;
  return svg("path", { class: `reach ${kind}${inZone ? " in-zone" : ""}`, d: shape, transform });
}
