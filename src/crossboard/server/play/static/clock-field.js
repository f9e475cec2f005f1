// Chooses a time control: one of the presets, or any that the server can read.

import { html } from "/shared/dom.js";
import { Refusal, request } from "../../static/api.js";
import { sentence } from "../../static/shell.js";

const OWN = "own";
const PRESETS = {
  "With increment": {
    "1+0": "1 min",
    "3+2": "3 min + 2 s",
    "5+3": "5 min + 3 s",
    "10+5": "10 min + 5 s",
    "15+10": "15 min + 10 s",
    "30+20": "30 min + 20 s",
  },
  Byoyomi: {
    "10s/move": "10 s a move",
    "3m 10s": "3 min, then 10 s a move",
    "10m 30s": "10 min, then 30 s a move",
    "5m 3x30s": "5 min, then 3 × 30 s",
  },
  "With delay": { "5m delay 3": "5 min, delay 3 s", "25m delay 5": "25 min, delay 5 s" },
  "Moves in a time": {
    "25/5m": "25 moves in each 5 min",
    "40/90m+30 then 30m+30": "40 in 90 min, then 30 min, + 30 s",
  },
};

export class ClockField {
  #label = html("span", "");
  #select = html("select", "", new Option("No clock", ""));
  #text = html("input", { maxlength: 60, placeholder: "20m 60s", autocapitalize: "off" });
  #note = html("p", { class: "note", "aria-live": "polite" });

  /** @param {HTMLElement} element @param {string} control */
  constructor(element, control) {
    this.element = element;
    for (const [label, presets] of Object.entries(PRESETS)) {
      const options = Object.entries(presets).map(([value, words]) => new Option(words, value));
      this.#select.append(html("optgroup", { label }, ...options));
    }
    this.#select.append(new Option("Your own…", OWN));
    const isPreset = [...this.#select.options].some(({ value }) => value === control);
    this.#select.value = isPreset ? control : OWN;
    this.#text.value = isPreset ? "" : control;
    element.append(html("label", "field", this.#label, this.#select), this.#text, this.#note);
    element.addEventListener("input", () => this.#explain());
    this.#explain();
  }

  get value() {
    return this.#select.value === OWN ? this.#text.value.trim() : this.#select.value;
  }

  /** @param {string} label */
  setLabel(label) {
    this.#label.textContent = label;
    this.#text.setAttribute("aria-label", `${label}, in your own words`);
  }

  /** Say how the server reads what has been typed. */
  async #explain() {
    const control = this.value;
    this.#text.hidden = this.#note.hidden = this.#select.value !== OWN;
    if (this.#text.hidden) return;
    let [words, isFault] = ["such as 7+4, 20m 60s, 5m 3x30s, 5m delay 3 or 25/5m", false];
    try {
      if (control) ({ words } = await request("/api/clock", { control }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      [words, isFault] = [error.message, true];
    }
    if (control !== this.value) return;
    this.#note.textContent = sentence(words);
    this.#note.classList.toggle("error", isFault);
  }
}
