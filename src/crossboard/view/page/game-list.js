// The games of the offline page, in a dialog that searches them.

import { iconButton } from "./shared/controls.js";
import { byId, closest, element, fill, html, withAttributes } from "./shared/dom.js";

/** @import { Heading } from "./page.js" */

/** Unicode does not take these letters apart. @type {Record<string, string>} */
const PLAIN = {
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  ħ: "h",
  ı: "i",
  ß: "ss",
  æ: "ae",
  œ: "oe",
  þ: "th",
};
/** @type {Record<string, string[]>} The ways to write each result. */
const RESULTS = { first: ["1-0"], second: ["0-1"], none: ["1/2-1/2", "1⁄2-1⁄2", "draw"] };

/** So that "reti" finds Réti, "jorgen" Jørgen, and 2025.06.24 that day. */
const folded = (/** @type {string} */ text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase()
    .replace(/[^\0-~]/g, (letter) => PLAIN[letter] ?? (letter === "–" ? "-" : letter))
    .replace(/\b\d{4}([./]\d\d){1,2}\b/g, (date) => date.replace(/\D/g, "-"));

/**
 * A result must be the game's, and the words before "wins" or "loses" must name that player.
 * @param {string} text
 * @returns {(game: Heading, words: string) => boolean}
 */
function testFor(text) {
  const [, who = "", verb, rest] =
    /^(?:(.*)\b(wins?|won|loses?|lost)\b)?(.*)$/s.exec(folded(text)) ?? [];
  const results = Object.values(RESULTS).flat();
  return ({ winner, players }, words) => {
    const isDecided = winner === "first" || winner === "second";
    const side = +(winner === "second") ^ +(verb?.[0] === "l");
    const name = folded(players[side].name);
    if (verb && !(isDecided && who.split(/\s+/).every((word) => name.includes(word)))) return false;
    const fits = (/** @type {string} */ word) =>
      results.includes(word) ? RESULTS[winner ?? ""]?.includes(word) : words.includes(word);
    return rest.split(/\s+/).every(fits);
  };
}

export class GameList {
  #dialog = byId("games", HTMLDialogElement);
  #search = byId("search", HTMLInputElement);
  #found = element("found");
  #current = 0;
  /** @type {{item: HTMLElement, words: string}[]} */
  #entries = [];

  /**
   * @param {Heading[]} games
   * @param {(index: number) => void} choose
   */
  constructor(games, choose) {
    this.games = games;
    const opener = element("open-games");
    opener.before(
      iconButton("Previous game", "M15 5l-7 7 7 7", () => choose(this.#current - 1), "["),
    );
    opener.after(iconButton("Next game", "M9 5l7 7-7 7", () => choose(this.#current + 1), "]"));
    opener.addEventListener("click", () => this.open());
    element("chooser").hidden = games.length < 2;
    this.#search.addEventListener("input", () => this.#filter());
    this.#dialog.addEventListener("keydown", (event) => this.#onKey(event));
    this.#dialog.addEventListener("click", (event) => {
      const entry = closest(event, ".entry");
      if (entry || event.target === this.#dialog || closest(event, "#close-games"))
        this.#dialog.close();
      if (entry) choose(Number(entry.dataset.index));
    });
  }

  /** @param {number} index */
  setCurrent(index) {
    this.#current = index;
    element("game-number").textContent = `${index + 1} / ${this.games.length}`;
  }

  /**
   * The players, whatever the game's title is.
   * @param {number} index
   */
  names(index) {
    const { players, title } = this.games[index];
    return players.some(({ name }) => name)
      ? players.map(({ name }) => name || "?").join(" v ")
      : title;
  }

  open() {
    if (!this.#entries.length) this.#entries = this.games.map((_, index) => this.#entry(index));
    this.#filter();
    this.#dialog.showModal();
    this.#search.select();
    this.#entries.forEach(({ item }, index) =>
      withAttributes(item, { "aria-current": index === this.#current }),
    );
    this.#entries[this.#current].item.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} index */
  #entry(index) {
    const { title, details, result, errors } = this.games[index];
    const names = this.names(index);
    const facts = details.map(([label, fact]) => (label === "Round" ? `round ${fact}` : fact));
    const about = [...new Set([names, title, ...facts, result])]
      .slice(1)
      .filter(Boolean)
      .join(" · ");
    const button = html(
      "button",
      errors.length ? "entry faulty" : "entry",
      html("span", "quiet", `${index + 1}. `),
      html("strong", "", names),
      html("span", "quiet about", ` ${about}`),
    );
    withAttributes(button, { type: "button", "data-index": index });
    return { item: html("li", "", button), words: folded(button.textContent ?? "") };
  }

  #filter() {
    const test = testFor(this.#search.value);
    const matches = this.#entries.filter(({ words }, index) => test(this.games[index], words));
    fill(
      this.#found,
      matches.map(({ item }) => item),
    );
    element("count").textContent = `${matches.length} of ${this.games.length} games`;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const stops = [this.#search, ...this.#found.querySelectorAll("button")];
    const index = stops.findIndex((stop) => stop === event.target);
    if (event.key === "ArrowDown") stops[index + 1]?.focus();
    else if (event.key === "ArrowUp") stops[index - 1]?.focus();
    else if (event.key === "Enter" && index === 0 && !event.isComposing) stops[1]?.click();
    else return;
    event.preventDefault();
  }
}
