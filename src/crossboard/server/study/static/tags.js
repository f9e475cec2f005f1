// The game's tags, each of which is changed in place, and what is wrong with the game.

import { byId, element, fill, html } from "/shared/dom.js";
import { capital, sentence } from "../../static/shell.js";
import { reporting } from "./parts.js";

/** @import { Current } from "./current.js" */

const NEW_TAG = "crossboard-new-tag";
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
    const keep = () => sessionStorage.setItem(NEW_TAG, JSON.stringify([name.value, value.value]));
    [name.value, value.value] = JSON.parse(sessionStorage.getItem(NEW_TAG) ?? '["", ""]');
    form.addEventListener("input", keep);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      reporting(element("tag-fault"), () =>
        this.#set(name.value.trim(), value.value)
          .then(() => form.reset())
          .then(keep),
      );
    });
  }

  #show() {
    if (!this.current.state) return;
    const { tags, game, sides } = this.current.state;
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
      const label = name.replace(/^(White|Black)/, (own) => capital(sides[+(own === "Black")]));
      input.previousElementSibling?.replaceChildren(label);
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
    input.addEventListener("input", () =>
      this.current.draft(edit(name, input.value), `tag ${name}`),
    );
    input.addEventListener("change", () =>
      reporting(element("tag-fault"), () => this.#set(name, input.value)),
    );
    this.#inputs.set(name, input);
    return html("label", "tag", html("span", "quiet", name), input);
  }

  /** @param {string} name @param {string} value */
  #set(name, value) {
    return this.current.note(edit(name, value), `tag ${name}`);
  }
}

/** An empty value deletes the tag. @param {string} name @param {string} value */
function edit(name, value) {
  return { edit: "tags", steps: [], changes: { [name]: value.trim() || null } };
}
