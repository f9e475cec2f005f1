// The moves that the games of the search make in the position on the board.

import { element, html } from "/shared/dom.js";
import { moveText } from "/shared/tree.js";
import { Latest } from "../../static/api.js";
import { arrowOf } from "./engine.js";
import { count, pause, reporting } from "./parts.js";

/** @import { Current } from "./current.js" */
/** @import { EnginePanel } from "./engine.js" */
/** @import { GameList } from "./games.js" */
/** @import { Continuation } from "./types.js" */

const SETTLING_MILLISECONDS = 60;
const POLLING_MILLISECONDS = 1000;
const LEAST_PERCENT_LABELLED = 18;

export class OpeningsPanel {
  #panel = element("openings");
  #latest = new Latest();
  #subject = "";
  #isOfAPlayer = false;

  /**
   * @param {Current} current @param {EnginePanel} engine @param {GameList} list
   * @param {(filters: Record<string, unknown>) => void} show Lists games.
   */
  constructor(current, engine, list, show) {
    this.list = list;
    this.show = show;
    list.addEventListener("search", () => this.#refresh());
    this.current = current;
    this.engine = engine;
    current.addEventListener(
      "position",
      () => current.subject !== this.#subject && this.#refresh(),
    );
    this.#panel.addEventListener("shown", () => this.#refresh());
  }

  #refresh() {
    if (this.#panel.hidden || !this.current.state) return this.#latest.stop();
    this.#subject = this.current.subject;
    this.#panel.classList.add("stale");
    reporting(element("openings-fault"), () => this.#latest.run((signal) => this.#load(signal)));
  }

  /** @param {AbortSignal} signal */
  async #load(signal) {
    await pause(SETTLING_MILLISECONDS);
    for (;;) {
      const found = await this.current.ask("openings", { filters: this.list.filters }, signal);
      /** @type {{games: number, moves: Continuation[], isReading: boolean}} */
      const { games, moves, isReading } = found;
      const player = found.filters.player ?? found.filters.first ?? found.filters.second;
      this.#isOfAPlayer = Boolean(player);
      element("openings-name").textContent = found.opening ?? "";
      element("openings-whose").textContent = player ? "Won, drawn, lost" : "Results";
      element("openings-list").onclick = () => this.show(found.filters);
      const hadFocus = element("openings-rows").contains(document.activeElement);
      element("openings-rows").replaceChildren(...moves.map((each) => this.#row(each)));
      if (hadFocus) element("openings-rows").querySelector("button")?.focus();
      element("openings-table").hidden = !moves.length;
      element("openings-list").hidden = !games;
      const whose = player ? ` of “${player}”` : "";
      const reach = games
        ? `${count(games, "game")}${whose} with this position`
        : `No game${whose} has this position`;
      element("openings-count").textContent = reach + (isReading ? " so far" : "");
      this.#panel.classList.remove("stale");
      if (!isReading) return;
      await pause(POLLING_MILLISECONDS);
    }
  }

  /** @param {Continuation} continuation */
  #row({ move, games, results, rating, opening }) {
    const name = html(
      "button",
      { type: "button" },
      moveText(move, this.current.view.board.letters),
    );
    const bar = html("div", "", resultsBar(results, this.#isOfAPlayer));
    if (opening) bar.append(html("small", { title: opening }, opening.replace(/.*: /, "")));
    const cells = [name, games.toLocaleString("en"), bar, String(rating ?? "")];
    const row = html("tr", "", ...cells.map((cell) => html("td", "", cell)));
    row.addEventListener("click", () => {
      if (!this.#panel.classList.contains("stale")) this.current.look(move);
    });
    row.addEventListener("pointerenter", () => this.engine.point(arrowOf(move, "green")));
    row.addEventListener("pointerleave", () => this.engine.point(null));
    return row;
  }
}

/** @param {number[]} results @param {boolean} isOfAPlayer */
function resultsBar(results, isOfAPlayer) {
  const total = results.reduce((sum, each) => sum + each);
  if (!total) return "";
  const percents = results.map((each) => Math.round((100 * each) / total));
  const parts = ["first", "drawn", "second"].map((kind, index) => {
    const label = percents[index] >= LEAST_PERCENT_LABELLED ? `${percents[index]}%` : "";
    const part = html("span", kind, label);
    part.style.flex = `${results[index]} 0 0`;
    return part;
  });
  const words = isOfAPlayer
    ? `The player won ${results[0]}, drew ${results[1]} and lost ${results[2]}`
    : `First side won ${percents[0]}%, ${percents[1]}% drawn, second side won ${percents[2]}%`;
  return html(
    "div",
    {
      class: isOfAPlayer ? "results own" : "results",
      role: "img",
      "aria-label": words,
      title: words,
    },
    ...parts,
  );
}
