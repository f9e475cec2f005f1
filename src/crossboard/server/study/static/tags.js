// The game's tags, each of which is changed in place, and what is wrong with the game.

import { byId, element, fill, html } from "/shared/dom.js";
import { sentence } from "../../static/shell.js";
import { reporting } from "./parts.js";

/** @import { Current } from "./current.js" */

const USUAL = ["White", "Black", "Event", "Site", "Date", "Result"];

export class TagsPanel {
  /** @type {Map<string, HTMLInputElement>} */
  #inputs = new Map();

  /** @param {Current} current */
  constructor(current) {
    this.current = current;
    current.addEventListener("state", () => this.#show());
    const [name, value] = ["tag-name", "tag-value"].map((id) => byId(id, HTMLInputElement));
    const form = byId("tag-form", HTMLFormElement);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      reporting(element("tag-fault"), () =>
        this.#set(name.value.trim(), value.value).then(() => form.reset()),
      );
    });
  }

  #show() {
    if (!this.current.state) return;
    const { tags, game } = this.current.state;
    const values = new Map(Object.entries(tags));
    const names = [...new Set([...USUAL, ...values.keys()])];
    // Rows that stay keep the keyboard's focus, as when Tab leads from a changed tag to the next.
    if (String(names) !== String([...this.#inputs.keys()])) {
      this.#inputs.clear();
      fill(
        element("tag-rows"),
        names.map((name) => this.#row(name)),
      );
    }
    for (const [name, input] of this.#inputs) {
      const isBeingTyped = input === document.activeElement && input.value !== input.defaultValue;
      input.defaultValue = values.get(name) ?? "";
      if (!isBeingTyped) input.value = input.defaultValue;
    }
    element("tag-fault").textContent = "";
    fill(element("problems"), [
      ...game.errors.map((text) => html("p", "notice error", sentence(text))),
      ...game.warnings.map((text) => html("p", "notice", sentence(text))),
    ]);
  }

  /** @param {string} name */
  #row(name) {
    const input = html("input", { autocomplete: "off" });
    input.addEventListener("change", () =>
      reporting(element("tag-fault"), () => this.#set(name, input.value)),
    );
    this.#inputs.set(name, input);
    return html("label", "tag", html("span", "quiet", name), input);
  }

  /** An empty value deletes the tag. @param {string} name @param {string} value */
  #set(name, value) {
    const edit = { edit: "tags", steps: [], changes: { [name]: value.trim() || null } };
    return this.current.note(edit);
  }
}
