// Where a new game starts: fair, usual, with odds, shuffled, set up, or from any position.

import { byId, element, fill, html } from "/shared/dom.js";
import { capital, sentence } from "../../static/shell.js";

/** @import { NamedStart, Style } from "./types.js" */

export class StartField {
  /** @type {Style[]} */
  #styles = [];
  /** @type {NamedStart[]} */
  #starts = [];
  /** It outlasts a pair that has no fair start. */
  #wantsFair = true;
  #position = byId("position", HTMLTextAreaElement);
  #odds = byId("odds", HTMLSelectElement);
  #number = byId("number", HTMLInputElement);
  /** Whether the position is the visitor's own text, which nothing may erase. */
  isTyped = false;

  /** @param {HTMLInputElement} kind The radio buttons. @param {() => void} onChange */
  constructor(kind, onChange) {
    this.kind = kind;
    element("start").addEventListener("input", ({ target }) => {
      if (target === this.#position) this.isTyped = this.#position.value.trim() !== "";
      if (this.#fair && ["fair", "usual"].includes(kind.value))
        this.#wantsFair = kind.value === "fair";
      onChange();
    });
    element("shuffle").addEventListener("click", () => {
      this.#shuffle();
      onChange();
    });
  }

  /** @param {string} text */
  setPosition(text) {
    this.kind.value = "position";
    this.#position.value = text;
    this.isTyped = true;
  }

  /** @param {Style[]} styles */
  setStyles(styles) {
    if (styles.every((style, side) => style === this.#styles[side])) return;
    this.#styles = styles;
    this.#starts = [];
    if (this.kind.value !== "position" || !this.isTyped) this.kind.value = "usual";
    this.#shuffle();
    const choices = styles.flatMap(({ setUps, sides }, side) => {
      const select = html(
        "select",
        "",
        ...setUps.map((name) => new Option(`${capital(name)} elephants`, name)),
      );
      return setUps.length
        ? [html("label", "field", `${capital(sides[side])} sets up`, select)]
        : [];
    });
    fill(element("set-ups"), choices);
  }

  /** What to ask the server for. */
  get value() {
    const kind = this.kind.value;
    if (kind === "position") return { position: this.#position.value };
    if (kind === "odds") return { named: this.#odds.value };
    if (this.#shuffles) return { named: this.#number.value.trim() || "shuffled" };
    const setUps = [...element("set-ups").querySelectorAll("select")].map(({ value }) => value);
    if (setUps.length) return { named: setUps.join("/") };
    return { fair: this.#wantsFair && (!this.#starts.length || Boolean(this.#fair)) };
  }

  /** @param {NamedStart[]} starts The game's. @param {string} feen That of the one that is shown. */
  show(starts, feen) {
    const setUps = this.#styles.flatMap((style) => style.setUps);
    const odds = starts.filter(({ name }) => !setUps.includes(name));
    if (JSON.stringify(odds) !== JSON.stringify(this.#starts)) {
      fill(
        this.#odds,
        odds.map((each) => new Option(this.#label(each), each.name)),
      );
    }
    this.#starts = odds;
    if (["fair", "usual"].includes(this.kind.value))
      this.kind.value = this.#wantsFair && this.#fair ? "fair" : "usual";
    if (!this.isTyped && this.kind.value !== "position") this.#position.value = feen;
    const chosen = odds.find(({ name }) => name === this.#odds.value);
    /** @type {Record<string, string | undefined>} */
    const notes = {
      fair: this.#fair && `to even the chances, ${this.#fair.about}`,
      usual: this.#fair && "these two armies are not equal",
      odds: chosen?.about,
    };
    this.showNote(notes[this.kind.value] ?? "", false);
  }

  /** @param {string} words @param {boolean} isFault */
  showNote(words, isFault) {
    const kind = this.kind.value;
    element("fair").hidden = !this.#fair;
    element("with-odds").hidden = !this.#starts.length;
    element("usual").textContent = this.#shuffles ? "Shuffled" : "Usual";
    this.#position.hidden = kind !== "position";
    this.#odds.hidden = kind !== "odds";
    element("shuffling").hidden = kind !== "usual" || !this.#shuffles;
    element("set-ups").hidden = kind !== "usual" || !element("set-ups").children.length;
    element("start-note").textContent = words && sentence(words);
    element("start-note").classList.toggle("error", isFault);
    element("preview").classList.toggle("faulty", isFault);
  }

  get #fair() {
    return this.#starts.find(({ name }) => name === "fair");
  }

  get #shuffles() {
    return this.#styles.find(({ shuffles }) => shuffles)?.shuffles ?? 0;
  }

  #shuffle() {
    this.#number.value = String(Math.floor(Math.random() * this.#shuffles));
  }

  /** "Two pieces", or "Chess +1 (Chess scores 74%)". @param {NamedStart} start */
  #label({ name, score }) {
    if (score === null) return capital(name.replaceAll("-", " "));
    const [favoured, steps] = name.split("+");
    const side = Math.max(
      this.#styles.findIndex((style) => style.name === favoured),
      0,
    );
    const { title } = this.#styles[side];
    const share = `${title} scores ${Math.round(100 * (side ? 1 - score : score))}%`;
    return steps ? `${title} +${steps}: ${share}` : `Fair: ${share}`;
  }
}
