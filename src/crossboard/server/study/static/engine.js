// The engine's lines, its bar beside the board, and its arrows.

import { bindKeys } from "/shared/controls.js";
import { button, byId, element, fill, html } from "/shared/dom.js";
import { moveText } from "/shared/tree.js";
import { recall, remember } from "../../static/api.js";
import { reporting } from "./parts.js";

/** @import { Frame, Mark } from "/shared/types.js" */
/** @import { Current } from "./current.js" */
/** @import { Lines } from "./types.js" */

/** The seconds of each search. The engine remembers, so each goes deeper than the last. */
const ROUNDS = [0.1, 0.2, ...Array(30).fill(0.3)];

/** A drop has one square, which is marked. @param {Frame} move @param {string} colour @returns {Mark[]} */
export function arrowOf({ lastMove = [] }, colour) {
  return lastMove.length ? [[lastMove[0], lastMove[lastMove.length - 1], colour]] : [];
}

export class EnginePanel {
  #switch = byId("engine-on", HTMLInputElement);
  #count = byId("engine-count", HTMLSelectElement);
  #bar = html("div", "evaluation-bar");
  #running = Promise.resolve();
  /** What the search that is running or done is about. */
  #subject = "";
  /** @type {Lines | null} */
  #found = null;
  /** @type {Mark[] | null} */
  #pointedAt = null;

  /** @param {Current} current */
  constructor(current) {
    this.current = current;
    const { board } = current.view;
    board.element.after(this.#bar);
    this.#switch.checked = recall("engine") === "on";
    this.#count.value = recall("lines") || (matchMedia("(max-width: 699px)").matches ? "2" : "3");
    for (const control of [this.#switch, this.#count])
      control.addEventListener("change", () => this.#onChoice());
    // With the focus on the switch, Space would turn it off and not play the best move.
    this.#switch
      .closest("label")
      ?.addEventListener("pointerup", () => setTimeout(() => this.#switch.blur()));
    current.addEventListener("position", () => this.#restart());
    board.addEventListener("change", () => this.#bar.classList.toggle("flipped", board.flipped));
    bindKeys({ e: () => this.#switch.click(), " ": () => this.#playBest() });
  }

  /** @param {Mark[] | null} marks Shown in place of the best move's arrow, until null is given. */
  point(marks) {
    this.#pointedAt = marks;
    const best = this.#found?.lines[0]?.moves[0];
    this.current.view.board.setMarks(marks ?? (best ? arrowOf(best, "blue") : []));
  }

  #onChoice() {
    remember("engine", this.#switch.checked ? "on" : "off");
    remember("lines", this.#count.value);
    this.#restart();
  }

  #restart() {
    const lines = this.#switch.checked ? Number(this.#count.value) : 0;
    const subject = `${lines} ${this.current.subject}`;
    if (subject === this.#subject) return;
    [this.#subject, this.#pointedAt] = [subject, null];
    this.#bar.hidden = this.#count.hidden = !lines;
    document.body.classList.toggle("engine-on", lines > 0);
    element("engine").classList.toggle("thinking", lines > 0);
    element("engine-fault").textContent = "";
    this.#show(null, lines);
    // A search cannot be called back, so the next waits for it, and may be out of date by then.
    const search = () => this.#search(subject, lines);
    if (lines) this.#running = this.#running.then(() => reporting(element("engine-fault"), search));
  }

  /** @param {string} subject @param {number} lines */
  async #search(subject, lines) {
    for (const seconds of ROUNDS) {
      if (subject !== this.#subject) return;
      /** @type {Lines} */
      const found = await this.current.ask("lines", { lines, seconds });
      if (subject !== this.#subject) return;
      // A line that was replaced between the press and the release would get no click.
      const isPressed = element("engine-lines").matches(":active");
      if (!isPressed && found.depth >= (this.#found?.depth ?? 0)) this.#show(found, lines);
      if (!found.lines.length) break;
    }
    element("engine").classList.remove("thinking");
  }

  /** @param {Lines | null} found @param {number} count */
  #show(found, count) {
    this.#found = found;
    element("engine-score").textContent = found?.score?.text ?? "";
    const words = found?.depth ? `Depth ${found.depth}\n${found.engine}` : "Engine";
    element("engine-name").textContent = words;
    if (found?.score) this.#bar.style.setProperty("--share", String(found.score.share));
    // Empty rows keep their place, so that the moves below do not jump.
    const rows = Array.from({ length: count }, (_, index) => this.#row(found?.lines[index]));
    const list = element("engine-lines");
    const focused = [...list.children].findIndex((row) => row.contains(document.activeElement));
    fill(list, rows);
    rows[focused]?.querySelector("button")?.focus();
    this.point(this.#pointedAt);
  }

  /** @param {Lines["lines"][number] | undefined} line */
  #row(line) {
    if (!line) return html("div", "line");
    const { letters } = this.current.view.board;
    const moves = line.moves.map((move, index) => {
      const play = () =>
        this.current.play(line.moves.slice(0, index + 1).map(({ pan = "" }) => pan));
      const isNumbered = index === 0 || move.number?.endsWith(".");
      const number = isNumbered ? html("span", "quiet", `${move.number} `) : "";
      return button({ tabindex: index ? -1 : 0 }, play, number, moveText(move, letters));
    });
    const row = html("div", "line", html("strong", "", line.score?.text ?? ""), ...moves);
    row.addEventListener("pointerenter", () => this.point(arrowOf(line.moves[0], "blue")));
    row.addEventListener("pointerleave", () => this.point(null));
    return row;
  }

  #playBest() {
    const best = this.#found?.lines[0]?.moves[0]?.pan;
    if (best) this.current.play([best]);
  }
}
