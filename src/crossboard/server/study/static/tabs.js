// A row of tabs. Each panel is sent "shown" when its turn comes.

import { element, withAttributes } from "/shared/dom.js";

/** @type {Record<string, number | undefined>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

export class Tabs {
  /** @param {HTMLElement} list */
  constructor(list) {
    this.tabs = [...list.querySelectorAll("button")];
    for (const tab of this.tabs) {
      tab.addEventListener("click", (event) => {
        this.select(tab);
        if (event.detail) tab.blur(); // so that the arrows go on moving through the game
      });
      tab.addEventListener("keydown", (event) => this.#onKey(tab, event));
    }
  }

  /** @param {HTMLElement} chosen */
  select(chosen) {
    for (const tab of this.tabs) {
      const panel = element(tab.getAttribute("aria-controls") ?? "");
      withAttributes(tab, { "aria-selected": tab === chosen, tabindex: tab === chosen ? 0 : -1 });
      panel.hidden = tab !== chosen;
      if (tab === chosen) panel.dispatchEvent(new Event("shown"));
    }
  }

  /** @param {HTMLButtonElement} tab @param {KeyboardEvent} event */
  #onKey(tab, event) {
    const [step, shown] = [ARROWS[event.key], this.tabs.filter(({ hidden }) => !hidden)];
    const next = step && shown.at((shown.indexOf(tab) + step) % shown.length);
    if (!next) return;
    event.preventDefault();
    this.select(next);
    next.focus();
  }
}
